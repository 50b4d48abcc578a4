"""The parts that are screwed to the machine's face: its name, signs, plates and counters."""

from kiosk.model.text import Text
from kiosk.views.faces import Face
from kiosk.views.screen.palette import Colour
from kiosk.views.screen.shapes import Area, Canvas, left_to_right

ROLL_SECONDS = 0.12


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
    words = plate.inset(48, 0)._replace(h=area.h * 0.85)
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
