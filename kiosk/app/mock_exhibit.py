"""The loop on mock pins and a virtual clock, for `replay` and for the tests."""

from collections import deque
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from gpiozero import Factory

from hardware.mock.cabinet import MockCabinet
from hardware.mock.voice import MockVoice
from hardware.panel import LAMPS_PER_ROW, ROWS, Button, Frame, Pressed, Released, Sign
from kiosk import safe_write
from kiosk.app.clocks import Event, VirtualClock
from kiosk.app.exhibit import Exhibit
from kiosk.app.parts import make_look
from kiosk.config.settings import Settings
from kiosk.errors import BadInput
from kiosk.model.picture import Phase, Picture
from kiosk.replay.script import (
    PRESS_SECONDS,
    ContactChange,
    Screenshot,
    Seed,
    SetClock,
    Show,
    Step,
    Wait,
)

SCREENSHOT_SIZE = (1600, 900)
PICTURES_KEPT = 30  # for a screenshot, which shows how far their movements have come
AHEAD = {True: "visitor", False: "machine"}


class MockExhibit(Exhibit):
    clock: VirtualClock
    saves_settings = False  # a test or a replay must not change the user's own exhibit

    def __init__(
        self,
        settings: Settings,
        seed: int | None,
        faults: Callable[[], list[str]] = list,
        factory: Factory | None = None,
    ) -> None:
        super().__init__(settings, seed, VirtualClock())
        self.faults = faults
        self._pins = settings.buttons.pins
        board = factory.board if factory else None  # the mock pins behind fake-rpi
        self.cabinet = MockCabinet(self._pins, settings.buttons.key_switch, settings.lamps, board)
        self.factory = factory or self.cabinet.factory
        self.add_pins(self.factory)
        self.voice = MockVoice(self.clock.now)
        self.add_voice(self.voice)
        self.add_staff_tools(records=None, faults=faults)
        self._pictures: deque[tuple[Picture, float]] = deque(maxlen=PICTURES_KEPT)
        self.loop.on_picture.append(lambda shown: self._pictures.append((shown, self.clock.now())))
        self.wait(0)
        self.wait(0)  # let the attract scene get the answer to its first `Think`

    def wait(self, seconds: float) -> None:
        self.loop.run(until=self.clock.now() + seconds)

    def send(self, event: Event) -> None:
        self.clock.post(event)
        self.wait(0)

    def set_clock(self, local: datetime) -> None:
        """Set the date and time, and treat them as right. Summer time is this computer's."""
        offset = local.timestamp() - self.clock.now()
        self.local_time = lambda: datetime.fromtimestamp(offset + self.clock.now())
        self.loop.follow_hours()
        self.wait(0)

    def contact(self, button: Button, closed: bool) -> None:
        """A button that has no pin is pressed as if on the keyboard."""
        if button not in self._pins:
            self.clock.post(Pressed(button) if closed else Released(button))
        elif closed:
            self.cabinet.down(button)
        else:
            self.cabinet.up(button)
        self.wait(0)

    def press(self, *buttons: str) -> None:
        for button in buttons:
            for closed in (True, False):
                self.contact(Button(button), closed)
                self.wait(PRESS_SECONDS)

    def perform(self, step: Step) -> None:
        match step:
            case ContactChange(button, closed):
                self.contact(button, closed)
            case Wait(seconds):
                self.wait(seconds)
            case Screenshot(path, of_cabinet):
                self.screenshot(path, of_cabinet)
            case SetClock(local):
                self.set_clock(local)
            case Seed() | Show():
                pass  # the caller handles these
            case _:
                self.send(step)

    def state(self) -> dict[str, Any]:
        """The lamps, the signs and the tokens are read back from the mock hardware."""
        picture, frame = self.loop.picture, self.cabinet.frame or Frame()
        read = self.languages[picture.language].read
        gauge = picture.status.gauge if picture.status else None
        relays = picture.status.relays if picture.status else None
        lesson = picture.lesson
        if not self.settings.screen.enabled:
            picture, gauge, relays = picture._replace(preview=None), None, None
        return {
            "time": round(self.clock.now(), 3),
            "phase": picture.phase,
            "position": picture.position,
            "lamps": [
                "".join(".x"[(row, column) in frame.lit] for column in range(LAMPS_PER_ROW))
                for row in range(ROWS)
            ],
            "signs": [sign.value for sign in Sign if sign in frame.signs],
            "button_lamps": [button.value for button in self.cabinet.button_lamps],
            "tokens": self.cabinet.tokens,
            "prompt": read(picture.prompt),
            "news": read(news) if (news := picture.news or picture.last_move) else None,
            "language": picture.language,
            "gauge": gauge and {"ahead": AHEAD[gauge.visitor_ahead], "nim_sum": gauge.nim_sum},
            "relays": {"rows": relays.rows, "odd": relays.odd}
            if relays and not relays.resting
            else None,
            "preview": picture.preview,
            "lesson": lesson
            and {
                "step": lesson.step,
                "of": lesson.of,
                "task": "split" if lesson.is_split else "move",
                "help": lesson.aid.value,
            },
            "badges": picture.badges,
            "players": picture.players,
        }

    def words(self) -> list[str]:
        """Every text on the screen, in reading order."""
        if not self.settings.screen.enabled or self.loop.picture.phase == Phase.ASLEEP:
            return []
        from kiosk.views.screen.layout import lay_out

        look = make_look(self.settings, self.languages, show_keys=False)
        width, height = self.settings.screen.size or SCREENSHOT_SIZE
        size = (height, width) if self.settings.screen.rotate % 180 else (width, height)
        return list(filter(None, lay_out(self.loop.picture, size, look).words))

    def screenshot(self, path: Path, of_cabinet: bool = False) -> None:
        import pygame

        from kiosk.cabinet.bench import Bench
        from kiosk.cabinet.screen import CabinetScreen
        from kiosk.views.screen.screen import Screen

        size = None if of_cabinet else self.settings.screen.size
        surface = pygame.Surface(size or SCREENSHOT_SIZE, depth=32)
        look = make_look(self.settings, self.languages, show_keys=False)
        screen = Screen(surface, look, self.settings.screen.rotate)
        if of_cabinet:
            bench = Bench(self.settings, self.cabinet, self.faults)
            screen = CabinetScreen(surface, look, bench)
        for picture, shown_at in self._pictures:
            screen.follow(picture, shown_at)
        screen.show(self.loop.picture, self.clock.now())
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with safe_write.writing(path) as file:
                pygame.image.save(surface, file, "png")
        except OSError as error:
            raise BadInput(f"{path}: It cannot be written: {error.strerror}.") from None
