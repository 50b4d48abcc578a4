"""Wythoff's game: take any number from one heap, or the same number from two."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import isqrt
from random import Random

from kiosk.games.notation import read_heaps, typed_numbers
from kiosk.games.rows import Heaps, RowGame, heap_in, random_heaps, take, taken
from kiosk.games.rules import BadPosition, Ending, winning_caption
from kiosk.model.board import Cells, Page
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Refusal, Text, say, verbatim

LARGEST_SEARCHED = 15
MISERE_SWAPS = {(0, 0), (1, 2), (0, 1), (2, 2)}  # the first two give way to the last two


def golden(n: int) -> int:
    """n times the golden ratio, rounded down, in whole numbers so that it is exact."""
    return (n + isqrt(5 * n * n)) // 2


def is_safe_pair(small: int, large: int, ending: Ending) -> bool:
    swapped = ending is Ending.MISERE and (small, large) in MISERE_SWAPS
    return (small == golden(large - small)) != swapped


class Wythoff(RowGame):
    name = "wythoff"
    title = say("Wythoff")
    start = (5, 7)
    how_to_pick = say("Press a row’s number. Press a second row to take from both.")
    how_to_type = say("Type a row and a count, like 2 3, or two rows and a count, like 1 2 3.")

    def rule(self, ending: Ending) -> Text:
        if ending is Ending.NORMAL:
            return say("Take any number from one row, or the same from two. Take the last to win.")
        return say(
            "Take any number from one row, or the same from two. Whoever takes the last loses."
        )

    def read(self, text: str) -> Heaps:
        heaps = read_heaps(text, most_heaps=4)
        if len(heaps) > 2 and max(heaps) > LARGEST_SEARCHED:
            raise BadPosition(
                f"The heap {max(heaps)} is too large. "
                f"With three or four heaps the limit is {LARGEST_SEARCHED}."
            )
        return heaps

    def moves(self, position: Heaps) -> Iterator[Heaps]:
        yield from super().moves(position)
        for first, second in combinations(range(len(position)), 2):
            for count in range(1, min(position[first], position[second]) + 1):
                yield take(position, count, first, second)

    def describe(self, position: Heaps, move: Heaps) -> Text:
        rows, count = taken(position, move)
        if len(rows) == 1:
            return super().describe(position, move)
        first, second = (row + 1 for row in rows)
        return say(
            "take {count} from both row {first} and row {second}",
            count=count,
            first=first,
            second=second,
        )

    def is_safe(self, position: Heaps, ending: Ending) -> bool:
        heaps = sorted(filter(None, position))
        if len(heaps) > 2:
            return _search(self, tuple(heaps), ending)
        small, large = [0, 0, *heaps][-2:]
        return is_safe_pair(small, large, ending)

    def winning_moves(self, position: Heaps, ending: Ending) -> Iterator[Heaps]:
        if len(position) > 2:
            return super().winning_moves(position, ending)
        # Huge heaps have too many moves to try, but each number is in just one safe pair.
        first, second = (*position, 0)[:2]
        tries: list[Heaps] = []
        for row, kept in enumerate((second, first)[: len(position)]):
            partners = {0, 1, 2, golden(kept) + 1, golden(kept) - kept}
            tries += [take(position, position[row] - n, row) for n in partners if n < position[row]]
        small = min(first, second)
        levels = {0, 1, 2, golden(abs(first - second))}
        tries += [take(position, small - n, 0, 1) for n in levels if n < small]
        return (move for move in tries if self.is_safe(move, ending))

    def good_deals(self, cabinet: Cabinet, random: Random) -> Iterator[Heaps]:
        rows = cabinet.rows[: random.choice((2, 2, 3, 4))]
        for _ in range(200):
            heaps = random_heaps(rows, random, least=3 if len(rows) == 2 else 1)
            if len(set(heaps)) == len(heaps) and sum(heaps) <= 16:
                yield heaps

    def explain(
        self, position: Heaps, best: Heaps | None, ending: Ending, cabinet: Cabinet
    ) -> list[Page]:
        pairs = ", ".join(f"{a}–{b}" for a, b in _small_safe_pairs(ending))
        left = position if best is None else best
        heading = say(
            "With more than two rows I try every way to go on. "
            "With two, leave a safe pair: {pairs}.",
            pairs=pairs,
        )
        if sum(map(bool, left)) <= 2:
            heading = say(
                "Leave a safe pair: {pairs}. The large pairs follow the golden ratio, 1.618.",
                pairs=pairs,
            )
        board = self.preview(position, best, cabinet)._replace(notes=tuple(map(verbatim, left)))
        return [Page(heading, board, winning_caption(self, position, best))]

    def reason(self, position: Heaps, ending: Ending) -> Iterator[str]:
        if len(position) > 2:
            yield "With over two heaps, the answer comes from a search of every game from here."
            return
        small, large = sorted((*position, 0)[:2])
        gap = large - small
        yield "A pair is safe when its smaller heap is its difference times the golden ratio,"
        yield f"rounded down. For a difference of {gap} that is {golden(gap)},{golden(gap) + gap}."
        if ending is Ending.MISERE:
            yield "Under misere, 0,1 and 2,2 are safe in place of 0,0 and 1,2."

    def press_row(self, position: Heaps, marked: Heaps | None, row: int, cabinet: Cabinet) -> Heaps:
        heap = heap_in(position, row)
        rows, count = taken(position, marked)
        if len(rows) == 1 and row not in rows and count <= heap:
            return take(position, count, *rows, row)
        if row in rows and count < min(position[each] for each in rows):
            return take(position, count + 1, *rows)
        return take(position, 1, row)

    def tap(self, position: Heaps, marked: Heaps | None, cells: Cells, cabinet: Cabinet) -> Heaps:
        alone = super().tap(position, marked, cells, cabinet)
        (row,), count = taken(position, alone)
        rows, marked_count = taken(position, marked)
        if len(rows) == 1 and row not in rows and count == marked_count:
            return take(position, count, *rows, row)
        return alone

    def type_move(self, position: Heaps, line: str) -> Heaps:
        numbers = typed_numbers(line, range(2, 4), self.how_to_type)
        if len(numbers) == 3 and numbers[0] == numbers[1]:
            raise Refusal(say("Choose two different rows."))
        return self.take_typed(position, numbers)


@cache
def _search(game: Wythoff, heaps: Heaps, ending: Ending) -> bool:
    return not any(game.is_safe(move, ending) for move in game.moves(heaps))


def _small_safe_pairs(ending: Ending) -> list[tuple[int, int]]:
    return [(a, b) for b in range(1, 9) for a in range(b + 1) if is_safe_pair(a, b, ending)]
