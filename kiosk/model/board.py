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


class Scale(NamedTuple):
    """A number chosen from 0 to `top`, of which `low` to `high` are still possible."""

    top: int
    low: int
    high: int
    value: int


class Board(NamedTuple):
    sockets: tuple[int, ...]  # in each row
    lit: Cells
    piece: Piece = Piece.LAMP
    marked: Cells = frozenset()  # lit now, and out after the move
    rings: tuple[Cells, ...] = ()  # each a straight run of cells, drawn together
    notes: tuple[Text, ...] = ()  # one at the end of each row
    numbered: bool = True  # the rows have numbers
    lettered: bool = False  # moves name the columns a, b, c
    scale: Scale | None = None


class Columns(NamedTuple):
    """Numbers sorted into 4s, 2s and 1s, one above the other."""

    labels: tuple[Text, ...]
    numbers: tuple[int, ...]
    piece: Piece = Piece.LAMP
    binary: bool = True
    row: int | None = None  # the one that the winning move takes from
    pointed: bool = False  # that row stands out
    leaving: tuple[int, ...] | None = None  # the numbers after the winning move


class Gauge(NamedTuple):
    """The one number that tells who is winning."""

    label: Text
    value: int
    advice: Text | None


class Page(NamedTuple):
    """One step of an explanation."""

    heading: Text
    figure: Board | Columns
    caption: Text
