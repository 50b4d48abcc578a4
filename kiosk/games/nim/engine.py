"""Nim: take any number from one row. Solved by Charles Bouton in 1901."""

from collections.abc import Iterator
from random import Random

from hardware.panel import SCREEN_LAMPS_PER_ROW, SCREEN_ROWS
from kiosk.games.game import LAST_LAMP, LAST_MATCH, Difficulty, Game
from kiosk.games.nim.bundles import in_misere_endgame
from kiosk.games.nim.explainer import NimExplainer
from kiosk.games.nim_sum import nim_sum
from kiosk.games.notation import read_heaps
from kiosk.games.rows import Heaps, RowPicker, RowRules, take
from kiosk.games.rules import BadPosition, Ending
from kiosk.model.board import Board, Piece
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import say

MOST_HEAPS = 10_000


class NimRules(RowRules):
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

    def hardest_moves(self, position: Heaps, ending: Ending) -> list[Heaps]:
        # Nim is small enough for any move to make a fair puzzle, and variety matters more.
        return list(self.moves(position))

    def earns_token(self, start: Heaps, ending: Ending) -> bool:
        return True  # as in 1940, every win counts


class MarienbadRules(NimRules):
    start = (1, 3, 5, 7)

    def deals(self, cabinet: Cabinet, random: Random) -> Iterator[Heaps]:
        yield self.start


class NimPicker(RowPicker):
    other_row = say("Take from one row only.")

    def check_fit(self, position: Heaps, cabinet: Cabinet) -> None:
        if cabinet.limits_nim:
            super().check_fit(position, cabinet)
        elif any(position[SCREEN_ROWS:]) or max(position) > SCREEN_LAMPS_PER_ROW:
            raise BadPosition(f"The limit is {SCREEN_ROWS} rows of {SCREEN_LAMPS_PER_ROW}.")

    def board(self, position: Heaps, cabinet: Cabinet) -> Board:
        board = super().board(position, cabinet)
        if cabinet.limits_nim:
            return board
        return board._replace(sockets=(SCREEN_LAMPS_PER_ROW,) * SCREEN_ROWS)


NIM = Game(
    name="nim",
    title=say("Nim"),
    summary=say("Take any number of lamps from one row."),
    goals=LAST_LAMP,
    difficulty=Difficulty.MEDIUM,
    rules=NimRules(),
    picker=NimPicker(Piece.LAMP, say("Press a row once per lamp you take.")),
    explainer=NimExplainer(),
)
MARIENBAD = Game(
    name="marienbad",
    title=say("Marienbad"),
    summary=say("Take any number of matches from one row."),
    goals=LAST_MATCH,
    difficulty=Difficulty.MEDIUM,
    rules=MarienbadRules(),
    picker=NimPicker(Piece.MATCH, say("Press a row once per match you take.")),
    explainer=NimExplainer(),
    ending=Ending.MISERE,
)
