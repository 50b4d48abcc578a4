"""A game is its rules, its picker and its explainer, and the words that present it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from typing import Any, Generic

from kiosk.games.explainer import Explainer
from kiosk.games.picker import Picker
from kiosk.games.rows import RowPicker
from kiosk.games.rules import Ending, P, Rules
from kiosk.model.board import Piece
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Refusal, Text, join, say

Goals = tuple[Text, Text]  # under the normal ending, and under misere

LAST_LAMP = (say("The last lamp wins"), say("Avoid the last lamp"))
LAST_MATCH = (say("The last match wins"), say("Avoid the last match"))


class Difficulty(Enum):
    """How hard it is to learn to win, in words that cannot be taken for the machine's level."""

    EASY = say("Quick to learn")
    MEDIUM = say("Takes practice")
    HARD = say("A real puzzle")


class SearchExplainer(Explainer[P]):
    """For a game that has no method of its own to teach."""

    def method(self, ending: Ending) -> tuple[Text, ...]:
        return (say("Look ahead: try each move, and every reply to it."),)

    def reason(self, position: P, ending: Ending) -> Iterator[str]:
        yield "A move wins if it leaves the other player no way to win."


ROW_PICKER: Picker[Any] = RowPicker(Piece.LAMP, say("Press a row. Press again for more."))


@dataclass(frozen=True, eq=False)
class Game(Generic[P]):
    """A game of lamps in rows needs only its name, title, summary and rules."""

    name: str  # in the settings and on the command line
    title: Text
    summary: Text  # what a move is, in one sentence
    rules: Rules[P]
    goals: Goals = LAST_LAMP
    difficulty: Difficulty = Difficulty.HARD
    picker: Picker[P] = ROW_PICKER
    explainer: Explainer[P] = field(default_factory=SearchExplainer)
    ending: Ending = Ending.NORMAL  # the usual one

    def goal(self, ending: Ending) -> Text:
        return self.goals[ending is Ending.MISERE]

    def rule(self, ending: Ending) -> Text:
        return join(self.summary, say("{goal}.", goal=self.goal(ending)))

    # A picker need not know the rules, so every move that a player picks goes through these.

    def legal(self, position: P, move: P) -> P:
        """The same move, or `Refusal` if the rules do not have it."""
        if move not in _legal_moves(self.rules, position):
            raise self._not_allowed()
        return move

    def press_row(self, position: P, marked: P | None, row: int, cabinet: Cabinet) -> P | None:
        return self._press(
            position, marked, lambda m: self.picker.press_row(position, m, row, cabinet)
        )

    def press_step(self, position: P, marked: P | None, step: int) -> P | None:
        return self._press(position, marked, lambda m: self.picker.press_step(position, m, step))

    def _press(
        self, position: P, marked: P | None, press: Callable[[P | None], P | None]
    ) -> P | None:
        """A press passes over illegal moves, as if the button were pressed again."""
        move, passed = press(marked), set()
        with suppress(Refusal):
            while move not in passed:
                if move is None or move in _legal_moves(self.rules, position):
                    return move
                passed.add(move)
                move = press(move)
        raise self._not_allowed()

    def _not_allowed(self) -> Refusal:
        return Refusal(join(say("That move is not allowed."), self.summary))


@lru_cache(maxsize=1)  # each picture tries every button, to know which of them to light
def _legal_moves(rules: Rules[P], position: P) -> frozenset[P]:
    return frozenset(rules.moves(position))


AnyGame = Game[Any]
