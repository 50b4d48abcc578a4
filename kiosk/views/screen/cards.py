"""What is only to be read: a card of the history, the champion's token, and the staff's notes."""

from typing import TYPE_CHECKING

from kiosk.model.board import Cells, Piece
from kiosk.model.picture import Card, Notes, Token
from kiosk.model.text import Text, say
from kiosk.views.faces import Face
from kiosk.views.screen.board import piece_area
from kiosk.views.screen.palette import ENAMEL
from kiosk.views.screen.shapes import LIT, OUT, Area, Canvas, Medal, remembered
from kiosk.views.screen.text import LEADING, fit

if TYPE_CHECKING:
    from kiosk.views.screen.layout import Look

NOTE_SIZES = (40, 36, 32, 28, 24, 20, 18)


def draw_name(canvas: Canvas, area: Area, look: "Look", lit: bool = False) -> None:
    """The exhibit's name at the top of the screen."""
    draw_title(canvas, area, look.name, lit)


@remembered
def draw_title(canvas: Canvas, area: Area, title: Text | str, lit: bool = False) -> None:
    """A heading between two sets of three lines, which are bright when `lit`."""
    palette = canvas.palette
    words = area.inset(area.w * 0.1, 0)
    taken = canvas.text(words, title, 60, palette.brass, Face.HEADING)
    colour = palette.bright if lit else palette.rule
    reach = (area.w - taken) / 2 - 34
    for line, share in ((-1, 0.86), (0, 1), (1, 0.86)):
        y, length = area.y + area.h / 2 + 12 * line, reach * share
        canvas.box(Area(area.x + reach - length, y, length, 2), colour)
        canvas.box(Area(area.x + area.w - reach, y, length, 2), colour)


def draw_card(canvas: Canvas, stage: Area, card: Card, prompt: Text) -> None:
    palette = canvas.palette
    story_height = 220 if stage.w > stage.h else 480
    lamps, rest = stage.middle(min(stage.w - 120, 1300), 540 + story_height).cut_top(110)
    for place in lamps.middle(7 * 96, 96).across(7):
        canvas.light(piece_area(place, 80), Piece.LAMP, LIT)
    year, rest = rest.cut_top(200)
    title, rest = rest.cut_top(90)
    rule, rest = rest.cut_top(30)
    story, rest = rest.cut_top(story_height)
    canvas.text(year, card.year, 160, palette.bright, Face.HEADING)
    canvas.text(title, card.title, 62, palette.brass, Face.HEADING)
    canvas.box(rule.middle(420, 2), palette.brass)
    canvas.text(story, card.story, 50, palette.text)
    canvas.text(rest, prompt, 44, palette.bright, Face.BOLD)


def draw_token(canvas: Canvas, area: Area, token: Token, wave: Cells) -> None:
    """The lamps on either side follow the flourish on the cabinet's."""
    side = min(area.h - 40, area.w - 260)
    coin, ink = area.middle(side, side), ENAMEL.ink  # the medal is gold in every theme
    flank = (area.w - side) / 2
    for column, x in ((0, area.x), (7, area.x + area.w - flank)):
        for row, place in enumerate(Area(x, coin.y, flank, side).down(4)):
            heat = LIT if (row, column) in wave or not wave else OUT
            canvas.light(piece_area(place, 100), Piece.LAMP, heat, key=(row, column))
    canvas.shapes.append(Medal(canvas.pixels(coin)))
    face = coin.middle(side * 0.62, side * 0.58)
    name, number = face.cut_top(side * 0.36)
    canvas.text(name if token.number else face, say("Nim Champ"), side * 0.14, ink, Face.HEADING)
    if not token.number:
        return
    canvas.box(number.middle(number.w * 0.7, 3)._replace(y=number.y + 4), ink)
    canvas.text(
        number.inset(6, 10), say("No. {number}", number=token.number), side * 0.15, ink, Face.BOLD
    )


def draw_notes(canvas: Canvas, area: Area, notes: Notes) -> None:
    area, gap = area.inset(36, 18), 10
    width = canvas.pixels(area)[2]
    lines = [canvas.language.read(note) for note in notes.lines]
    for size in NOTE_SIZES:
        pixels = round(size * canvas.scale)
        counts = [len(fit(line, Face.TEXT, pixels, pixels, width, 10**4).lines) for line in lines]
        heights = [count * size * LEADING + gap for count in counts]
        if sum(heights) <= area.h:
            break
    for line, height in zip(lines, heights, strict=True):
        place, area = area.cut_top(height)
        canvas.text(place, line, size, canvas.palette.text, align="left")
