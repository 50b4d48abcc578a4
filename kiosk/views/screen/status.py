"""Who is ahead, and the window beside the board: the machine's working, and the score."""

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
    return bool(status.columns or status.note or status.score)


def draw_status(canvas: Canvas, area: Area, status: Status, rows: list[Area]) -> None:
    """`rows` are the board's rows, if they are beside this window."""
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


def draw_gauge(canvas: Canvas, area: Area, gauge: Gauge) -> None:
    """A jewel in the colour of the side that is ahead, and the words that say so."""
    palette = canvas.palette.inside
    colour = palette.lamp if gauge.visitor_ahead else palette.machine
    canvas.art(area, "slot")
    jewel, words = area.inset(12, 6).moved(0, -1.5).cut_left(54)
    canvas.art(jewel.middle(58, 58), "jewel", tint=colour)
    words = words.inset(6, 0)
    if gauge.nim_sum is not None:
        words, below = words.cut_top(words.h * 0.58)
        canvas.text(below, say("nim-sum {total}", total=gauge.nim_sum), 24, palette.quiet)
    canvas.text(words, gauge.words, 33, colour, Face.BOLD)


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
    won = say("{wins} of {games}", wins=score.machine_wins, games=games)
    canvas.text(played.inset(4), won, 34, palette.bright, Face.BOLD)
    count = say_count("{n} Nim Champ", "{n} Nim Champs", score.champions)
    canvas.text(champions.inset(4), count, 30, palette.quiet)
