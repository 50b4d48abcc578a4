"""One game from its start to its end, and the look back at it."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from kiosk.games.rules import AnyGame, Ending, Level
from kiosk.model.cabinet import Cabinet
from kiosk.model.record import Kind
from kiosk.model.text import Text, join

Position = Hashable


class Turn(NamedTuple):
    by_visitor: bool
    position: Position
    move: Position


@dataclass
class Match:
    """When two people play, the visitor is the first of them."""

    game: AnyGame
    ending: Ending
    level: Level
    start: Position
    visitor_opens: bool
    kind: Kind
    began: float
    after_why: bool = False
    used_hint: bool = False
    used_columns: bool = False
    turns: list[Turn] = field(default_factory=list)
    news: Text | None = None
    hint: Text | None = None

    def __post_init__(self) -> None:
        self.position = self.start
        self.visitor_to_move = self.visitor_opens

    @property
    def is_over(self) -> bool:
        return self.game.is_over(self.position)

    @property
    def visitor_won(self) -> bool:
        return self.turns[-1].by_visitor == self.game.last_mover_won(self.position, self.ending)

    @property
    def helped(self) -> bool:
        return self.used_hint or self.used_columns

    @property
    def latest(self) -> Text | None:
        return join(self.news, self.hint) if self.news and self.hint else self.news or self.hint

    def play(self, move: Position) -> None:
        self.turns.append(Turn(self.visitor_to_move, self.position, move))
        self.position, self.news = self.game.answer(move)
        self.hint = None
        self.visitor_to_move = self.game.solo or not self.visitor_to_move

    def take_back(self) -> None:
        self.visitor_to_move, self.position, _ = self.turns.pop()
        self.news = self.hint = None


def deal(
    game: AnyGame,
    fixed: Position | None,
    ending: Ending,
    first: str,
    cabinet: Cabinet,
    random: Random,
) -> tuple[Position, bool]:
    """A start that the visitor can win if there is one, and whether the visitor opens."""
    starts = iter(game.deals(cabinet, random) if fixed is None else [fixed])
    start = next(starts)
    if game.solo:
        return start, True
    machine_opens = first == "machine"
    if game.is_safe(start, ending) != machine_opens:
        start = next(
            (other for other in starts if game.is_safe(other, ending) == machine_opens), start
        )
    return start, not game.is_safe(start, ending) if first == "auto" else not machine_opens


class Finding(Enum):
    SLIP = auto()  # the first move that gave up a win
    KEY = auto()  # the first of the winning moves that ran to the end
    NO_CHANCE = auto()
    LUCK = auto()


class TurningPoint(NamedTuple):
    """The moment of a finished game that is worth going back to."""

    finding: Finding
    position: Position
    best: Position | None
    played: Position | None = None
    number: int = 1  # of the player's own moves


def best_move(game: AnyGame, position: Position, ending: Ending) -> Position | None:
    return next(game.winning_moves(position, ending), None)


def look_back(match: Match, for_visitor: bool) -> TurningPoint:
    game, ending = match.game, match.ending
    own = list(enumerate((turn for turn in match.turns if turn.by_visitor == for_visitor), 1))
    won = match.visitor_won == for_visitor
    key = None
    for number, (_, position, move) in own:
        if game.is_safe(move, ending):
            key = key or TurningPoint(Finding.KEY, position, move, move, number)
            continue
        key = None
        if not won and (best := best_move(game, position, ending)) is not None:
            return TurningPoint(Finding.SLIP, position, best, move, number)
    finding = Finding.LUCK if won else Finding.NO_CHANCE
    return key or TurningPoint(finding, match.start, best_move(game, match.start, ending))
