"""A game's rules, and how the machine plays by them. A move is the position that it leaves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import StrEnum
from functools import cache
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Text

P = TypeVar("P", bound=Hashable)

MOST_LUCK_FOR_A_TOKEN = 0.02

MISTAKE_CHANCE = 1 / 3
SHARE_LEFT_IN_A_LESSON = 0.6  # the game stays short, and the idea is still needed once more


class Ending(StrEnum):
    NORMAL = "normal"  # whoever makes the last move wins
    MISERE = "misere"  # whoever makes the last move loses


class Level(StrEnum):
    NOVICE = "novice"
    INTERMEDIATE = "intermediate"
    EXPERT = "expert"


class BadPosition(ValueError):
    """A position that cannot be read, solved or shown. The message says what to write."""


class Rules(ABC, Generic[P]):
    start: P  # the fixed start or, in a game with random starts, a typical one
    solo: ClassVar[bool] = False  # the visitor makes every move
    sizes: ClassVar[range] = range(0)  # the starts that a visitor may choose among
    slow_to_solve: ClassVar[bool] = False  # `is_safe` must not be called on the loop's thread

    @abstractmethod
    def read(self, text: str) -> P:
        """The position in `text`. Raises `BadPosition` if it is invalid or too large to solve."""

    @abstractmethod
    def write(self, position: P) -> str: ...

    @abstractmethod
    def moves(self, position: P) -> Iterator[P]: ...

    @abstractmethod
    def material(self, position: P) -> int:
        """How many pieces (lamps, sticks or guesses) are left."""

    def is_safe(self, position: P, ending: Ending) -> bool:
        """Whether the player who leaves this position wins. By default, it is found by search."""
        return _search(self, position, ending)

    def is_over(self, position: P) -> bool:
        return next(self.moves(position), None) is None

    def last_mover_won(self, position: P, ending: Ending) -> bool:
        return ending is Ending.NORMAL

    def answer(self, move: P) -> tuple[P, Text | None]:
        """The position once the move is made, and what the machine says to it."""
        return move, None

    def rewind(self, position: P, random: Random) -> P:
        """An earlier position, made ready to be played again."""
        return position

    def winning_moves(self, position: P, ending: Ending) -> Iterator[P]:
        return (move for move in self.moves(position) if self.is_safe(move, ending))

    def hardest_moves(self, position: P, ending: Ending) -> list[P]:
        """An expert's choice of moves when it cannot win: those with few winning replies."""
        replies = {
            move: sum(1 for _ in self.winning_moves(move, ending)) for move in self.moves(position)
        }
        return fewest_replies(replies)

    def random_move(self, position: P, random: Random) -> P:
        return random.choice(list(self.moves(position)))

    def deals(self, cabinet: Cabinet, random: Random) -> Iterable[P]:
        """Starts for this cabinet, best first. The first that the visitor can win is played."""
        return [self.start]

    def earns_token(self, start: P, ending: Ending) -> bool:
        """Whether a win from here shows skill, because luck alone would seldom do it."""
        return chance_of_luck(self, start, ending) < MOST_LUCK_FOR_A_TOKEN

    def free_memory(self) -> None:
        """The visitor has gone, so the solver's tables can be dropped."""


@cache
def _search(rules: Rules[Any], position: Hashable, ending: Ending) -> bool:
    if rules.is_over(position):
        return rules.last_mover_won(position, ending)
    return not any(rules.is_safe(move, ending) for move in rules.moves(position))


@cache
def chance_of_luck(rules: Rules[Any], position: Hashable, ending: Ending) -> float:
    """How often random moves beat the expert, when they start on the side that can win."""
    if rules.is_over(position):
        return 1.0
    if rules.is_safe(position, ending):
        replies = rules.hardest_moves(position, ending)
        return sum(chance_of_luck(rules, reply, ending) for reply in replies) / len(replies)
    moves = list(rules.moves(position))
    right = (move for move in moves if rules.is_safe(move, ending))
    return sum(chance_of_luck(rules, move, ending) for move in right) / len(moves)


def fewest_replies(replies: dict[P, int]) -> list[P]:
    """The quarter of the moves, and at least two, that leave the fewest winning replies."""
    # A move that ends the game has no replies, but it loses at once, so leave it out if possible.
    going_on = [move for move in replies if replies[move]] or list(replies)
    return sorted(going_on, key=replies.__getitem__)[: max(2, len(going_on) // 4)]


def choose_move(
    rules: Rules[P], position: P, start: P, ending: Ending, level: Level, random: Random
) -> P:
    early = 2 * rules.material(position) >= rules.material(start)
    errs = level is Level.INTERMEDIATE and early and random.random() < MISTAKE_CHANCE
    if level is Level.NOVICE or errs:
        return rules.random_move(position, random)
    winning = list(rules.winning_moves(position, ending))
    return random.choice(winning or rules.hardest_moves(position, ending))


def choose_lesson_move(
    rules: Rules[P],
    position: P,
    ending: Ending,
    is_taught: Callable[[P], bool] | None,
    random: Random,
) -> P:
    """A winning move if there is one. Otherwise one that keeps the game short.

    It leaves a position that needs nothing that the lesson has not taught yet.
    """
    legal = list(rules.moves(position))
    taught = list(filter(is_taught, legal)) if is_taught else []
    moves = list(rules.winning_moves(position, ending)) or taught or legal
    random.shuffle(moves)
    wanted = SHARE_LEFT_IN_A_LESSON * rules.material(position)
    return min(moves, key=lambda move: abs(rules.material(move) - wanted))
