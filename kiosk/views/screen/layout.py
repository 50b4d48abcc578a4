"""Where each part of a picture goes, on a wide screen and on an upright one."""

from functools import lru_cache
from typing import NamedTuple

from kiosk.model.board import Board, Bundles, Columns
from kiosk.model.picture import Card, Keypad, Menu, Notes, Phase, Picture, Progress, Token
from kiosk.model.text import say
from kiosk.views.faces import Face
from kiosk.views.screen import cards
from kiosk.views.screen.board import board_strips, draw_board
from kiosk.views.screen.bundles import bundle_strips, draw_bundles
from kiosk.views.screen.columns import draw_columns
from kiosk.views.screen.controls import TOUCH, control_bar, round_button
from kiosk.views.screen.look import Look
from kiosk.views.screen.menus import draw_keypad, draw_menu
from kiosk.views.screen.palette import HIGH_CONTRAST
from kiosk.views.screen.shapes import Area, Canvas, left_to_right
from kiosk.views.screen.status import draw_status

DRIFTS = ((0, 0), (14, 7), (-12, 9), (9, -6), (-15, -5), (4, 11), (-6, -8))
DOT_PITCH = 26


class Plan(NamedTuple):
    stage: Area
    top: Area  # the title and the heading take what they need of it, and the body gets the rest
    prompt: Area
    controls: Area
    footer: Area

    @property
    def is_wide(self) -> bool:
        return self.stage.w >= self.stage.h


@lru_cache(maxsize=1)
def _plan(size: tuple[int, int]) -> tuple[float, Plan]:
    """The number of pixels in a layout unit, and the bands of the screen from top to bottom."""
    width, height = size
    if width >= height:
        scale = min(width / 1500, height / 900)
        stage = Area(0, 0, min(1700, width / scale), 900)
        bands = ((10, 646), (660, 98), (754, TOUCH), (862, 28))
    else:
        scale = min(width / 900, height / 1600)
        stage = Area(0, 0, 900, 1600)
        bands = ((16, 1134), (1156, 150), (1306, 2 * TOUCH), (1544, 40))
    margin = 34 if width >= height else 14
    return scale, Plan(stage, *(Area(margin, y, stage.w - 2 * margin, h) for y, h in bands))


def lay_out(picture: Picture, size: tuple[int, int], look: Look) -> Canvas:
    scale, plan = _plan(size)
    across, down = DRIFTS[picture.drift % len(DRIFTS)]
    origin = (
        (size[0] - plan.stage.w * scale) / 2 + (across * scale if plan.is_wide else 0),
        (size[1] - plan.stage.h * scale) / 2 + down * scale,
    )
    palette = HIGH_CONTRAST if picture.high_contrast else look.palette
    canvas = Canvas(scale, origin, palette, look.languages[picture.language], look.theme.font)
    if isinstance(picture.body, Card):
        cards.draw_card(canvas, plan.stage, picture.body, picture.prompt, look)
        return canvas
    if picture.large_binary:
        _large_binary(canvas, plan, picture)
        return canvas
    _body(canvas, _top(canvas, plan, picture, look), picture, look, plan.is_wide)
    _prompt(canvas, plan.prompt, picture)
    control_bar(canvas, plan.controls, picture.controls, picture.held)
    _footer(canvas, plan.footer, picture, look)
    return canvas


def _large_binary(canvas: Canvas, plan: Plan, picture: Picture) -> None:
    """The binary calculation fills the screen, except for one band at the bottom."""
    assert picture.status and picture.status.columns
    area = plan.top._replace(h=plan.stage.h - 2 * plan.top.y)
    working, band = area.cut_top(area.h - (TOUCH if plan.is_wide else 3 * TOUCH))
    canvas.box(working, canvas.palette.panel, 26, canvas.palette.brass, 3)
    draw_columns(canvas, working, picture.status.columns)
    words, close = band.cut_left(band.w - 300) if plan.is_wide else band.cut_top(2 * TOUCH)
    note = picture.status.note if picture.preview else None  # the prompt says if a move loses
    _prompt(canvas, words.inset(0, 6), picture._replace(news=note or picture.news))
    control_bar(canvas, close, picture.controls, picture.held)


def _top(canvas: Canvas, plan: Plan, picture: Picture, look: Look) -> Area:
    """Draw the title and the heading, and return the area that is left for the body."""
    rest = plan.top
    if has_title := picture.title or picture.phase == Phase.ATTRACT:
        title, rest = rest.cut_top(72 if plan.is_wide else 96)
        if picture.title:
            cards.draw_title(canvas, title, picture.title)
        else:
            cards.draw_name(canvas, title, look)
    progress = picture.pages or picture.lesson
    if picture.heading:
        heading, rest = rest.cut_top((72 if has_title else 84) if plan.is_wide else 150)
        if progress and plan.is_wide and not has_title:
            room = DOT_PITCH * progress.of
            _dots(canvas, heading._replace(w=room), progress)
            heading = heading.inset(room + 10, 0)
        elif progress and not has_title:
            dots, heading = heading.cut_top(30)
            _dots(canvas, dots.middle(DOT_PITCH * progress.of, dots.h), progress)
        canvas.text(heading, picture.heading, 37 if has_title else 50, canvas.palette.text)
    return rest


def _dots(canvas: Canvas, area: Area, progress: Progress) -> None:
    palette = canvas.palette
    for number, place in enumerate(area.across(progress.of), 1):
        side = 24 if number == progress.step else 14
        fill = palette.bright if number <= progress.step else None
        canvas.box(place.middle(side, side), fill, side, palette.bright, 2)


def _body(canvas: Canvas, area: Area, picture: Picture, look: Look, is_wide: bool) -> None:
    if picture.status:
        if is_wide:
            area, side = area.cut_left(area.w - 290)
            area = area._replace(w=area.w - 22)
        else:
            side, area = area.cut_top(270 if picture.status.columns else 200)
            area = area.cut_top(18)[1]
        draw_status(canvas, side, picture.status)
    # In every language, a board and its buttons are in the same order as on the cabinet.
    keeps_order = isinstance(picture.body, Board | Bundles | Keypad)
    (left_to_right(_panel) if keeps_order else _panel)(canvas, area, picture, look, is_wide)


def _panel(canvas: Canvas, area: Area, picture: Picture, look: Look, is_wide: bool) -> None:
    palette, body = canvas.palette, picture.body
    upright = canvas.language.in_columns and (
        isinstance(body, Bundles) or (isinstance(body, Board) and not body.scale)
    )
    room = (TOUCH if is_wide != upright else 100) if picture.row_controls else 0
    if upright:
        area, buttons = area.cut_top(area.h - room)
    else:
        buttons, area = area.cut_left(room)
    # The frame lights up while a button that is not drawn is held, so every press has feedback.
    drawn = {control.button for control in (*picture.controls, *picture.row_controls)}
    edge, width = (palette.bright, 6) if picture.held - drawn else (palette.brass, 3)
    canvas.box(area, palette.panel, 26, edge, width)
    moving = frozenset() if look.still else picture.lamps.lit
    match body:
        case Board() | Bundles():
            _heap_buttons(canvas, buttons, area, body, picture, upright)
            with canvas.turned(area, upright) as rows:
                if isinstance(body, Board):
                    draw_board(canvas, rows, body, moving, not picture.row_controls)
                else:
                    draw_bundles(canvas, rows, body, not picture.row_controls)
        case Columns():
            draw_columns(canvas, area, body)
        case Menu():
            draw_menu(canvas, area, body, picture.held)
        case Keypad():
            draw_keypad(canvas, area, body)
        case Notes():
            cards.draw_notes(canvas, area, body)
        case Token():
            cards.draw_token(canvas, area, body, moving)


def _heap_buttons(
    canvas: Canvas, area: Area, panel: Area, body: Board | Bundles, picture: Picture, upright: bool
) -> None:
    """Draw each heap's button beside its row of the panel, or beneath its column."""
    rows = panel.turned_right() if upright else panel
    strips = (
        board_strips(rows, body) if isinstance(body, Board) else bundle_strips(rows, body, upright)
    )
    for control, strip in zip(picture.row_controls, strips, strict=False):
        beside = strip._replace(x=area.x - 6, w=area.w)
        beneath = strip.turned_left()._replace(y=area.y + 4, h=area.h)
        round_button(
            canvas, beneath if upright else beside, control, control.button in picture.held
        )


def _prompt(canvas: Canvas, area: Area, picture: Picture) -> None:
    palette = canvas.palette
    if picture.news:
        news, area = area.cut_top(area.h * 0.44)
        canvas.text(news, picture.news, 34, palette.bright)
    colour = palette.alert if picture.alert else palette.good if picture.preview else palette.text
    canvas.text(area, picture.prompt, 46, colour, Face.BOLD)


def _footer(canvas: Canvas, area: Area, picture: Picture, look: Look) -> None:
    """The keys are listed before a game and in the menus, where there is time to read them."""
    footer = picture.footer
    if look.show_keys and picture.phase in (Phase.ATTRACT, Phase.CHOICES):
        footer = footer or say("Keys: 1 to 4, arrows, Enter")
    if footer:
        canvas.text(area, footer, 23, canvas.palette.quiet)
