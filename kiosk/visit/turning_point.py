"""The moment of a finished game that "See why" goes back to."""

from enum import Enum, auto
from typing import NamedTuple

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
    moves = list(match.rules.winning_moves(match.position, match.ending))
    return nearest(match, match.position, moves, None) if moves else None


def all_winning_moves(match: Match, position: Position) -> list[Position]:
    """Every winning move. `winning_moves` may leave out a move that is equivalent to another."""
    if match.rules.slow_to_solve:
        return list(match.rules.winning_moves(position, match.ending))
    return [move for move in match.rules.moves(position) if match.rules.is_safe(move, match.ending)]


def row_of(match: Match, position: Position, move: Position) -> int | None:
    """The row whose button starts this move, in a game where a move marks lamps."""
    marked = match.game.picker.preview(position, move, match.cabinet).marked
    return min(marked)[0] if marked else None


def nearest(match: Match, position: Position, moves: list[Position], tried: Position) -> Position:
    """If several rows have a winning move, prefer the row that the visitor tried, if any."""
    if match.game.explainer.draws_bundles:
        moves = moves[::-1]  # of three bundles alike, a picture shows the lowest with no twin
    if tried is None or len(moves) == 1:
        return moves[0]
    row = row_of(match, position, tried)
    return next((move for move in moves if row_of(match, position, move) == row), moves[0])


def find_turning_point(match: Match, for_visitor: bool) -> TurningPoint:
    own = [turn for turn in match.turns if turn.by_visitor == for_visitor]
    won = match.visitor_won == for_visitor
    key, flawless = None, True
    for number, (_, position, move, *_) in enumerate(own, 1):
        winning = all_winning_moves(match, position)
        played = (move, number, for_visitor)
        if move not in winning:
            key, flawless = None, False
            if winning and not won:
                best = nearest(match, position, winning, move)
                return TurningPoint(Verdict.MISTAKE, position, best, *played)
        elif key is None and len(winning) < sum(1 for _ in match.rules.moves(position)):
            key = TurningPoint(Verdict.KEY, position, move, *played)
    if key and won:
        return key
    verdict = Verdict.NO_CHANCE if not won else Verdict.NO_CHOICE if flawless else Verdict.LUCK
    best = next(match.rules.winning_moves(match.start, match.ending), None)
    return TurningPoint(verdict, match.start, best, by_visitor=for_visitor)
