"""Nim explained with no binary: split each row into bundles, and leave every bundle a twin."""

from collections.abc import Iterator

from kiosk.games.explainer import (
    Coaching,
    Explainer,
    Step,
    final_step,
    last_one_step,
    take_the_rest,
)
from kiosk.games.nim_sum import binary_sum, bundle_sizes, in_binary, nim_sum
from kiosk.games.rows import Heaps, taken
from kiosk.games.rules import Ending
from kiosk.model.board import Board, Bundles, Columns, Take
from kiosk.model.text import Text, join, say, say_count

# Translators: a "bundle" is a group of 4, 2 or 1 lamps. Two of the same size are "twins".
METHOD = (
    say("Split each row into bundles of 4, 2 and 1, biggest first. Leave only twins."),
    say("Choose a row that has the biggest bundle with no twin."),
    say("Cover that row. Add up the bundles that now have no twin. Keep that many."),
)
SPLIT_WITH_EIGHTS = say(
    "Split each row into bundles of 8, 4, 2 and 1, biggest first. Leave only twins."
)
ANY_OF_THREE = say("If three rows have it, any will do.")
MISERE_END = say("When only rows of 1 would be left, leave an odd number of them.")

TWIN_ROWS = Step(
    say("Twin rows"),
    say("Rows of the same size are twins. Make twins, then copy my moves, and you win."),
    ("3,5", "2,4", "2,3"),
    diagram=False,
)
MISERE_TWIN_ROWS = TWIN_ROWS._replace(
    introduction=say(
        "Rows of the same size are twins. Whoever leaves twins wins, unless they are rows of 1."
    )
)
THIRD_ROW = Step(
    say("A third row"),
    say("Two of these rows are twins already. The other row has no twin."),
    ("4,2,4", "3,1,3", "2,1,2"),
    diagram=False,
)
ROWS_OF_ONE = Step(
    say("Rows of 1"),
    say("With only rows of 1, we take one each. Whoever leaves an odd number of them wins."),
    ("1,1,3", "1,1,2", "1,3"),
    diagram=False,
)
# The starts of the next three steps are chosen so that two tempting but wrong rules fail: "take
# from the longest row", and "take as many as have no twin".
BUNDLE_STEPS = (
    Step(
        say("Bundles and twins"),
        say("A row splits into bundles of 4, 2 and 1. Each bundle needs a twin of its size."),
        ("3,4,6", "3,2", "1,2,2"),
    ),
    Step(
        say("Which row?"),
        say("Several bundles have no twin here. The biggest of them shows the row to take from."),
        ("2,4,5", "1,2,5", "1,2,4"),
    ),
    Step(
        say("How many to keep?"),
        say("Cover your row. Which other bundles have no twin now? Add them up. Keep that many."),
        ("1,5,2", "2,3,4", "1,3,4"),
    ),
    Step(
        say("Your turn to think"),
        say("Now you find the moves. Twins are pairs: of three equal bundles, one has no twin."),
        ("2,6,1,2", "2,3,6", "2,3,4", "1,3,4", "1,2,4"),
        Coaching.QUIET,
    ),
)


def in_misere_endgame(heaps: Heaps, ending: Ending) -> bool:
    """Misere differs from normal play only once a move can leave nothing but single lamps."""
    return ending is Ending.MISERE and sum(heap > 1 for heap in heaps) <= 1


def biggest_lone_bundle(heaps: Heaps) -> int:
    return 1 << nim_sum(heaps).bit_length() >> 1


def needs_bundles(heaps: Heaps, ending: Ending) -> bool:
    """False where it is enough to compare whole rows."""
    rows = list(filter(None, heaps))
    simple = len(rows) <= 2 or (len(rows) == 3 and len(set(rows)) == 2)
    return not simple and not in_misere_endgame(heaps, ending)


class NimExplainer(Explainer[Heaps]):
    def method(self, ending: Ending) -> tuple[Text, ...]:
        split, choose, keep = METHOD
        method = (split, join(choose, ANY_OF_THREE), keep)
        return method if ending is Ending.NORMAL else (*method, MISERE_END)

    def principle(self, position: Heaps, ending: Ending) -> Text:
        if in_misere_endgame(position, ending):
            return MISERE_END
        return SPLIT_WITH_EIGHTS if 8 in bundle_sizes(position) else METHOD[0]

    def ladder(self, ending: Ending) -> tuple[Step, ...]:
        early = (
            (TWIN_ROWS, THIRD_ROW) if ending is Ending.NORMAL else (ROWS_OF_ONE, MISERE_TWIN_ROWS)
        )
        return (last_one_step(ending), *early, *BUNDLE_STEPS, final_step())

    def idea(self, position: Heaps, best: Heaps, ending: Ending) -> Text:
        rows = sum(map(bool, position))
        if needs_bundles(position, ending):
            return METHOD[1]
        if rows == 1 or (ending is Ending.MISERE and sum(best) == 1):
            return take_the_rest(ending)
        if in_misere_endgame(position, ending):
            return say("No twins now! Leave an odd number of rows of 1.")
        if rows == 2:
            return say("Make the two rows twins: the same size.")
        return say("Two rows are twins. Take all of the other row.")

    def correction(self, position: Heaps, marked: Heaps, best: Heaps, ending: Ending) -> Text:
        ((row,), count), ((right_row,), right_count) = (
            taken(position, marked),
            taken(position, best),
        )
        keep = best[right_row]
        if row != right_row and needs_bundles(position, ending):
            # In the past tense, because the picture already shows the row after the marked move.
            return say(
                "This row had no bundle of {size}. Try row {row}.",
                size=biggest_lone_bundle(position),
                row=right_row + 1,
            )
        if row != right_row:
            return say("Not this row. Try row {row}.", row=right_row + 1)
        if count > right_count:
            return say("Too many. Take only {count}.", count=right_count)
        if needs_bundles(position, ending) and keep:
            parts = "+".join(str(size) for size in bundle_sizes(best) if keep & size)
            return say(
                "Cover this row: {parts} has no twin. So keep {keep}.", parts=parts, keep=keep
            )
        if needs_bundles(position, ending):
            return say("The other rows are all twins. Take this whole row.")
        return say("Not enough yet. Take more from this row.")

    def rule_changes(self, position: Heaps, ending: Ending) -> bool:
        return in_misere_endgame(position, ending)

    def praise(self, move: Heaps, ending: Ending) -> Text:
        if not any(move) or in_misere_endgame(move, ending):
            return super().praise(move, ending)
        return say("All twins!")

    def fault(self, move: Heaps, ending: Ending) -> Text:
        if ending is Ending.MISERE and not any(move):
            return say("Whoever takes the last one loses.")
        if ending is Ending.MISERE and max(move) == 1:
            return say_count(
                "That leaves {n} row of 1: an even number.",
                "That leaves {n} rows of 1: an even number.",
                sum(move),
            )
        if in_misere_endgame(move, ending) or sum(map(bool, move)) == 1:
            return super().fault(move, ending)
        if not needs_bundles(move, ending):
            return say("That leaves a row with no twin.")
        return say("That leaves a {size} with no twin.", size=biggest_lone_bundle(move))

    def diagram(
        self,
        board: Board,
        position: Heaps,
        marked: Heaps | None,
        ending: Ending,
        best: Heaps | None,
    ) -> Board | Bundles:
        if in_misere_endgame(position, ending):
            return board  # twins no longer decide who wins
        heaps, sizes = marked or position, bundle_sizes(position)
        rows, count = taken(position, marked)
        # Of three bundles of one size, any may be shown as the one with no twin. To keep the choice
        # stable, prefer the winning move's row, and otherwise the lowest.
        order = [*taken(position, best)[0], *reversed(range(len(heaps)))]
        lone = tuple(
            (size, next(row for row in order if heaps[row] & size))
            for size in sizes
            if nim_sum(heaps) & size
        )
        return Bundles(heaps, sizes, lone, board.piece, Take(rows[0], count) if rows else None)

    def nim_sum(self, position: Heaps, ending: Ending) -> Columns:
        return in_binary(position, zero_wins=not in_misere_endgame(position, ending))

    def reason(self, position: Heaps, ending: Ending) -> Iterator[str]:
        *table, verdict = binary_sum([f"row {row + 1}" for row in range(len(position))], position)
        yield from table
        if in_misere_endgame(position, ending):
            yield "At most one heap is above 1, and here misere changes the rule:"
            yield "the winner leaves only heaps of 1, and an odd number of them."
        else:
            yield verdict
