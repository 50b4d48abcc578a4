"""Wythoff's game: take any number from one heap, or the same number from two."""

from collections.abc import Iterator
from itertools import combinations
from math import isqrt
from random import Random

from kiosk.games.explainer import Explainer, take_the_rest
from kiosk.games.game import LAST_LAMP, Difficulty, Game
from kiosk.games.ladder import Step, final_step, last_one_step
from kiosk.games.notation import read_heaps, typed_numbers
from kiosk.games.rows import Heaps, RowPicker, RowRules, heap_in, random_heaps, take, taken
from kiosk.games.rules import BadPosition, Ending
from kiosk.model.board import Board, Cells, Piece
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Refusal, Text, say, verbatim

LARGEST_SEARCHED = 15
MISERE_SWAPS = {(0, 0), (1, 2), (0, 1), (2, 2)}  # under misere, 0,1 and 2,2 replace 0,0 and 1,2


def golden(n: int) -> int:
    """n times the golden ratio, rounded down, in whole numbers so that it is exact."""
    return (n + isqrt(5 * n * n)) // 2


def is_safe_pair(small: int, large: int, ending: Ending) -> bool:
    swapped = ending is Ending.MISERE and (small, large) in MISERE_SWAPS
    return (small == golden(large - small)) != swapped


def safe_pairs(ending: Ending) -> str:
    """All that fit a row of eight lamps."""
    pairs = ((a, b) for b in range(9) for a in range(b + 1) if is_safe_pair(a, b, ending))
    return ", ".join(f"{a}–{b}" for a, b in pairs)


class WythoffRules(RowRules):
    start = (5, 7)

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

    def is_safe(self, position: Heaps, ending: Ending) -> bool:
        heaps = sorted(filter(None, position))
        if len(heaps) > 2:
            return super().is_safe(tuple(heaps), ending)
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


class WythoffPicker(RowPicker):
    how_to_type = say("Type a row and a count, like 2 3, or two rows and a count, like 1 2 3.")

    def describe(self, position: Heaps, move: Heaps) -> Text:
        rows, count = taken(position, move)
        if len(rows) == 1:
            return super().describe(position, move)
        first, second = (row + 1 for row in rows)
        return say(
            "take {count} from rows {first} and {second}", count=count, first=first, second=second
        )

    def announce(self, position: Heaps, move: Heaps) -> Text:
        rows, count = taken(position, move)
        if len(rows) == 1:
            return super().announce(position, move)
        return say("I took {count} from two rows.", count=count)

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


class WythoffExplainer(Explainer[Heaps]):
    def method(self, ending: Ending) -> tuple[Text, ...]:
        return (
            say("With two rows, leave a winning pair."),
            say("You can always reach a smaller winning pair."),
        )

    def ladder(self, ending: Ending) -> tuple[Step, ...]:
        both = Step(
            say("Two rows at once"), None, ("3,3", "4,4"), diagram=False, smaller=(("1,1",),)
        )
        first, small = (both, 1) if ending is Ending.NORMAL else (last_one_step(ending), 2)
        pairs = (
            Step(
                say("The pair {small}–{large}", small=small, large=large),
                say("Leave me {small} and {large}.", small=small, large=large),
                starts,
                closing=closing,
            )
            for small, large, starts, closing in (
                (small, 2, ("2,5", "2,4", "2,3"), self.method(ending)[0]),
                (3, 5, ("3,7", "3,6", "5,6"), self.method(ending)[1]),
            )
        )
        return (first, *pairs, final_step("5,7", "6,8", "5,8", "3,8"))

    def idea(self, position: Heaps, best: Heaps, ending: Ending) -> Text | None:
        if sum(map(bool, best)) > 2:
            return None
        if ending is Ending.NORMAL and not any(best) and sum(map(bool, position)) == 2:
            return say("Press both rows, and take all.")
        if sum(best) <= 1:
            return take_the_rest(ending)
        return say("Leave one of: {pairs}.", pairs=safe_pairs(ending))

    def fault(self, move: Heaps, ending: Ending) -> Text:
        if sum(map(bool, move)) != 2:
            return super().fault(move, ending)
        small, large = sorted(filter(None, move))
        return say("{small}–{large} is not a winning pair.", small=small, large=large)

    def diagram(
        self,
        board: Board,
        position: Heaps,
        marked: Heaps | None,
        ending: Ending,
        best: Heaps | None,
    ) -> Board:
        return board._replace(notes=tuple(map(verbatim, marked or position)))

    def reason(self, position: Heaps, ending: Ending) -> Iterator[str]:
        if len(position) > 2:
            yield "With three or four heaps, the answer comes from searching every game from here."
            return
        small, large = sorted((*position, 0)[:2])
        gap = large - small
        yield "A pair is safe when its smaller heap is its difference times the golden ratio,"
        yield f"rounded down. For a difference of {gap} that is {golden(gap)},{golden(gap) + gap}."
        if ending is Ending.MISERE:
            yield "Under misere, 0,1 and 2,2 are safe in place of 0,0 and 1,2."


WYTHOFF = Game(
    name="wythoff",
    title=say("Wythoff"),
    summary=say("Take any number from one row, or the same from two."),
    goals=LAST_LAMP,
    difficulty=Difficulty.MEDIUM,
    rules=WythoffRules(),
    picker=WythoffPicker(Piece.LAMP, say("Press one row, or press two rows.")),
    explainer=WythoffExplainer(),
)
