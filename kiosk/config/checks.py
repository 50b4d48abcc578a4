"""Finds settings that are valid alone but conflict with each other, and settings that are risky."""

import os
import re
from collections.abc import Iterator

from hardware.lamps import driver_of
from hardware.panel import PANEL_BUTTONS, ROWS
from kiosk.config import wiring_checks
from kiosk.config.option import Key
from kiosk.config.problem import SettingsProblem
from kiosk.config.settings import PATHS, Settings
from kiosk.games.registry import GAMES, misfit
from kiosk.games.rules import BadPosition
from kiosk.spelling import excerpt

LONGEST_NAME_SHOWN = 60
DRIVER, PINS = ("lamps", "driver"), ("lamps", "pins")
GAME, START, LISTED = ("game", "name"), ("game", "start"), ("game", "games")
POSITIONS = ("game", "positions")
BUTTONS, SCREEN = ("buttons", "enabled"), ("screen", "enabled")
LAYOUT = (PINS, ("lamps", "row_lengths"), DRIVER, ("buttons", "rows"), BUTTONS, SCREEN)


def faults(settings: Settings) -> Iterator[SettingsProblem]:
    yield from wiring_checks.faults(settings)
    yield from _shared_controls(settings)
    yield from _shared_keys(settings)
    yield from _start_faults(settings)
    if settings.cabinet.lamps:
        yield from _games_that_do_not_fit(settings)


def warnings(settings: Settings) -> Iterator[SettingsProblem]:
    yield from wiring_checks.warnings(settings)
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
