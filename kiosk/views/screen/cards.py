"""Parts of the screen with nothing to press: the exhibit's name and logo, a photo, notes."""

from pathlib import Path

from kiosk.model.picture import Notes
from kiosk.views.faces import Face
from kiosk.views.screen.look import Look
from kiosk.views.screen.shapes import Area, Box, Canvas, Photo
from kiosk.views.screen.text import fit

NOTE_SIZES = (52, 46, 40, 36, 32, 28, 24, 20, 18)


def draw_name(canvas: Canvas, area: Area, look: Look) -> None:
    """The exhibit's name. The theme's logo is beside it or, in a tall area, above it."""
    is_tall = area.h > area.w / 2
    if look.theme.logo and can_show(look, look.theme.logo):
        place, area = area.cut_top(area.h / 2) if is_tall else area.cut_left(area.w * 0.45)
        _logo(canvas, place.inset(10, 4), look, look.theme.logo)
    if is_tall:
        area = between_rods(canvas, area)
    canvas.text(area.inset(8, 0), look.name, 50, canvas.palette.brass, Face.HEADING)


def between_rods(canvas: Canvas, area: Area) -> Area:
    """Draw two brass rods across the middle of `area`. Returns the place between them."""
    area = area.middle(area.w, 124)
    for y in (area.y - 12, area.y + area.h + 3):
        canvas.art(area._replace(y=y, h=9), "rod")
    return area


def can_show(look: Look, picture: Path) -> bool:
    return picture not in look.photos.failed


def _logo(canvas: Canvas, area: Area, look: Look, path: Path) -> None:
    background = look.theme.colours.background
    for logo in photo(canvas, area, look, path):
        # In high contrast the logo still needs its own background.
        if background != canvas.palette.enamel:
            x, y, w, h = logo.rect
            canvas.shapes.append(Box((x - 3, y - 3, w + 6, h + 6), background, 0, None, 0))
        canvas.shapes.append(logo)


def photo(canvas: Canvas, area: Area, look: Look, path: Path) -> list[Photo]:
    """Empty while the picture loads."""
    x, y, w, h = canvas.pixels(area)
    if (surface := look.photos.fitted(path, (w, h))) is None:
        return []
    width, height = surface.get_size()
    return [Photo((x + (w - width) // 2, y + (h - height) // 2, width, height), surface)]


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
