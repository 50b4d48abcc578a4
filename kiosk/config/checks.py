"""Finds settings that are valid alone but conflict with each other, and settings that are risky."""

import os
import re
from collections.abc import Iterator

from hardware.gpio.header import GPIOS, PULLED_UP_AT_BOOT
from hardware.lamps import DRIVERS, LampWiring, driver_of
from hardware.panel import PANEL_BUTTONS, ROWS
from kiosk.config.option import Key, SettingsProblem
from kiosk.config.settings import OPTIONS, PATHS, PinUse, Settings
from kiosk.games.registry import GAMES, misfit
from kiosk.games.rules import BadPosition
from kiosk.spelling import excerpt

LONGEST_NAME_SHOWN = 60
DRIVER, PINS = ("lamps", "driver"), ("lamps", "pins")
GAME, START, LISTED = ("game", "name"), ("game", "start"), ("game", "games")
POSITIONS = ("game", "positions")
BUTTONS, SCREEN = ("buttons", "enabled"), ("screen", "enabled")
LAYOUT = (PINS, ("lamps", "row_lengths"), DRIVER, ("buttons", "rows"), BUTTONS, SCREEN)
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
    yield from _driver_faults(settings.lamps)
    yield from _shared_pins(settings)
    yield from _shared_controls(settings)
    yield from _shared_keys(settings)
    yield from _start_faults(settings)
    if settings.cabinet.lamps:
        yield from _games_that_do_not_fit(settings)


def warnings(settings: Settings) -> Iterator[SettingsProblem]:
    yield from _risky_pins(settings)
    yield from _token_warnings(settings.lamps)
    yield from _lamp_warnings(settings.lamps)
    yield from _cabinet_warnings(settings)
    yield from _rows_without_buttons(settings)
    yield from _text_warnings(settings)
    yield from settings.theme.warnings()
    yield from settings.hours.warnings()
    yield from settings.service.warnings()


def _shared_controls(settings: Settings) -> Iterator[SettingsProblem]:
    pad = settings.gamepad
    for button in PANEL_BUTTONS:
        for control in pad.controls(button):
            if (other := pad.map[control]) is not button:
                yield SettingsProblem(
                    (("gamepad", other), ("gamepad", button), ("gamepad", "enabled")),
                    f"The game pad's button {control} is both [gamepad] {button} and {other}. "
                    "Give one of them another button, or false.",
                )


def _shared_keys(settings: Settings) -> Iterator[SettingsProblem]:
    for button, keys in settings.keys.chosen.items():
        for key in keys:
            if (other := settings.keys.map[key]) is not button:
                yield SettingsProblem(
                    (("keys", other), ("keys", button)),
                    f'The key "{key}" is both [keys] {button} and {other}. '
                    "Give one of them another key.",
                )


def start_fault(settings: Settings, text: str) -> str | None:
    """Why no game can start from this position, as the end of a sentence about it."""
    game, cabinet = GAMES[settings.game.name], settings.cabinet
    try:
        position = game.rules.read(text)
    except BadPosition as error:
        return f"is not a position of {game.name}. {error}"
    try:
        if cabinet.lamps:
            game.picker.check_fit(position, cabinet)
    except BadPosition as error:
        return f"does not fit the {'lamps' if cabinet.limits_nim else 'screen'}. {error}"
    return "leaves no move." if game.rules.is_over(position) else None


def _starts(settings: Settings) -> Iterator[tuple[Key, str]]:
    if settings.game.start is not None:
        yield START, settings.game.start
    yield from ((POSITIONS, text) for text in settings.game.positions)


def _start_faults(settings: Settings) -> Iterator[SettingsProblem]:
    for key, text in _starts(settings):
        if why := start_fault(settings, text):
            remedy = 'write: start = "deal"' if key == START else "take it out of the list."
            if settings.screen.enabled and not start_fault(
                settings.changed({DRIVER: "none"}), text
            ):
                why += ' With no lamps, and [lamps] driver = "none", it would fit the screen.'
            yield SettingsProblem(
                (key, GAME, *(LAYOUT if why.startswith("does not fit") else ())),
                f'[game] {key[1]} "{excerpt(text)}" {why} Change it, or {remedy}',
            )


def _rows_without_buttons(settings: Settings) -> Iterator[SettingsProblem]:
    game, cabinet = GAMES[settings.game.name], settings.cabinet
    for key, text in _starts(settings) if settings.buttons.enabled and cabinet.lamps else ():
        if len(game.picker.sockets(game.rules.read(text), cabinet)) > ROWS:
            yield SettingsProblem(
                (key,),
                f'[game] {key[1]} "{excerpt(text)}" has more rows than the cabinet has buttons. '
                "A player needs a keyboard or a touch screen for the others.",
            )


def _games_that_do_not_fit(settings: Settings) -> Iterator[SettingsProblem]:
    cabinet, lead = settings.cabinet, settings.game.name
    wanted = {name: (LISTED,) for name in settings.game.games or () if name != lead}
    leading = {lead: (GAME, START)} if settings.game.start is None else {}
    for name, keys in (leading | wanted).items():
        if why := misfit(GAMES[name], cabinet):
            fitting = ", ".join(other for other, game in GAMES.items() if not misfit(game, cabinet))
            remedy = f"Choose from: {fitting}." if fitting else "Wire more lamps."
            yield SettingsProblem(
                (*keys, *LAYOUT),
                f'[game] {keys[0][1]}: "{name}" does not fit this cabinet. {why} {remedy}',
            )


def _cabinet_warnings(settings: Settings) -> Iterator[SettingsProblem]:
    wiring, cabinet = settings.lamps, settings.cabinet
    if not cabinet.has_screen and not driver_of(wiring).lamps(wiring) and cabinet.lamps:
        yield SettingsProblem(
            (SCREEN,),
            "With no screen and no lamps, a visitor sees nothing. "
            "Switch on [screen] enabled, or name a [lamps] driver.",
        )
    if not cabinet.has_screen and not settings.buttons.enabled:
        yield SettingsProblem(
            (BUTTONS,),
            "With no screen and no buttons, a visitor has no way to play. "
            "Switch on [buttons] enabled or [screen] enabled.",
        )


def _text_warnings(settings: Settings) -> Iterator[SettingsProblem]:
    name, key = settings.exhibit.name, ("exhibit", "name")
    if len(name) > LONGEST_NAME_SHOWN:
        yield SettingsProblem(
            (key,),
            f"[exhibit] name has {len(name)} letters, so the screen will shorten it. "
            f"Up to about {LONGEST_NAME_SHOWN} are shown whole.",
        )
    if re.search(r"[\x00-\x1f\x7f-\x9f]", name):
        yield SettingsProblem(
            (key,),
            f'[exhibit] name "{excerpt(name)}" holds a line break or another control character. '
            "If a backslash was meant, put the name in single quotes.",
        )
    for key in PATHS:
        if os.name != "nt" and re.match(r"[A-Za-z]:", str(settings.value(key))):
            yield SettingsProblem(
                (key,),
                f"[{key[0]}] {key[1]} names a Windows drive. This computer has none, "
                "and reads it as a folder beside this file.",
            )


def _driver_faults(wiring: LampWiring) -> Iterator[SettingsProblem]:
    for name, text in driver_of(wiring).faults(wiring):
        yield SettingsProblem((("lamps", name), DRIVER), f"[lamps] {text}")
    for name, drivers in _ignored(wiring):
        if name in ESSENTIAL:
            yield SettingsProblem(
                (("lamps", name), DRIVER),
                f'[lamps] {name} would be ignored by the driver "{wiring.driver}". '
                f"Delete it, or write: driver = {drivers}",
            )


def _lamp_warnings(wiring: LampWiring) -> Iterator[SettingsProblem]:
    leds = sum(map(len, wiring.pins)) + len(wiring.signs)
    if leds > MOST_BARE_LEDS and not wiring.has_relays:
        yield SettingsProblem(
            (PINS,),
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
