"""The nim-sum calculated in binary, at any size: beside the board, or in place of it."""

from hardware.panel import SCREEN_ROWS
from kiosk.model.board import Columns
from kiosk.model.text import say
from kiosk.views.faces import Face
from kiosk.views.screen.shapes import Area, Canvas, left_to_right


@left_to_right
def draw_columns(canvas: Canvas, area: Area, columns: Columns) -> None:
    palette, sizes, numbers = canvas.palette, columns.sizes, columns.numbers
    if len(numbers) > SCREEN_ROWS:
        numbers = tuple(filter(None, numbers))  # a zero changes no column
    odd = (columns.nim_sum or 0) if columns.zero_wins else 0
    lines = max(5, len(numbers) + 2)
    type_size = area.h / lines * 0.8
    area = area.middle(min(area.w - 14, type_size * (6 + 1.7 * len(sizes))), area.h - 16)
    labels, digits = area.cut_left(area.w * 0.56)
    labels = labels._replace(w=labels.w * 0.96)  # leave a gap between a number and its digits
    (top, *rows, bottom), (_, *names, total_name) = digits.down(lines), labels.down(lines)

    def draw_digits(line: Area, number: int) -> None:
        for size, place in zip(sizes, line.across(len(sizes)), strict=True):
            colour = palette.alert if odd & size else palette.text
            digit = "1" if number & size else "0"
            canvas.text(place.inset(5, 0), digit, type_size, colour, Face.HEADING)

    heads = zip(sizes, top.across(len(sizes)), digits.across(len(sizes)), strict=True)
    for size, head, column in heads:
        if odd & size:
            canvas.box(column.inset(column.w / 40, 0), palette.wash, 10, palette.alert, 2)
        canvas.text(head, str(size), type_size * 0.65, palette.quiet)
    for number, row, name in zip(numbers, rows, names, strict=False):
        canvas.text(name, f"{number} =", type_size * 0.9, palette.quiet, align="right")
        draw_digits(row, number)
    canvas.box(total_name._replace(w=area.w, h=2), palette.rule)
    total = say("nim-sum {total}", total="?" if columns.nim_sum is None else columns.nim_sum)
    canvas.text(total_name.inset(0, 3), total, type_size * 0.7, palette.bright, Face.BOLD, "right")
    if columns.nim_sum is not None:
        draw_digits(bottom, columns.nim_sum)
