"""Nim's lesson in three parts: twins, bundles, and the whole trick."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import combinations

from kiosk.games.ladder import WHOLE_TRICK, LessonPart, Purpose, Starts, Step, Task, last_one_step
from kiosk.games.nim.bundles import (
    biggest_bundle,
    longest_row_fails,
    needs_the_cover,
    one_bundle_must_go,
    taking_the_nim_sum_fails,
)
from kiosk.games.nim_sum import nim_sum
from kiosk.games.notation import write_heaps
from kiosk.games.rows import LARGEST_DEAL, Heaps
from kiosk.games.rules import Ending
from kiosk.model.picture import Aid
from kiosk.model.text import say

# Translators: a "bundle" is a group of 4, 2 or 1 lamps. Two of the same size are "twins".
TWINS = LessonPart(say("Twins"), say("With two rows, leave twins to win."))
BUNDLES = LessonPart(say("Bundles"), say("Give every bundle a twin to win."))
MISERE_TWINS = say("Leave twins, until you can leave only 1s.")
FOR_THE_BADGE = say("Win the badge")


def unequal_rows(rows: int, wanted: Callable[[Heaps], object]) -> list[Heaps]:
    return list(filter(wanted, combinations(range(1, LARGEST_DEAL + 1), rows)))


def _starts(positions: Iterable[Heaps]) -> Starts:
    return tuple(write_heaps(heaps) for heaps in positions)


def _needs_mending(heaps: Heaps) -> bool:
    return sum(map(bool, heaps)) > 1


def _only_one_row_wins(heaps: Heaps) -> bool:
    size = biggest_bundle(nim_sum(heaps))
    return needs_the_cover(heaps) and sum(bool(heap & size) for heap in heaps) == 1


def _twins(ending: Ending) -> list[Step]:
    part = TWINS if ending is Ending.NORMAL else TWINS._replace(skill=MISERE_TWINS)
    step = partial(Step, introduction=None, diagram=False, part=part)
    # Rows of 2 or more, since twin rows of 1 lose under misere.
    two_rows = _starts(unequal_rows(2, lambda heaps: min(heaps) > 1))
    # From these, only the third row has a winning move, so no bundles are needed later.
    three_rows = ("2,2,1", "2,2,4", "3,3,4", "4,4,1", "4,4,2", "4,4,3", "3,3,5", "5,5,2")
    smaller = (two_rows, ("1,2", "1,3"), ("2", "3", "4"))
    check = partial(step, FOR_THE_BADGE, aid=Aid.NONE, purpose=Purpose.CHECK, smaller=smaller)
    always_twins = say("You always left twins, so you win.") if ending is Ending.NORMAL else None
    rows_of_one = step(
        say("Rows of 1"),
        starts=("1,1,2", "1,1,3", "1,2", "1,3"),
        example="1,1,2",
        task=Task.ONE_MOVE,
        closing=say("We take one each, and I take last."),
    )
    return [
        last_one_step(ending, part),
        *([rows_of_one] if ending is Ending.MISERE else []),
        step(
            say("Twin rows"),
            starts=two_rows,
            example="2,3",
            closing=always_twins,
            is_taught=_needs_mending,
        ),
        step(say("A third row"), starts=three_rows, example="2,1,2", task=Task.ONE_MOVE),
        step(
            say("Now on your own"),
            starts=two_rows + three_rows,
            aid=Aid.NONE,
            task=Task.ONE_MOVE,
            purpose=Purpose.PRACTISE,
        ),
        check(starts=two_rows),
        check(starts=three_rows),
    ]


def _bundles(ending: Ending) -> list[Step]:
    part = BUNDLES if ending is Ending.NORMAL else BUNDLES._replace(skill=MISERE_TWINS)
    split = partial(Step, say("Split the row"), None, task=Task.SPLIT, part=part)
    split_check = partial(split, aid=Aid.SHAPES, purpose=Purpose.CHECK, smaller=(("3",),))
    step = partial(
        Step,
        introduction=None,
        starts=_starts(unequal_rows(3, one_bundle_must_go)),
        smaller=(("2,3", "1,3", "2,3,3", "1,2,2", "1,1,2"),),
        part=part,
        is_taught=one_bundle_must_go,
    )
    like_rows = say("Twin bundles win, just like twin rows.")
    all_paired = say("Now every bundle has a twin.")
    return [
        split(("7", "6", "5"), example="7", smaller=(("3",),)),
        split_check(("5", "6")),
        split_check(("3", "5", "6")),
        step(
            say("Bundles have twins"),
            example="5,1,6",
            task=Task.ONE_MOVE,
            closing=like_rows if ending is Ending.NORMAL else all_paired,
        ),
        step(
            say("Three of a size"),
            introduction=say("Of three alike, one has no twin."),
            starts=("3,5,7", "3,6,7", "1,3,3", "2,3,3"),
            smaller=(),
            example="3,5,7",
            task=Task.ONE_MOVE,
            closing=say("Twins are always two, never three."),
        ),
        step(say("Now on your own"), aid=Aid.SHAPES, task=Task.ONE_MOVE, purpose=Purpose.PRACTISE),
        step(FOR_THE_BADGE, aid=Aid.SHAPES, purpose=Purpose.CHECK),
    ]


def _whole_trick() -> list[Step]:
    """Each of the two checks defeats one wrong rule at its first move."""
    not_the_longest = unequal_rows(3, longest_row_fails) + unequal_rows(4, longest_row_fails)
    not_the_nim_sum = [
        heaps for rows in (3, 4) for heaps in unequal_rows(rows, taking_the_nim_sum_fails)
    ]
    # One who cannot take that many must guess, and in a small deal a guess is too often right.
    tempting = [
        heaps for heaps in not_the_nim_sum if nim_sum(heaps) <= max(heaps) or sum(heaps) > 10
    ]
    several = _starts(h for h in unequal_rows(3, _only_one_row_wins) if h not in tempting)
    step = partial(
        Step, introduction=None, task=Task.ONE_MOVE, part=WHOLE_TRICK, smaller=(several,)
    )
    check = partial(step, say("Win the token"), aid=Aid.NONE, task=Task.GAME, purpose=Purpose.CHECK)
    return [
        step(
            say("Cover and fill"),
            introduction=say("Which bundle with no twin is biggest?"),
            starts=several,
            example="5,2,1",
            closing=say("The gaps were the missing twins."),
        ),
        step(
            say("Which row?"),
            starts=several,
            example="4,2,5",
            closing=say("No other row could fill its gaps."),
        ),
        step(
            say("Imagine the gaps"),
            starts=several,
            example="3,5,1",
            aid=Aid.SHAPES,
            after_summary=True,
        ),
        step(say("Now on your own"), starts=several, aid=Aid.NONE, purpose=Purpose.PRACTISE),
        check(starts=_starts(tempting), is_taught=taking_the_nim_sum_fails),
        check(starts=_starts(not_the_longest)),
    ]


@cache
def ladder(ending: Ending) -> tuple[Step, ...]:
    return (*_twins(ending), *_bundles(ending), *_whole_trick())
