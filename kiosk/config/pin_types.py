"""The kinds of value that name GPIO pins: 17, "GPIO17" or "BOARD11", alone or several."""

import re
from enum import StrEnum

from hardware.gpio.header import GPIO_OF_HEADER_PIN, GPIOS
from hardware.panel import LAMPS_PER_ROW, PANEL_BUTTONS, ROWS, Sign
from kiosk.config.value_types import InvalidValue, ValueType, as_data, as_word, list_of, or_false
from kiosk.spelling import find_name, mistyped


def _read_pin(value: object) -> int:
    found = re.fullmatch(
        r"(?:(?:gpio|bcm|(board|physical|j8:)|(pin))[ _-]?)?(\d{1,3})(?:\.0)?",
        as_word(value).lower(),
    )
    if not found:
        raise InvalidValue
    by_position, unclear, pin = found[1], found[2], int(found[3])
    if unclear:
        raise InvalidValue(
            f'Write "GPIO{pin}" for that GPIO number, or "BOARD{pin}" for that header pin.'
        )
    if by_position:
        if pin not in GPIO_OF_HEADER_PIN:
            raise InvalidValue(f"Pin {pin} of the header is not a GPIO pin.")
        return GPIO_OF_HEADER_PIN[pin]
    if pin in GPIOS:
        return pin
    if gpio := GPIO_OF_HEADER_PIN.get(pin):
        raise InvalidValue(
            f"There is no GPIO {pin}, but pin {pin} of the header is GPIO {gpio}.", gpio
        )
    raise InvalidValue


def _pin_table(names: tuple[StrEnum, ...]) -> ValueType:
    """A pin for any of these names, like `{ go = 16 }`."""

    def read(value: object) -> dict[StrEnum, int]:
        if not isinstance(value, dict):
            raise InvalidValue
        pins: dict[str, int | None] = {}
        for typed, pin in value.items():
            if (name := find_name(typed, names)) is None:
                near = mistyped(typed, names)
                meant = {near if key == typed else key: item for key, item in value.items()}
                raise InvalidValue(meant=near and meant)
            if name in pins:
                raise InvalidValue(f"{name} is given twice.")
            pins[name] = OPTIONAL_PIN.read(pin)
        return {name: pin for name in names if (pin := pins.get(name)) is not None}

    wants = f"a GPIO number from 0 to 27 for any of {', '.join(names)}"
    return ValueType(wants, read, lambda pins: as_data(pins) or None)


PIN = ValueType("a GPIO number from 0 to 27", _read_pin)
OPTIONAL_PIN = or_false(PIN)
ROW_PINS = list_of(PIN, f"a list of 1 to {ROWS} GPIO numbers from 0 to 27", range(1, ROWS + 1))
LAMP_PINS = list_of(
    list_of(PIN, "a row", range(1, LAMPS_PER_ROW + 1)),
    f"a list of up to {ROWS} rows, each a list of 1 to {LAMPS_PER_ROW} GPIO numbers from 0 to 27",
    range(ROWS + 1),
)._replace(write=lambda pins: as_data(pins) or None)
SIGN_PINS, BUTTON_PINS = _pin_table(tuple(Sign)), _pin_table(PANEL_BUTTONS)
