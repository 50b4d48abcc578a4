"""The section [lamps]. Its fields and their defaults are the hardware's own: `LampWiring`."""

from itertools import permutations
from typing import Any

from hardware.lamps import DRIVERS, LampWiring
from hardware.panel import LAMPS_PER_ROW, ROWS
from kiosk.config import value_types
from kiosk.config.option import Option
from kiosk.config.pin_types import BUTTON_PINS, LAMP_PINS, OPTIONAL_PIN, SIGN_PINS
from kiosk.config.sections.theme import COLOUR
from kiosk.config.value_types import SWITCH, ValueType, list_of, number, one_of

PIXEL_ORDER = ValueType(
    'R, G and B in any order, with a W if the pixels have white, like "GRB" or "GRBW"',
    one_of("".join(order) for letters in ("RGB", "RGBW") for order in permutations(letters)).read,
)
ROW_LENGTHS = list_of(
    number(1, LAMPS_PER_ROW, whole=True),
    f"a list of 1 to {ROWS} numbers from 1 to {LAMPS_PER_ROW}",
    range(1, ROWS + 1),
)._replace(write=lambda lengths: value_types.as_data(lengths) or None)
UNUSED_PIXELS = number(0, 50, whole=True)

# For each field: what it takes, its help, and an example if it is left out by default.
_DESCRIPTIONS: dict[str, tuple[Any, ...]] = {
    "driver": (one_of(DRIVERS), "What the lamps are wired to."),
    "row_lengths": (
        ROW_LENGTHS,
        "How many lamps each row has. Games are made to fit. Left out: four rows of eight.",
        [7, 7, 7, 7],
    ),
    "has_signs": (SWITCH, "Switch this off if the signs have no lamps."),
    "pins": (
        LAMP_PINS,
        "The pin of each lamp, row by row. Rows may differ in length.",
        [[4, 5], [6, 19, 20]],
    ),
    "signs": (SIGN_PINS, "The pin of each sign that is wired.", {"your_move": 18}),
    "brightness": (number(0, 15, whole=True), "How bright the lamps are."),
    "active_low": (SWITCH, "A lamp lights when its output is low, as on most relay boards."),
    "relays": (
        SWITCH,
        "Relays switch the lamps, so nothing blinks. Left out: the same as active_low.",
        True,
    ),
    "output_enable": (
        OPTIONAL_PIN,
        "The pin wired to the chips' OE. It keeps the lamps off until the program starts.",
    ),
    "buttons": (
        BUTTON_PINS,
        "The pin of the lamp inside each button. It is high while that button does something.",
        {"go": 16},
    ),
    "token": (OPTIONAL_PIN, "The pin that gives one pulse for each Nim Champ."),
    "token_seconds": (value_types.seconds(0.01, 2), "How long that pulse lasts."),
    "token_active_low": (
        SWITCH,
        "The token pin goes low for a pulse, as a relay board needs. Left out: it goes high.",
        False,
    ),
    "max_milliamps": (
        number(1, 20000, whole=True, units=("ma",)),
        "The most current that the strip may draw. The lamps are dimmed to stay within it.",
    ),
    "colour": (COLOUR, "The colour of a lit lamp."),
    "marked_colour": (COLOUR, "The colour of a marked lamp."),
    "pixel_order": (PIXEL_ORDER, "The order in which the pixels take their colours."),
    "pixels_per_lamp": (number(1, 50, whole=True), "How many pixels make one lamp."),
    "pixels_before": (UNUSED_PIXELS, "Unused pixels before the first lamp."),
    "pixels_between_lamps": (UNUSED_PIXELS, "Unused pixels between two lamps of a row."),
    "pixels_between_rows": (
        UNUSED_PIXELS,
        "Unused pixels between two rows. The signs count as one more row, after the last.",
    ),
    "back_and_forth": (SWITCH, "Every second row runs from its last lamp to its first."),
}


def _option(name: str, kind: ValueType, help: str, example: object = None) -> Option:
    readers = [f'"{key}"' for key, driver in DRIVERS.items() if name in driver.reads]
    only = f" Only for {', '.join(readers)}." if readers else ""
    return Option(getattr(LampWiring(), name), kind, help + only, example)


LAMP_OPTIONS = {name: _option(name, *about) for name, about in _DESCRIPTIONS.items()}
