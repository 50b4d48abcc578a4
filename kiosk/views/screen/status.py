"""Beside the board: the four signs, and the nim-sum or the score."""

from hardware.panel import Sign
from kiosk.model.board import Columns, Gauge
from kiosk.model.events import Asked
from kiosk.model.picture import Status
from kiosk.model.record import Score
from kiosk.model.text import say, say_count
from kiosk.views.faces import Face
from kiosk.views.screen.columns import draw_mind
from kiosk.views.screen.shapes import Area, Canvas, remembered


@remembered
def draw_status(canvas: Canvas, area: Area, status: Status, lit: frozenset[Sign]) -> None:
    palette = canvas.palette
    signs, gauge = area.cut_top(256) if area.h > area.w else area.cut_left(area.w / 2)
    if area.h < area.w:
        signs = signs._replace(w=signs.w - 16, h=signs.h + 10)
    for sign, words, place in zip(Sign, status.signs, signs.down(len(Sign)), strict=True):
        plate = place._replace(h=place.h - 10)
        if sign in lit:
            canvas.box(plate, palette.bright, 10, palette.text, 2)
        else:
            canvas.box(plate, palette.panel, 10, palette.rule, 1)
        colour = palette.ink if sign in lit else palette.unlit
        canvas.text(plate.inset(12, 4), words, 31, colour, Face.HEADING)
    canvas.box(gauge, palette.panel, 16, palette.rule, 2)
    if status.action:
        canvas.target(gauge, Asked(status.action))
    if isinstance(status.gauge, Columns):
        draw_mind(canvas, gauge, status.gauge)
    elif isinstance(status.gauge, Gauge):
        label, rest = gauge.inset(14).cut_top(44)
        value, rest = rest.cut_top(rest.h - 76)
        advice, invitation = rest.cut_top(34)
        canvas.text(label, status.gauge.label, 28, palette.quiet, Face.HEADING)
        canvas.text(value, str(status.gauge.value), 110, palette.bright, Face.HEADING)
        canvas.text(advice, status.gauge.advice or "", 26, palette.text, Face.BOLD)
        invitation = invitation.moved(0, 4)
        canvas.box(invitation, None, invitation.h, palette.rule, 2)
        canvas.text(invitation.inset(14, 4), say("See inside my mind"), 24, palette.quiet)
    else:
        _score(canvas, gauge.inset(14, 10), status.gauge)


def _score(canvas: Canvas, area: Area, score: Score) -> None:
    palette, games = canvas.palette, score.machine_wins + score.visitor_wins
    won = say("{wins} of {games}", wins=score.machine_wins, games=games)
    champions = say_count("{n} Nim Champ", "{n} Nim Champs", score.champions)
    lines = [
        (say("This machine has won"), 24, palette.quiet, Face.TEXT),
        (won, 42, palette.bright, Face.BOLD),
        (say("The 1940 machine won"), 24, palette.quiet, Face.TEXT),
        (say("9 in 10"), 42, palette.text, Face.BOLD),
        (champions, 23, palette.quiet, Face.TEXT),
    ]
    if score.helped_wins:
        helped = say_count("{n} win with help", "{n} wins with help", score.helped_wins)
        lines.append((helped, 23, palette.quiet, Face.TEXT))
    share = area.h / sum(size for _, size, _, _ in lines)
    for text, size, colour, face in lines:
        place, area = area.cut_top(size * share)
        canvas.text(place, text, size, colour, face)
