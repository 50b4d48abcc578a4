"""How a game describes its board and its reasoning, so that views need not know the game."""

from enum import StrEnum
from typing import NamedTuple

from kiosk.model.text import Text, say

Cell = tuple[int, int]  # row and column, from 0
Cells = frozenset[Cell]


class Piece(StrEnum):
    LAMP = "lamp"
    MATCH = "match"
    STICK = "stick"  # drawn between every two neighbouring cells


class Tone(StrEnum):
    """What a ring says about the lamps in it."""

    PLAIN = "plain"
    GOOD = "good"
    LONE = "lone"  # these lamps do not fit the winning pattern
    TAKEN = "taken"  # the machine's last move


class Ring(NamedTuple):
    cells: Cells
    tone: Tone = Tone.PLAIN


class Scale(NamedTuple):
    """A number chosen from 0 to `top`, of which `low` to `high` are still possible."""

    top: int
    low: int
    high: int
    value: int


class Board(NamedTuple):
    sockets: tuple[int, ...]  # the places for lamps in each row, lit or not
    lit: Cells
    piece: Piece = Piece.LAMP
    marked: Cells = frozenset()  # lit now, and out after the move
    rings: tuple[Ring, ...] = ()
    notes: tuple[Text, ...] = ()  # one at the end of each row
    numbered: bool = True  # the rows have numbers
    lettered: bool = False  # moves name the columns a, b, c
    scale: Scale | None = None
    in_words: tuple[Text, ...] = ()  # for speech, where a row of lamps is not one heap


class Take(NamedTuple):
    row: int
    lamps: int


class Bundles(NamedTuple):
    """Nim's rows, each split into bundles of 4, 2 and 1. Two bundles of one size are twins.

    One row may have lamps that are in no bundle. They stand in a plain line before the bundles.
    """

    heaps: tuple[int, ...]  # the lamps of each row that are in bundles
    sizes: tuple[int, ...]  # the sizes of bundle that are drawn, largest first
    longest: int  # the room for a plain line
    piece: Piece = Piece.LAMP
    coloured: bool = True  # twins, and bundles with no twin, are pointed out
    plain: Take | None = None
    marked: Take | None = None  # among the plain lamps, if there are any
    covered: bool = False  # the whole row of the plain lamps is left out of the bundles
    splitting: bool = False  # the marked lamps are to become a bundle, not to be taken
    taken: Take | None = None  # the machine's last move
    row_of_move: int | None = None  # of the move that is being explained

    def rows_with(self, size: int) -> list[int]:
        """Of three rows, the last has no twin. That is the row of the move, or else the lowest."""
        rows = [row for row, heap in enumerate(self.heaps) if heap & size]
        return sorted(rows, key=lambda row: row == self.row_of_move) if len(rows) % 2 else rows

    def twins(self, size: int) -> list[tuple[int, int]]:
        """The two rows of each pair of this size."""
        rows = self.rows_with(size)
        return list(zip(rows[::2], rows[1::2], strict=False))

    @property
    def lone(self) -> dict[int, int]:
        """The row of each size of bundle with no twin."""
        return {size: rows[-1] for size in self.sizes if len(rows := self.rows_with(size)) % 2}

    @property
    def gaps(self) -> tuple[int, ...] | None:
        """The bundles that a covered row must keep, if they are shown."""
        return tuple(self.lone) if self.covered and self.coloured else None

    def label(self, size: int) -> Text | None:
        """What is written under the bundles of this size."""
        if size in self.lone:
            return say("no twin")
        return say("twins") if self.twins(size) else None

    @property
    def needs_cover(self) -> bool:
        """With two rows, or one bundle with no twin, the move can be seen without it."""
        return len(self.lone) > 1 and sum(map(bool, self.heaps)) > 2

    def lamps_in(self, row: int) -> int:
        return self.heaps[row] + (self.plain.lamps if self.plain and self.plain.row == row else 0)

    def lifted(self, lamps: Take) -> "Bundles":
        """With these lamps out of their bundles, in the plain line."""
        heaps = list(self.heaps)
        heaps[lamps.row] -= lamps.lamps
        return self._replace(heaps=tuple(heaps), plain=lamps)

    def covering(self, row: int) -> "Bundles":
        return self.lifted(Take(row, self.heaps[row]))._replace(covered=True)


class WorkedExample(NamedTuple):
    """A method as one picture: a few words over each stage of a worked example."""

    stages: tuple[tuple[Text, Bundles], ...]


class Columns(NamedTuple):
    """Numbers written in binary, one above the other, and their nim-sum."""

    numbers: tuple[int, ...]
    sizes: tuple[int, ...]  # what a 1 is worth in each column
    nim_sum: int | None  # `None` while a class calculates it
    zero_wins: bool = True  # false at the end of a misere game, where an odd column is not wrong
