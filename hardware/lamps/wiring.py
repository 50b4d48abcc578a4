"""How the lamps are wired: the `[lamps]` settings, and the name of each lamp."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from hardware.panel import LAMPS_PER_ROW, ROWS, Button, Sign

Lamp = tuple[int, int] | Sign | Button  # a `Button` here means the lamp inside that button
Colour = tuple[int, int, int]


@dataclass(frozen=True)
class LampWiring:
    """The cabinet's lamps: up to four rows of eight, four signs, and lamps in the buttons."""

    driver: str = "shift_register"
    pins: tuple[tuple[int, ...], ...] = ()
    signs: Mapping[Sign, int] = field(default_factory=dict)
    brightness: int = 8
    row_lengths: tuple[int, ...] = ()
    has_signs: bool = True
    active_low: bool = False
    relays: bool | None = None
    output_enable: int | None = None
    buttons: Mapping[Button, int] = field(default_factory=dict)
    token: int | None = None
    token_seconds: float = 0.2
    token_active_low: bool | None = None
    max_milliamps: int = 500
    colour: Colour = (255, 128, 16)
    marked_colour: Colour = (0, 48, 255)
    pixel_order: str = "GRB"
    pixels_per_lamp: int = 1
    pixels_before: int = 0
    pixels_between_lamps: int = 0
    pixels_between_rows: int = 0
    back_and_forth: bool = False

    @property
    def rows(self) -> tuple[int, ...]:
        return self.row_lengths or (LAMPS_PER_ROW,) * ROWS

    @property
    def has_relays(self) -> bool:
        return self.active_low if self.relays is None else self.relays


class ChosenPin(NamedTuple):
    pin: int
    job: str
    setting: str  # the setting that gives the pin this job


def button_name(button: Button) -> str:
    return f"the {button.replace('row', 'row ')} button"


def group_name(lamp: Lamp) -> str:
    if isinstance(lamp, tuple):
        return f"row {lamp[0] + 1}"
    return "the signs" if isinstance(lamp, Sign) else "the buttons"


def lamp_name(lamp: Lamp) -> str:
    if isinstance(lamp, Sign):
        return f'the "{lamp.replace("_", " ")}" sign'
    if isinstance(lamp, Button):
        return f"the lamp in {button_name(lamp)}"
    row, column = lamp
    return f"lamp {column + 1} of row {row + 1}"
