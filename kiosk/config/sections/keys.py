"""The section [keys]."""

import re
from dataclasses import dataclass
from typing import Any

from hardware.display.keys import DEFAULT_KEYS, KEY_NAMES, key_map
from hardware.panel import Button
from kiosk.config.option import option
from kiosk.config.value_types import InvalidValue, ValueType, read_each
from kiosk.spelling import fold, mistyped, plain

OTHER_NAMES = {
    "enter": "return",
    "esc": "escape",
    "spacebar": "space",
    "minus": "-",
    "plus": "+",
    **{key: f"left {key}" for key in ("ctrl", "shift", "alt")},
    **{f"{key}arrow": key for key in ("left", "right", "up", "down")},
}
# Folding removes a "-", so the names that have one must be written exactly.
SPELLINGS = {fold(name): name for name in KEY_NAMES if "-" not in name} | OTHER_NAMES


def _read_key(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InvalidValue
    word = plain(str(value)).strip().lower()
    word = re.sub(r"^\[(.)\]$|^(?:kp|numpad)[ _]?(.+)", r"keypad \1\2", word)
    if name := word if word in KEY_NAMES else SPELLINGS.get(fold(word)):
        return name
    raise InvalidValue(meant=mistyped(word, SPELLINGS.values()))


def _read_keys(value: object) -> tuple[str, ...]:
    if value is False:
        return ()
    if isinstance(value, str) and len(value) > 1:
        value = value.split(",")
    keys = value if isinstance(value, list) else [value]
    return tuple(dict.fromkeys(read_each(keys, _read_key)))


KEY_LIST = ValueType(
    'a key or a list of keys, like ["z", "space", "left ctrl", "f5", "keypad 1"], or false',
    _read_keys,
)


def _keys_of(button: Button, words: str) -> Any:
    return option(DEFAULT_KEYS[button], KEY_LIST, f"The keys that press {words}.")


@dataclass(frozen=True)
class KeySettings:
    """A keyboard, or an encoder or switch that acts as one. A key has one job: the one set here."""

    row1: tuple[str, ...] = _keys_of(Button.ROW1, "the button of row 1")
    row2: tuple[str, ...] = _keys_of(Button.ROW2, "the button of row 2")
    row3: tuple[str, ...] = _keys_of(Button.ROW3, "the button of row 3")
    row4: tuple[str, ...] = _keys_of(Button.ROW4, "the button of row 4")
    row5: tuple[str, ...] = _keys_of(Button.ROW5, "row 5, which only a screen can show")
    row6: tuple[str, ...] = _keys_of(Button.ROW6, "row 6, which only a screen can show")
    less: tuple[str, ...] = _keys_of(Button.LESS, '"less"')
    more: tuple[str, ...] = _keys_of(Button.MORE, '"more"')
    go: tuple[str, ...] = _keys_of(Button.GO, '"go"')

    @property
    def chosen(self) -> dict[Button, tuple[str, ...]]:
        """The buttons whose keys are not the default ones."""
        keys = {button: getattr(self, button) for button in DEFAULT_KEYS}
        return {button: names for button, names in keys.items() if names != DEFAULT_KEYS[button]}

    @property
    def map(self) -> dict[str, Button]:
        return key_map(self.chosen)
