"""Nim explained with no binary: split each row into bundles, and leave every bundle a twin."""

from collections.abc import Iterator

from kiosk.games.explainer import Explainer, take_the_rest
from kiosk.games.ladder import Step
from kiosk.games.nim.bundles import (
    biggest_bundle,
    in_misere_endgame,
    needs_bundles,
    one_bundle_must_go,
)
from kiosk.games.nim.ladder import MISERE_TWINS, ladder
from kiosk.games.nim_sum import binary_sum, bundle_sizes, in_binary, nim_sum
from kiosk.games.rows import Heaps, taken
from kiosk.games.rules import Ending
from kiosk.model.board import Board, Bundles, Columns, Piece, Ring, Take, Tone, WorkedExample
from kiosk.model.text import Text, say

SPLIT = say("Split each row into 4, 2 and 1.")
FIND = say("Find the biggest bundle with no twin.")
COVER = say("Cover its row to see the gaps.")
FILL = {
    Piece.LAMP: say("Take lamps until the rest fit the gaps."),
    Piece.MATCH: say("Take matches until the rest fit the gaps."),
}
NO_GAPS = say("No gaps here, so take the whole row.")
MISERE_END = say("Leave only 1s, an odd number of them.")
ALL_TWINS = say("All twins!")


class NimExplainer(Explainer[Heaps]):
    draws_bundles = True

    def method(self, ending: Ending) -> tuple[Text, ...]:
        method = (SPLIT, FIND, COVER, FILL[Piece.LAMP])
        return method if ending is Ending.NORMAL else (*method, MISERE_TWINS)

    def summary(self) -> WorkedExample:
        """The example defeats both wrong rules: "the longest row", and "take the nim-sum"."""
        rows, move = Bundles((5, 2, 4), (4, 2, 1), longest=3), Take(1, 1)
        return WorkedExample(
            (
                (say("Split into 4, 2 and 1"), rows._replace(coloured=False)),
                (say("Find the biggest with no twin"), rows),
                (say("Cover its row"), rows.covering(move.row)),
                (say("Take until the rest fit"), rows.lifted(move)._replace(marked=move)),
            )
        )

    def principle(self, position: Heaps, ending: Ending) -> Text:
        if in_misere_endgame(position, ending):
            return say("Twins do not help now")
        sizes = ", ".join(map(str, bundle_sizes(position)))
        return say("Rows split into bundles of {sizes}", sizes=sizes)

    def ladder(self, ending: Ending) -> tuple[Step, ...]:
        return ladder(ending)

    def idea(self, position: Heaps, best: Heaps, ending: Ending) -> Text:
        rows = sum(map(bool, position))
        if needs_bundles(position, ending):
            return (
                say("Take the one bundle with no twin.") if one_bundle_must_go(position) else FIND
            )
        if rows == 1 or (ending is Ending.MISERE and sum(best) == 1):
            return take_the_rest(ending)
        if in_misere_endgame(position, ending):
            return MISERE_END
        if rows == 2:
            return say("Make twins: two rows of the same size.")
        return say("Take the whole row that has no twin.")

    def correction(self, position: Heaps, marked: Heaps, best: Heaps, ending: Ending) -> Text:
        (row, count), (right_row, right_count) = taken(position, marked), taken(position, best)
        if row != right_row:
            return say("No winning move starts in this row.")
        if count > right_count:
            return say("That is too many.")
        return say("Take more from this row.")

    def praise(self, move: Heaps, ending: Ending) -> Text:
        if not any(move) or in_misere_endgame(move, ending):
            return super().praise(move, ending)
        return ALL_TWINS

    def why_it_wins(self, move: Heaps, ending: Ending) -> Text:
        if (praise := self.praise(move, ending)) != ALL_TWINS:
            return praise
        if ending is Ending.MISERE:
            return MISERE_TWINS
        return say("Any move breaks twins, and you fix them.")

    def fault(self, move: Heaps, ending: Ending) -> Text:
        if ending is Ending.MISERE and not any(move):
            return say("Whoever takes the last one loses.")
        if ending is Ending.MISERE and max(move) == 1:
            return say("That leaves an even number of 1s.")
        if in_misere_endgame(move, ending) or sum(map(bool, move)) == 1:
            return super().fault(move, ending)
        if not needs_bundles(move, ending):
            return say("That does not leave only twins.")
        return say("A bundle of {size} has no twin.", size=biggest_bundle(nim_sum(move)))

    def whole_rows(self, board: Board, position: Heaps, ending: Ending) -> Board:
        """Rings round twin rows, and round a row with no twin beside them."""
        if in_misere_endgame(position, ending) or needs_bundles(position, ending):
            return board
        twins = [row for row, heap in enumerate(position) if heap and position.count(heap) > 1][:2]
        rings = (
            Ring(
                frozenset((row, at) for at in range(heap)), Tone.GOOD if row in twins else Tone.LONE
            )
            for row, heap in enumerate(position)
            if heap and twins
        )
        return board._replace(rings=tuple(rings))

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
        bundles = Bundles(position, bundle_sizes(position), max(2, *board.sockets), board.piece)
        if marked is None:
            return bundles._replace(row_of_move=taken(position, best)[0][0] if best else None)
        (row,), count = taken(position, marked)
        return bundles.lifted(Take(row, count))._replace(marked=Take(row, count))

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
