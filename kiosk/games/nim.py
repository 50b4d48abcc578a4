"""Nim: take any number from one row. Solved by Charles Bouton in 1901."""

from collections.abc import Iterator
from random import Random

from kiosk.games.nim_sum import GROUP_NAMES, as_sum, binary_sum, column_pages, gauge_of, nim_sum
from kiosk.games.notation import read_heaps
from kiosk.games.rows import Heaps, RowGame, take, taken
from kiosk.games.rules import Ending, winning_caption
from kiosk.model.board import Cells, Columns, Gauge, Page, Piece
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Text, say

MOST_HEAPS = 10_000
SORT = say("Sort each row into 4s, 2s and 1s, the biggest group first.")
SORT_LONG_ROWS = say("Sort each row into 8s, 4s, 2s and 1s, the biggest group first.")
CHOOSE_ROW = say(
    "Find the biggest group that is left over. Choose a row with a group of that size."
)
KEEP_PAIRING = say("The other player must break a pair. Pair up again each turn, and you win.")


def in_misere_endgame(heaps: Heaps, ending: Ending) -> bool:
    """Misere differs from normal play only once a move can leave nothing but single lamps."""
    return ending is Ending.MISERE and sum(heap > 1 for heap in heaps) <= 1


class Nim(RowGame):
    name = "nim"
    title = say("Nim")
    start: Heaps = (3, 5, 7)

    def rule(self, ending: Ending) -> Text:
        if ending is Ending.NORMAL:
            return say("Take any number of lamps from one row. Take the last lamp to win.")
        return say("Take any number of lamps from one row. Whoever takes the last one loses.")

    def read(self, text: str) -> Heaps:
        return read_heaps(text, MOST_HEAPS)

    def is_safe(self, position: Heaps, ending: Ending) -> bool:
        if ending is Ending.MISERE and max(position) <= 1:
            return sum(position) % 2 == 1
        return nim_sum(position) == 0

    def winning_moves(self, position: Heaps, ending: Ending) -> Iterator[Heaps]:
        """Every move to a nim-sum of zero or, to end a misere game, to an odd number of 1s."""
        endgame = in_misere_endgame(position, ending)
        excess = nim_sum(position) ^ (1 if endgame else 0)
        largest = max(position)
        for row, heap in enumerate(position):
            if (keep := heap ^ excess) < heap and (heap == largest or not endgame):
                yield take(position, heap - keep, row)

    def stubborn_moves(self, position: Heaps, ending: Ending) -> list[Heaps]:
        # Nim is small enough for any move to make a fair puzzle, and variety matters more.
        return list(self.moves(position))

    def gauge(self, position: Heaps, ending: Ending) -> Gauge:
        return gauge_of(position, zero_wins=not in_misere_endgame(position, ending))

    def columns(self, position: Heaps, ending: Ending) -> Columns:
        labels = tuple(say("Row {row}", row=row + 1) for row in range(len(position)))
        return Columns(labels, position, self.piece)

    def groups(self, position: Heaps) -> tuple[Cells, ...]:
        return tuple(
            frozenset((row, first + at) for at in range(size))
            for row, heap in enumerate(position)
            for size in GROUP_NAMES
            if heap & size
            for first in [heap & -2 * size]
        )

    def explain(
        self, position: Heaps, best: Heaps | None, ending: Ending, cabinet: Cabinet
    ) -> list[Page]:
        if in_misere_endgame(position, ending):
            heading = say(
                "Here the rule changes, because the last one loses: "
                "leave only rows of 1, and an odd number of them."
            )
            board = self.preview(position, best, cabinet)
            return [Page(heading, board, winning_caption(self, position, best))]
        columns = self.columns(position, ending)
        sort = SORT if max(position) < 8 else SORT_LONG_ROWS
        trick = KEEP_PAIRING
        if ending is Ending.MISERE:
            trick = say(
                "Always leave pairs. The rule changes only at the end: "
                "when only rows of 1 would be left, leave an odd number."
            )
        if best is None:
            caption = winning_caption(self, position, None)
            return [*column_pages(columns, sort), Page(trick, columns, caption)]
        return [*column_pages(columns, sort), *self._find_move(columns, best, trick)]

    def _find_move(self, columns: Columns, best: Heaps, trick: Text) -> list[Page]:
        """Choose the row, see what the other rows lack without it, and leave just that."""
        position = columns.numbers
        (row,), _ = taken(position, best)
        chosen = columns._replace(row=row, pointed=True)
        covered = chosen._replace(numbers=take(position, position[row], row))
        cover = say("Now cover row {row}. What is left over in the other rows?", row=row + 1)
        plan = say("The other rows pair up without row {row}, so take all of it.", row=row + 1)
        if best[row]:
            plan = say(
                "Left over: {sum}. To pair that up, leave {keep} in row {row}.",
                sum=as_sum(best[row]),
                keep=best[row],
                row=row + 1,
            )
        done = say("{move}, and everything pairs up.", move=self.describe(position, best))
        return [
            Page(CHOOSE_ROW, chosen, say("Row {row} has one.", row=row + 1)),
            Page(cover, covered, plan),
            Page(trick, chosen._replace(leaving=best), done),
        ]

    def reason(self, position: Heaps, ending: Ending) -> Iterator[str]:
        *table, verdict = binary_sum([f"row {row + 1}" for row in range(len(position))], position)
        yield from table
        if in_misere_endgame(position, ending):
            yield "At most one heap is above 1, and here misere changes the rule:"
            yield "the winner leaves only heaps of 1, and an odd number of them."
        else:
            yield verdict


class Marienbad(Nim):
    name = "marienbad"
    title = say("Marienbad")
    ending = Ending.MISERE
    piece = Piece.MATCH
    start = (1, 3, 5, 7)

    def rule(self, ending: Ending) -> Text:
        if ending is Ending.NORMAL:
            return say("Take any number of matches from one row. Take the last match to win.")
        return say("Take any number of matches from one row. Whoever takes the last one loses.")

    def deals(self, cabinet: Cabinet, random: Random) -> Iterator[Heaps]:
        yield self.start
