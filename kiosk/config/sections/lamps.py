"""The section [lamps]."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from hardware.lamps import DRIVERS, LampWiring
from hardware.lamps.wiring import Colour
from hardware.panel import LAMPS_PER_ROW, ROWS, Button, Sign
from kiosk.config import value_types
from kiosk.config.option import option
from kiosk.config.sections.theme import COLOUR
from kiosk.config.value_types import (
    OPTIONAL_PIN,
    SWITCH,
    ValueType,
    as_data,
    list_of,
    number,
    one_of,
)

PIXEL_ORDER = ValueType(
    'R, G and B in any order, with a W if the pixels have white, like "GRB" or "GRBW"',
    one_of("".join(order) for letters in ("RGB", "RGBW") for order in permutations(letters)).read,
)
ROW_LENGTHS = list_of(
    number(1, LAMPS_PER_ROW, whole=True),
    f"a list of 1 to {ROWS} numbers from 1 to {LAMPS_PER_ROW}",
    range(1, ROWS + 1),
)._replace(write=lambda lengths: as_data(lengths) or None)
UNUSED_PIXELS = number(0, 50, whole=True)


def _option(name: str, kind: ValueType, help: str, example: object = None) -> Any:
    """The default comes from `LampWiring`, and the help names the drivers that read it."""
    readers = [f'"{key}"' for key, driver in DRIVERS.items() if name in driver.reads]
    only = f" Only for {', '.join(readers)}." if readers else ""
    return option(getattr(LampWiring(), name), kind, help + only, example)


@dataclass(frozen=True)
class LampSettings:  # describes the fields of `LampWiring`, which is what `Settings` holds
    """The cabinet's lamps: up to four rows of eight, four signs, and lamps in the buttons."""

    driver: str = _option("driver", one_of(DRIVERS), "What the lamps are wired to.")
    row_lengths: tuple[int, ...] = _option(
        "row_lengths",
        ROW_LENGTHS,
        "How many lamps each row has. Games are made to fit. Left out: four rows of eight.",
        example=[7, 7, 7, 7],
    )
    has_signs: bool = _option("has_signs", SWITCH, "Switch this off if the signs have no lamps.")
    pins: tuple[tuple[int, ...], ...] = _option(
        "pins",
        value_types.LAMP_PINS,
        "The pin of each lamp, row by row. Rows may differ in length.",
        example=[[4, 5], [6, 19, 20]],
    )
    signs: Mapping[Sign, int] = _option(
        "signs", value_types.SIGN_PINS, "The pin of each sign that is wired.", {"your_move": 18}
    )
    brightness: int = _option("brightness", number(0, 15, whole=True), "How bright the lamps are.")
    active_low: bool = _option(
        "active_low", SWITCH, "A lamp lights when its output is low, as on most relay boards."
    )
    relays: bool | None = _option(
        "relays",
        SWITCH,
        "Relays switch the lamps, so nothing blinks. Left out: the same as active_low.",
        example=True,
    )
    output_enable: int | None = _option(
        "output_enable",
        OPTIONAL_PIN,
        "The pin wired to the chips' OE. It keeps the lamps off until the program starts.",
    )
    buttons: Mapping[Button, int] = _option(
        "buttons",
        value_types.BUTTON_PINS,
        "The pin of the lamp inside each button. It is high while that button does something.",
        example={"go": 16},
    )
    token: int | None = _option(
        "token", OPTIONAL_PIN, "The pin that gives one pulse for each Nim Champ."
    )
    token_seconds: float = _option(
        "token_seconds", value_types.seconds(0.01, 2), "How long that pulse lasts."
    )
    token_active_low: bool | None = _option(
        "token_active_low",
        SWITCH,
        "The token pin goes low for a pulse, as a relay board needs. Left out: it goes high.",
        example=False,
    )
    max_milliamps: int = _option(
        "max_milliamps",
        number(1, 20000, whole=True, units=("ma",)),
        "The most current that the strip may draw. The lamps are dimmed to stay within it.",
    )
    colour: Colour = _option("colour", COLOUR, "The colour of a lit lamp.")
    marked_colour: Colour = _option("marked_colour", COLOUR, "The colour of a marked lamp.")
    pixel_order: str = _option(
        "pixel_order", PIXEL_ORDER, "The order in which the pixels take their colours."
    )
    pixels_per_lamp: int = _option(
        "pixels_per_lamp", number(1, 50, whole=True), "How many pixels make one lamp."
    )
    pixels_before: int = _option(
        "pixels_before", UNUSED_PIXELS, "Unused pixels before the first lamp."
    )
    pixels_between_lamps: int = _option(
        "pixels_between_lamps", UNUSED_PIXELS, "Unused pixels between two lamps of a row."
    )
    pixels_between_rows: int = _option(
        "pixels_between_rows",
        UNUSED_PIXELS,
        "Unused pixels between two rows. The signs count as one more row, after the last.",
    )
    back_and_forth: bool = _option(
        "back_and_forth", SWITCH, "Every second row runs from its last lamp to its first."
    )
