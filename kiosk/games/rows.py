"""Shared code for the games that have one heap in each row."""

from collections.abc import Iterator
from random import Random

from kiosk.games.notation import read_heaps, typed_numbers, write_heaps
from kiosk.games.picker import CHOOSE_A_ROW, GONE, Picker
from kiosk.games.rules import BadPosition, Rules
from kiosk.model.board import Board, Cell, Cells, Piece
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Refusal, Text, say, say_count

Heaps = tuple[int, ...]
LARGEST_DEAL = 7
LARGEST_SEARCHED = 15  # in each of four rows
MINUTE_OF_PLAY = range(10, 19)  # the number of lamps in a random start


def take(heaps: Heaps, count: int, *rows: int) -> Heaps:
    left = list(heaps)
    for row in rows:
        left[row] -= count
    return tuple(left)


def taken(heaps: Heaps, move: Heaps | None) -> tuple[list[int], int]:
    """The rows that a move takes from, and how many it takes from the first of them."""
    if move is None:
        return [], 0
    rows = [row for row, heap in enumerate(heaps) if move[row] != heap]
    return rows, heaps[rows[0]] - move[rows[0]]


def cells_in_rows(sizes: Heaps) -> list[Cell]:
    return [(row, at) for row, size in enumerate(sizes) for at in range(size)]


def heap_in(heaps: Heaps, row: int) -> int:
    """The size of a row that a visitor chose, which must not be empty."""
    if row >= len(heaps) or not heaps[row]:
        raise Refusal(say("Row {row} is empty. Choose another.", row=row + 1))
    return heaps[row]


def check_count(count: int, left: int) -> None:
    if count < 1:
        raise Refusal(say("You must take at least one."))
    if count > left:
        raise Refusal(
            say_count("There is only {n} left there.", "There are only {n} left there.", left)
        )


def check_rows(needs: Heaps, cabinet: Cabinet) -> None:
    """Raises `BadPosition` unless each row has a button and as many lamps as it needs."""
    for row, need in enumerate(needs):
        if need and row >= len(cabinet.rows):
            raise BadPosition(
                f"It needs {len(needs)} rows, and the cabinet has lamps and a button "
                f"for {len(cabinet.rows)}."
            )
        if need and need > cabinet.rows[row]:
            raise BadPosition(f"Row {row + 1} needs {need} lamps, and has {cabinet.rows[row]}.")


def random_heaps(limits: Heaps, random: Random, least: int) -> Heaps:
    return tuple(random.randint(min(least, limit), min(limit, LARGEST_DEAL)) for limit in limits)


class RowRules(Rules[Heaps]):
    start: Heaps = (3, 5, 7)

    def read(self, text: str) -> Heaps:
        return read_heaps(text, most_heaps=4, largest=LARGEST_SEARCHED)

    def good_deals(self, cabinet: Cabinet, random: Random) -> Iterator[Heaps]:
        """Three or four rows, not too alike, that take about a minute to play."""
        room = sum(min(lamps, LARGEST_DEAL) for lamps in cabinet.rows)
        least = min(MINUTE_OF_PLAY.start, (room + 1) // 2)
        for _ in range(200):
            heaps = random_heaps(cabinet.rows[: random.choice((3, 4, 4))], random, least=1)
            if least <= sum(heaps) < MINUTE_OF_PLAY.stop and len(set(heaps)) >= min(3, len(heaps)):
                yield heaps

    def deals(self, cabinet: Cabinet, random: Random) -> Iterator[Heaps]:
        yield from self.good_deals(cabinet, random)
        # A very small cabinet may have no good deal that the visitor can win.
        plain = (random_heaps(cabinet.rows, random, least=0) for _ in range(300))
        yield from sorted(filter(any, plain), key=sum, reverse=True)

    def write(self, position: Heaps) -> str:
        return write_heaps(position)

    def moves(self, position: Heaps) -> Iterator[Heaps]:
        for row, heap in enumerate(position):
            for count in range(1, heap + 1):
                yield take(position, count, row)

    def material(self, position: Heaps) -> int:
        return sum(position)


class RowPicker(Picker[Heaps]):
    how_to_type = say("Type a row and a count, like 2 3.")

    def __init__(self, piece: Piece, how_to_pick: Text) -> None:
        self.piece, self.how_to_pick = piece, how_to_pick

    def check_fit(self, position: Heaps, cabinet: Cabinet) -> None:
        check_rows(position, cabinet)

    def board(self, position: Heaps, cabinet: Cabinet) -> Board:
        return Board(cabinet.rows, frozenset(cells_in_rows(position)), self.piece)

    def describe(self, position: Heaps, move: Heaps) -> Text:
        rows, count = taken(position, move)
        return say("take {count} from row {row}", count=count, row=rows[0] + 1)

    def announce(self, position: Heaps, move: Heaps) -> Text:
        rows, count = taken(position, move)
        if len(rows) > 1:
            return super().announce(position, move)
        return say("I took {count} from row {row}.", count=count, row=rows[0] + 1)

    def press_row(self, position: Heaps, marked: Heaps | None, row: int, cabinet: Cabinet) -> Heaps:
        heap = heap_in(position, row)
        rows, count = taken(position, marked)
        return take(position, count % heap + 1 if rows == [row] else 1, row)

    def press_step(self, position: Heaps, marked: Heaps | None, step: int) -> Heaps | None:
        rows, count = taken(position, marked)
        if not rows:
            raise Refusal(CHOOSE_A_ROW)
        if count + step == 0:
            return None
        check_count(count + step, min(position[row] for row in rows))
        return take(position, count + step, *rows)

    def tap(self, position: Heaps, marked: Heaps | None, cells: Cells, cabinet: Cabinet) -> Heaps:
        row, column = min(cells)
        if column >= heap_in(position, row):
            raise Refusal(GONE)
        return take(position, position[row] - column, row)

    def type_move(self, position: Heaps, line: str) -> Heaps:
        return self.take_typed(position, typed_numbers(line, range(2, 3), self.how_to_type))

    def take_typed(self, position: Heaps, numbers: list[int]) -> Heaps:
        """The move written as its rows, counted from 1, and then its count."""
        *rows, count = numbers
        for row in rows:
            if not 1 <= row <= len(position):
                raise Refusal(say("There is no row {row}.", row=row))
        check_count(count, min(heap_in(position, row - 1) for row in rows))
        return take(position, count, *{row - 1 for row in rows})

    def switch(self, position: Heaps, cell: Cell, on: bool, cabinet: Cabinet) -> Heaps:
        row, column = cell
        heaps = [*position, *[0] * (row + 1 - len(position))]
        heaps[row] = max(heaps[row], column + 1) if on else min(heaps[row], column)
        return tuple(heaps)
