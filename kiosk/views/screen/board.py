"""A game's board: lamps, matches, sticks, or a scale of numbers."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import groupby

from kiosk.model.board import Board, Bundles, Cell, Cells, Piece, Ring, Scale, Tone
from kiosk.model.events import Tapped
from kiosk.theme.colours import mix
from kiosk.views.fonts import Face
from kiosk.views.screen.fittings import counter
from kiosk.views.screen.shapes import EMBER, GLASS_SHARE, LIT, OUT, Area, Canvas

LAMP_SHARE = 0.84  # of the distance from one lamp to the next
RINGED_SHARE = 0.84
WIDEST_PITCH = 260
LARGEST_LAMP = 210
# The pieces of a row are at most this far apart, as a share of its height.
SPREAD = {Piece.LAMP: 1.5, Piece.MATCH: 1.3, Piece.STICK: 1.7}
NEEDLE_SECONDS = 0.25
NOTE_WIDTH = 80


def piece_area(place: Area, pitch: float) -> Area:
    side = pitch * LAMP_SHARE / GLASS_SHARE
    return place.middle(side, side)


def match_size(canvas: Canvas, length: float, pitch: float) -> float:
    """Matches in an upright heap are closer together, and their marks must not touch."""
    return min(length * 0.8, pitch * 2) if canvas.is_turned else min(length * 0.84, pitch * 1.7)


def marked_count(body: object) -> int | None:
    """The number that − and + change."""
    if isinstance(body, Bundles):
        return body.marked.lamps if body.marked else 0
    if not isinstance(body, Board):
        return None
    if body.piece is Piece.STICK:
        return sum(ends <= body.lit and bool(ends & body.marked) for ends in _ends(body.lit))
    return body.scale.value if body.scale else len(body.marked)


def row_strips(area: Area, rows: int, above: float = 0, below: float = 0) -> list[Area]:
    """The area of each row, so that its button can be drawn at the same height."""
    _, area = area.inset(14, 5).cut_top(above)
    area = area._replace(h=area.h - below)
    return area.middle(area.w, min(area.h, WIDEST_PITCH * rows)).down(rows)


def draw_ring(
    canvas: Canvas, area: Area, tone: Tone, piece: Piece = Piece.LAMP, radius: float = 200
) -> None:
    """The tones differ in thickness too, so that nothing depends on colour alone."""
    palette = canvas.palette
    colour, width = {
        Tone.PLAIN: (palette.quiet, 3),
        Tone.GOOD: (palette.good, 4),
        Tone.LONE: (palette.alert, 8),
        Tone.TAKEN: (palette.machine, 5),
    }[tone]
    # Round ends would cross matches that lie one above the other.
    is_crossing = canvas.is_turned and piece is Piece.MATCH
    canvas.box(area, None, 40 if is_crossing else radius, colour, width)


def board_strips(area: Area, board: Board) -> list[Area]:
    rows = 4 if board.scale else len(board.sockets)
    return row_strips(area, rows)


def draw_board(canvas: Canvas, area: Area, board: Board, glowing: Cells, numbered: bool) -> None:
    """`glowing` are the cabinet's lit lamps: a marked piece pulses as its lamp blinks."""
    strips, palette = board_strips(area, board), canvas.palette
    columns = max(1, sum(board.sockets) if board.scale else max(board.sockets, default=0))
    if board.scale:
        _scale(canvas, strips[1]._replace(h=3 * strips[1].h), board.scale)
    before = 70 if numbered and board.numbered else 0
    after = NOTE_WIDTH if board.notes else 0
    height = strips[0].h
    if board.piece is Piece.LAMP:  # large lamps need more room round them
        height = min(height, 30 + 0.76 * height, LARGEST_LAMP)
    room = strips[0].w - before - after
    pitch = min(height * SPREAD[board.piece], room / columns)
    width = pitch * columns
    indent = before + (room - width) / 2
    rows = tuple(strip._replace(x=strip.x + indent, w=width) for strip in strips)
    places = _places(rows, board.sockets)
    if board.piece is not Piece.STICK and not (board.lettered or board.scale):
        for strip, heap, sockets in zip(strips, rows, board.sockets, strict=True):
            rail = strip._replace(x=strip.x + before, w=(room + width) / 2 if after else room)
            _rail(canvas, rail, heap.across(columns)[sockets:], board.piece)
    if board.scale:  # there is room for only one line above a scale, so join the rows
        places = dict(zip(places, rows[0].across(columns), strict=False))
    for row, strip in enumerate(strips[: len(board.sockets) if before else 0]):
        label = strip._replace(w=before - 14)
        canvas.text(label, str(row + 1), 38, palette.quiet, Face.BOLD)
    for strip, note in zip(rows, board.notes, strict=False):
        canvas.text(strip._replace(x=strip.x + width, w=after), note, 54, palette.bright, Face.BOLD)
    if board.lettered:
        frame = rows[0]._replace(y=area.y + area.h - 16, h=32)
        _letters(canvas, frame.across(columns), board)
    if board.piece is Piece.STICK:
        _sticks(canvas, places, board, glowing)
    size = min(pitch, height) if board.piece is Piece.LAMP else match_size(canvas, height, pitch)
    ringed = {cell for ring in board.rings for cell in ring.cells}
    for cell, place in () if board.piece is Piece.STICK else places.items():
        marked = cell in board.marked
        heat = EMBER + (cell in glowing) if marked else LIT if cell in board.lit else OUT
        is_free = cell not in ringed  # in a ring it is smaller, and has no glow to hide the ring
        sprite = piece_area(place, size if is_free else size * RINGED_SHARE)
        canvas.light(sprite, board.piece, heat, marked, cell, glows=is_free)
        canvas.target(place, Tapped(frozenset([cell])))
    for ring in board.rings:
        for first, last in ((places[a], places[b]) for a, b in _runs(ring)):
            span = first._replace(w=last.x + last.w - first.x, h=last.y + last.h - first.y)
            size = min(height, pitch)
            spare = (first.w - size, first.h - size) if board.piece is not Piece.MATCH else (0, 0)
            inset = size * 0.3 if board.piece is Piece.STICK else size * 0.045
            span = span.inset(inset + spare[0] / 2, inset + spare[1] / 2)
            draw_ring(canvas, span, ring.tone, board.piece)


def _rail(canvas: Canvas, strip: Area, unused: list[Area], piece: Piece) -> None:
    """What holds a heap's pieces, and leads the eye from its button along them."""
    palette = canvas.palette
    canvas.box(strip.middle(strip.w, 6), mix(palette.panel, palette.metal, 0.24), 3)
    for place in unused if piece is Piece.LAMP else ():
        canvas.art(place.middle(26, 26), "plug")


def _letters(canvas: Canvas, places: list[Area], board: Board) -> None:
    """Draw letters only at the columns that a move names, so that the screen stays simple."""
    cells = board.marked or frozenset[Cell]().union(*(ring.cells for ring in board.rings))
    for column in sorted({min(cells)[1], max(cells)[1]} if cells else ()):
        tab = places[column].middle(34, 34)
        canvas.box(tab, canvas.palette.ivory, 18, canvas.palette.metal_dark, 2)
        canvas.text(tab.inset(2), chr(ord("a") + column), 24, canvas.palette.ink, Face.BOLD)


def _runs(ring: Ring) -> Iterator[tuple[Cell, Cell]]:
    """The ends of each straight part of a ring. A ring may continue in the next row."""
    cells = sorted(ring.cells)
    if len({column for _, column in cells}) == 1:
        yield cells[0], cells[-1]
        return
    for _, in_row in groupby(cells, key=lambda cell: cell[0]):
        run = list(in_row)
        yield run[0], run[-1]


@lru_cache(maxsize=4)
def _places(rows: tuple[Area, ...], sockets: tuple[int, ...]) -> Mapping[Cell, Area]:
    return {
        (row, column): place
        for row, count in enumerate(sockets)
        for column, place in enumerate(rows[row].across(max(1, *sockets))[:count])
    }


def _ends(cells: Collection[Cell]) -> Iterator[Cells]:
    """There is a stick between every two neighbouring cells."""
    for row, column in cells:
        for other in ((row, column + 1), (row + 1, column)):
            if other in cells:
                yield frozenset([(row, column), other])


def _sticks(canvas: Canvas, places: Mapping[Cell, Area], board: Board, glowing: Cells) -> None:
    for ends in _ends(places):
        place, across = places[min(ends)], min(ends)[0] == max(ends)[0]
        between = place.moved(place.w / 2, 0) if across else place.moved(0, place.h / 2)
        stick = between.middle(place.w - 28, 56) if across else between.middle(56, place.h - 28)
        going = ends & board.marked
        heat = OUT if not ends <= board.lit else EMBER + bool(going & glowing) if going else LIT
        canvas.light(stick, Piece.STICK, heat, OUT < heat < LIT, ends)
        canvas.target(between, Tapped(ends))
    for place in places.values():
        canvas.art(place.middle(30, 30), "screw")


def _scale(canvas: Canvas, area: Area, scale: Scale) -> None:
    """The guess on a counter, and a dial like a radio's, which is lit where the number may be."""
    palette = canvas.palette
    number, dial = area.middle(area.w - 40, min(area.h, 460)).cut_top(min(area.h * 0.44, 220))
    counter(canvas, number.inset(0, 8), scale.value, len(str(scale.top)), "guess")
    canvas.words.append(str(scale.value))
    dial = dial._replace(y=dial.y + 14, h=112)
    canvas.art(dial, "slot")
    track = dial.inset(22, 12).moved(0, -1.5)
    step = track.w / (scale.top + 1)

    def span(low: int, high: int) -> Area:
        return track._replace(x=track.x + low * step, w=(high - low + 1) * step)

    canvas.box(span(scale.low, scale.high), palette.lamp)
    for mark in range(0, scale.top + 1, max(1, scale.top // 50)):
        colour = palette.ink if scale.low <= mark <= scale.high else palette.unlit
        tick = span(mark, mark).middle(2.5, track.h)
        canvas.box(tick._replace(h=track.h * (0.3 if mark % 10 else 0.6)), colour)
    with canvas.moving("needle", seconds=NEEDLE_SECONDS):
        canvas.art(span(scale.value, scale.value).middle(36, dial.h + 20), "needle")
    possible = span(scale.low, scale.high)._replace(y=dial.y + dial.h + 12, h=54)
    if scale.low == scale.high:
        canvas.text(possible.middle(90, 54), str(scale.low), 44, palette.text, Face.BOLD)
        return
    ends = possible.middle(max(possible.w + 50, 150), 54)
    canvas.text(ends, str(scale.low), 44, palette.text, Face.BOLD, "left")
    canvas.text(ends, str(scale.high), 44, palette.text, Face.BOLD, "right")
