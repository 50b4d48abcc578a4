"""A group of output pins, each on or off."""

from collections.abc import Collection, Mapping, Set
from contextlib import ExitStack
from typing import Generic, TypeVar

from gpiozero import Factory, OutputDevice, Pin

from hardware.gpio.pins import claiming

Name = TypeVar("Name")


class Outputs(Generic[Name]):
    """They start off. `devices` frees them. With `active_low`, a pin is low when it is on."""

    def __init__(
        self,
        pins: Mapping[Name, int],
        factory: Factory,
        devices: ExitStack,
        active_low: bool = False,
    ) -> None:
        self._pins: dict[Name, Pin] = {}
        self._active_low = active_low
        for name, number in pins.items():
            with claiming(number):
                device = OutputDevice(number, active_high=not active_low, pin_factory=factory)
            self._pins[name] = devices.enter_context(device).pin
        devices.callback(self._pins.clear)

    def switch(self, on: Set[Name], were_on: Set[Name] | None = None) -> None:
        """Write the pins that change, or all of them if `were_on` is not known."""
        changed: Collection[Name] = list(self._pins) if were_on is None else on ^ were_on
        for name in changed:
            if pin := self._pins.get(name):
                pin.state = (name in on) != self._active_low
