"""How a game is explained. The coach, the lesson and "See why" all take their words from here."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Generic

from kiosk.games.ladder import Step
from kiosk.games.rules import Ending, P
from kiosk.model.board import Board, Bundles, Columns, WorkedExample
from kiosk.model.text import Text, say


def take_the_rest(ending: Ending) -> Text:
    return say("Take all that are left.") if ending is Ending.NORMAL else say("Leave me just one.")


class Explainer(ABC, Generic[P]):
    """A sentence has at most eight words, and stands alone on the screen.

    `best` is always a winning move: of several, the one nearest to what the visitor tried.
    """

    draws_bundles: ClassVar[bool] = False  # so help can fade to bundles with no colours

    @abstractmethod
    def method(self, ending: Ending) -> tuple[Text, ...]:
        """How to win this game, in a few sentences."""

    @abstractmethod
    def reason(self, position: P, ending: Ending) -> Iterable[str]:
        """The calculation that `nimatron solve` prints, in English, for a position of any size."""

    def principle(self, position: P, ending: Ending) -> Text:
        """What matters most here, as the heading of "See why"."""
        return self.method(ending)[0]

    def idea(self, position: P, best: P, ending: Ending) -> Text | None:
        """What to aim for here; `None` where no simple rule fits."""
        return None

    def correction(self, position: P, marked: P, best: P, ending: Ending) -> Text | None:
        """What to do about a marked move that loses."""
        return self.idea(position, best, ending)

    def praise(self, move: P, ending: Ending) -> Text:
        """Why a winning move is right, in a few words."""
        return say("That wins!")

    def why_it_wins(self, move: P, ending: Ending) -> Text:
        """What `praise` leaves out. It is said once in a game."""
        return self.praise(move, ending)

    def fault(self, move: P, ending: Ending) -> Text:
        """What is wrong with a losing move."""
        return say("That move lets me win.")

    def diagram(
        self, board: Board, position: P, marked: P | None, ending: Ending, best: P | None
    ) -> Board | Bundles:
        """The board with the pattern drawn in, as it would be after the marked move."""
        return board

    def whole_rows(self, board: Board, position: P, ending: Ending) -> Board:
        """The pattern, for a step of the lesson that has no diagram yet."""
        return board

    def summary(self) -> WorkedExample | None:
        """The whole method as one picture."""
        return None

    def nim_sum(self, position: P, ending: Ending) -> Columns | None:
        return None

    def ladder(self, ending: Ending) -> tuple[Step, ...]:
        """The steps of this game's lesson, if it has one."""
        return ()
