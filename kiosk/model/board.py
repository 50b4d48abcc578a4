"""How a game describes its board and its reasoning, so that views need not know the game."""

from enum import StrEnum
from typing import NamedTuple

from kiosk.model.text import Text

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
    """Nim's rows, each split into bundles of 4, 2 and 1. Two bundles of one size are twins."""

    heaps: tuple[int, ...]  # without the marked lamps
    sizes: tuple[int, ...]  # the sizes of bundle that are drawn, largest first
    lone: tuple[tuple[int, int], ...]  # the size and the row of each bundle with no twin
    piece: Piece = Piece.LAMP
    marked: Take | None = None
    taken: Take | None = None  # the machine's last move

    def twins(self, size: int) -> list[tuple[int, int]]:
        """The two rows of each pair of this size."""
        rows = [
            row
            for row, heap in enumerate(self.heaps)
            if heap & size and (size, row) not in self.lone
        ]
        return list(zip(rows[::2], rows[1::2], strict=True))


class Columns(NamedTuple):
    """Numbers written in binary, one above the other, and their nim-sum."""

    numbers: tuple[int, ...]
    sizes: tuple[int, ...]  # what a 1 is worth in each column
    nim_sum: int | None  # `None` while a class calculates it
    zero_wins: bool = True  # false at the end of a misere game, where an odd column is not wrong
