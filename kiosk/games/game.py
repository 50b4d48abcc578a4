"""A game is its rules, its picker and its explainer, and the words that present it."""

from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic

from kiosk.games.explainer import Explainer
from kiosk.games.picker import Picker
from kiosk.games.rules import Ending, P, Rules
from kiosk.model.text import Text, join, say

Goals = tuple[Text, Text]  # under the normal ending, and under misere

LAST_LAMP = (say("The last lamp wins"), say("Avoid the last lamp"))
LAST_MATCH = (say("The last match wins"), say("Avoid the last match"))


class Difficulty(Enum):
    """How hard it is to learn to win."""

    EASY = say("Easy")
    MEDIUM = say("Medium")
    HARD = say("Hard")


@dataclass(frozen=True, eq=False)
class Game(Generic[P]):
    name: str  # in the settings and on the command line
    title: Text
    summary: Text  # what a move is, in one sentence
    goals: Goals
    difficulty: Difficulty
    rules: Rules[P]
    picker: Picker[P]
    explainer: Explainer[P]
    ending: Ending = Ending.NORMAL  # the usual one

    def goal(self, ending: Ending) -> Text:
        return self.goals[ending is Ending.MISERE]

    def rule(self, ending: Ending) -> Text:
        return join(self.summary, say("{goal}.", goal=self.goal(ending)))


AnyGame = Game[Any]
