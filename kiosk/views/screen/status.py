"""Who is ahead, and the window beside the board: the nim-sum's working, and the score."""

import re
from collections.abc import Callable
from functools import partial

from hardware.panel import SCREEN_ROWS
from kiosk.model.board import Columns
from kiosk.model.picture import Gauge, Status
from kiosk.model.record import Score
from kiosk.model.text import Text, join, say, say_count
from kiosk.views.fonts import Face
from kiosk.views.screen.fittings import counter
from kiosk.views.screen.relays import draw_relays
from kiosk.views.screen.shapes import Area, Canvas, left_to_right

SCORE_WHEELS = 4


def has_window(status: Status) -> bool:
    return bool(status.relays or status.columns or status.note or status.score)


def draw_status(canvas: Canvas, area: Area, status: Status, rows: list[Area]) -> None:
    """`rows` are the board's rows, if they are beside this window."""
    if status.relays:
        draw_relays(canvas, area, status.relays, status.note, rows)
        return
    parts: list[tuple[float, Callable[[Area], None]]] = []
    if status.note:
        parts.append((120, partial(_note, canvas, words=status.note)))
    if status.columns:
        parts.append((310, partial(draw_columns, canvas, columns=status.columns)))
    if status.score:
        parts.append((300, partial(draw_score, canvas, score=status.score)))
    wanted = sum(size for size, _ in parts)
    with canvas.window(area) as rest:
        is_wide, room = rest.w > rest.h, max(rest.w, rest.h)
        for size, draw in parts:
            place, rest = (rest.cut_left if is_wide else rest.cut_top)(room * size / wanted)
            draw(place)


def _note(canvas: Canvas, area: Area, words: Text) -> None:
    canvas.text(area.inset(14, 6), words, 34, canvas.palette.text, Face.BOLD)


@left_to_right
def draw_columns(canvas: Canvas, area: Area, columns: Columns) -> None:
    """The nim-sum calculated in binary, at any size: beside the board, or in place of it."""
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


def draw_gauge(canvas: Canvas, area: Area, gauge: Gauge) -> None:
    """A jewel in the colour of the side that is ahead, and the words that say so."""
    palette = canvas.palette.inside
    colour = palette.lamp if gauge.visitor_ahead else palette.machine
    canvas.art(area, "slot")
    if gauge.is_before:  # with no jewel or colour, which would seem to praise the marked move
        when, words = area.inset(20, 5).moved(0, -1).cut_top(area.h * 0.42)
        remark = say("Before this move:")
        if gauge.nim_sum is not None:
            remark = join(remark, say("nim-sum {total}", total=gauge.nim_sum))
        canvas.text(when, remark, 25, palette.text)
        canvas.text(words, gauge.words, 30, palette.quiet, Face.BOLD)
        return
    jewel, words = area.inset(12, 4).moved(0, -1.5).cut_left(54)
    canvas.art(jewel.middle(58, 58), "jewel", tint=colour)
    words = words.inset(3, 0)
    if gauge.nim_sum is not None:
        words, below = words.cut_top(words.h * 0.55)
        canvas.text(below, say("nim-sum {total}", total=gauge.nim_sum), 24, palette.quiet)
    canvas.text(words, gauge.words, 33, colour, Face.BOLD)


def draw_score(canvas: Canvas, area: Area, score: Score) -> None:
    """The numbers are on mechanical counters, in the order of the language. Draw it in a window."""
    palette, games = canvas.palette, score.machine_wins + score.visitor_wins
    won = canvas.language.read(say("{wins} of {games}", wins=score.machine_wins, games=games))
    pieces = [piece.strip() for piece in re.split(r"(\d+)", won) if piece.strip()]
    is_wide = area.w > 1.2 * area.h
    top, rest = area.middle(area.w - 36, min(area.h - 16, 280 if is_wide else 520)).cut_top(
        70 if is_wide else 110
    )
    middle, bottom = rest.cut_top(rest.h - 76)
    canvas.text(top, say("This machine has won"), 38, palette.text, Face.BOLD)
    canvas.words.append(won)
    sizes = [2 if piece.isdigit() else 1 for piece in pieces]
    share = (middle.w if is_wide else middle.h) / sum(sizes)
    for at, (piece, size) in enumerate(zip(pieces, sizes, strict=True)):
        place, middle = (middle.cut_left if is_wide else middle.cut_top)(share * size)
        if piece.isdigit():
            wheels = max(SCORE_WHEELS, len(str(games)))
            counter(canvas, place.inset(0, 12), int(piece), wheels, f"score {at}")
        else:
            canvas.text(place, piece, 36, palette.text, read=False)
    canvas.text(bottom.inset(0, 14), champions_line(score), 34, palette.bright, Face.BOLD)


def champions_line(score: Score) -> Text:
    ever = say_count("{n} Nim Champ", "{n} Nim Champs", score.champions)
    if score.today is None:
        return ever
    # Translators: as in "57 Nim Champs, 3 today".
    return say("{champions}, {number} today", champions=ever, number=score.today.champions)
