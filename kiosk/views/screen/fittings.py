"""The parts with nothing to press: the name and logo, signs, plates, counters, photos, notes."""

from pathlib import Path

from kiosk.model.picture import Notes
from kiosk.model.text import Text
from kiosk.views.fonts import Face
from kiosk.views.screen.look import Look
from kiosk.views.screen.palette import Colour
from kiosk.views.screen.shapes import Area, Box, Canvas, Photo, left_to_right
from kiosk.views.screen.text import fit

ROLL_SECONDS = 0.12

NOTE_SIZES = (52, 46, 40, 36, 32, 28, 24, 20, 18)


def nameplate(canvas: Canvas, area: Area, name: Text | str) -> None:
    """It hangs from the top of `area`, between two sets of three brass rods."""
    size, room = area.h * 0.56, max(area.w * 0.42, 520) - 100
    width = max(400, canvas.text_width(name, size, Face.HEADING, room) + 130)
    plate = area.middle(width, area.h)
    reach = (area.w - width) / 2 - 14
    for rod, share in enumerate((1, 0.84, 0.68)):
        y, length = area.y + area.h * (0.24 + 0.2 * rod), reach * share
        canvas.art(Area(area.x + reach - length, y, length, 9), "rod")
        canvas.art(Area(area.x + area.w - reach, y, length, 9), "rod")
    canvas.art(plate, "nameplate")
    words = plate.inset(48, 0)._replace(y=area.y + 4, h=area.h * 0.82)  # room for an accent
    canvas.text(words, name, size, canvas.palette.name, Face.HEADING)


def plate(canvas: Canvas, area: Area, words: Text | str, middle: float, size: float = 34) -> None:
    """Words engraved on brass. The plate is as wide as they need, and as near `middle` as fits."""
    width = min(area.w, canvas.text_width(words, size, Face.BOLD, area.w) + 84)
    area = area._replace(x=min(max(area.x, middle - width / 2), area.x + area.w - width), w=width)
    canvas.art(area, "plate")
    canvas.text(area.inset(34, 3).moved(0, -2), words, size, canvas.palette.ink, Face.BOLD)


def sign(canvas: Canvas, area: Area, words: Text | str, colour: Colour) -> None:
    """Dark letters on glass that is lit from behind."""
    canvas.art(area.inset(-8), "sign", tint=colour)
    canvas.text(area.inset(18, 7), words, area.h * 0.48, canvas.palette.ink, Face.HEADING)


@left_to_right
def counter(canvas: Canvas, area: Area, number: int, wheels: int, key: str) -> None:
    """A number on wheels behind an opening. A wheel turns when its digit changes."""
    digits = str(number).zfill(wheels)
    width = min(area.h * 0.62, (area.w - 16) / len(digits))
    area = area.middle(width * len(digits) + 16, min(area.h, width * 2.1))
    canvas.art(area, "slot")
    places = area.inset(8, 9).moved(0, -1.5).across(len(digits))
    for at, (digit, place) in enumerate(zip(digits, places, strict=True)):
        canvas.art(place, "drum")
        with canvas.moving((key, at, digit), enter=(0, place.h / 5), seconds=ROLL_SECONDS):
            canvas.text(place, digit, place.h * 0.78, canvas.palette.ink, Face.HEADING, read=False)


def label(canvas: Canvas, area: Area, words: Text) -> None:
    """Small words on a dark strip."""
    palette = canvas.palette.inside
    area = area.middle(min(area.w, canvas.text_width(words, 22, Face.TEXT, area.w) + 40), area.h)
    canvas.box(area, palette.panel, 6, palette.metal, 2)
    canvas.text(area.inset(12, 2), words, 22, palette.text)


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
