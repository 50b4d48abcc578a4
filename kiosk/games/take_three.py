"""One heap, from which a move takes 1, 2 or 3. The winner leaves whole fours."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from kiosk.games.notation import read_heaps, typed_numbers
from kiosk.games.rows import check_count
from kiosk.games.rules import BadPosition, Ending, Game, winning_caption
from kiosk.model.board import Board, Cell, Cells, Page, Piece
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Refusal, Text, say

MOST = 3
ROUND = MOST + 1  # what a move and its answer take together
LARGEST_START = 30


def cells_in_order(cabinet: Cabinet) -> list[Cell]:
    return [(row, column) for row, lamps in enumerate(cabinet.lamps) for column in range(lamps)]


def spare(ending: Ending) -> int:
    """What a safe heap holds besides its fours."""
    return 1 if ending is Ending.MISERE else 0


def take_up_to_three(heap: int, count: int) -> int:
    if count > MOST:
        raise Refusal(say("You may take only 1, 2 or 3, from the end."))
    check_count(count, heap)
    return heap - count


class Simple(Game[int]):
    name = "simple"
    title = say("One heap")
    start = 15
    sizes = range(10, LARGEST_START + 1)
    piece: ClassVar[Piece] = Piece.LAMP
    how_to_pick = say("Press any number once, twice or three times.")
    how_to_type = say("Type how many you take: 1, 2 or 3.")

    def rule(self, ending: Ending) -> Text:
        if ending is Ending.NORMAL:
            return say("Take 1, 2 or 3 lamps. Take the last lamp to win.")
        return say("Take 1, 2 or 3 lamps. Whoever takes the last one loses.")

    def read(self, text: str) -> int:
        return read_heaps(text, most_heaps=1)[0]

    def write(self, position: int) -> str:
        return str(position)

    def moves(self, position: int) -> Iterator[int]:
        return (position - count for count in range(1, min(MOST, position) + 1))

    def describe(self, position: int, move: int) -> Text:
        return say("take {count}", count=position - move)

    def material(self, position: int) -> int:
        return position

    def is_safe(self, position: int, ending: Ending) -> bool:
        return position % ROUND == spare(ending)

    def random_move(self, position: int, random: Random) -> int:
        return max(0, position - random.randint(1, MOST))

    def explain(
        self, position: int, best: int | None, ending: Ending, cabinet: Cabinet
    ) -> list[Page]:
        heading = say(
            "Leave whole fours. Whatever the other player takes, take the rest of that four."
        )
        if ending is Ending.MISERE:
            heading = say(
                "The last one loses, so leave whole fours and one over. "
                "Then always take the rest of a four."
            )
        cells = [(at % ROUND, at // ROUND) for at in range(position)]  # afresh, a four to a column
        left = position if best is None else best
        board = Board(
            sockets=tuple(
                max((c + 1 for r, c in cells if r == row), default=0) for row in range(ROUND)
            ),
            lit=frozenset(cells),
            piece=self.piece,
            marked=frozenset(cells[left:]),
            rings=tuple(frozenset(cells[at : at + ROUND]) for at in range(0, left - MOST, ROUND)),
            numbered=False,
        )
        return [Page(heading, board, winning_caption(self, position, best))]

    def reason(self, position: int, ending: Ending) -> Iterator[str]:
        fours, over = divmod(position, ROUND)
        yield f"  {position} = {fours} x 4 + {over}"
        yield f"The winner leaves whole fours{' and one over' if spare(ending) else ''},"
        yield "and then answers every move by taking the rest of a four."

    def check_fit(self, position: int, cabinet: Cabinet) -> None:
        if position > (room := min(sum(cabinet.lamps), LARGEST_START)):
            raise BadPosition(f"It needs {position} lamps, and the cabinet can show {room}.")

    def board(self, position: int, cabinet: Cabinet) -> Board:
        return Board(cabinet.lamps, frozenset(cells_in_order(cabinet)[:position]), self.piece)

    def press_row(self, position: int, marked: int | None, row: int, cabinet: Cabinet) -> int:
        count = 0 if marked is None else position - marked
        return position - (count % min(MOST, position) + 1)

    def press_step(self, position: int, marked: int | None, step: int) -> int | None:
        count = (0 if marked is None else position - marked) + step
        return take_up_to_three(position, count) if count else None

    def tap(self, position: int, marked: int | None, cells: Cells, cabinet: Cabinet) -> int:
        lit = cells_in_order(cabinet)[:position]
        if min(cells) not in lit:
            raise Refusal(say("That one is gone. Choose another."))
        return take_up_to_three(position, position - lit.index(min(cells)))

    def type_move(self, position: int, line: str) -> int:
        # As in Nim a row may come first, though with one heap it makes no difference.
        return take_up_to_three(position, typed_numbers(line, range(1, 3), self.how_to_type)[-1])

    def switch(self, position: int, cell: Cell, on: bool, cabinet: Cabinet) -> int:
        before = cells_in_order(cabinet).index(cell)
        return max(position, before + 1) if on else min(position, before)


class FortBoyard(Simple):
    name = "fort-boyard"
    title = say("Fort Boyard")
    ending = Ending.MISERE
    sizes = range(0)
    piece = Piece.MATCH

    def rule(self, ending: Ending) -> Text:
        if ending is Ending.NORMAL:
            return say("Take 1, 2 or 3 matches. Take the last match to win.")
        return say("Take 1, 2 or 3 matches. Whoever takes the last one loses.")
