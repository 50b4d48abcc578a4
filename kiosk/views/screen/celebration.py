"""A win takes the whole screen: lamps chase round it, and the medal drops into the middle."""

import io
import math
from functools import lru_cache

import pygame

from kiosk.model.picture import Badge, Celebration, Picture, Token
from kiosk.model.record import Today
from kiosk.model.text import say
from kiosk.views.fonts import Face
from kiosk.views.screen import art, fittings
from kiosk.views.screen.badges import badge_artwork
from kiosk.views.screen.controls import TOUCH, control_bar
from kiosk.views.screen.look import Look
from kiosk.views.screen.palette import ENAMEL
from kiosk.views.screen.shapes import LIT, Area, Canvas, Photo, bounce

BADGES = 3
LAMP_PITCH, LAMP_SIZE = 84, 58
CHASE_SECONDS, CHASE_LAMPS = 1.2, 6  # each lamp lights once in this time
DROP_SECONDS = 0.9
# Each one's angle from the top, its distance from the medal's middle, and its size.
SPARKLES = ((42, 0.6, 54), (60, 0.57, 30), (124, 0.58, 34), (139, 0.62, 46))


class CelebrationPlan:
    """Where each part goes, on an upright screen or on a wide one."""

    def __init__(self, stage: Area) -> None:
        inside = stage.inset(112, 0)
        if stage.h > stage.w:
            self.headline = inside._replace(y=200, h=200)
            self.medal = inside._replace(y=410, h=500).middle(500, 500)
            self.remark = inside._replace(y=920, h=110)
            self.name = inside._replace(y=104, h=90)  # and the logo
            self.footer = inside._replace(y=1272, h=40)
            self.beside = inside._replace(y=1036, h=232)  # opposite the name
            self.desk = 1320  # its top edge
            self.controls = stage._replace(y=1346, h=2 * TOUCH + 6).inset(34, 0)
        else:
            self.medal = inside._replace(y=212, h=456).middle(456, 456)
            left = Area(inside.x + 16, 226, self.medal.x - inside.x - 80, 428)
            self.headline = inside._replace(y=94, h=116).inset(20, 0)
            self.remark = inside._replace(y=674, h=64).inset(230, 0)
            self.footer = Area(inside.x + inside.w - 220, 672, 220, 70)  # above Next player
            self.name = left
            self.beside = left._replace(x=stage.w - left.x - left.w)
            self.desk = 752
            self.controls = stage._replace(y=772, h=TOUCH).inset(46, 0)


def draw_celebration(
    canvas: Canvas, stage: Area, picture: Picture, celebration: Celebration, look: Look
) -> None:
    places, palette = CelebrationPlan(stage), canvas.palette
    canvas.backdrop = "rays"
    canvas.art(canvas.whole.cut_top(places.desk - canvas.whole.y)[1], "desk")
    _chasing_lamps(canvas, stage._replace(h=places.desk))
    canvas.text(places.headline, celebration.headline, 112, palette.text, Face.HEADING)
    fittings.draw_name(canvas, places.name, look)
    if isinstance(picture.body, Token):
        _beside_the_token(canvas, places.beside, celebration.today, look.link)
    else:
        _beside_the_medal(canvas, places.beside, picture.body, celebration.today)
    _sparkles(canvas, places.medal)
    fall = canvas.whole.y - places.medal.y - places.medal.h - 40
    with canvas.moving("medal", enter=(0, fall), seconds=DROP_SECONDS, ease=bounce):
        _medal(canvas, places.medal, picture.body)
    if remark := picture.prompt if picture.alert else celebration.remark:
        colour = palette.alert if picture.alert else palette.text
        canvas.text(places.remark, remark, 48, colour, Face.BOLD)
    control_bar(canvas, places.controls, picture.controls, picture.held)
    if picture.footer:
        canvas.text(places.footer, picture.footer, 28, palette.quiet)


def _chasing_lamps(canvas: Canvas, area: Area) -> None:
    """Up the left side, along the top and down the right side."""
    across, down = round(area.w / LAMP_PITCH), round(area.h / LAMP_PITCH)
    columns = [column.down(down) for column in area.inset(6, 4).across(across)]
    path = [*columns[0][::-1], *(column[0] for column in columns[1:-1]), *columns[-1]]
    first, corner, last = path[0], columns[0][0], path[-1]
    side = corner._replace(h=first.y + first.h - corner.y)
    for rail in (side, side._replace(x=last.x), corner._replace(w=last.x + last.w - corner.x)):
        canvas.art(rail, "slot")
    for number, place in enumerate(path):
        with canvas.beating(CHASE_SECONDS, number % CHASE_LAMPS / CHASE_LAMPS, share=2 / 3):
            canvas.lamp(place, LAMP_SIZE, LIT)


def _sparkles(canvas: Canvas, medal: Area) -> None:
    """They fly out from behind the medal when it lands."""
    for degrees, distance, size in SPARKLES:
        for angle in (math.radians(degrees), -math.radians(degrees)):
            x, y = (medal.w * distance * share for share in (math.sin(angle), -math.cos(angle)))
            with canvas.moving(("sparkle", angle), enter=(-x / 3, -y / 3), delay=DROP_SECONDS):
                canvas.art(medal.middle(size, size).moved(x, y), "sparkle")


def _medal(canvas: Canvas, area: Area, body: object) -> None:
    match body:
        case Token(number):
            canvas.art(area, "token")
            places, ink = art.places("token", area), ENAMEL.ink  # it is gold in every house style
            canvas.text(places["name"], say("Nim Champ"), area.h * 0.115, ink, Face.HEADING)
            if number:
                serial = say("No. {number}", number=number)
                canvas.text(places["number"], serial, area.h * 0.16, ink, Face.BOLD)
        case Badge(number, name):
            canvas.art(area, badge_artwork(number, BADGES, number))
            ribbon = area._replace(y=area.y + area.h - 92, h=84)
            fittings.plate(canvas, ribbon, name, area.x + area.w / 2, size=58)
        case _:
            canvas.art(area, "star")


@lru_cache(maxsize=1)
def _qr_surface(link: str, most: int) -> pygame.Surface:
    """Each square is a whole number of pixels, so that a camera sees sharp edges."""
    import segno  # only an exhibit with a link pays for the import

    code, png = segno.make_qr(link, encoding="utf-8"), io.BytesIO()
    code.save(png, kind="png", scale=max(1, most // code.symbol_size()[0]))
    loaded = pygame.image.load(io.BytesIO(png.getvalue()))
    surface = pygame.Surface(loaded.get_size(), pygame.SRCALPHA)
    surface.blit(loaded, (0, 0))
    return surface


def _beside_the_token(canvas: Canvas, area: Area, today: Today | None, link: str | None) -> None:
    """The champion's place today, the date, and the staff's link."""
    is_tall = area.h > area.w / 2
    if link:
        place = area
        if today:
            area, place = area.cut_top(140) if is_tall else area.cut_left(area.w - area.h - 20)
        box = pygame.Rect(canvas.pixels(place))
        surface = _qr_surface(link, min(box.size))
        x, y, w, h = surface.get_rect(center=box.center)
        canvas.shapes.append(Photo((x, y, w, h), surface))
        if not today:
            return
    if not (today and today.champions):
        _beside_the_medal(canvas, area, None, today)
        return
    words, date = area.middle(area.w, min(area.h - 8, 200)).cut_top(min(area.h * 0.64, 130))
    place_today = say("Today’s champion no. {number}", number=today.champions)
    canvas.text(words, place_today, 50, canvas.palette.text, Face.BOLD)
    canvas.text(date, str(today.day), 40, canvas.palette.brass, Face.HEADING)


def _beside_the_medal(canvas: Canvas, area: Area, body: object, today: Today | None) -> None:
    """The badges so far, or the date, or else three stars."""
    if isinstance(body, Badge):
        side = min(area.w / BADGES, area.h)
        for number, place in enumerate(area.middle(side * BADGES, side).across(BADGES), 1):
            canvas.art(place.inset(4), badge_artwork(number, BADGES, body.number))
        return
    area = fittings.between_rods(canvas, area) if area.h > area.w / 2 else area
    if today:
        # The year comes first, since no country reads that order in two ways.
        canvas.text(area, str(today.day), 50, canvas.palette.brass, Face.HEADING)
        return
    for place, size in zip(area.middle(240, area.h).across(3), (44, 70, 44), strict=True):
        canvas.art(place.middle(size, size), "sparkle")
