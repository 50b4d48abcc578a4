"""Numbers sorted into 4s, 2s and 1s: large for the explanation, and small beside the board."""

from typing import NamedTuple

from kiosk.games.nim_sum import GROUP_NAMES, group_sizes, nim_sum, pairing
from kiosk.model.board import Columns
from kiosk.model.text import say
from kiosk.views.faces import Face
from kiosk.views.screen.board import piece_area
from kiosk.views.screen.shapes import EMBER, LIT, Area, Canvas

HEAD, FOOT = 54, 96
PADDING = 70  # the least beside each column's lamps


class Table(NamedTuple):
    """The heights that all the columns share."""

    rows: int
    row_height: float

    def whole(self, column: Area) -> Area:
        return column.middle(column.w, HEAD + FOOT + self.rows * self.row_height)

    def parts(self, column: Area) -> tuple[Area, list[Area], Area]:
        top, body = self.whole(column).cut_top(HEAD)
        rows, bottom = body.cut_top(body.h - FOOT)
        return top, rows.down(self.rows), bottom


def draw_columns(canvas: Canvas, area: Area, columns: Columns) -> None:
    palette, sizes = canvas.palette, group_sizes(columns)
    after = columns.leaving or columns.numbers
    narrow = area.w < 1000
    area = area.inset(16, 14)
    labels, rest = area.cut_left(120 if narrow else 190)
    groups, digits = rest.cut_left(rest.w - (50 if narrow else 80) * (len(sizes) + 1))
    table = Table(len(after), min(150 if narrow else 110, (area.h - HEAD - FOOT) / len(after)))
    # On a narrow screen a group stands two lamps high.
    widths = {size: -(-size // 2) if narrow else size for size in sizes}
    room = groups.w - PADDING * len(sizes)
    lamp = min((table.row_height - 18) / (2 if narrow else 1), room / sum(widths.values()))
    padding = (groups.w - lamp * sum(widths.values())) / len(sizes)
    pointed = columns.row if columns.pointed else None
    broken_up: list[Area] = []
    for size in sizes:
        column, groups = groups.cut_left(widths[size] * lamp + padding)
        strips = table.parts(column)[1]
        shapes = [strip.middle(lamp * widths[size], lamp * size / widths[size]) for strip in strips]
        places = {row: shape for row, shape in enumerate(shapes) if after[row] & size}
        _pair_up(canvas, table, column, size, places, columns.row, lamp)
        for row, shape in enumerate(shapes):
            lamps = _places(shape, widths[size], size)
            if row in places:
                for place in lamps:
                    canvas.light(piece_area(place, lamp), columns.piece, LIT)
            elif columns.numbers[row] & size:
                broken_up += lamps
    # Of the groups that the move breaks up, some lamps are taken and the rest have regrouped.
    for place in broken_up[: sum(columns.numbers) - sum(after)]:
        canvas.light(piece_area(place, lamp), columns.piece, EMBER, crossed=True)
    for row, place in enumerate(table.parts(labels)[1]):
        colour, face = (palette.bright, Face.BOLD) if row == pointed else (palette.quiet, Face.TEXT)
        canvas.text(
            place.middle(place.w - 16, min(place.h, 60)),
            columns.labels[row],
            32,
            colour,
            face,
            "left",
        )
        if row == pointed:
            canvas.box(place._replace(w=area.w), None, 16, palette.bright)
    _binary(canvas, table, digits.inset(8, 0), columns)


def _pair_up(
    canvas: Canvas,
    table: Table,
    column: Area,
    size: int,
    groups: dict[int, Area],
    favoured: int | None,
    lamp: float,
) -> None:
    """Tie the groups of one column together in twos. The one left over is the favoured row's."""
    palette = canvas.palette
    top, _, bottom = table.parts(column)
    rows = list(groups)
    odd = None
    if len(rows) % 2:
        rows.remove(odd := favoured if favoured is not None and favoured in rows else rows[-1])
        canvas.box(table.whole(column).inset(4, 0), palette.wash, 16, palette.alert, 2)
    else:
        canvas.box(bottom.inset(12, 0)._replace(h=2), palette.rule)
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        first, second = groups[upper], groups[lower]
        tie = Area(first.x - 24, first.y + first.h / 2 - 2, 24, second.y - first.y + 4)
        for stroke in (tie._replace(w=4), tie._replace(h=4), tie.cut_top(tie.h - 4)[1]):
            canvas.box(stroke, palette.quiet)
    for row, group in groups.items():
        edge, width = (palette.alert, 6) if row == odd else (palette.quiet, 2)
        canvas.box(group.inset(-2 - width), palette.panel, lamp / 2 + 8, edge, width)
    colour = palette.text if odd is None else palette.alert
    canvas.text(top.inset(7, 6), GROUP_NAMES[size], 27, palette.quiet, Face.HEADING)
    canvas.text(bottom.inset(10, 8), pairing(len(groups)), 33, colour, Face.BOLD)


def _binary(canvas: Canvas, table: Table, column: Area, columns: Columns) -> None:
    palette, numbers = canvas.palette, columns.leaving or columns.numbers
    top, rows, bottom = table.parts(column)
    if not columns.binary:
        for number, place in zip(numbers, rows, strict=True):
            canvas.text(place, f"= {number}", 50, palette.text)
        return
    canvas.text(top.inset(0, 6), say("In binary"), 27, palette.quiet, Face.HEADING)
    canvas.box(bottom._replace(h=2), palette.rule)
    total, (last, name) = nim_sum(numbers), bottom.cut_top(FOOT - 30)
    for number, place in zip((*numbers, total), (*rows, last), strict=True):
        _digits(canvas, place.inset(12, 0), number, group_sizes(columns), total, 58)
    canvas.text(name, say("nim-sum {total}", total=total), 25, palette.bright, Face.BOLD)


def _places(group: Area, across: int, lamps: int) -> list[Area]:
    return [place for line in group.down(lamps // across) for place in line.across(across)]


def _digits(canvas: Canvas, area: Area, number: int, sizes: list[int], odd: int, size: int) -> None:
    for group, place in zip(sizes, area.across(len(sizes)), strict=True):
        colour = canvas.palette.alert if odd & group else canvas.palette.text
        canvas.text(place, "1" if number & group else "0", size, colour, Face.HEADING)


def draw_mind(canvas: Canvas, area: Area, columns: Columns) -> None:
    palette, sizes, total = canvas.palette, group_sizes(columns), nim_sum(columns.numbers)
    numbers = columns.numbers
    if len(numbers) > 4:
        numbers = tuple(filter(None, numbers))  # a zero changes no column
    labels, digits = area.inset(12, 8).cut_left(area.w * 0.47)
    lines = max(5, len(numbers) + 2)
    (top, *rows, bottom), (_, *names, total_name) = digits.down(lines), labels.down(lines)
    for size, head, column in zip(
        sizes, top.across(len(sizes)), digits.across(len(sizes)), strict=True
    ):
        if total & size:
            canvas.box(column.inset(3, 0), palette.wash, 10, palette.alert, 2)
        canvas.text(head, str(size), 24, palette.quiet)
    for number, row, name in zip(numbers, rows, names, strict=False):
        canvas.text(name.inset(8, 0), f"{number} =", 30, palette.quiet, align="right")
        _digits(canvas, row, number, sizes, total, 34)
    canvas.box(total_name._replace(w=area.w - 24, h=2), palette.rule)
    named = say("nim-sum {total}", total=total)
    canvas.text(total_name.inset(2, 2), named, 25, palette.bright, Face.BOLD, "right")
    _digits(canvas, bottom, total, sizes, total, 34)
