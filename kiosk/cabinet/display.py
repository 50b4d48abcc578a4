"""The window of `simulate --cabinet`. Its clicks and keys close the mock pins."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pygame import Surface

from hardware.panel import Pressed, Released
from kiosk.cabinet.bench import Bench
from kiosk.cabinet.screen import CabinetScreen, Pushed
from kiosk.model.events import Input, Order
from kiosk.views.display import Display


class CabinetDisplay(Display):
    """`jobs` are called with the time at each step. `rest` is as for `Display`."""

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
