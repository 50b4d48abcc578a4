"""The lamp drivers. A new one is a file in this folder and a line in `DRIVERS`."""

from pkgutil import resolve_name

from gpiozero import Factory

from hardware.lamps.driver import Driver
from hardware.lamps.wiring import ChosenPin, Lamp, LampWiring, lamp_name

__all__ = ["DRIVERS", "LampWiring"]

DRIVERS: dict[str, type[Driver]] = {
    "direct": resolve_name("hardware.lamps.direct:Direct"),
    "shift_register": resolve_name("hardware.lamps.shift_register:ShiftRegister"),
    "max7219": resolve_name("hardware.lamps.max7219:Max7219"),
    "ws2812": resolve_name("hardware.lamps.ws2812:Ws2812"),
    "none": resolve_name("hardware.lamps.driver:NoLamps"),
}


def driver_of(wiring: LampWiring) -> type[Driver]:
    return DRIVERS[wiring.driver]


def open_lamps(wiring: LampWiring, factory: Factory | None) -> Driver:
    """Open the lamps, all off. A driver that takes no pin needs no `factory`."""
    return driver_of(wiring)(wiring, factory)


def lamps_per_row(wiring: LampWiring) -> tuple[int, ...]:
    return driver_of(wiring).lamps_per_row(wiring)


def all_lamps(wiring: LampWiring) -> list[Lamp]:
    return [*driver_of(wiring).lamps(wiring), *wiring.buttons]


def chosen_pins(wiring: LampWiring) -> list[ChosenPin]:
    """Every pin that a `[lamps]` setting names."""
    buttons = [ChosenPin(pin, lamp_name(name), "buttons") for name, pin in wiring.buttons.items()]
    token = [] if wiring.token is None else [ChosenPin(wiring.token, "the token pulse", "token")]
    return driver_of(wiring).chosen_pins(wiring) + buttons + token


def pin_jobs(wiring: LampWiring) -> dict[int, str]:
    """Every GPIO pin that the lamps take, and its job in words."""
    return driver_of(wiring).pin_jobs(wiring) | {use.pin: use.job for use in chosen_pins(wiring)}
