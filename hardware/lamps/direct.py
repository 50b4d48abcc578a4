"""A GPIO pin for each lamp."""

from collections.abc import Iterator
from contextlib import ExitStack

from gpiozero import Factory

from hardware.gpio.pins import Outputs
from hardware.lamps.driver import Driver
from hardware.lamps.wiring import ChosenPin, Lamp, LampWiring, lamp_name
from hardware.mock.chip import MockChip, frame_of
from hardware.panel import Frame, Sign


def lamp_pins(wiring: LampWiring) -> dict[Lamp, int]:
    wired: dict[Lamp, int] = {
        (row, column): pin
        for row, pins in enumerate(wiring.pins)
        for column, pin in enumerate(pins)
    }
    wired.update(wiring.signs.items())
    return wired


class MockLeds(MockChip):
    lamp_milliamps = 2.8

    @property
    def frame(self) -> Frame:
        return frame_of(self.factory.switched_on(lamp_pins(self.wiring), self.wiring.active_low))


class Direct(Driver):
    reads = ("pins", "signs", "active_low", "relays")
    mock_chip = MockLeds

    @classmethod
    def lamps_per_row(cls, wiring: LampWiring) -> tuple[int, ...]:
        return tuple(map(len, wiring.pins))

    @classmethod
    def lamps(cls, wiring: LampWiring) -> list[Lamp]:
        return list(lamp_pins(wiring))

    @classmethod
    def chosen_pins(cls, wiring: LampWiring) -> list[ChosenPin]:
        return [
            ChosenPin(pin, lamp_name(lamp), "signs" if isinstance(lamp, Sign) else "pins")
            for lamp, pin in lamp_pins(wiring).items()
        ]

    @classmethod
    def faults(cls, wiring: LampWiring) -> Iterator[tuple[str, str]]:
        if not wiring.pins:
            yield (
                "pins",
                f'driver "{wiring.driver}" needs the pin of each lamp, row by row. '
                "Add a line such as: pins = [[4, 5], [6, 12, 13]]",
            )

    def open(self, factory: Factory, devices: ExitStack) -> None:
        self._pins = Outputs(lamp_pins(self.wiring), factory, devices, self.wiring.active_low)

    def write(self, frame: Frame, shown: Frame | None) -> None:
        self._pins.switch(frame.lit | frame.signs, shown.lit | shown.signs if shown else None)
