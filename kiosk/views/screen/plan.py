"""Where each part of the machine's face goes, in the layout's units."""

from typing import NamedTuple

from kiosk.views.screen.controls import TOUCH
from kiosk.views.screen.shapes import Area

GAP = 22  # between two windows
SIDE_WIDTH = 420
LEAST_BOARD_WIDTH = 8 * TOUCH + 46  # a button, seven lamps and the frame
TOWER_WIDTH = 600  # the window of upright heaps, on a wide screen


class Plan(NamedTuple):
    header: Area  # the nameplate
    wings: tuple[Area, Area]  # for the sign and the token, and for the gauge or the progress
    heading: Area
    body: Area  # a window
    heap_buttons: Area
    side: Area  # a second window
    prompt: Area
    desk: float  # its top edge
    controls: Area
    prompt_has_window: bool = False


def stage_for(size: tuple[int, int]) -> tuple[float, Area]:
    """The number of pixels in a layout unit, and the part of the screen that is used."""
    width, height = size
    if width >= height:
        scale = min(width / 1500, height / 900)
        return scale, Area(0, 0, min(1700, width / scale), 900)
    return min(width / 900, height / 1600), Area(0, 0, 900, 1600)


def _wings(area: Area, width: float) -> tuple[Area, Area]:
    return area._replace(w=width), area.cut_left(area.w - width)[1]


def wide(stage: Area, has_side: bool, has_buttons: bool) -> Plan:
    """Heaps lie in rows, with their buttons on the left and the second window on the right."""
    face = stage.inset(56, 0)
    side = min(SIDE_WIDTH, face.w - LEAST_BOARD_WIDTH - GAP)
    main = face._replace(w=face.w - (side + GAP if has_side else 0))
    buttons, body = main._replace(y=106, h=532).cut_left(TOUCH - 8 if has_buttons else 0)
    return Plan(
        header=face._replace(h=78),
        wings=_wings(face._replace(y=12, h=64), 380),
        heading=body._replace(y=82, h=52).inset(38, 0),
        body=body,
        heap_buttons=buttons._replace(x=buttons.x - 12, w=TOUCH),
        side=Area(face.x + face.w - side, 106, side, 630),
        prompt=main._replace(y=644, h=102),
        desk=752,
        controls=face._replace(y=772, h=TOUCH).inset(-10, 0),
    )


def tower(stage: Area, has_side: bool, has_buttons: bool) -> Plan:
    """Upright heaps take the whole height of a wide screen, and their buttons are on the desk."""
    face = stage.inset(56, 0)
    left, right = face.cut_left(TOWER_WIDTH + GAP)
    controls = right.inset(-10, 0) if has_buttons else face
    return Plan(
        header=right._replace(h=76),
        wings=_wings(right._replace(y=92, h=74), 376),
        heading=right._replace(y=176, h=72),
        body=Area(left.x, 16, TOWER_WIDTH, 724),
        heap_buttons=left._replace(y=772, h=TOUCH),
        side=right._replace(y=280, h=344),
        prompt=right._replace(y=630, h=118) if has_side else right._replace(y=280, h=460),
        desk=752,
        controls=controls._replace(y=772, h=TOUCH),
        prompt_has_window=not has_side,
    )


def upright(stage: Area, has_side: bool, has_buttons: bool, in_columns: bool) -> Plan:
    """The second window is above rows, so that all that can be touched is low."""
    face = stage.inset(34, 0)
    top = 704 if has_side and not in_columns else 246
    body, side = face._replace(y=top, h=1160 - top), face._replace(y=230, h=424)
    if in_columns:
        if has_side:
            body, side = body.cut_left(body.w - 380)
            body = body._replace(w=body.w - GAP)
        body, buttons = body.cut_top(body.h - (TOUCH - 10 if has_buttons else 0))
        buttons = buttons.moved(0, 6)
    else:
        buttons, body = body.cut_left(96 if has_buttons else 0)
        buttons = buttons.moved(-4, 0)
    return Plan(
        header=face._replace(h=96),
        wings=_wings(face._replace(y=112, h=80), 408),
        heading=body._replace(y=top - 38, h=68).inset(0 if in_columns else 36, 0),
        body=body,
        heap_buttons=buttons,
        side=side,
        prompt=face._replace(y=1168, h=146),
        desk=1320,
        controls=face._replace(y=1346, h=2 * TOUCH + 6),
    )
