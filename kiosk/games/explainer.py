"""How a game is explained. The coach, the lesson and "See why" all take their words from here."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import Enum, auto
from typing import Generic, NamedTuple

from kiosk.games.rules import Ending, P
from kiosk.model.board import Board, Bundles, Columns
from kiosk.model.text import Text, join, say


class Coaching(Enum):
    NONE = auto()
    QUIET = auto()  # the picture says whether a marked move wins, and a losing move is undone
    GUIDED = auto()  # as QUIET, and every move also gets advice


class Step(NamedTuple):
    """One game of a lesson."""

    # Names the step's idea in at most four words. It is shown for the whole step, so it must not be
    # an instruction.
    title: Text
    introduction: Text | None  # read before it starts
    starts: tuple[str, ...]  # the first that fits the cabinet is played; if none, a random start
    coaching: Coaching = Coaching.GUIDED
    diagram: bool = True  # false: the plain board


def final_step(*starts: str) -> Step:
    introduction = say("That is the whole trick. Now win with no help!")
    return Step(say("No help now"), introduction, starts, Coaching.NONE, diagram=False)


def last_one_step(ending: Ending) -> Step:
    title = say("The last one wins") if ending is Ending.NORMAL else say("The last one loses")
    return Step(title, None, ("3", "2"), diagram=False)


def take_the_rest(ending: Ending) -> Text:
    return say("Take all that are left.") if ending is Ending.NORMAL else say("Leave me just one.")


class Explainer(ABC, Generic[P]):
    """`best` is always a winning move: of several, the one nearest to what the visitor tried."""

    @abstractmethod
    def method(self, ending: Ending) -> tuple[Text, ...]:
        """How to win this game, in a few sentences."""

    @abstractmethod
    def reason(self, position: P, ending: Ending) -> Iterable[str]:
        """The calculation that `nimatron solve` prints, in English, for a position of any size."""

    def principle(self, position: P, ending: Ending) -> Text:
        """The sentence of the method that matters most here."""
        return self.method(ending)[0]

    def idea(self, position: P, best: P, ending: Ending) -> Text | None:
        """What to aim for here, in at most twelve words; `None` where no simple rule fits."""
        return None

    def correction(self, position: P, marked: P, best: P, ending: Ending) -> Text | None:
        """What to do about a marked move that loses."""
        idea = self.idea(position, best, ending)
        return idea and join(say("Not yet."), idea)

    def rule_changes(self, position: P, ending: Ending) -> bool:
        """Whether the method has an exception here, which even a quiet coach must mention."""
        return False

    def praise(self, move: P, ending: Ending) -> Text:
        """Why a winning move is right, in a few words."""
        return say("That wins!")

    def fault(self, move: P, ending: Ending) -> Text:
        """What is wrong with a losing move."""
        return say("That move lets me win.")

    def diagram(
        self, board: Board, position: P, marked: P | None, ending: Ending, best: P | None
    ) -> Board | Bundles:
        """The board with the pattern drawn in, as it would be after the marked move."""
        return board

    def nim_sum(self, position: P, ending: Ending) -> Columns | None:
        return None

    def ladder(self, ending: Ending) -> tuple[Step, ...]:
        """The steps of this game's lesson, if it has one."""
        return ()
