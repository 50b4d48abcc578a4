"""The sections [buttons], [gamepad] and [keys]: what presses each button."""

import re
from dataclasses import dataclass
from typing import Any

from hardware.display.keys import DEFAULT_KEYS, KEY_NAMES, key_map
from hardware.panel import PANEL_BUTTONS, ROW_BUTTONS, Button
from kiosk.config import value_types
from kiosk.config.option import option
from kiosk.config.pin_types import OPTIONAL_PIN, PIN, ROW_PINS
from kiosk.config.value_types import InvalidValue, ValueType, number, read_each
from kiosk.spelling import fold, mistyped, plain

Controls = int | str | tuple[int | str, ...] | None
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


@dataclass(frozen=True)
class ButtonSettings:
    """The cabinet's buttons. Each joins its pin to ground when it is pressed."""

    enabled: bool = option(
        True, value_types.SWITCH, "Switch this off to play by keys, touch or a USB encoder only."
    )
    rows: tuple[int, ...] = option(
        (17, 27, 22, 23),
        ROW_PINS,
        "The pins of the row buttons, top row first. A small cabinet may list fewer.",
    )
    less: int | None = option(24, OPTIONAL_PIN, 'The pin of "less"; false if not wired.')
    more: int | None = option(25, OPTIONAL_PIN, 'The pin of "more"; false if not wired.')
    go: int = option(26, PIN, 'The pin of "go".')
    settle_ms: float = option(
        5,
        number(0, 40, units=("ms",)),
        "How many milliseconds a contact must stay closed to count. "
        "Raise it if buttons seem to press themselves.",
    )
    key_switch: int | None = option(
        None,
        OPTIONAL_PIN,
        "The pin of the key switch that opens the service screen; false if not wired. "
        "It works even with the buttons switched off.",
    )

    @property
    def pins(self) -> dict[Button, int]:
        """The pin of each button that is wired."""
        pins: dict[Button, int | None] = dict(zip(ROW_BUTTONS, self.rows, strict=False))
        pins |= {Button.LESS: self.less, Button.MORE: self.more, Button.GO: self.go}
        return {button: pin for button, pin in pins.items() if self.enabled and pin is not None}


@dataclass(frozen=True)
class GamepadSettings:
    """A USB arcade encoder or game pad. Its button numbers differ from make to make."""

    enabled: bool = option(
        True, value_types.SWITCH, "Use an encoder or game pad whenever one is plugged in."
    )
    row1: Controls = option(0, value_types.CONTROLS, "What presses the button of row 1.")
    row2: Controls = option(1, value_types.CONTROLS, "What presses the button of row 2.")
    row3: Controls = option(2, value_types.CONTROLS, "What presses the button of row 3.")
    row4: Controls = option(3, value_types.CONTROLS, "What presses the button of row 4.")
    less: Controls = option("left", value_types.CONTROLS, 'What presses "less".')
    more: Controls = option("right", value_types.CONTROLS, 'What presses "more".')
    go: Controls = option(4, value_types.CONTROLS, 'What presses "go".')

    def controls(self, button: Button) -> tuple[int | str, ...]:
        given: Controls = getattr(self, button)
        if given is None or not self.enabled:
            return ()
        return given if isinstance(given, tuple) else (given,)

    @property
    def map(self) -> dict[int | str, Button]:
        return {control: button for button in PANEL_BUTTONS for control in self.controls(button)}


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
