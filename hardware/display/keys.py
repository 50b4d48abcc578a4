"""The keys of a keyboard by name, and the buttons that they press. It does not import pygame."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase

from hardware.panel import Button

# SDL's scancodes, which are those of USB. Each is a physical position, named after the key that a
# US keyboard has there.
PLACES: dict[int, str] = {
    **dict(enumerate(ascii_lowercase + "1234567890", start=4)),
    **dict(enumerate(("return", "escape", "backspace", "tab", "space"), start=40)),
    **dict(enumerate("-=[]\\", start=45)),
    **dict(enumerate(";'`,./", start=51)),
    **{57 + number: f"f{number}" for number in range(1, 13)},
    **dict(enumerate(("insert", "home", "page up", "delete", "end", "page down"), start=73)),
    **dict(enumerate(("right", "left", "down", "up"), start=79)),
    **{
        code: f"keypad {key}"
        for code, key in enumerate((*"/*-+", "enter", *"1234567890."), start=84)
    },
    **dict(enumerate(("left ctrl", "left shift", "left alt"), start=224)),
    **dict(enumerate(("right ctrl", "right shift", "right alt"), start=228)),
}
KEY_NAMES = (*PLACES.values(), "+")
DEFAULT_KEYS: dict[Button, tuple[str, ...]] = {
    Button.ROW1: ("1", "keypad 1"),
    Button.ROW2: ("2", "keypad 2"),
    Button.ROW3: ("3", "keypad 3"),
    Button.ROW4: ("4", "keypad 4"),
    Button.ROW5: ("5", "keypad 5"),
    Button.ROW6: ("6", "keypad 6"),
    Button.LESS: ("left", "down", "-", "keypad -"),
    Button.MORE: ("right", "up", "+", "keypad +"),
    Button.GO: ("return", "keypad enter", "space"),
}
CONTROL_KEYS = {8: "backspace", 9: "tab", 13: "return", 27: "escape", 32: "space", 127: "delete"}
NOT_A_CHARACTER = 1 << 30  # SDL's keycode for such a key is this plus a scancode


def key_name(scancode: int, keycode: int) -> str | None:
    """The key's Latin letter if it has one, and otherwise its place on a US keyboard.

    So "s" is found on a Russian keyboard, and "1" on a French one, where digits need Shift.
    """
    place = PLACES.get(scancode)
    if keycode & NOT_A_CHARACTER:
        return PLACES.get(keycode - NOT_A_CHARACTER, place)
    character = CONTROL_KEYS.get(keycode, chr(keycode))
    if place is None or character in ascii_lowercase:
        return character if character in KEY_NAMES else None
    # "+" and "-" are in different places on each layout. A Czech keyboard has "+" in the place of
    # "1".
    return character if character in "+-" and place != "1" else place


def key_map(chosen: Mapping[Button, Iterable[str]]) -> dict[str, Button]:
    """The button of each key. A key in `chosen` no longer presses its default button."""
    defaults = {button: keys for button, keys in DEFAULT_KEYS.items() if button not in chosen}
    return {key: button for button, keys in {**defaults, **chosen}.items() for key in keys}
