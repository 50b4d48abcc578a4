"""The moment of a finished game that "See why" goes back to."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from kiosk.games.game import AnyGame
from kiosk.games.rules import Ending
from kiosk.model.cabinet import Cabinet
from kiosk.visit.match import Match, Position


class Verdict(Enum):
    MISTAKE = auto()  # the first move that turned a won game into a lost one
    KEY = auto()  # the first real choice in the game's final series of winning moves
    NO_CHANCE = auto()  # a loss, with no winning move at any time
    LUCK = auto()  # a win that did not end with a right choice
    NO_CHOICE = auto()  # a win in which no move could have lost


class TurningPoint(NamedTuple):
    verdict: Verdict
    position: Position
    best: Position | None
    played: Position | None = None
    number: int = 1  # counts only this player's moves
    by_visitor: bool = True


def best_move(match: Match) -> Position | None:
    return next(match.rules.winning_moves(match.position, match.ending), None)


def all_winning_moves(game: AnyGame, position: Position, ending: Ending) -> list[Position]:
    """Every winning move. `winning_moves` may leave out a move that is equivalent to another."""
    if game.rules.slow_to_solve:
        return list(game.rules.winning_moves(position, ending))
    return [move for move in game.rules.moves(position) if game.rules.is_safe(move, ending)]


def row_of(game: AnyGame, position: Position, move: Position, cabinet: Cabinet) -> int | None:
    """The row whose button starts this move, in a game where a move marks lamps."""
    marked = game.picker.preview(position, move, cabinet).marked
    return min(marked)[0] if marked else None


def nearest(
    game: AnyGame,
    position: Position,
    moves: Sequence[Position],
    tried: Position | None,
    cabinet: Cabinet,
) -> Position:
    """If several rows have a winning move, prefer the row that the visitor tried."""
    if tried is None or len(moves) == 1:
        return moves[0]
    row = row_of(game, position, tried, cabinet)
    return next((move for move in moves if row_of(game, position, move, cabinet) == row), moves[0])


def find_turning_point(match: Match, for_visitor: bool, cabinet: Cabinet) -> TurningPoint:
    game, ending = match.game, match.ending
    own = [turn for turn in match.turns if turn.by_visitor == for_visitor]
    won = match.visitor_won == for_visitor
    key, flawless = None, True
    for number, (_, position, move, *_) in enumerate(own, 1):
        winning = all_winning_moves(game, position, ending)
        played = (move, number, for_visitor)
        if move not in winning:
            key, flawless = None, False
            if winning and not won:
                best = nearest(game, position, winning, move, cabinet)
                return TurningPoint(Verdict.MISTAKE, position, best, *played)
        elif key is None and len(winning) < sum(1 for _ in game.rules.moves(position)):
            key = TurningPoint(Verdict.KEY, position, move, *played)
    if key and won:
        return key
    verdict = Verdict.NO_CHANCE if not won else Verdict.NO_CHOICE if flawless else Verdict.LUCK
    best = next(game.rules.winning_moves(match.start, ending), None)
    return TurningPoint(verdict, match.start, best, by_visitor=for_visitor)
