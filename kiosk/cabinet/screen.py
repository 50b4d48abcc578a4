"""The drawn cabinet in its window. The exhibit's own screen is shown in its monitor."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pygame import Rect, Surface

from hardware.mock.hands import Trouble
from hardware.panel import Button, Pressed, Released
from kiosk.cabinet.bench import Bench
from kiosk.cabinet.front import TURN_KEY, draw_front
from kiosk.cabinet.geometry import plan_panel
from kiosk.cabinet.workbench import FAIL_SPI, draw_workbench
from kiosk.model.events import Asked, Input, Order, Touched
from kiosk.model.picture import Picture
from kiosk.views.display import Display
from kiosk.views.screen.look import Look
from kiosk.views.screen.painter import Painter
from kiosk.views.screen.screen import Screen
from kiosk.views.screen.shapes import Area, Canvas

WIDTH, HEIGHT, WORKBENCH_WIDTH = 1600, 900, 620
READ_SECONDS = 1 / 30  # lamps fade and pins change with no new picture


class Pushed(Touched):
    """A click on one of the panel's buttons, and not on the monitor."""


class CabinetScreen(Screen):
    """The base class draws the monitor's picture, always upright."""

    def __init__(self, surface: Surface, look: Look, bench: Bench) -> None:
        self._window, self._look, self._bench = surface, look, bench
        self._panel = plan_panel(bench.settings)
        self._cabinet_painter = Painter(surface, look.palette)
        self._bench_state: object = None
        self._read_at = 0.0
        self.canvas, place = self._draw_cabinet()
        self._monitor = Rect(self.canvas.pixels(place) if place else (0, 0, 0, 0))
        super().__init__(Surface(self._monitor.size, 0, surface), look)

    @property
    def deadline(self) -> float:
        return min(self._read_at, super().deadline)

    def _draw_cabinet(self) -> tuple[Canvas, Area | None]:
        (width, height), look, bench = self._window.get_size(), self._look, self._bench
        scale = min(width / WIDTH, height / HEIGHT)
        origin = (width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2
        language = look.languages[bench.settings.exhibit.language]
        canvas = Canvas(scale, origin, (width, height), look.palette, language, look.theme.font)
        front, beside = Area(0, 0, WIDTH, HEIGHT).inset(14).cut_left(WIDTH - WORKBENCH_WIDTH - 14)
        draw_workbench(canvas, beside.inset(6), bench)
        return canvas, draw_front(canvas, front.inset(8, 0), self._panel, bench)

    def follow(self, picture: Picture, now: float) -> None:
        if self._monitor:
            super().follow(picture, now)

    def show(self, picture: Picture, now: float) -> list[Rect]:
        monitor, patches = self._monitor, []
        if (state := self._bench.state) != self._bench_state:
            self._bench_state, self.canvas = state, self._draw_cabinet()[0]
            patches = self._cabinet_painter.paint(self.canvas.shapes)
        self._read_at = now + READ_SECONDS
        if monitor:
            patches += (patch.move(monitor.topleft) for patch in super().show(picture, now))
            for patch in (each.clip(monitor) for each in patches):
                self._window.blit(self._surface, patch, patch.move(-monitor.x, -monitor.y))
        return patches

    def touch(self, point: tuple[int, int]) -> Input | None:
        if self._monitor.collidepoint(point):
            return super().touch((point[0] - self._monitor.x, point[1] - self._monitor.y))
        hands, cabinet = self._bench.hands, self._bench.cabinet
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


class CabinetDisplay(Display):
    """Clicks and keys close the mock pins. `jobs` run at each step. `rest` is as for `Display`."""

    def __init__(self, bench: Bench, jobs: Sequence[Callable[[float], None]], *rest: Any) -> None:
        super().__init__(*rest)
        self._bench, self._jobs = bench, (bench.hands.step, *jobs)

    def new_screen(self, surface: Surface, rotate: int) -> CabinetScreen:
        return CabinetScreen(surface, self._look, self._bench)

    def step(self, now: float) -> list[Input | Order]:
        for job in self._jobs:
            job(now)
        return list(self._through_pins(super().step(now), now))

    def _through_pins(self, events: list[Input | Order], now: float) -> Iterator[Input | Order]:
        hands, pins = self._bench.hands, self._bench.settings.buttons.pins
        for event in events:
            if isinstance(event, Pressed) and type(event) in (Pressed, Pushed):
                if event.button in pins:
                    hands.press(event.button, now)
                else:  # as from a USB encoder
                    yield Pressed(event.button)
            elif isinstance(event, Released) and event.button in hands.held:
                hands.release(event.button)
            else:
                yield event
