"""gpiozero's mock pins, changed so that long runs use little memory."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from gpiozero import SPI, Device
from gpiozero.pins.mock import MockFactory, MockPin

HISTORY = 32
SPI_CLOCK = 11


class WiredPin(MockPin):  # type: ignore[misc]
    """A mock pin with a short history, and a switch to ground that overrides its pull-up."""

    grounded = False

    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[Any] = deque(self.states, maxlen=HISTORY)

    def drive_high(self) -> None:
        if not self.grounded:
            super().drive_high()

    def switch(self, closed: bool, *, lose_edge: bool = False) -> None:
        self.grounded = closed
        if self._change_state(not closed) and self.when_changed and not lose_edge:
            self._call_when_changed()


class ByteSPI(SPI):  # type: ignore[misc]
    """Hands over whole transfers, where gpiozero's mock SPI would toggle pins bit by bit."""

    def __init__(self, pin_factory: "MockPins") -> None:
        self._open = True
        super().__init__(pin_factory=pin_factory)

    @property
    def closed(self) -> bool:
        return not self._open

    def close(self) -> None:
        self._open = False

    def transfer(self, data: Sequence[int]) -> list[int]:
        self._check_open()
        self.pin_factory.on_transfer(bytes(data))
        return [0] * len(data)


class MockPins(MockFactory):  # type: ignore[misc]
    def __init__(self, on_transfer: Callable[[bytes], None] = lambda data: None) -> None:
        super().__init__(pin_class=WiredPin)
        self.on_transfer = on_transfer

    def spi(self, **where: int) -> SPI:
        if not getattr(self.pin(SPI_CLOCK), "spi_devices", None):
            return ByteSPI(self)
        # A `MockSPIDevice` listens to the pins, so it needs gpiozero's bit-by-bit bus, and that
        # does not start without a global factory.
        Device.pin_factory = Device.pin_factory or self
        return super().spi(**where)
