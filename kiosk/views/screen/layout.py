"""Where each part of a picture goes, on a wide screen and on an upright one."""

from functools import lru_cache
from typing import NamedTuple

from kiosk.i18n.language import Languages
from kiosk.model.board import Board, Columns
from kiosk.model.picture import Card, Menu, Notes, Picture, Token
from kiosk.model.text import Text, say
from kiosk.views.faces import Face
from kiosk.views.screen import cards
from kiosk.views.screen.board import draw_board, row_strips
from kiosk.views.screen.columns import draw_columns
from kiosk.views.screen.controls import TOUCH, control_bar, menu, round_button
from kiosk.views.screen.palette import ENAMEL, Palette
from kiosk.views.screen.shapes import Area, Canvas, remembered
from kiosk.views.screen.status import draw_status

DRIFTS = ((0, 0), (14, 7), (-12, 9), (9, -6), (-15, -5), (4, 11), (-6, -8))


class Look(NamedTuple):
    """What the staff set for the screen."""

    name: str
    languages: Languages
    palette: Palette = ENAMEL
    still: bool = False  # reduced motion
    show_keys: bool = True


class Plan(NamedTuple):
    stage: Area
    title: Area
    heading: Area
    body: Area
    prompt: Area
    controls: Area
    footer: Area


@lru_cache(maxsize=1)
def _plan(size: tuple[int, int]) -> tuple[float, Plan]:
    """Pixels to a unit, and the bands of the screen from top to bottom."""
    width, height = size
    if width >= height:
        scale = min(width / 1500, height / 900)
        stage = Area(0, 0, min(1700, width / scale), 900)
        bands = ((8, 78), (86, 80), (170, 520), (692, 76), (758, TOUCH), (864, 28))
    else:
        scale = min(width / 900, height / 1600)
        stage = Area(0, 0, 900, 1600)
        bands = ((16, 90), (108, 150), (264, 860), (1130, 150), (1280, 2 * TOUCH), (1524, 64))
    margin = 34 if width >= height else 20
    return scale, Plan(stage, *(Area(margin, y, stage.w - 2 * margin, h) for y, h in bands))


def lay_out(picture: Picture, size: tuple[int, int], look: Look) -> Canvas:
    scale, plan = _plan(size)
    across, down = DRIFTS[picture.drift % len(DRIFTS)]
    origin = (
        (size[0] - plan.stage.w * scale) / 2 + across * scale,
        (size[1] - plan.stage.h * scale) / 2 + down * scale,
    )
    canvas = Canvas(scale, origin, look.palette, look.languages[picture.language])
    if isinstance(picture.body, Card):
        cards.draw_card(canvas, plan.stage, picture.body, picture.prompt)
        return canvas
    # The title lights up for a button that has no place on this screen, so that it too is answered.
    drawn = {control.button for control in (*picture.controls, *picture.row_controls)}
    _title(canvas, plan.title, picture.title or look.name, bool(picture.held - drawn))
    body = plan.body
    if picture.heading:
        canvas.text(plan.heading, picture.heading, 37, look.palette.text)
    else:
        body = body._replace(y=plan.heading.y, h=body.y + body.h - plan.heading.y)
    _body(canvas, body, picture, look)
    _prompt(canvas, plan.prompt, picture)
    control_bar(canvas, plan.controls, picture.controls, picture.held)
    _footer(canvas, plan.footer, picture, look)
    return canvas


@remembered
def _title(canvas: Canvas, area: Area, title: Text | str, lit: bool) -> None:
    palette = canvas.palette
    words = area.inset(area.w * 0.1, 0)
    taken = canvas.text(words, title, 60, palette.brass, Face.HEADING)
    colour = palette.bright if lit else palette.rule
    reach = (area.w - taken) / 2 - 34
    for line, share in ((-1, 0.86), (0, 1), (1, 0.86)):
        y, length = area.y + area.h / 2 + 12 * line, reach * share
        canvas.box(Area(area.x + reach - length, y, length, 2), colour)
        canvas.box(Area(area.x + area.w - reach, y, length, 2), colour)


def _body(canvas: Canvas, area: Area, picture: Picture, look: Look) -> None:
    palette, body = look.palette, picture.body
    if picture.status:
        if area.w > area.h * 1.5:
            area, side = area.cut_left(area.w - 320)
            area = area._replace(w=area.w - 22)
        else:
            side, area = area.cut_top(262)
            area = area._replace(y=area.y + 18, h=area.h - 18)
        draw_status(canvas, side, picture.status, picture.lamps.signs)
    buttons, area = area.cut_left(TOUCH if picture.row_controls else 0)
    canvas.box(area, palette.panel, 26, palette.brass)
    moving = frozenset() if look.still else picture.lamps.lit
    match body:
        case Board():
            canvas.box(area.inset(7), None, 20, palette.rule, 1)
            draw_board(canvas, area, body, moving, numbered=not picture.row_controls)
            for control, strip in zip(picture.row_controls, row_strips(area, body), strict=False):
                place = strip._replace(x=buttons.x - 6, w=TOUCH)
                round_button(canvas, place, control, control.button in picture.held)
        case Columns():
            draw_columns(canvas, area, body)
        case Menu():
            menu(canvas, area, body, picture.held)
        case Notes():
            cards.draw_notes(canvas, area, body)
        case Token():
            cards.draw_token(canvas, area, body, moving)


def _prompt(canvas: Canvas, area: Area, picture: Picture) -> None:
    palette = canvas.palette
    if picture.news:
        news, area = area.cut_top(area.h * 0.45)
        canvas.text(news, picture.news, 30, palette.bright)
    colour = palette.alert if picture.alert else palette.text
    canvas.text(area, picture.prompt, 42, colour, Face.BOLD)


def _footer(canvas: Canvas, area: Area, picture: Picture, look: Look) -> None:
    lines = [say("Keys: 1 to 4, arrows, Enter")] if look.show_keys and picture.controls else []
    lines += [picture.footer] if picture.footer else []
    if len(lines) < 2 or area.h > 40:
        for line, place in zip(lines, area.down(len(lines) or 1), strict=False):
            canvas.text(place, line, 23, look.palette.quiet)
        return
    keys, rest = area.inset(10, 0).cut_left(area.w * 0.36)
    canvas.text(keys, lines[0], 23, look.palette.quiet, align="left")
    canvas.text(rest, lines[1], 23, look.palette.quiet, align="right")
