"""The lesson's badges: small in the header, and large where a rest is offered."""

from kiosk.model.picture import LessonPlace, Medals
from kiosk.views.fonts import Face
from kiosk.views.screen.shapes import Area, Canvas


def badge_artwork(number: int, parts: int, earned: int) -> str:
    """The last part's badge is the token."""
    return "badge-empty" if number > earned else "token" if number == parts else f"badge-{number}"


def draw_badges(canvas: Canvas, area: Area, lesson: LessonPlace) -> None:
    area = area.middle(min(area.w, (area.h + 6) * lesson.parts + 24), area.h + 4)
    canvas.art(area, "slot")
    for number, place in enumerate(area.inset(12, 0).across(lesson.parts), 1):
        side = min(place.w, place.h) - 12
        canvas.art(place.middle(side, side), badge_artwork(number, lesson.parts, lesson.badges))


def draw_medals(canvas: Canvas, area: Area, medals: Medals) -> None:
    places = area.inset(30).across(len(medals.names))
    for number, (place, name) in enumerate(zip(places, medals.names, strict=True), 1):
        side = min(place.w * 0.8, place.h - 110)
        picture, words = place.middle(place.w - 20, side + 100).cut_top(side + 10)
        canvas.art(picture.middle(side, side), badge_artwork(number, len(places), medals.earned))
        colour = canvas.palette.text if number <= medals.earned else canvas.palette.quiet
        canvas.text(words, name, 44, colour, Face.BOLD)
