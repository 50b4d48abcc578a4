"""Settings that are each good alone but not together, and settings that are merely risky."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hardware import lamps
from hardware.panel import Button
from kiosk.config.option import Key
from kiosk.config.settings import OPTIONS, PATHS, PinUse, Settings
from kiosk.config.value_types import GPIOS
from kiosk.games.registry import GAMES, misfit
from kiosk.games.rules import BadPosition
from kiosk.spelling import excerpt

LONGEST_NAME_SHOWN = 60
MOST_BARE_LEDS = 16
RISKY_PINS = {
    range(0, 2): "GPIO 0 and 1 are kept for the memory chip of an add-on board",
    range(2, 4): "GPIO 2 and 3 carry I2C and are always pulled up, so a lamp there glows at boot",
    range(7, 12): "GPIO 7 to 11 are free only while SPI is switched off",
    range(14, 16): "GPIO 14 and 15 are free only while the serial console is switched off",
    range(18, 22): "GPIO 18 to 21 are free only while no sound board is fitted",
}

DRIVER, PINS, SIGNS = ("lamps", "driver"), ("lamps", "pins"), ("lamps", "signs")
GAME, START, LISTED = ("game", "name"), ("game", "start"), ("game", "games")
BUTTONS, SCREEN = ("buttons", "enabled"), ("screen", "enabled")
LAYOUT = (PINS, DRIVER, ("buttons", "rows"), BUTTONS, SCREEN)


class Finding(NamedTuple):
    """It is shown at the first of its keys that the file has, and only if all could be read."""

    keys: tuple[Key, ...]
    text: str


def faults(settings: Settings) -> Iterator[Finding]:
    yield from _wiring_faults(settings)
    yield from _shared_pins(settings)
    yield from _shared_controls(settings)
    yield from _start_faults(settings)
    if settings.cabinet.lamps:
        yield from _games_that_do_not_fit(settings)


def warnings(settings: Settings) -> Iterator[Finding]:
    yield from _risky_pins(settings)
    yield from _cabinet_warnings(settings)
    yield from _text_warnings(settings)


def _wiring_faults(settings: Settings) -> Iterator[Finding]:
    wiring = settings.lamps
    if wiring.driver == "direct" and not wiring.pins:
        yield Finding(
            (DRIVER, PINS),
            '[lamps] driver "direct" needs the pin of each lamp, row by row. '
            f"Add a line such as: pins = {OPTIONS['lamps']['pins'].example}",
        )
    for key in (PINS, SIGNS):
        if wiring.driver != "direct" and settings.value(key):
            yield Finding(
                (key, DRIVER),
                f'[lamps] {key[1]} would be ignored by the driver "{wiring.driver}". '
                'Delete it, or write: driver = "direct"',
            )


def _chosen_pins(settings: Settings) -> list[PinUse]:
    uses = settings.input_pins
    if settings.lamps.driver == "direct":
        for row, pins in enumerate(settings.lamps.pins, 1):
            uses += [PinUse(pin, f"lamp {n} of row {row}", PINS) for n, pin in enumerate(pins, 1)]
        uses += [PinUse(pin, f"sign {sign}", SIGNS) for sign, pin in settings.lamps.signs.items()]
    return uses


def _free_pins(settings: Settings) -> str:
    taken = {use.pin for use in _chosen_pins(settings)}.union(*RISKY_PINS)
    free = [str(pin) for pin in GPIOS if pin not in taken]
    return f"a free pin: {', '.join(free)}" if free else "a free pin"


def _name(use: PinUse) -> str:
    section, name = use.key
    return f"[{section}] {name}" + (f" ({use.job})" if name in ("rows", "pins", "signs") else "")


def _shared_pins(settings: Settings) -> Iterator[Finding]:
    fixed = lamps.pin_jobs(replace(settings.lamps, pins=(), signs={}))  # these cannot be moved
    first: dict[int, PinUse] = {}
    for use in _chosen_pins(settings):
        if use.pin in fixed:
            yield Finding(
                (use.key, DRIVER, BUTTONS),
                f"GPIO {use.pin} is both {_name(use)} and {fixed[use.pin]}. "
                f"Move the button to {_free_pins(settings)}.",
            )
        elif (other := first.setdefault(use.pin, use)) is not use:
            switches = (BUTTONS,) if "buttons" in (use.key[0], other.key[0]) else ()
            yield Finding(
                (use.key, other.key, *switches),
                f"GPIO {use.pin} is both {_name(other)} and {_name(use)}. "
                f"Move one of them to {_free_pins(settings)}.",
            )


def _shared_controls(settings: Settings) -> Iterator[Finding]:
    pad = settings.gamepad
    for button in Button:
        for control in pad.controls(button):
            if (other := pad.map[control]) is not button:
                yield Finding(
                    (("gamepad", other), ("gamepad", button), ("gamepad", "enabled")),
                    f"The game pad's button {control} is both [gamepad] {button} and {other}. "
                    "Give one of them another button, or false.",
                )


def _start_faults(settings: Settings) -> Iterator[Finding]:
    game, start = GAMES[settings.game.name], settings.game.start
    if start is None:
        return
    about, remedy = f'[game] start "{excerpt(start)}"', 'write: start = "deal"'
    try:
        position = game.read(start)
    except BadPosition as error:
        yield Finding((START, GAME), f"{about} is no position of {game.name}. {error} Or {remedy}")
        return
    try:
        if settings.cabinet.lamps:
            game.check_fit(position, settings.cabinet)
    except BadPosition as error:
        yield Finding(
            (START, GAME, *LAYOUT),
            f"{about} does not fit the lamps. {error} Make it smaller, or {remedy}",
        )
    else:
        if game.is_over(position):
            yield Finding((START, GAME), f"{about} leaves no move. Make it larger, or {remedy}")


def _games_that_do_not_fit(settings: Settings) -> Iterator[Finding]:
    cabinet, lead = settings.cabinet, settings.game.name
    wanted = {name: (LISTED,) for name in settings.game.games or () if name != lead}
    leading = {lead: (GAME, START)} if settings.game.start is None else {}
    for name, keys in (leading | wanted).items():
        if why := misfit(GAMES[name], cabinet):
            fitting = ", ".join(other for other, game in GAMES.items() if not misfit(game, cabinet))
            remedy = f"Choose from: {fitting}." if fitting else "Wire more lamps."
            yield Finding(
                (*keys, *LAYOUT),
                f'[game] {keys[0][1]}: "{name}" does not fit this cabinet. {why} {remedy}',
            )


def _risky_pins(settings: Settings) -> Iterator[Finding]:
    for pins, risk in RISKY_PINS.items():
        if uses := [use for use in _chosen_pins(settings) if use.pin in pins]:
            names = " and ".join(dict.fromkeys(f"[{use.key[0]}] {use.key[1]}" for use in uses))
            numbers = ", ".join(f"GPIO {use.pin}" for use in uses)
            yield Finding(
                (uses[0].key,),
                f"{names}: {risk}. If that matters here, move {numbers} to {_free_pins(settings)}.",
            )


def _cabinet_warnings(settings: Settings) -> Iterator[Finding]:
    wiring, cabinet = settings.lamps, settings.cabinet
    if not cabinet.has_screen and wiring.driver == "none":
        yield Finding(
            (SCREEN,),
            "With no screen and no lamps, a visitor sees nothing. "
            "Switch on [screen] enabled, or name a [lamps] driver.",
        )
    if not cabinet.has_screen and not settings.buttons.enabled:
        yield Finding(
            (BUTTONS,),
            "With no screen and no buttons, there are no keys or touch to play by. "
            "Switch on [buttons] enabled or [screen] enabled.",
        )
    if (leds := sum(map(len, wiring.pins)) + len(wiring.signs)) > MOST_BARE_LEDS:
        yield Finding(
            (PINS,),
            f"The pins can power {MOST_BARE_LEDS} LEDs at 3 mA, and {leds} are listed. "
            "Put the lamps behind transistors, or use a driver chip.",
        )
    if wiring.driver != "max7219" and wiring.brightness != OPTIONS["lamps"]["brightness"].default:
        yield Finding(
            (("lamps", "brightness"),),
            f'[lamps] brightness has no effect on the driver "{wiring.driver}", only on "max7219".',
        )


def _text_warnings(settings: Settings) -> Iterator[Finding]:
    name, key = settings.exhibit.name, ("exhibit", "name")
    if len(name) > LONGEST_NAME_SHOWN:
        yield Finding(
            (key,),
            f"[exhibit] name has {len(name)} letters, so the screen will shorten it. "
            f"Up to about {LONGEST_NAME_SHOWN} are shown whole.",
        )
    if re.search(r"[\x00-\x1f\x7f-\x9f]", name):
        yield Finding(
            (key,),
            f'[exhibit] name "{excerpt(name)}" holds a line break or another control character. '
            "If a backslash was meant, put the name in single quotes.",
        )
    for key in PATHS:
        if os.name != "nt" and re.match(r"[A-Za-z]:", str(settings.value(key))):
            yield Finding(
                (key,),
                f"[{key[0]}] {key[1]} names a Windows drive. This computer has none, "
                "and takes it for a folder beside this file.",
            )
