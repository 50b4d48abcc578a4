"""Nim's rows as bundles of 4, 2 and 1, with a line between twins."""

from hardware.panel import Button
from kiosk.model.board import Bundles, Piece, Take, Tone
from kiosk.model.events import Touched
from kiosk.model.text import say
from kiosk.views.faces import Face
from kiosk.views.screen.board import draw_piece, draw_ring, match_size, piece_area, row_strips
from kiosk.views.screen.shapes import EMBER, LIT, OUT, Area, Canvas

LABEL_HEIGHT = 56
LABEL_WIDTH = 150  # beside upright heaps
NARROWEST_LABEL = 120
GAP_SHARE = 0.3  # between two sizes, as a share of a lamp's width
TAKEN_SHARE = 1.4  # the place at the end of a row for the lamps that are taken


def bundle_strips(area: Area, bundles: Bundles, upright: bool) -> list[Area]:
    return row_strips(area, len(bundles.heaps), below=LABEL_WIDTH if upright else LABEL_HEIGHT)


def draw_bundles(canvas: Canvas, area: Area, bundles: Bundles, numbered: bool) -> None:
    strips, palette = bundle_strips(area, bundles, canvas.is_turned), canvas.palette
    label_room = LABEL_WIDTH if canvas.is_turned else LABEL_HEIGHT
    for row, strip in enumerate(strips if numbered else ()):
        canvas.text(strip._replace(w=64), str(row + 1), 38, palette.quiet, Face.BOLD)
    strips = [strip.cut_left(64 * numbered)[1] for strip in strips]
    # Where the screen is narrow the taken lamps get less room, so that the others stay large.
    extra = 1 if area.w > area.h * 1.5 else 0.55
    shares = sum(bundles.sizes) + extra * (GAP_SHARE * len(bundles.sizes) + TAKEN_SHARE)
    pitch = min(strips[0].h * 1.05, strips[0].w / shares)
    gap, left = pitch * GAP_SHARE * extra, strips[0].x
    labels: dict[int, Area] = {}
    for size in bundles.sizes:
        places = [strip._replace(x=left + gap, w=pitch * size) for strip in strips]
        left += gap + pitch * size
        _draw_column(canvas, places, bundles, size, gap)
        label = places[-1]._replace(y=places[-1].y + places[-1].h, h=label_room - 4)
        labels[size] = label.inset(-gap / 2, 0)
    _draw_labels(canvas, labels, bundles, strips[0].x + strips[0].w)
    if gone := bundles.marked or bundles.taken:
        strip = strips[gone.row]
        place = strip._replace(x=left + gap, w=min(strip.x + strip.w - left - gap, 2 * pitch))
        canvas.box(Area(left + gap / 2, strip.y + 20, 2, strip.h - 40), palette.rule)
        _draw_taken(canvas, place, gone, bundles.piece, is_marked=gone is bundles.marked)


def _draw_labels(canvas: Canvas, places: dict[int, Area], bundles: Bundles, edge: float) -> None:
    """Each word stands once, at the biggest size that it is true of."""
    lone = {size for size, _ in bundles.lone}
    paired = {size for size in bundles.sizes if bundles.twins(size)} - lone
    labels = {
        max(lone, default=0): (say("no twin"), canvas.palette.alert),
        max(paired, default=0): (say("twins"), canvas.palette.good),
    }
    sizes = [size for size in bundles.sizes if size in labels]
    # A word may be wider than its bundle. It then moves left, away from the edge or the next word.
    for size in () if canvas.is_turned else reversed(sizes):
        place = places[size].middle(max(places[size].w, NARROWEST_LABEL), places[size].h)
        places[size] = place._replace(x=min(place.x, edge - place.w))
        edge = places[size].x
    for size in sizes:
        words, colour = labels[size]
        canvas.text(places[size], words, 34, colour, Face.BOLD)


def _draw_column(
    canvas: Canvas, places: list[Area], bundles: Bundles, size: int, gap: float
) -> None:
    pitch = places[0].w / size
    lamp = min(pitch, places[0].h - 22) * 0.94
    height = lamp / 0.94 if bundles.piece is Piece.LAMP else places[0].h - 14
    rings = [place.middle(place.w - (pitch - min(pitch, height)), height) for place in places]
    for upper, lower in bundles.twins(size):
        passes_one = any(heap & size for heap in bundles.heaps[upper + 1 : lower])
        _draw_link(canvas, rings[upper], rings[lower], min(gap * 0.7, 20) if passes_one else 0)
    for row, heap in enumerate(bundles.heaps):
        if heap & size:
            is_lone = (size, row) in bundles.lone
            draw_ring(canvas, rings[row], Tone.LONE if is_lone else Tone.GOOD, bundles.piece)
            first = heap & -2 * size  # the lamps in this row's bigger bundles
            drawn = lamp if bundles.piece is Piece.LAMP else match_size(canvas, height, pitch)
            for at, place in enumerate(places[row].across(size)):
                draw_piece(canvas, place, drawn, bundles.piece, LIT, False, (row, first + at))


def _draw_link(canvas: Canvas, upper: Area, lower: Area, detour: float) -> None:
    """Join two twins by a line. It goes round the left side if a third bundle is between them."""
    colour, bottom = canvas.palette.good, upper.y + upper.h
    if not detour:
        canvas.box(Area(upper.x + upper.w / 2 - 3, bottom - 1, 6, lower.y - bottom + 2), colour)
        return
    link = Area(upper.x - detour, upper.y + upper.h / 2 - 3, detour, lower.y - upper.y + 6)
    for stroke in (link._replace(w=6), link._replace(h=6), link.cut_top(link.h - 6)[1]):
        canvas.box(stroke, colour)


def _draw_taken(canvas: Canvas, area: Area, gone: Take, piece: Piece, is_marked: bool) -> None:
    """Draw the marked lamps, or those that the machine took, as one lamp and a number."""
    picture, number = area.cut_left(area.w / 2) if area.w > area.h else area.cut_top(area.h * 0.6)
    size = min(picture.w, picture.h) * 0.85
    if is_marked:
        canvas.light(piece_area(picture, size), piece, EMBER, crossed=True)
        canvas.target(area.middle(max(area.w, 120), area.h), Touched(Button.LESS))
    else:
        canvas.light(piece_area(picture, size * 0.9), piece, OUT)
        draw_ring(canvas, picture.middle(size, size), Tone.TAKEN)
    colour = canvas.palette.text if is_marked else canvas.palette.machine
    canvas.text(number, f"−{gone.lamps}", 52, colour, Face.BOLD)
