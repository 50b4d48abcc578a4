"""Beside the board: the sign that is lit, who is ahead, the token, and the score."""

from collections.abc import Callable

from kiosk.model.picture import Gauge, Status
from kiosk.model.record import Score
from kiosk.model.text import Text, say, say_count
from kiosk.views.faces import Face
from kiosk.views.screen.columns import draw_columns
from kiosk.views.screen.palette import ENAMEL
from kiosk.views.screen.shapes import Area, Canvas, Medal

GAP = 14


def draw_status(canvas: Canvas, area: Area, status: Status) -> None:
    """Draw the parts one below the other or, on an upright screen, side by side."""
    sign, gauge, columns, note, score, token, machines_sign = status
    parts: list[tuple[float, Callable[[Area], None]]] = []
    if sign:
        parts.append((100, lambda place: _sign(canvas, place, sign, machines_sign)))
    if token:
        parts.append((130 if sign else 170, lambda place: _token(canvas, place)))
    if note:
        parts.append((120, lambda place: _note(canvas, place, note)))
    if gauge:
        parts.append((120 if columns else 230, lambda at: _gauge(canvas, at, gauge, not columns)))
    if columns:
        parts.append((310, lambda place: draw_columns(canvas, _panel(canvas, place), columns)))
    if score:
        parts.append((190, lambda place: _score(canvas, _panel(canvas, place), score)))
    upright, wanted = area.w > area.h, sum(size for size, _ in parts)
    room = (area.w if upright else area.h) - GAP * (len(parts) - 1)
    for size, draw in parts:
        if upright:
            place, area = area.cut_left(room * (size + 150) / (wanted + 150 * len(parts)))
            area = area.cut_left(GAP)[1]
        else:
            place, area = area.cut_top(size * min(1, room / wanted))
            area = area.cut_top(GAP)[1]
        draw(place)


def _panel(canvas: Canvas, area: Area) -> Area:
    canvas.box(area, canvas.palette.panel, 16, canvas.palette.rule, 2)
    return area


def _sign(canvas: Canvas, area: Area, words: Text, is_machines: bool) -> None:
    area, palette = area.middle(area.w, min(area.h, 120)), canvas.palette
    fill, ink = (palette.machine, palette.panel) if is_machines else (palette.bright, palette.ink)
    canvas.box(area, fill, 14)
    canvas.text(area.inset(14, 6), words, 36, ink, Face.HEADING)


def _note(canvas: Canvas, area: Area, words: Text) -> None:
    canvas.text(area.inset(6, 0), words, 31, canvas.palette.text, Face.BOLD)


def _token(canvas: Canvas, area: Area) -> None:
    side = min(area.w, area.h, 170)
    coin = area.middle(side, side)
    canvas.shapes.append(Medal(canvas.pixels(coin)))
    for row, lamps in zip(coin.middle(side * 0.5, side * 0.5).down(3), (1, 2, 3), strict=True):
        for place in row.middle(row.h * lamps, row.h).across(lamps):
            canvas.box(place.inset(side * 0.015), ENAMEL.ink, side)  # the medal is always gold


def _gauge(canvas: Canvas, area: Area, gauge: Gauge, with_nim_sum: bool) -> None:
    """Draw a pointer on the visitor's colour or on the machine's."""
    palette = canvas.palette
    colour = palette.bright if gauge.visitor_ahead else palette.machine
    area = _panel(canvas, area).inset(14, 8)
    if with_nim_sum and gauge.nim_sum is not None:
        area, below = area.cut_top(area.h * 0.74)
        canvas.text(below, say("nim-sum {total}", total=gauge.nim_sum), 30, palette.quiet)
    words, track = area.cut_top(area.h * 0.58)
    canvas.text(words, gauge.words, 36, colour, Face.BOLD)
    visitors, machines = track.middle(track.w - 20, 14).across(2)
    canvas.box(visitors.inset(2, 0), palette.bright, 7)
    canvas.box(machines.inset(2, 0), palette.machine, 7)
    knob = min(48, track.h)
    pointer = (visitors if gauge.visitor_ahead else machines).middle(knob, knob)
    canvas.box(pointer, colour, knob, palette.text, 4)


def _score(canvas: Canvas, area: Area, score: Score) -> None:
    palette, games = canvas.palette, score.machine_wins + score.visitor_wins
    won = say("{wins} of {games}", wins=score.machine_wins, games=games)
    champions = say_count("{n} Nim Champ", "{n} Nim Champs", score.champions)
    top, middle, bottom = area.inset(14, 10).down(3)
    canvas.text(top, say("This machine has won"), 25, palette.quiet)
    canvas.text(middle, won, 44, palette.bright, Face.BOLD)
    canvas.text(bottom, champions, 25, palette.quiet)
