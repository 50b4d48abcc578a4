"""How the lamps are wired: the `[lamps]` settings, and the name of each lamp."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from hardware.panel import Sign

Lamp = tuple[int, int] | Sign


@dataclass(frozen=True)
class LampWiring:
    driver: str = "shift_register"
    pins: tuple[tuple[int, ...], ...] = ()
    signs: Mapping[Sign, int] = field(default_factory=dict)
    brightness: int = 8


class ChosenPin(NamedTuple):
    pin: int
    job: str
    setting: str  # the setting that gives the pin this job


def lamp_name(lamp: Lamp) -> str:
    if isinstance(lamp, Sign):
        return f'the "{lamp.replace("_", " ")}" sign'
    row, column = lamp
    return f"lamp {column + 1} of row {row + 1}"
