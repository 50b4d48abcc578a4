"""Grundy's game: split one heap into two of unequal size."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from random import Random

from kiosk.games.explainer import Explainer
from kiosk.games.game import Difficulty, Game
from kiosk.games.nim_sum import binary_sum, in_binary, nim_sum
from kiosk.games.notation import read_heaps, typed_numbers, write_heaps
from kiosk.games.picker import CHOOSE_A_ROW, GONE, Picker
from kiosk.games.rows import LARGEST_DEAL, Heaps, check_rows, random_heaps
from kiosk.games.rules import BadPosition, Ending, Rules
from kiosk.model.board import Board, Cell, Cells, Columns, Ring
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Refusal, Text, say

Rows = tuple[Heaps, ...]  # each heap stays in the row where it began

SMALLEST_SPLIT = 3
LARGEST_HEAP = 1_000
MOST_HEAPS = 1_000
LARGEST_MISERE_TOTAL = 45

_values = [0, 0, 0]


def splits(heap: int) -> Iterator[tuple[int, int]]:
    return ((heap - part, part) for part in range(1, (heap + 1) // 2))


def value(heap: int) -> int:
    """The Grundy value: the smallest number that is not the value of any split of this heap."""
    while len(_values) <= heap:
        reached = {_values[a] ^ _values[b] for a, b in splits(len(_values))}
        _values.append(next(n for n in count() if n not in reached))
    return _values[heap]


def splittable_heaps(rows: Rows) -> list[int]:
    return [heap for row in rows for heap in row if heap >= SMALLEST_SPLIT]


@cache
def is_misere_safe(heaps: Heaps) -> bool:
    """By search, over the sorted heaps that can still be split."""
    return bool(heaps) and not any(
        is_misere_safe(tuple(sorted(splittable_heaps((heaps[:at], parts, heaps[at + 1 :])))))
        for at, heap in enumerate(heaps)
        for parts in splits(heap)
    )


def split(rows: Rows, row: int, at: int, parts: tuple[int, int]) -> Rows:
    return (*rows[:row], (*rows[row][:at], *parts, *rows[row][at + 1 :]), *rows[row + 1 :])


def split_off(rows: Rows, row: int, at: int, part: int) -> Rows:
    heap = rows[row][at]
    if not 0 < part < heap:
        raise Refusal(say("Each part must have at least one."))
    if 2 * part == heap:
        raise Refusal(say("The two parts must be of different sizes."))
    return split(rows, row, at, (max(part, heap - part), min(part, heap - part)))


def row_moves(rows: Rows, row: int) -> list[Rows]:
    heaps = rows[row] if row < len(rows) else ()
    return [split(rows, row, at, parts) for at, heap in enumerate(heaps) for parts in splits(heap)]


def changed_row(rows: Rows, move: Rows) -> int:
    return next(row for row, heaps in enumerate(rows) if move[row] != heaps)


def sizes_in(rows: Rows, move: Rows) -> dict[str, int]:
    """The heap that the move splits, and its two parts."""
    row = changed_row(rows, move)
    at = next(at for at, heap in enumerate(rows[row]) if move[row][at] != heap)
    return {"heap": rows[row][at], "large": move[row][at], "small": move[row][at + 1]}


def columns_of(heaps: Heaps, at: int) -> range:
    """A row of up to seven has two lit heaps at most, so one gap keeps every heap in place."""
    first = sum(heaps[:at]) + (at > 0)
    return range(first, first + heaps[at]) if heaps[at] >= SMALLEST_SPLIT else range(0)


class GrundyRules(Rules[Rows]):
    start = ((7,), (6,), (5,))

    def read(self, text: str) -> Rows:
        return tuple((heap,) for heap in read_heaps(text, MOST_HEAPS, LARGEST_HEAP))

    def write(self, position: Rows) -> str:
        heaps = tuple(heap for row in position for heap in row)
        untouched = len(heaps) == len(position)
        return write_heaps(heaps if untouched else tuple(sorted(heaps, reverse=True)))

    def moves(self, position: Rows) -> Iterator[Rows]:
        for row in range(len(position)):
            yield from row_moves(position, row)

    def material(self, position: Rows) -> int:
        return sum(splittable_heaps(position))

    def is_safe(self, position: Rows, ending: Ending) -> bool:
        heaps = splittable_heaps(position)
        if ending is Ending.NORMAL:
            return nim_sum(map(value, heaps)) == 0
        if sum(heaps) > LARGEST_MISERE_TOTAL:
            raise BadPosition(
                f"The heaps that can be split total {sum(heaps):,}. "
                f"Under misere the limit is {LARGEST_MISERE_TOTAL}."
            )
        return is_misere_safe(tuple(sorted(heaps)))

    def winning_moves(self, position: Rows, ending: Ending) -> Iterator[Rows]:
        """Of heaps that are the same size, only the first is split."""
        places: dict[int, tuple[int, int]] = {}
        for row, heaps in enumerate(position):
            for at, heap in enumerate(heaps):
                places.setdefault(heap, (row, at))
        total = nim_sum(map(value, splittable_heaps(position)))
        for heap, place in places.items():
            for a, b in splits(heap):
                if (
                    value(a) ^ value(b) == value(heap) ^ total
                    if ending is Ending.NORMAL
                    else self.is_safe(split(position, *place, (a, b)), ending)
                ):
                    yield split(position, *place, (a, b))

    def deals(self, cabinet: Cabinet, random: Random) -> Iterator[Rows]:
        limits = tuple(LARGEST_DEAL if lamps > 7 else min(lamps, 6) for lamps in cabinet.rows)
        for least in (4, 0):
            for _ in range(60):
                heaps = random_heaps(limits[: random.choice((3, 4))], random, least)
                if max(heaps) >= SMALLEST_SPLIT and sum(heaps) <= 21:
                    yield tuple((heap if heap >= SMALLEST_SPLIT else 0,) for heap in heaps)

    def earns_token(self, start: Rows, ending: Ending) -> bool:
        return False  # every start that fits the lamps is too easy to win by luck


class GrundyPicker(Picker[Rows]):
    how_to_pick = say("Press a row to try its splits.")
    how_to_type = say("Type a heap’s size and the part to split off, like 7 3.")

    def check_fit(self, position: Rows, cabinet: Cabinet) -> None:
        if max(map(sum, position)) > LARGEST_DEAL:
            raise BadPosition(
                f"A row holds a heap of up to {LARGEST_DEAL}, to leave room for a gap."
            )
        check_rows(self.sockets(position, cabinet), cabinet)

    def sockets(self, start: Rows, cabinet: Cabinet) -> tuple[int, ...]:
        # Only a 7 splits into two heaps that stay lit, with a gap between them.
        return tuple(8 if n == 7 else n if n >= SMALLEST_SPLIT else 0 for n in map(sum, start))

    def board(self, position: Rows, cabinet: Cabinet) -> Board:
        heaps = [
            frozenset((row, column) for column in columns_of(heaps, at))
            for row, heaps in enumerate(position)
            for at in range(len(heaps))
        ]
        lit = frozenset[Cell]().union(*heaps)
        sizes = (", ".join(map(str, splittable_heaps((row,)))) for row in position)
        words = tuple(
            say("Row {row} has {count}.", row=row, count=count)
            for row, count in enumerate(sizes, 1)
            if count
        )
        return Board(cabinet.rows, lit, rings=tuple(map(Ring, filter(None, heaps))), in_words=words)

    def describe(self, position: Rows, move: Rows) -> Text:
        return say("split {heap} into {large} and {small}", **sizes_in(position, move))

    def announce(self, position: Rows, move: Rows) -> Text:
        return say("I split {heap} into {large}+{small}.", **sizes_in(position, move))

    def press_row(self, position: Rows, marked: Rows | None, row: int, cabinet: Cabinet) -> Rows:
        if not (moves := row_moves(position, row)):
            raise Refusal(say("Row {row} is empty. Choose another.", row=row + 1))
        return moves[(moves.index(marked) + 1) % len(moves)] if marked in moves else moves[0]

    def press_step(self, position: Rows, marked: Rows | None, step: int) -> Rows | None:
        if marked is None:
            raise Refusal(CHOOSE_A_ROW)
        moves = row_moves(position, changed_row(position, marked))
        index = moves.index(marked) + step
        return moves[index % len(moves)] if index >= 0 else None

    def tap(self, position: Rows, marked: Rows | None, cells: Cells, cabinet: Cabinet) -> Rows:
        row, column = min(cells)
        heaps = position[row] if row < len(position) else ()
        for at in range(len(heaps)):
            if column in (columns := columns_of(heaps, at)):
                return split_off(position, row, at, max(1, column - columns.start))
        raise Refusal(GONE)

    def type_move(self, position: Rows, line: str) -> Rows:
        size, part = typed_numbers(line, range(2, 3), self.how_to_type)
        for row, heaps in enumerate(position):
            if size >= SMALLEST_SPLIT and size in heaps:
                return split_off(position, row, heaps.index(size), part)
        raise Refusal(say("There is no heap of {size} to split.", size=size))

    def switch(self, position: Rows, cell: Cell, on: bool, cabinet: Cabinet) -> Rows:
        row, column = cell
        rows = [*position, *[(0,)] * (row + 1 - len(position))]
        size = max(splittable_heaps((rows[row],)), default=0)
        rows[row] = (max(size, column + 1, SMALLEST_SPLIT) if on else min(size, column),)
        return tuple(rows)


class GrundyExplainer(Explainer[Rows]):
    def method(self, ending: Ending) -> tuple[Text, ...]:
        if ending is Ending.MISERE:
            return (say("This game has no simple rule."),)
        return (say("Pair the 5s, and the 3s and 6s."),)

    def idea(self, position: Rows, best: Rows, ending: Ending) -> Text | None:
        return self.method(ending)[0] if ending is Ending.NORMAL else None

    def correction(self, position: Rows, marked: Rows, best: Rows, ending: Ending) -> Text | None:
        return self.fault(marked, ending) if ending is Ending.NORMAL else None

    def fault(self, move: Rows, ending: Ending) -> Text:
        if ending is Ending.MISERE:
            return super().fault(move, ending)
        if splittable_heaps(move).count(5) % 2:
            return say("That leaves an odd number of 5s.")
        return say("That leaves a 3 or a 6 unpaired.")

    def nim_sum(self, position: Rows, ending: Ending) -> Columns | None:
        if ending is Ending.MISERE:
            return None
        return in_binary(tuple(map(value, splittable_heaps(position))))

    def reason(self, position: Rows, ending: Ending) -> Iterator[str]:
        heaps = splittable_heaps(position)
        if not heaps:
            yield "No heap can be split."
        elif ending is Ending.MISERE:
            yield "Under misere, the answer comes from a search of every game from here."
        else:
            yield "Each heap plays like a Nim heap the size of its Grundy value:"
            yield from binary_sum([f"heap of {heap}" for heap in heaps], list(map(value, heaps)))


GRUNDY = Game(
    name="grundy",
    title=say("Grundy"),
    summary=say("Split a heap into two unequal heaps. Heaps of 1 and 2 go out."),
    goals=(say("The last split wins"), say("Avoid the last split")),
    difficulty=Difficulty.MEDIUM,
    rules=GrundyRules(),
    picker=GrundyPicker(),
    explainer=GrundyExplainer(),
)
