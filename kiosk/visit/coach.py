"""The coach: what to say at each moment of one move, in a lesson or a retry of any game."""

from kiosk.games.explainer import Coaching
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Text, join, say
from kiosk.visit.match import Match, Position
from kiosk.visit.turning_point import all_winning_moves, nearest, row_of

MISTAKES_BEFORE_THE_ROW = 2
MISTAKES_BEFORE_THE_MOVE = 3


class Coach:
    def __init__(self, match: Match, cabinet: Cabinet, winning: list[Position]) -> None:
        self._match, self._cabinet, self._winning = match, cabinet, winning
        self._position, self._explainer = match.position, match.game.explainer
        self.best = self._nearest(match.tried)

    @classmethod
    def for_turn(cls, match: Match, cabinet: Cabinet) -> "Coach | None":
        """The coach for this turn, or `None` if no move wins. It may be slow."""
        winning = all_winning_moves(match.game, match.position, match.ending)
        return cls(match, cabinet, winning) if winning else None

    def wins(self, move: Position) -> bool:
        return move in self._winning

    @property
    def shown_move(self) -> Position | None:
        return self.best if self._match.mistakes >= MISTAKES_BEFORE_THE_MOVE else None

    def prompt(self, marked: Position | None) -> Text:
        match, explainer = self._match, self._explainer
        if marked is not None and self.wins(marked):
            return join(explainer.praise(marked, match.ending), say("Press GO."))
        quiet = (
            match.coaching is Coaching.QUIET
            and not match.mistakes
            and not explainer.rule_changes(self._position, match.ending)
        )
        if marked is not None:
            return explainer.fault(marked, match.ending) if quiet else self._correction(marked)
        if quiet:
            return match.game.picker.reminder
        row = self._row(self.best)
        if match.mistakes and match.notice:
            if match.mistakes < MISTAKES_BEFORE_THE_ROW:
                return say("I put it back. Try again.")
            return self._point_at(row)
        return explainer.idea(self._position, self.best, match.ending) or self._point_at(row)

    def _correction(self, marked: Position) -> Text:
        best = self._nearest(marked)
        if words := self._explainer.correction(self._position, marked, best, self._match.ending):
            return words
        if self._row(marked) == self._row(best):
            return say("Not that one. Try another in this row.")
        return join(say("Not that one."), self._point_at(self._row(best)))

    def _point_at(self, row: int | None) -> Text:
        """Point at the row. A game with only one heap has no row to point at, so name the move."""
        picker = self._match.game.picker
        if row is None or not picker.picks_rows:
            return say("Hint: {move}.", move=picker.describe(self._position, self.best))
        return say("A winning move starts in row {row}.", row=row + 1)

    def _row(self, move: Position) -> int | None:
        return row_of(self._match.game, self._position, move, self._cabinet)

    def _nearest(self, tried: Position | None) -> Position:
        return nearest(self._match.game, self._position, self._winning, tried, self._cabinet)
