"""A game's board: lamps, matches, sticks, or a scale of numbers."""

from collections.abc import Mapping
from functools import lru_cache

from kiosk.model.board import Board, Cell, Cells, Piece, Scale
from kiosk.model.events import Tapped
from kiosk.views.faces import Face
from kiosk.views.screen.art import GLASS_SHARE
from kiosk.views.screen.shapes import EMBER, LIT, OUT, Area, Canvas, remembered

LAMP_SHARE = 0.8  # of the distance from one lamp to the next
WIDEST_PITCH = 160


def piece_area(place: Area, pitch: float) -> Area:
    side = pitch * LAMP_SHARE / GLASS_SHARE
    return place.middle(side, side)


def row_strips(area: Area, board: Board) -> list[Area]:
    """Where each row lies, so that its button can stand level with it."""
    rows = 4 if board.scale else len(board.sockets)
    pitch = min(WIDEST_PITCH, (area.h - 40) / rows)
    return area.middle(area.w - 10, pitch * rows).moved(0, 13 if board.lettered else 0).down(rows)


def draw_board(canvas: Canvas, area: Area, board: Board, glowing: Cells, numbered: bool) -> None:
    """`glowing` are the cabinet's lit lamps: a marked piece pulses as its lamp blinks."""
    strips, palette = row_strips(area, board), canvas.palette
    columns = max(board.sockets)
    if board.scale:
        _scale(canvas, strips[1]._replace(h=3 * strips[1].h), board.scale)
    margin = 70 if numbered and board.numbered else 0
    widest = strips[0].h * (1 if board.piece is Piece.STICK else 1.1)
    pitch = min(widest, (strips[0].w - margin * (2 if board.notes else 1)) / columns)
    shift = 0 if board.notes else margin / 2
    rows = tuple(strip.middle(pitch * columns, strip.h).moved(shift, 0) for strip in strips)
    places = _places(rows, board.sockets)
    for row, strip in enumerate(rows[: len(board.sockets) if margin else 0]):
        label = strip._replace(x=strip.x - margin, w=margin - 14)
        canvas.text(label, str(row + 1), 38, palette.quiet, Face.BOLD)
    for strip, note in zip(rows, board.notes, strict=False):
        canvas.text(strip._replace(x=strip.x + strip.w, w=70), note, 54, palette.bright, Face.BOLD)
    if board.lettered:
        for letter, place in zip("abcdefgh", rows[0].across(columns), strict=False):
            canvas.text(place._replace(y=place.y - 24, h=32), letter, 26, palette.quiet)
    for ring in board.rings:
        first, last = places[min(ring)], places[max(ring)]
        span = first._replace(w=last.x + last.w - first.x, h=last.y + last.h - first.y)
        slack = first.h - min(first.h, pitch) if board.piece is Piece.LAMP else 0
        canvas.box(span.inset(4, 3 + slack / 2), None, pitch, palette.quiet)
    if board.piece is Piece.STICK:
        _sticks(canvas, places, board, glowing)
        return
    size = min(pitch, strips[0].h) if board.piece is Piece.LAMP else strips[0].h
    for cell, place in places.items():
        marked = cell in board.marked
        heat = EMBER + (cell in glowing) if marked else LIT if cell in board.lit else OUT
        _piece(canvas, place, size, board.piece, heat, marked, cell)


@lru_cache(maxsize=4)
def _places(rows: tuple[Area, ...], sockets: tuple[int, ...]) -> Mapping[Cell, Area]:
    return {
        (row, column): place
        for row, count in enumerate(sockets)
        for column, place in enumerate(rows[row].across(max(sockets))[:count])
    }


@remembered
def _piece(
    canvas: Canvas, place: Area, size: float, piece: Piece, heat: int, marked: bool, cell: Cell
) -> None:
    canvas.light(piece_area(place, size), piece, heat, marked, cell)
    canvas.target(place, Tapped(frozenset([cell])))


def _sticks(canvas: Canvas, places: Mapping[Cell, Area], board: Board, glowing: Cells) -> None:
    for (row, column), place in places.items():
        for other, across in (((row, column + 1), True), ((row + 1, column), False)):
            if other not in places:
                continue
            ends = frozenset([(row, column), other])
            between = place.moved(place.w / 2, 0) if across else place.moved(0, place.h / 2)
            stick = between.middle(place.w - 22, 50) if across else between.middle(50, place.h - 22)
            going = ends & board.marked
            heat = OUT if not ends <= board.lit else EMBER + bool(going & glowing) if going else LIT
            canvas.light(stick, Piece.STICK, heat, going == ends, ends)
            canvas.target(between, Tapped(ends))
    for cell, place in places.items():
        colour = canvas.palette.brass if cell in board.lit - board.marked else canvas.palette.rule
        canvas.box(place.middle(12, 12), colour, 6)


def _scale(canvas: Canvas, area: Area, scale: Scale) -> None:
    palette = canvas.palette
    number, rest = area.cut_top(area.h * 0.55)
    canvas.text(number, str(scale.value), 170, palette.bright, Face.HEADING)
    track = rest.inset(50, 0)._replace(y=rest.y + 34, h=30)
    step = track.w / (scale.top + 1)

    def span(low: int, high: int) -> Area:
        return track._replace(x=track.x + low * step, w=(high - low + 1) * step)

    canvas.box(track, palette.night, 4, palette.unlit, 2)
    canvas.box(span(scale.low, scale.high), palette.bright, 4)
    canvas.box(span(scale.value, scale.value).middle(14, 78), palette.text, 7, palette.night)
    possible = span(scale.low, scale.high).moved(0, 66)
    if scale.low == scale.high:
        canvas.text(possible.middle(90, 50), str(scale.low), 38, palette.text, Face.BOLD)
        return
    ends = possible.middle(max(possible.w + 70, 150), 50)
    canvas.text(ends, str(scale.low), 38, palette.text, Face.BOLD, "left")
    canvas.text(ends, str(scale.high), 38, palette.text, Face.BOLD, "right")
