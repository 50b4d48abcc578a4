"""A GPIO pin for each lamp."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING

from hardware.lamps.driver import Driver
from hardware.lamps.mock_chip import MockChip, frame_of
from hardware.lamps.wiring import ChosenPin, Lamp, LampWiring, lamp_name
from hardware.panel import Frame, Sign
from hardware.pins import claiming

if TYPE_CHECKING:
    from gpiozero import Factory, Pin


def lamp_pins(wiring: LampWiring) -> dict[Lamp, int]:
    wired: dict[Lamp, int] = {
        (row, column): pin
        for row, pins in enumerate(wiring.pins)
        for column, pin in enumerate(pins)
    }
    wired.update(wiring.signs.items())
    return wired


class MockLeds(MockChip):
    @property
    def frame(self) -> Frame:
        pins = {lamp: self.factory.pin(pin) for lamp, pin in lamp_pins(self.wiring).items()}
        return frame_of(lamp for lamp, p in pins.items() if p.function == "output" and p.state)


class Direct(Driver):
    reads = ("pins", "signs")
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

    def open(self, factory: "Factory", devices: ExitStack) -> None:
        from gpiozero import OutputDevice

        self._pins: dict[Lamp, Pin] = {}
        devices.callback(self._pins.clear)
        for lamp, pin in lamp_pins(self.wiring).items():
            with claiming(pin):
                self._pins[lamp] = devices.enter_context(OutputDevice(pin, pin_factory=factory)).pin

    def write(self, frame: Frame, shown: Frame | None) -> None:
        lit = frame.lit | frame.signs
        changed = self._pins.keys() if shown is None else lit ^ (shown.lit | shown.signs)
        for lamp in changed:
            if pin := self._pins.get(lamp):
                pin.state = lamp in lit
