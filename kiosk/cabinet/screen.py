"""The drawn cabinet on a surface. It stands in for the exhibit's screen, which it shows inside."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pygame import Rect, Surface

from hardware.mock.hands import Hands, Trouble
from hardware.panel import Button
from kiosk.cabinet.front import TURN_KEY, draw_front
from kiosk.cabinet.geometry import plan_panel
from kiosk.cabinet.reading import read
from kiosk.cabinet.workbench import FAIL_SPI, draw_workbench
from kiosk.config.settings import Settings
from kiosk.model.events import Asked, Input, Touched
from kiosk.model.picture import Picture
from kiosk.views.screen.look import Look
from kiosk.views.screen.mounted import MountedScreen
from kiosk.views.screen.painter import Painter
from kiosk.views.screen.shapes import Area, Canvas

WIDTH, HEIGHT, WORKBENCH_WIDTH = 1600, 900, 620
READ_SECONDS = 1 / 30  # lamps fade and pins change with no new picture


class Pushed(Touched):
    """A click on one of the panel's buttons, and not on the monitor."""


@dataclass
class Bench:
    """A mock cabinet, and the messages beside it."""

    settings: Settings
    hands: Hands
    faults: Callable[[], Sequence[str]] = list
    mistake: str = ""  # in a settings file that was saved later


class CabinetScreen:
    def __init__(self, surface: Surface, look: Look, bench: Bench) -> None:
        self._surface, self._look, self._bench = surface, look._replace(show_keys=False), bench
        self._panel = plan_panel(bench.settings)
        self._painter = Painter(surface, look.palette)
        self._shown: object = None
        self._monitor: MountedScreen | None = None
        self.deadline = 0.0
        self.canvas, place = self._lay_out()
        self._place = Rect(self.canvas.pixels(place) if place else (0, 0, 0, 0))
        self._picture = Surface(self._place.size, 0, surface)
        if place:
            self._monitor = MountedScreen(self._picture, self._look)

    def _lay_out(self) -> tuple[Canvas, Area | None]:
        (width, height), look, bench = self._surface.get_size(), self._look, self._bench
        scale, settings = min(width / WIDTH, height / HEIGHT), bench.settings
        origin = (width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2
        language = look.languages[settings.exhibit.language]
        canvas = Canvas(scale, origin, (width, height), look.palette, language, look.theme.font)
        front, beside = Area(0, 0, WIDTH, HEIGHT).inset(14).cut_left(WIDTH - WORKBENCH_WIDTH - 14)
        reading = read(bench.hands, settings)
        draw_workbench(canvas, beside.inset(6), settings, reading, bench.mistake, bench.faults())
        return canvas, draw_front(canvas, front.inset(8, 0), self._panel, settings, reading)

    def follow(self, picture: Picture, now: float) -> None:
        if self._monitor:
            self._monitor.follow(picture, now)

    def show(self, picture: Picture, now: float) -> list[Rect]:
        bench, patches = self._bench, []
        state = read(bench.hands, bench.settings), bench.mistake, bench.faults()
        if state != self._shown:
            self._shown, self.canvas = state, self._lay_out()[0]
            patches = self._painter.paint(self.canvas.shapes)
        self.deadline = now + READ_SECONDS
        if self._monitor:
            patches += (each.move(self._place.topleft) for each in self._monitor.show(picture, now))
            for patch in (each.clip(self._place) for each in patches):
                self._surface.blit(self._picture, patch, patch.move(-self._place.x, -self._place.y))
            self.deadline = min(self.deadline, self._monitor.deadline)
        return patches

    def touch(self, point: tuple[int, int]) -> Input | None:
        if self._monitor and self._place.collidepoint(point):
            return self._monitor.touch((point[0] - self._place.x, point[1] - self._place.y))
        hands, cabinet = self._bench.hands, self._bench.hands.cabinet
        hits = (event for rect, event in self.canvas.targets if Rect(rect).collidepoint(point))
        match event := next(hits, None):
            case Touched(button):
                return Pushed(button)
            case _ if event == TURN_KEY:
                cabinet.turn_key(not cabinet.key_is_on)
            case _ if event == FAIL_SPI:
                cabinet.spi_fails = not cabinet.spi_fails
            case Asked(action):
                name, trouble = action.split()
                hands.switch_trouble(Button(name), Trouble(trouble))
        return None
