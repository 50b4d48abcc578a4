"""The front panel as an SVG file at true size, for a laser cutter or a printer."""

from collections.abc import Iterator
from itertools import pairwise

from pygame import mask

from hardware.panel import Button
from kiosk.cabinet.geometry import ROUND_A_BUTTON, SIGN_WORDS, TEXT_HEIGHT, Panel
from kiosk.errors import BadInput
from kiosk.model.text import Text
from kiosk.spelling import excerpt
from kiosk.theme.colours import BLACK
from kiosk.views.fonts import Face
from kiosk.views.screen.controls import CAPS
from kiosk.views.screen.look import Look
from kiosk.views.screen.shapes import Area, Canvas, Words

DOTS_PER_MM = 16  # of the letters' outlines
LABELS = {**CAPS, Button.LESS: "−", Button.MORE: "+"}
LABEL_HEIGHT = 8
COLLAR = 3  # a button's collar covers this much round its hole


def panel_svg(panel: Panel, look: Look, language: str) -> str:
    """Three groups, each in a colour of its own, since a laser's software sorts by colour."""

    def letters(area: Area, text: Text | str, size: float, face: Face) -> str:
        canvas = Canvas(1, (0, 0), (1, 1), look.palette, look.languages[language], look.theme.font)
        canvas.text(Area(*(n * DOTS_PER_MM for n in area)), text, size * DOTS_PER_MM, BLACK, face)
        if canvas.cut:
            raise BadInput(f'"{excerpt(canvas.cut[0])}" is too long for its place on the panel.')
        lines = (shape for shape in canvas.shapes if isinstance(shape, Words))
        path = "".join(outline for line in lines for outline in _outlines(line))
        return f'<path transform="scale({1 / DOTS_PER_MM})" d="{path}"/>'

    engraved = [letters(panel.name, look.name, 22, Face.HEADING)]
    engraved += (letters(area, text, TEXT_HEIGHT, Face.TEXT) for text, area in panel.instructions)
    for button, hole in panel.buttons.items():
        below = hole.inset(-ROUND_A_BUTTON / 2, 0).moved(0, hole.h + COLLAR)
        engraved.append(letters(below._replace(h=LABEL_HEIGHT), LABELS[button], 7, Face.BOLD))
    signs = [
        letters(area.inset(4, area.h / 8), SIGN_WORDS[sign], 11, Face.HEADING)
        for sign, area in panel.signs.items()
    ]
    holes = filter(None, (*panel.lamps.values(), *panel.buttons.values(), panel.key))
    cuts = [
        f'<circle cx="{x + w / 2:.2f}" cy="{y + w / 2:.2f}" r="{w / 2:.2f}"/>'
        for x, y, w, _ in holes
    ]
    cuts += (  # the outline is last, so that the panel stays in place until then
        f'<rect x="{x:.2f}" y="{y:.2f}" width="{w:.2f}" height="{h:.2f}" rx="2"/>'
        for x, y, w, h in (*panel.signs.values(), panel.outline)
    )
    _, _, width, height = panel.outline
    lines = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm"'
        f' viewBox="0 0 {width} {height}">',
        *('<g id="engrave" fill="#000000" fill-rule="evenodd">', *engraved, "</g>"),
        *('<g id="signs" fill="#0000ff" fill-rule="evenodd">', *signs, "</g>"),
        *('<g id="cut" fill="none" stroke="#ff0000" stroke-width="0.1">', *cuts, "</g>"),
        "</svg>\n",
    )
    return "\n".join(lines)


def _outlines(line: Words) -> Iterator[str]:
    """Traced from the screen's own lettering, so every script works and no font is needed."""
    ink = mask.from_surface(line.type.render(line.text, line.colour))
    width, height = ink.get_size()
    paper = mask.Mask((width + 2, height + 2), fill=True)
    paper.erase(ink, (1, 1))
    holes = [part for part in paper.connected_components() if not part.get_at((0, 0))]
    for parts, border in ((ink.connected_components(), 0), (holes, 1)):
        for points in (part.outline(2) for part in parts):
            x, y = (at + start - border for at, start in zip(points[0], line.rect, strict=False))
            steps = (f"{x1 - x0} {y1 - y0}" for (x0, y0), (x1, y1) in pairwise(points))
            yield f"M{x} {y}l0 0 {' '.join(steps)}z"
