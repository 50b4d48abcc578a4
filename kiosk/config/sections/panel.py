"""The section [panel]."""

from dataclasses import dataclass

from kiosk.config.option import option
from kiosk.config.value_types import number

BUTTON_HOLE = number(15, 90, units=("mm",))


@dataclass(frozen=True)
class PanelSettings:
    """The sizes of the front panel, for `wiring --panel` and `simulate --cabinet`."""

    lamp_mm: float = option(22, number(3, 60, units=("mm",)), "The hole for a lamp.")
    lamp_gap_mm: float = option(14, number(3, 50, units=("mm",)), "The space between two lamps.")
    button_mm: float = option(24, BUTTON_HOLE, "The hole for a button.")
    go_mm: float = option(30, BUTTON_HOLE, 'The hole for "go".')
    key_mm: float = option(19, number(6, 40, units=("mm",)), "The hole for the key switch.")
    pixels_per_metre: float = option(
        60, number(10, 200), "For a strip. Its lamps follow its pixels, and not lamp_gap_mm."
    )
