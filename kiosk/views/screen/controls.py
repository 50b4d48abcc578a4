"""The push buttons as the screen draws them, and the desk that holds them."""

from hardware.panel import ROW_BUTTONS, Button
from kiosk.model.events import Asked, Touched
from kiosk.model.picture import Control
from kiosk.model.text import Text, say
from kiosk.theme.colours import mix
from kiosk.views.fonts import Face
from kiosk.views.screen.fittings import counter
from kiosk.views.screen.palette import Colour
from kiosk.views.screen.shapes import Area, Canvas, left_to_right

TOUCH = 120  # a finger's width
COUNTER_WIDTH = 116
GO_WIDTH = 150
MOST_KEYS = 4  # in a row; more are round buttons, with their words under them
CAPS: dict[Button, Text | str] = {
    **{button: str(row + 1) for row, button in enumerate(ROW_BUTTONS)},
    Button.GO: say("GO"),
}


def _event(control: Control) -> Touched | Asked:
    return Touched(control.button) if control.button else Asked(control.action)


def _cap(canvas: Canvas, area: Area, button: Button, size: float, colour: Colour) -> None:
    """What is printed on a button. Minus and plus are drawn, so that they are bold in any font."""
    if button in CAPS:
        canvas.text(area, CAPS[button], size, colour, Face.BOLD)
        return
    canvas.box(area.middle(size * 0.7, size * 0.15), colour)
    if button is Button.MORE:
        canvas.box(area.middle(size * 0.15, size * 0.7), colour)


def round_button(
    canvas: Canvas,
    area: Area,
    control: Control,
    held: bool,
    largest: float = 100,
    has_caption: bool = False,
) -> None:
    """An ivory button in a brass collar. A bright one is lit from inside."""
    event = _event(control)
    canvas.target(area, event)
    if has_caption and control.label:
        area, caption = area.cut_top(area.h * 0.68)
        canvas.text(caption.inset(6, 0), control.label, 32, canvas.palette.text, Face.BOLD)
    palette, side = canvas.palette, min(largest, area.w - 12, area.h - 8)
    held = held or event == canvas.touched
    colour, ink = palette.ivory, palette.ink
    if canvas.is_waiting and not palette.is_plain:
        colour = mix(colour, palette.glass, 0.42)
    if control.bright:
        colour, ink = palette.lit_button, palette.lit_ink
    state = ("down" if held else "up") + (" lit" if control.bright else "")
    canvas.art(area.middle(side * 1.4, side * 1.4), "button", state, colour)
    face = area.middle(side * 0.68, side * 0.62).moved(0, side * (0.02 if held else -0.06))
    if control.label and not has_caption:
        canvas.text(face, control.label, min(side * 0.48, 50), ink, Face.BOLD)
    elif control.button:
        share = 0.38 if control.button is Button.GO else 0.48
        _cap(canvas, face, control.button, side * share, ink)
    else:
        canvas.text(face, "»", side * 0.48, ink, Face.BOLD, read=False)


def oblong_key(canvas: Canvas, area: Area, bright: bool, down: bool) -> tuple[Area, Colour]:
    """Returns the top of the key, and the colour for its text."""
    palette = canvas.palette.inside
    colour = palette.lit_button if bright else palette.button
    canvas.art(area, "key", "down" if down else "up", colour)
    top = area.inset(14, 15).moved(0, 1 if down else -7)
    return top, palette.lit_ink if bright else palette.text


def pill(canvas: Canvas, area: Area, control: Control, held: bool) -> None:
    """An oblong button with words. It also shows the cabinet's button that does the same."""
    button, label, palette = control.button, control.label, canvas.palette
    event = _event(control)
    canvas.target(area, event)
    key = area.middle(area.w - 12, min(100, area.h - 10))
    face, colour = oblong_key(canvas, key, control.bright, held or event == canvas.touched)
    if button and label:
        badge, face = face.cut_left(min(face.h, face.w * 0.27))
        badge = badge.middle(badge.w - 4, badge.w - 4)
        canvas.box(badge, palette.ivory, badge.w, palette.metal_dark, 2)
        size = badge.w * (0.44 if button is Button.GO else 0.64)
        _cap(canvas, badge.inset(5), button, size, palette.ink)
    if label:
        canvas.text(face.inset(5, 0), label, 34, colour, Face.BOLD)
    elif button:
        _cap(canvas, face, button, 50, colour)


def _is_stepper(control: Control) -> bool:
    return control.label is None and control.button in (Button.LESS, Button.MORE)


@left_to_right  # − is left of + in every language, as on the number scale
def _steppers(
    canvas: Canvas, area: Area, steppers: list[Control], held: frozenset[Button], count: int | None
) -> None:
    if count is not None and len(steppers) == 2:
        counter(canvas, area.middle(COUNTER_WIDTH, 92), count, len(str(count)), "marked")
    for control in steppers:
        x = area.x if control.button is Button.LESS else area.x + area.w - TOUCH
        round_button(canvas, area._replace(x=x, w=TOUCH), control, control.button in held)


def _row(canvas: Canvas, area: Area, controls: list[Control], held: frozenset[Button]) -> None:
    if len(controls) > MOST_KEYS:
        for control, place in zip(controls, area.across(len(controls)), strict=True):
            round_button(canvas, place, control, control.button in held, has_caption=True)
        return
    wanted = [420 if control.button else 260 for control in controls]
    widths = [width * min(1, area.w / sum(wanted)) for width in wanted]
    rest = area.middle(sum(widths), TOUCH)
    for control, width in zip(controls, widths, strict=True):
        place, rest = rest.cut_left(width)
        pill(canvas, place, control, control.button in held)


def control_bar(
    canvas: Canvas,
    area: Area,
    controls: tuple[Control, ...],
    held: frozenset[Button],
    count: int | None = None,
) -> None:
    """One row or, on an upright screen, two. `count` is shown between − and +."""
    steppers = list(filter(_is_stepper, controls))
    go = next((each for each in controls if each.button is Button.GO and not each.label), None)
    others = [each for each in controls if each not in steppers and each is not go]
    is_tall = area.h >= 2 * TOUCH
    if not (steppers or go):
        half = -(-len(others) // 2) if is_tall and len(others) > 2 else len(others)
        rows = [row for row in (others[:half], others[half:]) if row]
        for at, row in enumerate(rows):
            _row(canvas, area.down(len(rows))[at], row, held)
        return
    width = TOUCH * len(steppers) + (COUNTER_WIDTH if len(steppers) == 2 else 0)
    if is_tall:
        area, rest = area.down(2)
        left, middle = area.middle(width + GO_WIDTH + (90 if width else 0), area.h).cut_left(width)
        middle = middle.cut_left(middle.w - GO_WIDTH)[1]
    else:  # GO is in the middle, if that leaves room for the words on the other buttons
        left, rest = area.cut_left((area.w - GO_WIDTH) / 2 if area.w > 1100 else width)
        middle, rest = rest.cut_left(GO_WIDTH)
    _steppers(canvas, left.middle(width, TOUCH), steppers, held, count)
    if go:
        round_button(canvas, middle.inset(0, -8), go, Button.GO in held, largest=116)
    _row(canvas, rest, others, held)
