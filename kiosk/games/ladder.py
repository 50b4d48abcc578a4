"""A game's lesson as data: its steps, in parts that each end in a check and earn a badge."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from kiosk.games.rules import Ending
from kiosk.model.picture import Aid
from kiosk.model.text import Text, say

Starts = tuple[str, ...]


class Task(Enum):
    GAME = auto()
    ONE_MOVE = auto()
    SPLIT = auto()  # one row into its bundles


class Purpose(Enum):
    TEACH = auto()
    PRACTISE = auto()  # left out for a visitor who has made no slip in this part
    CHECK = auto()  # dealt again until it is passed with no slip and no hint


class LessonPart(NamedTuple):
    name: Text
    skill: Text  # what its badge is for, in one sentence


WHOLE_TRICK = LessonPart(say("The whole trick"), say("You can beat the machine."))


class Step(NamedTuple):
    """Each sentence has at most eight words."""

    title: Text  # at most four words, which are true for the whole step
    introduction: Text | None  # said at the first move, in place of the coach's advice
    starts: Starts  # one that the visitor has not seen is dealt; if there are none, any deal
    aid: Aid = Aid.FULL
    diagram: bool = True  # false: the rows stay whole
    task: Task = Task.GAME
    purpose: Purpose = Purpose.TEACH
    part: LessonPart = WHOLE_TRICK
    example: str = ""  # dealt first, if it fits the cabinet
    smaller: tuple[Starts, ...] = ()  # tried in order, where none of `starts` fits
    previews: bool = False  # the screen says before GO whether the marked move is right
    closing: Text | None = None  # what the step has shown
    is_taught: Callable[[Any], bool] | None = None  # the positions that the machine may leave
    after_summary: bool = False  # the picture of the whole method comes first


def final_step(*starts: str) -> Step:
    return Step(say("Win the token"), None, starts, Aid.NONE, purpose=Purpose.CHECK)


def last_one_step(ending: Ending, part: LessonPart = WHOLE_TRICK) -> Step:
    """The first meeting with the buttons, so it previews."""
    step = Step(say("The last one wins"), None, ("2", "3"), diagram=False, part=part, previews=True)
    if ending is Ending.MISERE:
        closing = say("I took the last one, so you win.")
        return step._replace(title=say("The last one loses"), example="3", closing=closing)
    return step._replace(example="2", closing=say("Taking the last one wins the game."))
