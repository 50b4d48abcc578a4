"""The base classes of version 1.0: one object is a game's rules, its picker and its explainer."""

from abc import abstractmethod
from typing import Any, ClassVar, NamedTuple

from kiosk.games import game
from kiosk.games.explainer import Explainer
from kiosk.games.grids import Grid, GridExplainer, GridPicker, GridRules
from kiosk.games.nim.engine import NIM
from kiosk.games.picker import Picker
from kiosk.games.rows import Heaps, RowPicker, RowRules
from kiosk.games.rules import Ending, P, Rules
from kiosk.model.board import Board, Piece
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Text


class Page(NamedTuple):
    heading: Text
    figure: Board
    caption: Text


class WholeRuleGame(game.Game[P]):
    """Each goal states the whole rule, because 1.0 did not separate the move from the goal."""

    def rule(self, ending: Ending) -> Text:
        return self.goal(ending)


class Game(Rules[P], Picker[P], Explainer[P]):
    name: ClassVar[str]
    title: ClassVar[Text]
    ending: ClassVar[Ending] = Ending.NORMAL
    slow_to_solve = True  # 1.0 never called a solver on the loop's thread

    def __init__(self) -> None:
        """No arguments are needed: the class's attributes define the game."""

    @classmethod
    def in_parts(cls) -> game.Game[P]:
        one = cls()
        goals = (one.rule(Ending.NORMAL), one.rule(Ending.MISERE))
        words = (cls.name, cls.title, one.how_to_pick, goals)
        return WholeRuleGame(*words, game.Difficulty.HARD, one, one, one, cls.ending)

    @abstractmethod
    def rule(self, ending: Ending) -> Text: ...

    @abstractmethod
    def explain(self, position: P, best: P | None, ending: Ending, layout: Cabinet) -> list[Page]:
        """Why `best` wins or, when it is `None`, why nothing does."""

    def stubborn_moves(self, position: P, ending: Ending) -> list[P]:
        return super().hardest_moves(position, ending)

    def forget(self) -> None:
        super().free_memory()

    # The methods that the current program calls, built on the methods above.

    def hardest_moves(self, position: P, ending: Ending) -> list[P]:
        return self.stubborn_moves(position, ending)

    def free_memory(self) -> None:
        self.forget()

    def earns_token(self, start: P, ending: Ending) -> bool:
        return True

    def announce(self, position: P, move: P) -> Text:
        return Picker.announce(self, position, move)

    def method(self, ending: Ending) -> tuple[Text, ...]:
        return (self.rule(ending),)

    def idea(self, position: P, best: P, ending: Ending) -> Text | None:
        return self.explain(position, best, ending, Cabinet())[0].heading


class RowGame(Game[Heaps], RowRules, RowPicker):
    piece = Piece.LAMP
    how_to_pick = NIM.picker.how_to_pick


class GridGame(Game[Grid], GridRules, GridPicker, GridExplainer):
    def explain(
        self, position: Grid, best: Grid | None, ending: Ending, layout: Cabinet
    ) -> list[Page]:
        heading = GridExplainer.method(self, ending)[0]
        board = self.preview(position, best, layout)
        return [Page(heading, board, winning_caption(self, position, best))]


AnyGame = Game[Any]


def winning_caption(game: Game[P], position: P, best: P | None) -> Text:
    """For a `Page`, of which only the heading is shown now. So this is not translated."""
    if best is None:
        return Text("Whoever has to move here loses against perfect play.")
    return Text("The winning move: {move}.", (("move", game.describe(position, best)),))
