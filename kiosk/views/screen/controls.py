"""The buttons as the screen draws them."""

from hardware.panel import ROW_BUTTONS, Button
from kiosk.model.events import Asked, Touched
from kiosk.model.picture import Control
from kiosk.model.text import Text, say
from kiosk.views.faces import Face
from kiosk.views.screen.palette import Colour
from kiosk.views.screen.shapes import Area, Canvas

TOUCH = 120  # a finger's width
CAPS: dict[Button, Text | str] = {
    **{button: str(row + 1) for row, button in enumerate(ROW_BUTTONS)},
    Button.GO: say("GO"),
}


def _key(
    canvas: Canvas, area: Area, bright: bool, held: bool, quiet: bool = False
) -> tuple[Area, Colour]:
    """Draw a raised key that sinks when held. Returns its top, and the colour for its text."""
    palette = canvas.palette
    canvas.box(area.moved(0, 5), palette.night, area.h)
    face = area.moved(0, 5) if held else area
    if held or bright:
        canvas.box(face, palette.text if held else palette.bright, area.h, palette.brass)
        return face, palette.ink
    if quiet:
        canvas.box(face, palette.panel, area.h, palette.brass, 2)
        return face, palette.text
    canvas.box(face, palette.button, area.h, palette.brass)
    return face, palette.text


def _cap(canvas: Canvas, area: Area, button: Button, size: float, colour: Colour) -> None:
    """What is printed on a button. Minus and plus are drawn, so that they are bold in any font."""
    if button in CAPS:
        canvas.text(area, CAPS[button], size, colour, Face.BOLD)
        return
    canvas.box(area.middle(size * 0.7, size * 0.14), colour)
    if button is Button.MORE:
        canvas.box(area.middle(size * 0.14, size * 0.7), colour)


def round_button(canvas: Canvas, area: Area, control: Control, held: bool) -> None:
    assert control.button
    side = min(92, area.w - 12, area.h - 14)
    face, colour = _key(canvas, area.middle(side, side), control.bright, held)
    if control.label:
        canvas.text(face.inset(side / 8), control.label, 44, colour, Face.BOLD)
    else:
        _cap(canvas, face.inset(side / 8), control.button, 44, colour)
    canvas.target(area, Touched(control.button))


def pill(canvas: Canvas, area: Area, control: Control, held: bool) -> None:
    button, label = control.button, control.label
    canvas.target(area, Touched(button) if button else Asked(control.action))
    shape = area.middle(area.w - 18, min(82, area.h - 14))
    face, colour = _key(canvas, shape, control.bright, held, quiet=button is None)
    if button and label:
        badge, rest = face.cut_left(face.h)
        palette = canvas.palette
        light = colour != palette.ink
        canvas.box(badge.inset(9), palette.brass if light else palette.ink, face.h)
        cap_colour = palette.ink if light else palette.text
        _cap(canvas, badge.inset(14), button, 31 if button is Button.GO else 44, cap_colour)
        canvas.text(rest._replace(w=rest.w - 22).inset(0, 8), label, 33, colour, Face.BOLD)
    elif button:
        _cap(canvas, face.inset(20, 8), button, 50, colour)
    elif label:
        canvas.text(
            face.inset(24, 8), label, 32, colour, Face.BOLD if control.bright else Face.TEXT
        )


def _is_round(control: Control) -> bool:
    return control.label is None and control.button is not Button.GO


def _less_and_more_swapped(controls: tuple[Control, ...]) -> tuple[Control, ...]:
    """Swap the two, so that on a mirrored screen − is still left of +, as on the number scale."""
    pair = [each for each in controls if _is_round(each) and each.button not in ROW_BUTTONS]
    return tuple(pair[::-1][pair.index(each)] if each in pair else each for each in controls)


def control_bar(
    canvas: Canvas, area: Area, controls: tuple[Control, ...], held: frozenset[Button]
) -> None:
    """One row or, on an upright screen, two."""
    if canvas.writing.right_to_left:
        controls = _less_and_more_swapped(controls)
    rows = [list(controls)]
    if area.h >= 2 * TOUCH and len(controls) > 2:
        ordered = sorted(controls, key=lambda control: control.button is None)
        with_buttons = sum(control.button is not None for control in controls)
        half = (
            with_buttons
            if with_buttons <= 3 and with_buttons < len(controls)
            else len(ordered) // 2
        )
        rows = [row for row in (ordered[:half], ordered[half:]) if row]
    strips = area.middle(area.w, TOUCH * len(rows)).down(len(rows))
    for row, strip in zip(rows, strips, strict=True):
        wanted = [0 if _is_round(c) else 440 if c.button else 300 for c in row]
        room = strip.w - TOUCH * wanted.count(0)
        widths = [width * min(1, room / sum(wanted)) if width else TOUCH for width in wanted]
        rest = strip.middle(sum(widths), TOUCH)
        for control, width in zip(row, widths, strict=True):
            place, rest = rest.cut_left(width)
            draw = round_button if _is_round(control) else pill
            draw(canvas, place, control, control.button in held)
