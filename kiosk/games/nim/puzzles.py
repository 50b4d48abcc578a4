"""Positions for a worksheet. Each set needs the idea of one step of Nim's lesson."""

from collections.abc import Callable, Iterator
from itertools import combinations, cycle, islice, permutations
from random import Random
from typing import NamedTuple

from kiosk.games.explainer import Step, final_step
from kiosk.games.nim.engine import NIM
from kiosk.games.nim.explainer import BUNDLE_STEPS, METHOD, THIRD_ROW, TWIN_ROWS
from kiosk.games.nim_sum import nim_sum
from kiosk.games.rows import LARGEST_DEAL, Heaps, taken
from kiosk.games.rules import Ending
from kiosk.model.text import Text

ENDING = Ending.NORMAL
PUZZLES_IN_A_SET = 3
SIZES = range(1, LARGEST_DEAL + 1)


class PuzzleSet(NamedTuple):
    title: Text
    advice: Text | None
    positions: tuple[Heaps, ...]


def winning_moves(heaps: Heaps) -> list[Heaps]:
    return list(NIM.rules.winning_moves(heaps, ENDING))


def _one_lone_size(heaps: Heaps) -> bool:
    return nim_sum(heaps).bit_count() == 1


def _several_lone_sizes(heaps: Heaps) -> bool:
    return nim_sum(heaps).bit_count() > 1


def _longest_row_fails(heaps: Heaps) -> bool:
    moves = winning_moves(heaps)
    return bool(moves) and all(max(move) == max(heaps) for move in moves)


def _taking_the_nim_sum_fails(heaps: Heaps) -> bool:
    """No winning move takes as many as have no twin, and none takes a whole row."""
    moves = winning_moves(heaps)
    return bool(moves) and all(
        0 not in move and taken(heaps, move)[1] != nim_sum(heaps) for move in moves
    )


def _unequal_rows(count: int, wanted: Callable[[Heaps], object]) -> list[Heaps]:
    return list(filter(wanted, combinations(SIZES, count)))


def puzzle_sets(random: Random) -> Iterator[PuzzleSet]:
    """Every puzzle can be won, and no two have the same rows."""
    used: list[Heaps] = []

    def pick(step: Step, advice: Text | None, *pools: list[Heaps]) -> PuzzleSet:
        """Take one puzzle from each pool in turn."""
        for pool in islice(cycle(pools), PUZZLES_IN_A_SET):
            used.append(random.choice([heaps for heaps in pool if heaps not in used]))
        chosen = sorted(used[-PUZZLES_IN_A_SET:], key=sum)
        mixed = (tuple(random.sample(heaps, len(heaps))) for heaps in chosen)
        return PuzzleSet(step.title, advice, tuple(mixed))

    def idea(example: Heaps) -> Text | None:
        return NIM.explainer.idea(example, winning_moves(example)[0], ENDING)

    bundles, which_row, how_many, _ = BUNDLE_STEPS
    two_rows = _unequal_rows(2, winning_moves)
    with_twins: list[Heaps] = [(twin, twin, other) for twin, other in permutations(SIZES, 2)]
    yield pick(TWIN_ROWS, idea(two_rows[0]), two_rows)
    yield pick(THIRD_ROW, idea(with_twins[0]), with_twins)
    yield pick(bundles, METHOD[0], _unequal_rows(3, _one_lone_size))
    # The wrong rule "take from the longest row" seldom fails, so always include a position where it
    # does.
    counterexamples = _unequal_rows(3, _longest_row_fails)
    yield pick(which_row, METHOD[1], counterexamples, *[_unequal_rows(3, _several_lone_sizes)] * 2)
    yield pick(how_many, METHOD[2], _unequal_rows(3, _taking_the_nim_sum_fails))
    yield pick(final_step(), None, _unequal_rows(4, winning_moves))
