"""The board of a coached game, with as much of the pattern drawn in as its help allows."""

from kiosk.games.ladder import Task
from kiosk.games.nim_sum import bundle_sizes
from kiosk.model.board import Board, Bundles, Take
from kiosk.model.picture import Aid
from kiosk.visit.match import Match, Position


def question(
    match: Match, board: Board, marked: Position | None, shown_row: int | None
) -> Board | Bundles:
    """While the visitor chooses. Only a preview shows what the marked move would leave."""
    lamps = Take(min(board.marked)[0], len(board.marked)) if board.marked else None
    if match.task is Task.SPLIT:
        return _split(match, board, match.position)._replace(marked=lamps)
    figure = answer(match, board._replace(marked=frozenset()), None, match.aid)
    if isinstance(figure, Bundles):
        row = lamps.row if lamps else shown_row
        if row is not None and figure.needs_cover:
            figure = figure.covering(row)
        return figure._replace(marked=lamps)
    if match.previews:
        return answer(match, board, marked, match.aid)
    return figure._replace(marked=board.marked)


def answer(match: Match, board: Board, move: Position | None, aid: Aid) -> Board | Bundles:
    """The position that `move` leaves, with the lamps that it takes still in the picture."""
    explainer, lesson = match.game.explainer, match.lesson
    left = match.position if move is None else move
    if match.task is Task.SPLIT:
        return _split(match, board, left)
    if aid is Aid.NONE:
        return board
    if lesson and not lesson.step.diagram:
        return explainer.whole_rows(board, left, match.ending)
    figure = explainer.diagram(board, match.position, move, match.ending, None)
    return figure._replace(coloured=aid is Aid.FULL) if isinstance(figure, Bundles) else figure


def _split(match: Match, board: Board, loose: Position) -> Bundles:
    assert isinstance(match.start, tuple) and isinstance(loose, tuple)
    whole = max(match.start)
    rows = Bundles(match.start, bundle_sizes(match.start), whole, board.piece, coloured=False)
    return rows.lifted(Take(match.start.index(whole), max(loose)))._replace(splitting=True)
