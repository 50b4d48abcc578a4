"""The window beside the board: who is ahead, the machine's working, and the score."""

from collections.abc import Callable
from functools import partial

from kiosk.model.picture import Gauge, Status
from kiosk.model.record import Score
from kiosk.model.text import Text, say, say_count
from kiosk.views.faces import Face
from kiosk.views.screen.columns import draw_columns
from kiosk.views.screen.fittings import counter
from kiosk.views.screen.shapes import Area, Canvas

SCORE_WHEELS = 4


def has_window(status: Status) -> bool:
    return bool(status.gauge or status.columns or status.note or status.score)


def draw_status(canvas: Canvas, area: Area, status: Status, rows: list[Area]) -> None:
    """`rows` are the board's rows, if they are beside this window."""
    parts: list[tuple[float, Callable[[Area], None]]] = []
    if status.note:
        parts.append((120, partial(_note, canvas, words=status.note)))
    if status.gauge:
        parts.append((160, partial(_gauge, canvas, gauge=status.gauge, whole=not status.columns)))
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


def _gauge(canvas: Canvas, area: Area, gauge: Gauge, whole: bool) -> None:
    palette = canvas.palette
    area = area.middle(area.w - 28, min(area.h - 16, 200))
    if whole and gauge.nim_sum is not None:
        area, below = area.cut_top(area.h * 0.7)
        canvas.text(below, say("nim-sum {total}", total=gauge.nim_sum), 30, palette.quiet)
    colour = palette.bright if gauge.visitor_ahead else palette.machine
    canvas.text(area, gauge.words, 40, colour, Face.BOLD)


def draw_score(canvas: Canvas, area: Area, score: Score) -> None:
    """Two mechanical counters, as on the machine of 1940. Draw it in a window."""
    palette, games = canvas.palette, score.machine_wins + score.visitor_wins
    area = area.inset(14, 10)
    if area.w > 2 * area.h:
        top, wins, played, champions = area.middle(area.w, min(area.h, 110)).across(4)
    else:
        top, wins, played, champions = area.middle(area.w, min(area.h, 400)).down(4)
    canvas.text(top.inset(4), say("This machine has won"), 32, palette.text, Face.BOLD)
    counter(canvas, wins.inset(4), score.machine_wins, SCORE_WHEELS, "wins")
    canvas.words.pop()  # the next line says the same number
    won = say("{wins} of {games}", wins=score.machine_wins, games=games)
    canvas.text(played.inset(4), won, 34, palette.bright, Face.BOLD)
    count = say_count("{n} Nim Champ", "{n} Nim Champs", score.champions)
    canvas.text(champions.inset(4), count, 30, palette.quiet)
