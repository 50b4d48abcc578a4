"""Positions for a worksheet: two sets for each part of Nim's lesson."""

from collections.abc import Iterator
from itertools import cycle, islice, permutations
from random import Random
from typing import NamedTuple

from kiosk.games.ladder import WHOLE_TRICK, LessonPart
from kiosk.games.nim.bundles import (
    longest_row_fails,
    needs_the_cover,
    one_bundle_must_go,
    taking_the_nim_sum_fails,
)
from kiosk.games.nim.engine import NIM
from kiosk.games.nim.explainer import COVER, FILL, FIND, SPLIT, NimExplainer
from kiosk.games.nim.ladder import BUNDLES, TWINS, unequal_rows
from kiosk.games.rows import LARGEST_DEAL, Heaps
from kiosk.games.rules import Ending
from kiosk.model.board import Piece
from kiosk.model.text import Text, join

ENDING = Ending.NORMAL
PUZZLES_IN_A_SET = 3
SIZES = range(1, LARGEST_DEAL + 1)


class PuzzleSet(NamedTuple):
    title: Text
    advice: Text | None
    positions: tuple[Heaps, ...]


def winning_moves(heaps: Heaps) -> list[Heaps]:
    return list(NIM.rules.winning_moves(heaps, ENDING))


def puzzle_sets(random: Random) -> Iterator[PuzzleSet]:
    """Every puzzle can be won, and no two have the same rows."""
    used: list[Heaps] = []

    def pick(part: LessonPart, advice: Text | None, *pools: list[Heaps]) -> PuzzleSet:
        """Take one puzzle from each pool in turn."""
        for pool in islice(cycle(pools), PUZZLES_IN_A_SET):
            used.append(random.choice([heaps for heaps in pool if heaps not in used]))
        chosen = sorted(used[-PUZZLES_IN_A_SET:], key=sum)
        mixed = (tuple(random.sample(heaps, len(heaps))) for heaps in chosen)
        return PuzzleSet(part.name, advice, tuple(mixed))

    def idea(example: Heaps) -> Text:
        return NimExplainer().idea(example, winning_moves(example)[0], ENDING)

    two_rows = unequal_rows(2, winning_moves)
    with_twins: list[Heaps] = [(twin, twin, other) for twin, other in permutations(SIZES, 2)]
    one_lone = unequal_rows(3, one_bundle_must_go)
    yield pick(TWINS, idea(two_rows[0]), two_rows)
    yield pick(TWINS, idea(with_twins[0]), with_twins)
    yield pick(BUNDLES, join(SPLIT, idea(one_lone[0])), one_lone)
    yield pick(BUNDLES, BUNDLES.skill, unequal_rows(4, one_bundle_must_go))
    # Two wrong rules often work, so each of these sets has positions where one of them fails.
    method = join(FIND, join(COVER, FILL[Piece.LAMP]))
    yield pick(WHOLE_TRICK, method, unequal_rows(3, taking_the_nim_sum_fails))
    not_longest = unequal_rows(4, longest_row_fails)
    yield pick(WHOLE_TRICK, None, not_longest, *[unequal_rows(4, needs_the_cover)] * 2)
