"""Parts of the screen with nothing to press: the name, a card, the champion's token, notes."""

from pathlib import Path
from typing import Literal

from kiosk.model.board import Cells, Piece
from kiosk.model.picture import Card, Notes, Token
from kiosk.model.text import Text, say
from kiosk.views.faces import Face
from kiosk.views.screen.board import piece_area
from kiosk.views.screen.look import Look
from kiosk.views.screen.palette import ENAMEL
from kiosk.views.screen.shapes import LIT, OUT, Area, Box, Canvas, Medal, Photo
from kiosk.views.screen.text import fit

LOGO_WIDTH, CARD_LOGO_SIZE = 330, (450, 90)
NOTE_SIZES = (52, 46, 40, 36, 32, 28, 24, 20, 18)


def draw_name(canvas: Canvas, area: Area, look: Look) -> None:
    """The exhibit's name at the top of the screen, with the theme's logo if there is one."""
    if not _can_show(look, look.theme.logo):
        draw_title(canvas, area, look.name)
        return
    palette, area = canvas.palette, area.inset(0, 6)
    logo, words = area.cut_left(min(LOGO_WIDTH, area.w * 0.3))
    _draw_logo(canvas, logo, look, "left")
    # On a wide screen the name stays in the centre.
    words = area.inset(logo.w + 20, 0) if area.w > 1200 else words.inset(20, 0)
    canvas.text(words, look.name, 60, palette.brass, Face.HEADING)
    line = Area(area.x, area.y + area.h + 6, area.w, 1)
    canvas.box(line, palette.rule)


def draw_title(canvas: Canvas, area: Area, title: Text | str) -> None:
    """A heading between two sets of three lines."""
    palette = canvas.palette
    words = area.inset(area.w * 0.1, 0)
    taken = canvas.text(words, title, 60, palette.brass, Face.HEADING)
    reach = (area.w - taken) / 2 - 34
    for line, share in ((-1, 0.86), (0, 1), (1, 0.86)):
        y, length = area.y + area.h / 2 + 12 * line, reach * share
        canvas.box(Area(area.x + reach - length, y, length, 2), palette.rule)
        canvas.box(Area(area.x + area.w - reach, y, length, 2), palette.rule)


def draw_card(canvas: Canvas, stage: Area, card: Card, prompt: Text, look: Look) -> None:
    if card.picture and _can_show(look, Path(card.picture)):
        bottom = _draw_photo_card(canvas, stage, card, look)
    else:
        bottom = _draw_text_card(canvas, stage, card, look)
    canvas.text(bottom, prompt, 44, canvas.palette.bright, Face.BOLD)


def _draw_text_card(canvas: Canvas, stage: Area, card: Card, look: Look) -> Area:
    """Returns the place left for the prompt."""
    height = 760 if stage.w > stage.h else 1020
    top, rest = stage.middle(min(stage.w - 120, 1300), height).cut_top(110)
    if _can_show(look, look.theme.logo):
        _draw_logo(canvas, top.middle(*CARD_LOGO_SIZE), look, "centre")
    else:
        for place in top.middle(7 * 96, 96).across(7):
            canvas.light(piece_area(place, 80), Piece.LAMP, LIT)
    year, rest = rest.cut_top(200 if card.year else 80)
    canvas.text(year, card.year, 160, canvas.palette.bright, Face.HEADING)
    story, bottom = rest.cut_top(rest.h - 110)
    _draw_story(canvas, story, card, title_height=90)
    return bottom


def _draw_photo_card(canvas: Canvas, stage: Area, card: Card, look: Look) -> Area:
    """Returns the place left for the prompt."""
    wide, rest = stage.w > stage.h, stage.inset(60, 40)
    if _can_show(look, look.theme.logo):
        top, rest = rest.cut_top(CARD_LOGO_SIZE[1])
        _draw_logo(canvas, top.middle(*CARD_LOGO_SIZE), look, "centre")
    body, bottom = rest.cut_top(rest.h - (90 if wide else 180))
    photo = body = body.inset(0, 24)
    if canvas.language.read(card.title) or canvas.language.read(card.story):
        photo, body = body.cut_left(body.w * 0.52) if wide else body.cut_top(body.h * 0.58)
        body = body.inset(25, 0).moved(25, 0) if wide else body.inset(0, 15).moved(0, 15)
        _draw_story(canvas, body.middle(body.w, min(body.h, 560)), card, title_height=130)
    canvas.shapes += _photo(canvas, photo, look, Path(card.picture), "centre")
    return bottom


def _draw_story(canvas: Canvas, area: Area, card: Card, title_height: int) -> None:
    palette = canvas.palette
    if canvas.language.read(card.title):
        title, area = area.cut_top(title_height)
        rule, area = area.cut_top(30)
        canvas.text(title, card.title, 62, palette.brass, Face.HEADING)
        canvas.box(rule.middle(420, 2), palette.brass)
    canvas.text(area, card.story, 50, palette.text)


def _can_show(look: Look, picture: Path | None) -> bool:
    return picture is not None and picture not in look.photos.failed


def _draw_logo(canvas: Canvas, area: Area, look: Look, align: Literal["left", "centre"]) -> None:
    assert look.theme.logo
    background = look.theme.colours.background
    for logo in _photo(canvas, area, look, look.theme.logo, align):
        # In high contrast the logo still needs its own background.
        if background != canvas.palette.enamel:
            x, y, w, h = logo.rect
            canvas.shapes.append(Box((x - 3, y - 3, w + 6, h + 6), background, 0, None, 0))
        canvas.shapes.append(logo)


def _photo(
    canvas: Canvas, area: Area, look: Look, path: Path, align: Literal["left", "centre"]
) -> list[Photo]:
    """Empty while the picture loads."""
    x, y, w, h = canvas.pixels(area)
    if (surface := look.photos.fitted(path, (w, h))) is None:
        return []
    width, height = surface.get_size()
    left = x if align == "left" else x + (w - width) // 2
    return [Photo((left, y + (h - height) // 2, width, height), surface)]


def draw_token(canvas: Canvas, area: Area, token: Token, wave: Cells) -> None:
    """The lamps on each side show the same `wave` as the cabinet's lamps."""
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
        fitted = [
            fit(line, Face.TEXT, pixels, pixels, width, 10**4, canvas.writing) for line in lines
        ]
        heights = [len(each.lines) * size * each.type.leading + gap for each in fitted]
        if sum(heights) <= area.h:
            break
    spare = max(0, min(40, (area.h - sum(heights)) / max(1, len(lines))))
    for line, height in zip(lines, heights, strict=True):
        place, area = area.cut_top(height + spare)
        canvas.text(place, line, size, canvas.palette.text, align="left")
