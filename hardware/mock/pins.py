"""gpiozero's mock pins, changed so that long runs use little memory."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from gpiozero import SPI, Device
from gpiozero.pins.mock import MockFactory, MockPin

HISTORY = 32
SPI_CLOCK = 11
Name = TypeVar("Name")


class WiredPin(MockPin):  # type: ignore[misc]
    """A mock pin with a short history, and a switch to ground that overrides its pull-up."""

    grounded = False
    switchings = 0  # how often the switch has opened or closed

    def clear_states(self) -> None:
        super().clear_states()
        self.changes = {False: 0, True: 0}  # how often it has been written low, and high
        self.states: deque[Any] = deque(self.states, maxlen=HISTORY)

    def output_with_state(self, state: bool) -> None:
        self._change_state(bool(state))
        self.function = "output"

    def _set_state(self, value: bool) -> None:
        self.changes[bool(value)] += bool(value) != self.state
        super()._set_state(value)

    def drive_high(self) -> None:
        if not self.grounded:
            super().drive_high()

    def switch(self, closed: bool, *, lose_edge: bool = False) -> None:
        self.switchings += closed != self.grounded
        self.grounded = closed
        if self._change_state(not closed) and self.when_changed and not lose_edge:
            self._call_when_changed()


class ByteSPI(SPI):  # type: ignore[misc]
    """Delivers each transfer whole. gpiozero's mock SPI would toggle pins bit by bit."""

    closed = False

    def close(self) -> None:
        self.closed = True

    def _set_rate(self, value: int) -> None:
        self.pin_factory.spi_hertz = value

    def transfer(self, data: Sequence[int]) -> list[int]:
        self._check_open()
        self.pin_factory.on_transfer(bytes(data))
        return [0] * len(data)


class MockPins(MockFactory):  # type: ignore[misc]
    def __init__(self, on_transfer: Callable[[bytes], None] = lambda data: None) -> None:
        super().__init__(pin_class=WiredPin)
        self.on_transfer = on_transfer
        self.find = cache(self.pin)  # gpiozero's own search is slow
        self.spi_hertz = 500_000  # gpiozero's default

    @staticmethod
    def ticks_diff(later: float, earlier: float) -> float:
        return 0.0  # an edge arrives at once, and real time must not reach a virtual clock

    def switched_on(self, pins: Mapping[Name, int], active_low: bool = False) -> list[Name]:
        """A pin that is not an output counts as off."""
        found = {name: self.find(number) for name, number in pins.items()}
        return [
            n for n, pin in found.items() if pin.function == "output" and pin.state != active_low
        ]

    def spi(self, **where: int) -> SPI:
        if not getattr(self.pin(SPI_CLOCK), "spi_devices", None):
            return ByteSPI(pin_factory=self)
        # A `MockSPIDevice` listens to the pins, so it needs gpiozero's bit-by-bit bus, and that
        # does not start without a global factory.
        Device.pin_factory = Device.pin_factory or self
        bus = super().spi(**where)
        bus._set_rate = lambda hertz: None  # it has no clock, and would refuse any rate
        return bus
