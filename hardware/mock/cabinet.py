"""A cabinet on mock pins: it presses buttons, reads the lamps back and simulates faults."""

from collections import deque
from collections.abc import Mapping
from random import Random

from hardware.lamps import LampWiring, driver_of
from hardware.mock.chip import LAMP_MILLIAMPS
from hardware.mock.pins import HISTORY, MockPins
from hardware.panel import Button, Frame


class MockCabinet:
    """Open `Buttons` and the lamps on `factory`, as on a real board."""

    def __init__(
        self,
        pins: Mapping[Button, int],
        key_switch: int | None,
        wiring: LampWiring,
        factory: MockPins | None = None,
    ) -> None:
        self.factory = factory or MockPins()
        self.factory.on_transfer = self._receive
        self.wiring = wiring
        self.spi_fails = False
        self.transfers: deque[bytes] = deque(maxlen=HISTORY)  # the latest on SPI
        self.chip = driver_of(wiring).mock_chip(wiring, self.factory)
        self._buttons = {button: self.factory.pin(pin) for button, pin in pins.items()}
        self._key = None if key_switch is None else self.factory.pin(key_switch)
        self._token = None if wiring.token is None else self.factory.pin(wiring.token)
        self.scramble(seed=1940)  # chips show random lamps at power-on

    @property
    def frame(self) -> Frame | None:
        return self.chip.frame

    @property
    def button_lamps(self) -> list[Button]:
        return self.factory.switched_on(self.wiring.buttons)

    @property
    def milliamps(self) -> float:
        """An estimate of what all the lamps draw now."""
        return self.chip.milliamps + LAMP_MILLIAMPS * len(self.button_lamps)

    @property
    def key_is_on(self) -> bool:
        return bool(self._key and self._key.grounded)

    @property
    def tokens(self) -> int:
        """The pulses that have begun on the token pin."""
        return int(self._token.changes[not self.wiring.token_active_low]) if self._token else 0

    def down(self, button: Button, *, lose_edge: bool = False) -> None:
        self._buttons[button].switch(True, lose_edge=lose_edge)

    def up(self, button: Button, *, lose_edge: bool = False) -> None:
        self._buttons[button].switch(False, lose_edge=lose_edge)

    def turn_key(self, on: bool) -> None:
        if self._key is None:
            raise LookupError("this cabinet has no key switch")
        self._key.switch(on)

    def spike(self, button: Button, times: int = 1) -> None:
        """Flip the contact and flip it back at once. Just after `down` or `up`, it is a bounce."""
        pin = self._buttons[button]
        for _ in range(2 * times):
            pin.switch(not pin.grounded)

    def scramble(self, seed: int = 0) -> None:
        """Fill the lamp chips with noise, their set-up included."""
        self.chip.scramble(Random(seed))

    def _receive(self, data: bytes) -> None:
        if self.spi_fails:
            raise OSError("SPI transfer failed")
        self.transfers.append(data)
        self.chip.receive(data)
