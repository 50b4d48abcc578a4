"""Lays a picture out on the machine's face."""

from kiosk.model.board import Board, Bundles, Columns, WorkedExample
from kiosk.model.events import Input
from kiosk.model.picture import Keypad, Medals, Menu, Notes, Phase, Picture, Progress
from kiosk.model.text import join, say
from kiosk.views.fonts import Face
from kiosk.views.screen import fittings, plan
from kiosk.views.screen.attract import draw_attract
from kiosk.views.screen.badges import draw_badges, draw_medals
from kiosk.views.screen.board import board_strips, draw_board, marked_count
from kiosk.views.screen.bundles import bundle_strips, draw_bundles, draw_summary
from kiosk.views.screen.celebration import draw_celebration
from kiosk.views.screen.controls import TOUCH, control_bar, round_button
from kiosk.views.screen.look import Look
from kiosk.views.screen.menus import draw_keypad, draw_menu
from kiosk.views.screen.palette import HIGH_CONTRAST
from kiosk.views.screen.plan import Plan
from kiosk.views.screen.shapes import LIT, OUT, Area, Canvas, left_to_right
from kiosk.views.screen.status import draw_columns, draw_gauge, draw_status, has_window

DRIFTS = ((0, 0), (14, 7), (-12, 9), (9, -6), (-15, -5), (4, 11), (-6, -8))
PILOT_PITCH = 36  # the small lamps that show progress


def lay_out(
    picture: Picture, size: tuple[int, int], look: Look, touched: Input | None = None
) -> Canvas:
    scale, stage = plan.stage_for(size)
    across, down = DRIFTS[picture.drift % len(DRIFTS)]
    origin = (
        (size[0] - stage.w * scale) / 2 + (across * scale if stage.w > stage.h else 0),
        (size[1] - stage.h * scale) / 2 + down * scale,
    )
    palette = HIGH_CONTRAST if picture.high_contrast else look.palette
    canvas = Canvas(scale, origin, size, palette, look.languages[picture.language], look.theme.font)
    canvas.touched = touched
    if picture.phase == Phase.ATTRACT:
        draw_attract(canvas, stage, picture, look)
    elif picture.celebration:
        draw_celebration(canvas, stage, picture, picture.celebration, look)
    elif picture.large_binary:
        _large_binary(canvas, stage, picture)
    else:
        _face(canvas, stage, picture, look)
    return canvas


def _face(canvas: Canvas, stage: Area, picture: Picture, look: Look) -> None:
    body, status = picture.body, picture.status
    in_columns = canvas.language.in_columns and (
        isinstance(body, Bundles) or (isinstance(body, Board) and not body.scale)
    )
    has_side, has_buttons = bool(status and has_window(status)), bool(picture.row_controls)
    if stage.h > stage.w:
        places = plan.upright(stage, has_side, has_buttons, in_columns)
    else:
        places = (plan.tower if in_columns else plan.wide)(stage, has_side, has_buttons)
    canvas.is_waiting = picture.phase == Phase.MACHINE
    draw_cabinet(canvas, stage, places.desk)
    fittings.nameplate(canvas, places.header, picture.title or look.name)
    # In every language, a board and its buttons are in the same order as on the cabinet.
    draw = left_to_right(_body) if isinstance(body, Board | Bundles | Keypad) else _body
    left = places.heap_buttons.x if has_buttons and not in_columns else places.body.x
    span = places.body._replace(x=left, w=places.body.x + places.body.w - left)
    words_before = len(canvas.words)
    draw(canvas, span, places, picture, look, in_columns)
    if picture.heading:
        words, area = picture.heading, places.heading
        if canvas.writing.right_to_left:  # the board has not changed sides with its buttons
            area = area.moved(span.x - places.body.x, 0)
        over = area if has_side else places.header
        if picture.shows_rule and picture.rule:
            words = join(picture.rule, say("{goal}.", goal=words))
        fittings.plate(canvas, area, words, over.x + over.w / 2)
        canvas.words.insert(words_before, canvas.words.pop())  # it is drawn over, but read first
    _wings(canvas, places, picture)
    if status and has_side:
        is_beside = stage.w > stage.h and not in_columns
        draw_status(
            canvas, places.side, status, _strips(places, picture, False) if is_beside else []
        )
    # The keys are listed in the menus, where there is time to read them.
    if look.show_keys and picture.phase == Phase.CHOICES and not picture.news:
        picture = picture._replace(footer=picture.footer or say("Keys: 1 to 4, arrows, Enter"))
    if places.prompt_has_window:
        with canvas.window(places.prompt) as inside:
            draw_prompt(canvas, inside.middle(inside.w - 50, 300), picture)
    else:
        draw_prompt(canvas, places.prompt, picture)
    count = 0 if canvas.is_waiting else marked_count(body)
    control_bar(canvas, places.controls, picture.controls, picture.held, count)


def draw_cabinet(canvas: Canvas, stage: Area, desk: float) -> None:
    """The pillars and the desk. They reach the edges of a screen of any shape."""
    whole = canvas.whole
    beyond = 0 if stage.w > stage.h else 18  # an upright screen has room for half of each pillar
    above, below = whole.inset(-beyond, 0).cut_top(desk - whole.y)
    canvas.art(above._replace(h=above.h + 2), "pillars")
    canvas.art(below, "desk")


def _wings(canvas: Canvas, places: Plan, picture: Picture) -> None:
    status, inside, (left, right) = picture.status, canvas.palette.inside, places.wings
    sign, coin = left.cut_left(left.w - left.h - 10)
    if status and status.sign:
        colour = inside.machine if status.machines_sign else inside.lamp
        fittings.sign(canvas, sign.inset(0, 2), status.sign, colour)
    if status and status.token:
        canvas.art(coin.middle(coin.h, coin.h).moved(5, 0), "coin")
    if status and status.gauge:
        draw_gauge(canvas, right.inset(0, -2), status.gauge)
        right = places.heading.cut_left(places.heading.w - 200)[1]
    if picture.pages:
        _pilot_lamps(canvas, right, picture.pages)
    elif picture.lesson and not picture.title:
        draw_badges(canvas, right, picture.lesson)


def _pilot_lamps(canvas: Canvas, area: Area, progress: Progress) -> None:
    area = area.middle(min(area.w, PILOT_PITCH * progress.of + 28), 56)
    canvas.art(area, "slot")
    for number, place in enumerate(area.inset(14, 0).moved(0, -1).across(progress.of), 1):
        canvas.lamp(place, place.w * 0.82, LIT if number <= progress.step else OUT)


def _strips(places: Plan, picture: Picture, in_columns: bool) -> list[Area]:
    """The area of each heap."""
    inside = _inside(places)
    rows = inside.turned_right() if in_columns else inside
    if isinstance(picture.body, Bundles):
        return bundle_strips(rows, picture.body, in_columns)
    return board_strips(rows, picture.body) if isinstance(picture.body, Board) else []


def _inside(places: Plan) -> Area:
    """The body's window, without its frame and the heading's plate."""
    inside, plate = places.body.inset(12), places.heading
    is_on_frame = plate.y < inside.y < plate.y + plate.h
    return inside.cut_top(plate.y + plate.h - inside.y - 2)[1] if is_on_frame else inside


def _body(
    canvas: Canvas, span: Area, places: Plan, picture: Picture, look: Look, in_columns: bool
) -> None:
    body, area = picture.body, _inside(places)
    for control, strip in zip(
        picture.row_controls, _strips(places, picture, in_columns), strict=False
    ):
        buttons = places.heap_buttons
        beside = strip._replace(x=buttons.x, w=buttons.w)
        beneath = strip.turned_left()._replace(y=buttons.y, h=buttons.h)
        place = beneath if in_columns else beside
        round_button(canvas, place, control, control.button in picture.held)
    pulsing = frozenset() if look.still else picture.lamps.lit
    with canvas.window(places.body):
        # The frame lights up while a button that is not drawn is held, so every press shows.
        if picture.held - {each.button for each in (*picture.controls, *picture.row_controls)}:
            canvas.box(places.body.inset(11), None, 30, canvas.palette.bright, 4)
        match body:
            case Board():
                with canvas.turned(area, in_columns) as rows:
                    draw_board(canvas, rows, body, pulsing, not picture.row_controls)
            case Bundles():
                with canvas.turned(area, in_columns) as rows:
                    draw_bundles(canvas, rows, body)
            case WorkedExample():
                draw_summary(canvas, area, body)
            case Medals():
                draw_medals(canvas, area, body)
            case Columns():
                draw_columns(canvas, area, body)
            case Menu():
                draw_menu(canvas, area, body, picture.held)
            case Keypad():
                draw_keypad(canvas, area, body)
            case Notes():
                fittings.draw_notes(canvas, area, body)


def _large_binary(canvas: Canvas, stage: Area, picture: Picture) -> None:
    """The binary calculation fills the screen, except for one band at the bottom."""
    assert picture.status and picture.status.columns
    area, is_wide = stage.inset(30, 14), stage.w > stage.h
    working, band = area.cut_top(area.h - (TOUCH if is_wide else 3 * TOUCH))
    with canvas.window(working) as inside:
        draw_columns(canvas, inside, picture.status.columns)
    words, close = band.cut_left(band.w - 300) if is_wide else band.cut_top(2 * TOUCH)
    note = picture.status.note if picture.preview else None  # the prompt says if a move loses
    draw_prompt(canvas, words.inset(0, 6), picture._replace(news=note or picture.news))
    control_bar(canvas, close, picture.controls, picture.held)


def draw_prompt(canvas: Canvas, area: Area, picture: Picture) -> None:
    palette, area = canvas.palette, area.inset(10, 0)
    small, news, footer = min(area.h * 0.37, 80), picture.news, picture.footer
    if news and footer and area.h < TOUCH:  # a third line would make the prompt too small
        news, footer = join(news, footer), None
    if news:
        above, area = area.cut_top(small * (0.75 if footer else 1))
        canvas.text(above, news, 33, palette.bright)
    area, below = area.cut_top(area.h - (small * 0.75 if footer else 0))
    colour = palette.alert if picture.alert else palette.good if picture.preview else palette.text
    canvas.text(area, picture.prompt, 58, colour, Face.BOLD)
    if footer:
        canvas.text(below, footer, 27, palette.quiet)
