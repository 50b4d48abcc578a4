"""The base of the mock chips, which turn a driver's signals back into lit lamps.

A mock chip is written from its data sheet and does not call its driver, so each tests the other.
"""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from gpiozero import Factory

from hardware.panel import LAMPS_PER_ROW, ROWS, Frame, Sign

if TYPE_CHECKING:
    from hardware.lamps.wiring import Colour, Lamp, LampWiring  # they import this file

OUTPUT_BYTES = ROWS + 1  # one for each row, then one for the signs
LAMP_MILLIAMPS = 20  # an LED lamp for 5 or 12 V. docs/build.md has the other currents.


class MockChip:
    lamp_milliamps: float = LAMP_MILLIAMPS

    def __init__(self, wiring: "LampWiring", factory: Factory) -> None:
        self.wiring, self.factory = wiring, factory

    @property
    def frame(self) -> Frame | None:
        """What the lamps show, or `None` if they cannot be read back."""
        return None

    @property
    def colours(self) -> "dict[Lamp, Colour | None]":
        """Each lamp that gives light, with its colour if the chip sets that."""
        frame = self.frame or Frame()
        return dict.fromkeys((*frame.lit, *frame.signs))

    @property
    def milliamps(self) -> float:
        return len(self.colours) * (
            LAMP_MILLIAMPS if self.wiring.has_relays else self.lamp_milliamps
        )

    def receive(self, data: bytes) -> None:
        """Take the bytes of one SPI transfer."""

    def scramble(self, random: Random) -> None:
        """Fill the chip with noise, as at power-on or after a voltage spike."""


def frame_of(lit: Iterable["Lamp"]) -> Frame:
    lamps = list(lit)
    return Frame(
        frozenset(lamp for lamp in lamps if isinstance(lamp, tuple)),
        frozenset(lamp for lamp in lamps if isinstance(lamp, Sign)),
    )


@lru_cache(maxsize=64)
def frame_of_outputs(outputs: bytes) -> Frame:
    *rows, signs = outputs
    cells = [(row, column) for row in range(ROWS) for column in range(LAMPS_PER_ROW)]
    lit = [(row, column) for row, column in cells if rows[row] >> column & 1]
    return frame_of([*lit, *(sign for bit, sign in enumerate(Sign) if signs >> bit & 1)])
