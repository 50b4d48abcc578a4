"""What every game provides. A move is simply the position that it leaves."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from kiosk.model.board import Board, Cell, Cells, Columns, Gauge, Page
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Text, say

P = TypeVar("P", bound=Hashable)


class Ending(StrEnum):
    NORMAL = "normal"  # whoever makes the last move wins
    MISERE = "misere"  # whoever makes the last move loses


class Level(StrEnum):
    NOVICE = "novice"
    INTERMEDIATE = "intermediate"
    EXPERT = "expert"


class BadPosition(ValueError):
    """A position that cannot be read, solved or shown. The message says what to write."""


class Game(ABC, Generic[P]):
    name: ClassVar[str]
    title: ClassVar[Text]
    start: P  # the fixed start or, in a game that deals, a typical one
    ending: ClassVar[Ending] = Ending.NORMAL
    solo: ClassVar[bool] = False  # the visitor makes every move
    sizes: ClassVar[range] = range(0)  # the starts that a visitor may choose among
    how_to_pick: ClassVar[Text]
    how_to_type: ClassVar[Text]
    row_labels: ClassVar[tuple[str, ...]] = ("1", "2", "3", "4")
    step_labels: ClassVar[tuple[Text, Text]] = (say("Put back"), say("Take more"))

    # The rules

    @abstractmethod
    def rule(self, ending: Ending) -> Text: ...

    @abstractmethod
    def read(self, text: str) -> P:
        """Raises `BadPosition`, also for one too large to solve."""

    @abstractmethod
    def write(self, position: P) -> str: ...

    @abstractmethod
    def moves(self, position: P) -> Iterator[P]: ...

    @abstractmethod
    def describe(self, position: P, move: P) -> Text:
        """The move as an order, with no capital or full stop: "take 2 from row 1"."""

    @abstractmethod
    def material(self, position: P) -> int:
        """How much is left to play with."""

    def is_over(self, position: P) -> bool:
        return next(self.moves(position), None) is None

    def last_mover_won(self, position: P, ending: Ending) -> bool:
        return ending is Ending.NORMAL

    def answer(self, move: P) -> tuple[P, Text | None]:
        """The position once the move is made, and what the machine says to it."""
        return move, None

    def forget(self) -> None:
        """The visitor has gone: give up whatever memory the solver took."""

    def rewind(self, position: P, random: Random) -> P:
        """An earlier position, made fit to be played again."""
        return position

    # Perfect play

    @abstractmethod
    def is_safe(self, position: P, ending: Ending) -> bool:
        """Whether the player who leaves this position wins."""

    def winning_moves(self, position: P, ending: Ending) -> Iterator[P]:
        return (move for move in self.moves(position) if self.is_safe(move, ending))

    def stubborn_moves(self, position: P, ending: Ending) -> list[P]:
        """What an expert chooses among when it has lost: the moves with few winning replies."""
        replies = {
            move: sum(1 for _ in self.winning_moves(move, ending)) for move in self.moves(position)
        }
        return fewest_replies(replies)

    def random_move(self, position: P, random: Random) -> P:
        return random.choice(list(self.moves(position)))

    @abstractmethod
    def explain(self, position: P, best: P | None, ending: Ending, cabinet: Cabinet) -> list[Page]:
        """Why `best` wins or, when it is `None`, why nothing does."""

    @abstractmethod
    def reason(self, position: P, ending: Ending) -> Iterable[str]:
        """The same for `nimatron solve`, as lines of English, at any size."""

    def gauge(self, position: P, ending: Ending) -> Gauge | None:
        return None

    def columns(self, position: P, ending: Ending) -> Columns | None:
        """The gauge opened up, where it is a nim-sum."""
        return None

    def groups(self, position: P) -> tuple[Cells, ...]:
        """Rings to draw on the board for a visitor who is practising what was explained."""
        return ()

    # The start

    def deals(self, cabinet: Cabinet, random: Random) -> Iterable[P]:
        """Starts for this cabinet, best first. The first that the visitor can win is played."""
        return [self.start]

    # The panel

    @abstractmethod
    def check_fit(self, position: P, cabinet: Cabinet) -> None:
        """Raises `BadPosition` unless a whole game from here can be shown and played."""

    @abstractmethod
    def board(self, position: P, cabinet: Cabinet) -> Board: ...

    def preview(self, position: P, move: P | None, cabinet: Cabinet) -> Board:
        """The board with the lamps marked that the move would put out."""
        before = self.board(position, cabinet)
        if move is None:
            return before
        after = self.board(move, cabinet)
        return after._replace(lit=before.lit | after.lit, marked=before.lit - after.lit)

    # Each of these four changes the marked move, or raises `Refusal`.

    @abstractmethod
    def press_row(self, position: P, marked: P | None, row: int, cabinet: Cabinet) -> P: ...

    @abstractmethod
    def press_step(self, position: P, marked: P | None, step: int) -> P | None:
        """`more` is a step of 1, and `less` of -1."""

    @abstractmethod
    def tap(self, position: P, marked: P | None, cells: Cells, cabinet: Cabinet) -> P: ...

    @abstractmethod
    def type_move(self, position: P, line: str) -> P: ...

    @abstractmethod
    def switch(self, position: P, cell: Cell, on: bool, cabinet: Cabinet) -> P:
        """The position with one lamp lit or put out, for a presenter who sets it up."""


AnyGame = Game[Any]


def winning_caption(game: AnyGame, position: Hashable, best: Hashable | None) -> Text:
    """The last line of an explanation that has no better one of its own."""
    if best is None:
        return say("Whoever has to move here loses against perfect play.")
    return say("The winning move: {move}.", move=game.describe(position, best))


def fewest_replies(replies: dict[P, int]) -> list[P]:
    """The quarter of the moves, and at least two, that leave the fewest winning replies."""
    # A move that ends the game has no replies at all, and is the worst of them.
    going_on = [move for move in replies if replies[move]] or list(replies)
    return sorted(going_on, key=replies.__getitem__)[: max(2, len(going_on) // 4)]
