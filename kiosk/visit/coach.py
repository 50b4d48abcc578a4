"""The coach: the one sentence to say at each moment of a move, in a lesson or a retry."""

from kiosk.games.ladder import Task
from kiosk.games.nim.bundles import biggest_bundle
from kiosk.games.nim.explainer import FILL, NO_GAPS
from kiosk.games.rows import take
from kiosk.model.board import Board, Bundles
from kiosk.model.picture import Aid
from kiosk.model.text import Text, say
from kiosk.visit.match import Match, Position
from kiosk.visit.turning_point import all_winning_moves, nearest, row_of

MISTAKES_BEFORE_THE_ROW = 2
MISTAKES_BEFORE_THE_MOVE = 3

WHEN_READY = say("Press GO when you are ready.")
RIGHT = say("That is right, so press GO.")


class Coach:
    def __init__(self, match: Match, winning: list[Position]) -> None:
        self._match, self._winning = match, winning
        self._position, self._explainer = match.position, match.game.explainer
        self.best = nearest(match, match.position, winning, match.tried)

    def wins(self, move: Position) -> bool:
        return move in self._winning

    @property
    def shown_move(self) -> Position | None:
        return self.best if self._match.mistakes >= MISTAKES_BEFORE_THE_MOVE else None

    @property
    def shown_row(self) -> int | None:
        """The row to take from, once the visitor has found it or has missed it twice."""
        match, row = self._match, self._row(self.best)
        found = match.mistakes and self._row(match.tried) == row
        is_shown = match.aid is Aid.FULL and (found or match.mistakes >= MISTAKES_BEFORE_THE_ROW)
        return row if is_shown else None

    def praise(self, move: Position) -> Text | None:
        """What to say after a right move. A check goes on in silence."""
        match, lesson = self._match, self._match.lesson
        if match.task is Task.ONE_MOVE:
            return (lesson and lesson.step.closing) or self._explainer.praise(move, match.ending)
        if match.aid is not Aid.FULL or match.rules.solo or match.rules.is_over(move):
            return None
        words = self._explainer.praise if match.visitor_has_moved else self._explainer.why_it_wins
        return words(move, match.ending)

    def fault(self, move: Position) -> Text:
        return self._explainer.fault(move, self._match.ending)

    def prompt(self, marked: Position | None, figure: Board | Bundles) -> Text:
        match, lesson = self._match, self._match.lesson
        judges = marked is not None and match.previews
        if judges and self.wins(marked):
            return RIGHT
        if isinstance(figure, Bundles) and figure.gaps is not None:
            return _about_the_gaps(figure, judges)
        if judges:
            return self._correction(marked)
        if match.aid is not Aid.FULL:
            return match.game.picker.reminder if marked is None else WHEN_READY
        if match.mistakes >= MISTAKES_BEFORE_THE_ROW:
            return self._point_at(self._row(self.best))
        if lesson and not (match.turns or match.mistakes):
            if lesson.step.introduction:
                return lesson.step.introduction
            if lesson.step.previews:
                return match.game.picker.how_to_pick
        idea = self._explainer.idea(self._position, self.best, match.ending)
        return idea or self._point_at(self._row(self.best))

    def _correction(self, marked: Position) -> Text:
        best = nearest(self._match, self._position, self._winning, marked)
        if words := self._explainer.correction(self._position, marked, best, self._match.ending):
            return words
        if self._row(marked) == self._row(best):
            return say("Try another move in this row.")
        return self._point_at(self._row(best))

    def _point_at(self, row: int | None) -> Text:
        """Point at the row. A game with only one heap has no row to point at, so name the move."""
        picker = self._match.game.picker
        if row is None or not picker.picks_rows:
            return say("Hint: {move}.", move=picker.describe(self._position, self.best))
        return say("A winning move starts in row {row}.", row=row + 1)

    def _row(self, move: Position) -> int | None:
        return row_of(self._match, self._position, move)


def _about_the_gaps(figure: Bundles, judges: bool) -> Text:
    assert figure.plain and figure.gaps is not None
    needed, marked = sum(figure.gaps), figure.marked.lamps if figure.marked else 0
    if figure.plain.lamps < needed:
        return say("This row is too short for the gaps.")
    if judges and figure.plain.lamps - marked < needed:
        return say("Too few are left to fill the gaps.")
    return FILL[figure.piece] if needed else NO_GAPS


class SplitCoach(Coach):
    """The position is the lamps that are in no bundle yet, all in one row."""

    def __init__(self, match: Match) -> None:
        assert isinstance(match.position, tuple) and isinstance(match.start, tuple)
        self._loose, self._whole = max(match.position), max(match.start)
        self._size = biggest_bundle(self._loose)
        row = match.position.index(self._loose)
        super().__init__(match, [take(match.position, self._size, row)])

    def praise(self, move: Position) -> Text | None:
        if not self._match.rules.is_over(move):
            return None
        sizes = " + ".join(str(size) for size in (4, 2, 1) if self._whole & size)
        return say("{count} splits into {sizes}.", count=self._whole, sizes=sizes)

    def fault(self, move: Position) -> Text:
        if (self._loose - self._match.rules.material(move)).bit_count() == 1:
            return say("A bigger bundle fits.")
        return say("A bundle has 4, 2 or 1.")

    def prompt(self, marked: Position | None, figure: Board | Bundles) -> Text:
        if marked is not None and self._match.previews and self.wins(marked):
            return RIGHT
        if self._match.aid is Aid.FULL:
            return say("Choose a bundle of {size}, the biggest possible.", size=self._size)
        return say("Choose the biggest bundle that fits.")


def coach_for_turn(match: Match) -> Coach | None:
    """`None` if no move wins. It may be slow."""
    if match.task is Task.SPLIT:
        return SplitCoach(match)
    winning = all_winning_moves(match, match.position)
    return Coach(match, winning) if winning else None
