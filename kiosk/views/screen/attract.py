"""The idle screen: a poster, which is the machine at play or a card, beside one challenge."""

import re
from pathlib import Path

from kiosk.model.board import Board, Cells, Piece
from kiosk.model.picture import Card, Picture, Status
from kiosk.model.text import Text, join, say
from kiosk.views.fonts import Face
from kiosk.views.screen import art, fittings
from kiosk.views.screen.board import draw_board
from kiosk.views.screen.controls import TOUCH, control_bar, round_button
from kiosk.views.screen.look import Look
from kiosk.views.screen.shapes import EMBER, GLASS_SHARE, LIT, OUT, Area, Canvas, left_to_right
from kiosk.views.screen.status import champions_line

QUESTION = re.compile(r"(.*?(?:[?!؟？！]+|$))\s*(.*)", re.DOTALL)  # and what follows it


class AttractPlan:
    """Where each part goes, on an upright screen or on a wide one."""

    def __init__(self, stage: Area) -> None:
        if stage.h > stage.w:
            column = stage.inset(36, 0)
            self.name = column._replace(y=14, h=84)
            self.poster = Area(70, 100, 760, 760)
            self.words = column._replace(y=876, h=322)
            self.button = column._replace(y=1196, h=170)
            self.invitation = column._replace(y=1366, h=56)
            self.desk = 1440  # its top edge
            self.score = column._replace(y=1524, h=64)
            self.offer = column._replace(y=1464, h=54)
        else:
            self.poster = Area(30 + (stage.w - 1500) / 4, 12, 810, 810)
            column = stage.cut_left(self.poster.x + self.poster.w)[1].inset(self.poster.x, 0)
            self.name = column._replace(y=16, h=80)
            self.words = column._replace(y=104, h=424)
            self.button = column._replace(y=532, h=186)
            self.invitation = column._replace(y=716, h=62)
            self.desk = 796
            self.score = column._replace(y=830, h=58).inset(-8, 0)
            self.offer = self.poster._replace(y=830, h=58)


def draw_attract(canvas: Canvas, stage: Area, picture: Picture, look: Look) -> None:
    places, body = AttractPlan(stage), picture.body
    canvas.backdrop = "searchlights"
    canvas.art(canvas.whole.cut_top(places.desk - canvas.whole.y)[1], "desk")
    fittings.draw_name(canvas, places.name, look)
    if isinstance(body, Card) and _card(canvas, places, body, look):
        canvas.text(places.invitation, picture.prompt, 40, canvas.palette.text, Face.BOLD)
    else:
        _challenge(canvas, places, picture)
    if isinstance(body, Board):
        _demonstration(canvas, places.poster, picture, body, look)
    if len(picture.controls) == 1:
        round_button(canvas, places.button, picture.controls[0], bool(picture.held), largest=164)
    else:
        control_bar(
            canvas, places.button.middle(places.button.w, TOUCH), picture.controls, picture.held
        )
    _desk(canvas, places, picture.status or Status())
    if footer := picture.footer or (say("Keys: 1 to 4, arrows, Enter") if look.show_keys else None):
        fittings.label(canvas, places.words._replace(y=places.desk - 14, h=34), footer)


def _challenge(canvas: Canvas, places: AttractPlan, picture: Picture) -> None:
    """Staff may reword the prompt. Its first question is the heading, and the rest is smaller."""
    palette, area = canvas.palette, places.words
    ((question, rest), *_) = QUESTION.findall(canvas.language.read(picture.prompt))
    top, rule = area.cut_top(area.h - 100) if picture.heading else (area, area)
    canvas.text(top, question, 112, palette.text, Face.HEADING)
    if picture.heading:
        canvas.text(rule, picture.heading, 36, palette.brass)
    canvas.text(places.invitation, rest, 44, palette.text, Face.BOLD)


def _demonstration(canvas: Canvas, area: Area, picture: Picture, board: Board, look: Look) -> None:
    pulsing = frozenset() if look.still else picture.lamps.lit
    if picture.on_1940_machine:
        _machine(canvas, area, board, pulsing, picture.drift)
        _corner_note(canvas, area, say("The World’s Fair of 1940, as we imagine it"))
    else:
        canvas.art(area, "stage")
        _board(canvas, art.places("stage", area)["window"], board, pulsing)
    if picture.news:
        plinth = area._replace(y=area.y + area.h - 42, h=44).inset(60, 0)
        fittings.plate(canvas, plinth, picture.news, area.x + area.w / 2, size=26)


@left_to_right
def _machine(canvas: Canvas, area: Area, board: Board, pulsing: Cells, drift: int) -> None:
    """Each heap is a line of lamps, repeated on both faces of the cube."""
    canvas.art(area, "machine")
    for name, place in art.places("machine", area).items():
        face, line, lamp = name.split("-")
        cell = int(line), int(lamp)
        marked = cell in board.marked
        heat = EMBER + (cell in pulsing) if marked else LIT if cell in board.lit else OUT
        if face == "front":
            # With `drift` in its key, a lamp jumps with the machine and does not glide after it.
            glow = place.middle(place.w / GLASS_SHARE, place.h / GLASS_SHARE)
            canvas.light(glow, Piece.LAMP, heat, marked, key=(name, drift))
        elif cell in board.lit:
            canvas.lamp(place, place.w * 1.15, EMBER if marked else LIT)


@left_to_right
def _board(canvas: Canvas, area: Area, board: Board, pulsing: Cells) -> None:
    in_columns = canvas.language.in_columns and not board.scale
    with canvas.window(area) as inside, canvas.turned(inside, in_columns) as rows:
        draw_board(canvas, rows, board, pulsing, numbered=False)


def _corner_note(canvas: Canvas, poster: Area, note: Text) -> None:
    corner = Area(poster.x - 6, poster.y + 2, 186, 70)
    canvas.text(corner, note, 22, canvas.palette.quiet, align="left")


def _card(canvas: Canvas, places: AttractPlan, card: Card, look: Look) -> bool:
    """True if its words take the place of the challenge."""
    poster = places.poster
    above_desk = poster._replace(h=poster.h - 50).inset(0, 14)
    if card.picture and fittings.can_show(look, Path(card.picture)):
        canvas.shapes += fittings.photo(canvas, above_desk, look, Path(card.picture))
    elif card.drawing:
        canvas.art(poster, card.drawing)
        _corner_note(canvas, poster, say("As we imagine it"))
    else:
        with canvas.window(above_desk) as inside:
            _story(canvas, inside.inset(30), card, 54)
        return False
    if has_words := bool(canvas.language.read(card.title) or canvas.language.read(card.story)):
        _story(canvas, places.words, card, 40)
    return has_words


def _story(canvas: Canvas, area: Area, card: Card, size: float) -> None:
    palette = canvas.palette
    if card.year:
        year, area = area.cut_top(area.h * 0.3)
        canvas.text(year, card.year, 140, palette.text, Face.HEADING)
    if canvas.language.read(card.title):
        title, area = area.cut_top(area.h * 0.22)
        canvas.text(title, card.title, size * 1.4, palette.brass, Face.HEADING)
    canvas.text(area.inset(14, 0), card.story, size, palette.text)


def _desk(canvas: Canvas, places: AttractPlan, status: Status) -> None:
    inside = canvas.palette.inside
    if status.note:
        offer = places.offer if status.score else places.score
        coin, words = offer.inset(22, 6).cut_left(offer.h - 12)
        canvas.art(offer, "slot")
        canvas.art(coin, "coin")
        canvas.text(words.inset(8, 0), status.note, 32, inside.bright, Face.BOLD)
    if score := status.score:
        games = score.machine_wins + score.visitor_wins
        won = say("{wins} of {games}", wins=score.machine_wins, games=games)
        champions = champions_line(score)
        left, right = places.score.inset(16, 6).cut_left(places.score.w * 0.55)
        canvas.art(places.score, "slot")
        canvas.text(left, join(say("This machine has won"), won), 26, inside.text, Face.BOLD)
        canvas.text(right.inset(8, 0).moved(8, 0), champions, 26, inside.bright, Face.BOLD)
