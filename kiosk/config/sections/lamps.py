"""The section [lamps]."""

from collections.abc import Mapping
from dataclasses import dataclass

from hardware.lamps import DRIVERS, LampWiring
from hardware.panel import Sign
from kiosk.config import value_types
from kiosk.config.option import option
from kiosk.config.value_types import number, one_of


@dataclass(frozen=True)
class LampSettings:  # describes the fields of `LampWiring`, which is what `Settings` holds
    """The cabinet's lamps: up to four rows of eight, and four signs."""

    driver: str = option(LampWiring().driver, one_of(DRIVERS), "What the lamps are wired to.")
    pins: tuple[tuple[int, ...], ...] = option(
        LampWiring().pins,
        value_types.LAMP_PINS,
        'For "direct" only: the pin of each lamp, row by row. Rows may differ in length.',
        example=[[4], [5, 6, 12], [13, 16, 19, 20, 21]],
    )
    signs: Mapping[Sign, int] = option(
        LampWiring().signs,
        value_types.SIGN_PINS,
        'For "direct" only: the pin of each sign that is wired.',
        example={"your_move": 18},
    )
    brightness: int = option(
        LampWiring().brightness,
        number(0, 15, whole=True),
        'For "max7219" only: how bright the lamps are.',
    )
