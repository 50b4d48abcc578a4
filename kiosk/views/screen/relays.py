"""The window of relays: a line of them for each heap, and a lamp for each size of bundle."""

from itertools import pairwise

from kiosk.model.relays import Relays
from kiosk.model.text import Text, say
from kiosk.theme.colours import mix
from kiosk.views.fonts import Face
from kiosk.views.screen.fittings import plate
from kiosk.views.screen.palette import Colour
from kiosk.views.screen.shapes import SMALLEST_TYPE, Area, Canvas, left_to_right

WIDEST_PITCH = 160
FOOT = 102  # the lamps, and the words under them
LAMP_HEIGHT = 54
NUMBER_WIDTH = 62
SNAP_SECONDS = 0.08


def draw_relays(
    canvas: Canvas, area: Area, relays: Relays, note: Text | None, rows: list[Area]
) -> None:
    """`rows` are the board's rows, if they are beside this window."""
    for row in [] if canvas.writing.right_to_left else rows:  # there, the buttons are in between
        canvas.art(Area(area.x - 26, row.y + row.h / 2 - 5, 30, 10), "rod")
    with canvas.window(area) as inside:
        _rack(canvas, inside.cut_top(14)[1].inset(6, 2), relays, rows)
    title = area._replace(y=area.y - 22, h=46).inset(24, 0)
    plate(canvas, title, note or say("My relays"), area.x + area.w / 2, 30)


@left_to_right
def _rack(canvas: Canvas, area: Area, relays: Relays, rows: list[Area]) -> None:
    """Beside upright heaps each heap's relays are upright too, so the lamps are on the right."""
    heaps, sizes, is_wide = len(relays.heaps), len(relays.sizes), area.w > area.h
    is_turned = is_wide and canvas.language.in_columns
    if is_turned:
        area, foot = area.cut_left(area.w - 250)
        lines = [line.cut_top(44) for line in area.across(heaps)]
        cells, lamps = [line.down(sizes) for _, line in lines], foot.cut_top(44)[1].down(sizes)
        name = foot._replace(h=44)
    else:
        width, height = NUMBER_WIDTH + WIDEST_PITCH * sizes, WIDEST_PITCH * heaps + FOOT
        area = area if rows else area.middle(min(area.w, width), min(area.h, height))
        area, foot = area.cut_top(area.h - FOOT)
        strips = [area._replace(y=row.y, h=row.h) for row in rows] or area.down(heaps)
        lines = [strip.cut_left(NUMBER_WIDTH) for strip in strips]
        name, lamps_area = foot.cut_left(NUMBER_WIDTH)
        cells, lamps = [line.across(sizes) for _, line in lines], lamps_area.across(sizes)
        name = name._replace(h=LAMP_HEIGHT)
    for column, lamp in enumerate(lamps):
        _wiring(canvas, [line[column] for line in cells], lamp, relays, column, is_turned)
    for row, (number, _) in enumerate(lines):
        if not (relays.resting or any(row == waits for waits, _ in relays.waiting)):
            canvas.text(number, str(relays.heaps[row]), 52, canvas.palette.text, Face.BOLD)
        else:
            canvas.art(number.middle(22, 22), "screw")
        for column, is_closed in enumerate(relays.rows[row]):
            _relay(canvas, cells[row][column], relays.sizes[column], bool(is_closed), row)
    if relays.resting:  # dark lamps would say that every column is even
        words = say("They work when it is my move.")
        canvas.text(foot.inset(14, 4), words, 32, canvas.palette.quiet)
        return
    canvas.text(name.inset(3, 0), "XOR", 28, canvas.palette.brass, Face.BOLD)
    for column, lamp in enumerate(lamps):
        _lamp(canvas, lamp, relays, column)


def _frame(cell: Area) -> Area:
    side = min(cell.w, cell.h, WIDEST_PITCH)
    return cell.middle(side - 6, side - 6)


def _wiring(
    canvas: Canvas, cells: list[Area], lamp: Area, relays: Relays, column: int, is_turned: bool
) -> None:
    """A wire to the lamp. Twins are framed and joined; a bundle with no twin lights the wire."""
    palette, size, frames = canvas.palette, relays.sizes[column], list(map(_frame, cells))

    def wire(first: int, last: int, colour: Colour, width: float) -> None:
        stops = [*frames, lamp.inset(4)][first : last + 1]
        for start, end in pairwise(stops):
            down = Area(start.x, start.y + start.h - 2, start.w, end.y - start.y - start.h + 4)
            along = Area(start.x + start.w - 2, start.y, end.x - start.x - start.w + 4, start.h)
            piece = along.middle(along.w, width) if is_turned else down.middle(width, down.h)
            canvas.box(piece, colour)

    if not relays.resting:
        wire(0, len(frames), palette.rule, 3)
    if (row := relays.bundles.lone.get(size)) is not None:
        wire(row, len(frames), palette.alert, 7)  # first, since it may pass behind twins
    for first, last in relays.bundles.twins(size):
        wire(first, last, palette.good, 12)
        for frame in (frames[first], frames[last]):
            canvas.box(frame, mix(palette.panel, palette.good, 0.2), 16, palette.good, 4)
    if row is not None:
        canvas.box(frames[row], palette.wash, 16, palette.alert, 6)


def _relay(canvas: Canvas, cell: Area, size: int, is_closed: bool, row: int) -> None:
    palette, area = canvas.palette, _frame(cell).inset(4)
    jolt = (0, 4) if is_closed else None
    with canvas.moving(("relay", row, size, is_closed), jolt, seconds=SNAP_SECONDS):
        canvas.art(area, "relay", "closed" if is_closed else "open")
        label = area.middle(area.w * 0.4, area.h * 0.56).moved(area.w * 0.02, area.h * 0.12)
        colour = palette.ink if is_closed else mix(palette.unlit, palette.quiet, 0.2)
        canvas.text(label, str(size), area.h * 0.38, colour, Face.BOLD, read=False)


def _lamp(canvas: Canvas, area: Area, relays: Relays, column: int) -> None:
    palette, size, is_odd = canvas.palette, relays.sizes[column], relays.odd[column]
    is_low = area.w > WIDEST_PITCH * 1.4
    glass, label = area.cut_left(area.w / 2) if is_low else area.cut_top(LAMP_HEIGHT)
    glass = glass.middle(min(glass.w - 4, 130), LAMP_HEIGHT - 2)
    if is_odd and relays.is_counted:
        canvas.art(glass.inset(-8, -6), "sign", tint=palette.lamp)
    else:
        canvas.art(glass, "slot")
    if not relays.is_counted:
        return
    glass, label, words = glass.inset(7, 6), label.inset(9, 0), (say("even"), say("odd"))
    word = words[is_odd] if _fit(canvas, glass, *words) else str(is_odd)
    canvas.text(glass, word, 34, palette.ink if is_odd else palette.quiet, Face.BOLD)
    if (name := relays.bundles.label(size)) and _fit(canvas, label, say("twins"), say("no twin")):
        canvas.text(label, name, 30, palette.alert if is_odd else palette.good, Face.BOLD)


def _fit(canvas: Canvas, area: Area, *texts: Text) -> bool:
    """In some languages a word is too long for a narrow column."""
    words = (word for text in texts for word in canvas.language.read(text).split())
    return all(canvas.text_width(word, SMALLEST_TYPE, Face.BOLD, area.w) < area.w for word in words)
