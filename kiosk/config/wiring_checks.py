"""Faults and warnings about the lamps and the pins."""

from collections.abc import Iterator

from hardware.gpio.header import GPIOS, PULLED_UP_AT_BOOT
from hardware.lamps import DRIVERS, LampWiring, driver_of
from kiosk.config.problem import SettingsProblem
from kiosk.config.settings import OPTIONS, PinUse, Settings

DRIVER, BUTTONS = ("lamps", "driver"), ("buttons", "enabled")
MOST_BARE_LEDS = 16
# It is a fault to set one of these if the driver ignores it. For other settings it is a warning.
ESSENTIAL = ("pins", "signs", "row_lengths", "active_low", "relays", "output_enable")
RISKY_PINS = {
    range(0, 2): "GPIO 0 and 1 are reserved for the memory chip of an add-on board",
    range(2, 4): "GPIO 2 and 3 carry I2C and are always pulled up, so a lamp there glows at boot",
    range(7, 12): "GPIO 7 to 11 are free only while SPI is switched off",
    range(14, 16): "GPIO 14 and 15 are free only while the serial console is switched off",
    range(18, 22): "GPIO 18 to 21 are free only while no sound board is fitted",
}


def faults(settings: Settings) -> Iterator[SettingsProblem]:
    wiring = settings.lamps
    for name, text in driver_of(wiring).faults(wiring):
        yield SettingsProblem((("lamps", name), DRIVER), f"[lamps] {text}")
    for name, drivers in _ignored(wiring):
        if name in ESSENTIAL:
            yield SettingsProblem(
                (("lamps", name), DRIVER),
                f'[lamps] {name} would be ignored by the driver "{wiring.driver}". '
                f"Delete it, or write: driver = {drivers}",
            )
    yield from _shared_pins(settings)


def warnings(settings: Settings) -> Iterator[SettingsProblem]:
    wiring = settings.lamps
    yield from _risky_pins(settings)
    yield from _token_warnings(wiring)
    leds = sum(map(len, wiring.pins)) + len(wiring.signs)
    if leds > MOST_BARE_LEDS and not wiring.has_relays:
        yield SettingsProblem(
            (("lamps", "pins"),),
            f"The pins can power {MOST_BARE_LEDS} LEDs at 3 mA, and {leds} are listed. "
            "Put the lamps behind transistors, or use a driver chip.",
        )
    for name, drivers in _ignored(wiring):
        if name not in ESSENTIAL:
            yield SettingsProblem(
                (("lamps", name),),
                f'[lamps] {name} has no effect on the driver "{wiring.driver}", only on {drivers}.',
            )


def _token_warnings(wiring: LampWiring) -> Iterator[SettingsProblem]:
    if wiring.token is None:
        return
    if wiring.active_low and wiring.token_active_low is None:
        yield SettingsProblem(
            (("lamps", "token"),),
            "[lamps] active_low does not apply to the token pin, which goes high for a pulse. "
            "If the token is on the relay board too, write: token_active_low = true",
        )
    elif (wiring.token in PULLED_UP_AT_BOOT) != bool(wiring.token_active_low):
        pull, others = ("down", "4, 5 or 6") if wiring.token_active_low else ("up", "12, 13 or 16")
        yield SettingsProblem(
            (("lamps", "token"),),
            f"[lamps] token: GPIO {wiring.token} is pulled {pull} while the Pi starts, "
            f"which may give a token. Move it to GPIO {others}.",
        )


def _ignored(wiring: LampWiring) -> Iterator[tuple[str, str]]:
    """Each changed setting that only other drivers read, and the names of those drivers."""
    for name in OPTIONS["lamps"]:
        readers = [f'"{other}"' for other, driver in DRIVERS.items() if name in driver.reads]
        is_changed = getattr(wiring, name) != getattr(LampWiring(), name)
        if is_changed and readers and name not in driver_of(wiring).reads:
            yield name, " or ".join(readers)


def _free_pins(settings: Settings) -> str:
    taken = set(settings.pin_jobs).union(*RISKY_PINS)
    free = [str(pin) for pin in GPIOS if pin not in taken]
    return f"a free pin: {', '.join(free)}" if free else "a free pin"


def _name(use: PinUse) -> str:
    section, name = use.key
    is_list = name in ("rows", "pins", "signs", "buttons")
    return f"[{section}] {name}" + (f" ({use.job})" if is_list else "")


def _shared_pins(settings: Settings) -> Iterator[SettingsProblem]:
    fixed = driver_of(settings.lamps).pin_jobs(settings.lamps)
    first: dict[int, PinUse] = {}
    for use in settings.chosen_pins:
        if use.pin in fixed:
            yield SettingsProblem(
                (use.key, DRIVER, BUTTONS),
                f"GPIO {use.pin} is both {_name(use)} and {fixed[use.pin]}. "
                f"Move the first of these to {_free_pins(settings)}.",
            )
        elif (other := first.setdefault(use.pin, use)) is not use:
            switches = (BUTTONS,) if "buttons" in (use.key[0], other.key[0]) else ()
            yield SettingsProblem(
                (use.key, other.key, *switches),
                f"GPIO {use.pin} is both {_name(other)} and {_name(use)}. "
                f"Move one of them to {_free_pins(settings)}.",
            )


def _risky_pins(settings: Settings) -> Iterator[SettingsProblem]:
    for pins, risk in RISKY_PINS.items():
        if uses := [use for use in settings.chosen_pins if use.pin in pins]:
            names = " and ".join(dict.fromkeys(f"[{use.key[0]}] {use.key[1]}" for use in uses))
            numbers = ", ".join(f"GPIO {use.pin}" for use in uses)
            yield SettingsProblem(
                (uses[0].key,),
                f"{names}: {risk}. If that matters here, move {numbers} to {_free_pins(settings)}.",
            )
