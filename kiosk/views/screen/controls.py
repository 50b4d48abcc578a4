"""The buttons as the screen draws them, and the menus that are made of them."""

from hardware.panel import ROW_BUTTONS, Button
from kiosk.model.events import Asked, Picked, Touched
from kiosk.model.picture import Control, Line, Menu
from kiosk.model.text import Text, say
from kiosk.views.faces import Face
from kiosk.views.screen.palette import Colour
from kiosk.views.screen.shapes import Area, Canvas, remembered

TOUCH = 120  # a finger's width
MOST_VALUES_SHOWN = 15
CAPS: dict[Button, Text | str] = {
    **{button: str(row + 1) for row, button in enumerate(ROW_BUTTONS)},
    Button.LESS: "−",
    Button.MORE: "+",
    Button.GO: say("GO"),
}


def _key(
    canvas: Canvas, area: Area, bright: bool, held: bool, quiet: bool = False
) -> tuple[Area, Colour]:
    """A raised key that sinks when it is held. Gives its face, and the colour to letter it in."""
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


@remembered
def round_button(canvas: Canvas, area: Area, control: Control, held: bool) -> None:
    assert control.button
    side = min(92, area.w - 12, area.h - 14)
    face, colour = _key(canvas, area.middle(side, side), control.bright, held)
    canvas.text(face.inset(12), control.label or CAPS[control.button], 44, colour, Face.BOLD)
    canvas.target(area, Touched(control.button))


@remembered
def _pill(canvas: Canvas, area: Area, control: Control, held: bool) -> None:
    button, label = control.button, control.label
    canvas.target(area, Touched(button) if button else Asked(control.action))
    shape = area.middle(area.w - 18, 82)
    face, colour = _key(canvas, shape, control.bright, held, quiet=button is None)
    if button and label:
        badge, rest = face.cut_left(face.h)
        palette = canvas.palette
        light = colour != palette.ink
        canvas.box(badge.inset(9), palette.brass if light else palette.ink, face.h)
        cap_colour = palette.ink if light else palette.text
        canvas.text(
            badge.inset(14), CAPS[button], 44 if button != Button.GO else 31, cap_colour, Face.BOLD
        )
        canvas.text(rest._replace(w=rest.w - 22).inset(0, 8), label, 33, colour, Face.BOLD)
    elif button:
        canvas.text(face.inset(20, 8), CAPS[button], 50, colour, Face.BOLD)
    elif label:
        canvas.text(face.inset(24, 8), label, 29, colour)


def control_bar(
    canvas: Canvas, area: Area, controls: tuple[Control, ...], held: frozenset[Button]
) -> None:
    """One row or, on an upright screen, two."""
    rows = [list(controls)]
    if area.h >= 2 * TOUCH and len(controls) > 2:
        ordered = sorted(controls, key=lambda control: control.button is None)
        half = (len(ordered) + 1) // 2
        rows = [ordered[:half], ordered[half:]]
    for row, strip in zip(
        rows, area.middle(area.w, TOUCH * len(rows)).down(len(rows)), strict=True
    ):
        places = strip.middle(min(strip.w, 480 * len(row)), TOUCH).across(len(row)) if row else []
        for control, place in zip(row, places, strict=True):
            _pill(canvas, place, control, control.button in held)


def menu(canvas: Canvas, area: Area, body: Menu, held: frozenset[Button]) -> None:
    per_row = 5 if area.w > 1000 else 3
    heights = [-(-len(_shown(line)) // per_row) or 1 for line in body.lines]
    row_height = min(140, area.h / max(1, sum(heights)))
    rest = area.middle(area.w - 24, row_height * sum(heights))
    for number, (line, rows) in enumerate(zip(body.lines, heights, strict=True)):
        strip, rest = rest.cut_top(rows * row_height)
        if number:
            canvas.box(strip.inset(14, 0)._replace(h=1), canvas.palette.rule)
        button, words = strip.cut_left(TOUCH)
        round_button(canvas, button, Control(line.button), line.button in held)
        label, values = words.cut_left(min(250, words.w / 4) if line.values else words.w)
        size = 34 if line.values else 42
        canvas.text(label.inset(10, 6), line.label, size, canvas.palette.text, Face.BOLD, "left")
        canvas.target(label, Touched(line.button))
        shown = _shown(line)
        across = max(1, min(per_row, len(shown)))
        places = [place for row in values.down(rows) for place in row.across(across)]
        for index, place in zip(shown, places, strict=False):
            _value(canvas, place, line, index)


def _shown(line: Line) -> range:
    count = len(line.values)
    return range(count) if count <= MOST_VALUES_SHOWN else range(line.chosen, line.chosen + 1)


def _value(canvas: Canvas, area: Area, line: Line, index: int) -> None:
    palette, chip = canvas.palette, area.middle(area.w - 12, min(90, area.h - 12))
    if index == line.chosen:
        canvas.box(chip, palette.bright, 18)
        canvas.text(chip.inset(10, 6), line.values[index], 32, palette.ink, Face.BOLD)
    else:
        canvas.box(chip, palette.panel, 18, palette.rule, 2)
        canvas.text(chip.inset(10, 6), line.values[index], 32, palette.quiet)
    canvas.target(area, Picked(line.button, index))
