"""Nim's rows as bundles under the numbers 4, 2 and 1, with a line between twins.

Before the bundles is room for one plain row: the lamps to split, or those of a covered row.
"""

from contextlib import nullcontext

from kiosk.model.board import Bundles, Piece, Tone, WorkedExample
from kiosk.model.events import Tapped
from kiosk.model.text import say
from kiosk.theme.colours import mix
from kiosk.views.fonts import Face
from kiosk.views.screen.board import LARGEST_LAMP, draw_ring, match_size, piece_area, row_strips
from kiosk.views.screen.controls import TOUCH
from kiosk.views.screen.shapes import EMBER, LIT, OUT, Area, Canvas, left_to_right

HEAD_HEIGHT = 46
LABEL_HEIGHT = 44
LABEL_WIDTH = 130  # beside upright heaps
NARROWEST_LABEL = 150
GAP_SHARE = 0.45  # between two sizes, as a share of the distance between two lamps
COUNT_SHARE = 1.4  # the room for a row's number, in the same unit
RING_SHARE = 1.14  # of the size of a lamp
SLIDE_SECONDS = 0.7  # slow enough to follow a lamp


def bundle_strips(area: Area, bundles: Bundles, upright: bool) -> list[Area]:
    if _is_one_row_to_split(bundles):
        return row_strips(area.cut_top(area.h * 0.42)[0], 1)
    if not _has_bands(area, bundles, upright):
        return row_strips(area, len(bundles.heaps))
    below = LABEL_WIDTH if upright else LABEL_HEIGHT
    return row_strips(area, len(bundles.heaps), above=HEAD_HEIGHT, below=below)


def _is_one_row_to_split(bundles: Bundles) -> bool:
    return bundles.splitting and len(bundles.heaps) == 1


def _has_bands(area: Area, bundles: Bundles, upright: bool) -> bool:
    """The numbers and the words give way where the rows would be too low to touch."""
    return upright or area.h - HEAD_HEIGHT - LABEL_HEIGHT >= TOUCH * len(bundles.heaps)


def draw_bundles(canvas: Canvas, area: Area, bundles: Bundles) -> None:
    strips = bundle_strips(area, bundles, canvas.is_turned)
    if _is_one_row_to_split(bundles):
        below = row_strips(area.cut_top(area.h * 0.42)[1], 1, above=HEAD_HEIGHT, below=12)
        table = BundleTable(canvas, below, bundles._replace(longest=0), is_live=True)
        table.line = strips[0]._replace(x=table.starts[bundles.sizes[0]])
    else:
        table = BundleTable(canvas, strips, bundles, is_live=True)
    has_bands = _has_bands(area, bundles, canvas.is_turned)
    table.draw_columns(HEAD_HEIGHT if has_bands else 0)
    if has_bands and bundles.coloured:
        table.draw_labels()
    table.draw_rows()


class BundleTable:
    """Where each lamp of each row stands. Only a live table moves, and can be touched."""

    def __init__(self, canvas: Canvas, strips: list[Area], bundles: Bundles, is_live: bool) -> None:
        self.canvas, self.strips, self.bundles, self.is_live = canvas, strips, bundles, is_live
        self.line: Area | None = None  # a single row to split stands above the bundles
        strip, room = strips[0], bundles.longest
        # Where the screen is narrow, the lamps of a bundle stand two deep.
        is_narrow = strip.w / (room + sum(bundles.sizes)) < strip.h / 2
        self.depth = 2 if room and is_narrow and bundles.piece is Piece.LAMP else 1
        widths = {size: -(-(size or room) // self.depth) for size in (0, *bundles.sizes)}
        shares = sum(widths.values()) + GAP_SHARE * len(widths)
        self.pitch = min(strip.h / (1 if self.depth == 1 else 2.3), LARGEST_LAMP, strip.w / shares)
        self.starts: dict[int, float] = {}  # the left edge of each size; size 0 is the plain row
        left = strip.x + (strip.w - self.pitch * shares) / 2
        for size, width in widths.items():
            self.starts[size], left = left, left + self.pitch * (width + GAP_SHARE)
        self.lamp = min(self.pitch * 0.98, strip.h * 0.8)
        if bundles.piece is Piece.MATCH:
            self.lamp = match_size(canvas, strip.h * 0.86, self.pitch)
        self.radius = self.lamp * RING_SHARE / 2  # of a ring's corners

    def span(self, row: int, size: int, lamps: int = 0) -> Area:
        if self.line and not size:
            return self.line._replace(w=self.pitch * lamps)
        across = -(-(lamps or size) // self.depth)
        return self.strips[row]._replace(x=self.starts[size], w=self.pitch * across)

    def places(self, row: int, size: int, lamps: int = 0) -> list[Area]:
        span, lamps = self.span(row, size, lamps), lamps or size
        deep = min(self.depth, lamps)
        block = span.middle(span.w, self.pitch * deep) if deep > 1 else span
        columns = block.across(-(-lamps // deep))
        return [place for column in columns for place in column.down(deep)][:lamps]

    def draw_columns(self, head_height: float) -> None:
        """A frame for each size of bundle, under its number if there is room for that."""
        canvas, palette = self.canvas, self.canvas.palette
        bottom = self.strips[-1].y + self.strips[-1].h
        for size in self.bundles.sizes:
            top = self.span(0, size).inset(-self.pitch * GAP_SHARE * 0.36, 0)
            head = top._replace(y=top.y - head_height, h=head_height)
            canvas.box(head._replace(h=bottom - head.y), None, 14, palette.rule, 2)
            if head.h:
                canvas.text(head, str(size), head.h * 0.9, palette.bright, Face.HEADING, read=False)

    def draw_rows(self) -> None:
        bundles = self.bundles
        if bundles.covered and bundles.plain:
            self._draw_cover(bundles.plain.row)
        for size in bundles.sizes:
            for upper, lower in bundles.twins(size) if bundles.coloured else ():
                self._draw_link(size, (upper, lower), Tone.GOOD)
            for row, heap in enumerate(bundles.heaps):
                tone = Tone.LONE if bundles.lone.get(size) == row else Tone.GOOD
                if heap & size:
                    self._draw_ring(row, size, tone if bundles.coloured else Tone.PLAIN)
                elif bundles.splitting and bundles.lamps_in(row):
                    self._draw_gap(row, size)
        for row in range(len(bundles.heaps)):
            self._draw_lamps(row)
            self._draw_count(row)

    def _ring(self, row: int, size: int, lamps: int = 0) -> Area:
        span = self.span(row, size, lamps)
        height = min(span.h * 0.9, self.lamp * RING_SHARE)
        width = span.w + (height - self.pitch if self.bundles.piece is Piece.LAMP else 0)
        return span.middle(width, height + (self.pitch if min(self.depth, size) > 1 else 0))

    def _draw_ring(self, row: int, size: int, tone: Tone) -> None:
        draw_ring(self.canvas, self._ring(row, size), tone, self.bundles.piece, self.radius)

    def _draw_cover(self, row: int) -> None:
        canvas, palette = self.canvas, self.canvas.palette
        first, last = self.span(row, self.bundles.sizes[0]), self.span(row, 1)
        cover = first._replace(w=last.x + last.w - first.x).inset(-self.pitch * GAP_SHARE * 0.7, 2)
        sliding = canvas.moving(("cover", row), enter=(self.pitch, 0))
        with sliding if self.is_live else nullcontext():
            canvas.box(cover, mix(palette.panel, palette.unlit, 0.5), 12, palette.metal, 3)
        for size in self.bundles.gaps or ():
            rows = sorted((row, self.bundles.lone[size]))
            self._draw_link(size, (rows[0], rows[1]), Tone.LONE)
            self._draw_gap(row, size)

    def _draw_gap(self, row: int, size: int) -> None:
        """The outline of a bundle, and of each lamp that it has room for."""
        self._draw_ring(row, size, Tone.PLAIN)
        side = min(self.lamp, self.pitch) * 0.78
        for place in self.places(row, size):
            self.canvas.art(place.middle(side, side), "gap")

    def _draw_link(self, size: int, rows: tuple[int, int], tone: Tone) -> None:
        """Join two rows by a line. It goes round the left of a third bundle between them."""
        canvas = self.canvas
        colour = canvas.palette.good if tone is Tone.GOOD else canvas.palette.alert
        upper, lower = (self._ring(row, size) for row in rows)
        if not any(heap & size for heap in self.bundles.heaps[rows[0] + 1 : rows[1]]):
            bottom = upper.y + upper.h
            canvas.box(Area(upper.x + upper.w / 2 - 3, bottom - 1, 6, lower.y - bottom + 2), colour)
            return
        detour = self.pitch * GAP_SHARE * 0.45
        link = Area(upper.x - detour, upper.y + upper.h / 2 - 3, detour, lower.y - upper.y + 6)
        for stroke in (link._replace(w=6), link._replace(h=6), link.cut_top(link.h - 6)[1]):
            canvas.box(stroke, colour)

    def _draw_lamps(self, row: int) -> None:
        """A lamp keeps its number in the row wherever it stands, so that it slides there."""
        canvas, bundles = self.canvas, self.bundles
        heap, total = bundles.heaps[row], bundles.lamps_in(row)
        marked = bundles.marked.lamps if bundles.marked and bundles.marked.row == row else 0
        sizes = [size for size in bundles.sizes if heap & size]
        bundled = [(size, place) for size in sizes for place in self.places(row, size)]
        line = [(0, place) for place in self.places(row, 0, total - heap or 1)][: total - heap]
        # In a split, the last lamps of the line make the next bundle.
        lamps = [*line, *sorted(bundled)] if bundles.splitting else [*bundled, *line]
        are_whole = heap == total and heap & marked == marked
        loose = total - heap if bundles.splitting else total
        if marked and bundles.splitting:
            chosen = self._ring(row, 0, marked).moved(self.pitch * (loose - marked), 0)
            canvas.box(chosen, None, chosen.h, canvas.palette.text, 7)
        for at, (size, place) in enumerate(lamps):
            crossed = bool(size & marked) if are_whole else at >= total - marked
            crossed = crossed and not bundles.splitting
            key = (row, at) if self.is_live else None
            with canvas.moving(key, seconds=SLIDE_SECONDS) if self.is_live else nullcontext():
                area = piece_area(place, self.lamp)
                canvas.light(area, bundles.piece, EMBER if crossed else LIT, crossed, key)
            if self.is_live and at < loose:  # a touch on a bundle marks as many lamps as it has
                canvas.target(place, Tapped(frozenset([(row, total - size if size else at)])))

    def _draw_count(self, row: int) -> None:
        """In place of the plain row stand its number, and the lamps that the machine took."""
        canvas, bundles = self.canvas, self.bundles
        heap, room = bundles.heaps[row], self.span(row, 0, bundles.longest)
        line, number = room.cut_left(max(0, room.w - self.pitch * COUNT_SHARE))
        plain = bundles.lamps_in(row) - heap
        if bundles.splitting or (plain and self.span(row, 0, plain).w > line.w):
            return
        taken = bundles.taken.lamps if bundles.taken and bundles.taken.row == row else 0
        if taken and line.w and not plain:
            gone = line._replace(w=min(line.w, self.pitch * taken))
            size = min(self.lamp, gone.w / taken)
            draw_ring(canvas, gone.middle(gone.w, size * 1.05), Tone.TAKEN, bundles.piece)
            for place in gone.across(taken):
                canvas.light(piece_area(place, size), bundles.piece, OUT)
        if heap:
            words = str(heap) if canvas.is_turned else f"{heap} ="
            size = max(22, self.pitch * 0.72)
            canvas.text(number, words, size, canvas.palette.text, Face.BOLD, read=False)

    def draw_labels(self) -> None:
        """Each word stands once, under the biggest size that it is true of."""
        canvas, bundles = self.canvas, self.bundles
        paired = {size for size in bundles.sizes if bundles.twins(size)} - set(bundles.lone)
        labels = {
            max(bundles.lone, default=0): (say("no twin"), canvas.palette.alert),
            max(paired, default=0): (say("twins"), canvas.palette.good),
        }
        edge = self.strips[0].x + self.strips[0].w
        for size in (size for size in reversed(bundles.sizes) if size in labels):
            place = self.span(-1, size)
            last = size  # one "no twin" stands under neighbouring sizes
            while size in bundles.lone and last // 2 in bundles.lone:
                last //= 2
            place = place._replace(w=self.starts[last] + self.span(-1, last).w - place.x)
            height = LABEL_WIDTH if canvas.is_turned else LABEL_HEIGHT
            place = place._replace(y=place.y + place.h + 2, h=height - 2)
            if canvas.is_turned:
                place = place.inset(-self.pitch * GAP_SHARE / 2, 0)
            else:  # a word that is wider than its bundle moves left, away from the edge or a word
                place = place.middle(max(place.w, NARROWEST_LABEL), place.h)
                place = place._replace(x=min(place.x, edge - place.w))
                edge = place.x
            words, colour = labels[size]
            if last != size:
                canvas.box(place._replace(h=3), colour)
            canvas.text(place.cut_top(5)[1], words, 34, colour, Face.BOLD)  # clear of the line


def draw_summary(canvas: Canvas, area: Area, summary: WorkedExample) -> None:
    """The stages in reading order, two to a line on a wide screen."""
    area = area.inset(14, 4)
    lines = area.down(2) if area.w > area.h else []
    places = [place for line in lines for place in line.across(2)] or area.down(4)
    for number, (place, (words, bundles)) in enumerate(zip(places, summary.stages, strict=True), 1):
        canvas.box(place.inset(5, 3), None, 14, canvas.palette.rule, 2)
        head, picture = place.inset(14, 6).cut_top(46)
        badge, head = head.cut_left(52)
        canvas.box(badge.middle(42, 42), canvas.palette.bright, 21)
        canvas.text(badge, str(number), 32, canvas.palette.ink, Face.BOLD)
        canvas.text(head.inset(6, 0), words, 36, canvas.palette.text, Face.BOLD, "left")
        _draw_stage(canvas, picture.inset(0, 2), bundles)


@left_to_right
def _draw_stage(canvas: Canvas, area: Area, bundles: Bundles) -> None:
    BundleTable(canvas, area.down(len(bundles.heaps)), bundles, is_live=False).draw_rows()
