"""Draws pictures on a surface, and turns touches on it into events."""

import math

from pygame import Rect, Surface, transform

from kiosk.model.events import Asked, Input, Tapped, Touched
from kiosk.model.picture import Phase, Picture
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from kiosk.views.screen.movement import Movements
from kiosk.views.screen.painter import Painter
from kiosk.views.screen.shapes import Canvas

PHOTO_POLL_SECONDS = 0.1
KEY_DOWN_SECONDS = 0.15  # for a key that only the screen has, which reports no release


class Screen:
    """`rotate` is in degrees, clockwise. While the exhibit is asleep the screen is black."""

    def __init__(self, surface: Surface, look: Look, rotate: int = 0) -> None:
        self._mounted, self._look, self._rotate = surface, look, rotate
        width, height = surface.get_size()
        size = (height, width) if rotate % 180 else (width, height)
        self._surface = Surface(size, 0, surface) if rotate else surface  # upright
        self._painter: Painter | None = None
        self._movements = Movements()
        self._shown: tuple[Picture, Canvas] | None = None
        self._lay_out_at = math.inf
        self._touched: Asked | None = None
        self._key_rises_at = math.inf
        self._is_black = False

    @property
    def deadline(self) -> float:
        """When a movement needs its next frame, or a photo may be ready."""
        return min(self._movements.deadline, self._lay_out_at)

    def follow(self, picture: Picture, now: float) -> None:
        """Start the movements that lead to this picture, and draw nothing."""
        if self._shown is None or self._shown[0] != picture or now >= self._lay_out_at:
            self._shown = picture, self._lay_out(picture, now)
            self._movements.aim_at(self._shown[1], now)

    def show(self, picture: Picture, now: float) -> list[Rect]:
        """Gives the patches of the surface that changed."""
        was_black, self._is_black = self._is_black, picture.phase == Phase.ASLEEP
        if self._is_black:
            self._painter, self._shown, self._movements = None, None, Movements()
            self._lay_out_at = math.inf
            return [] if was_black else [self._mounted.fill("black")]
        self.follow(picture, now)
        assert self._shown
        _, canvas = self._shown
        setting = canvas.palette, canvas.backdrop
        if self._painter is None:
            self._painter = Painter(self._surface, *setting)
        elif self._painter.setting != setting:
            self._painter.begin(*setting)
        shapes = canvas.shapes if self._look.still else self._movements.shapes(now)
        patches = self._painter.paint(shapes)
        return [self._copy_turned(patch) for patch in patches] if self._rotate else patches

    def _copy_turned(self, patch: Rect) -> Rect:
        patch = patch.clamp(self._surface.get_rect()).clip(self._surface.get_rect())
        turned = transform.rotate(self._surface.subsurface(patch), -self._rotate)
        return self._mounted.blit(turned, _turn(patch, self._surface.get_size(), self._rotate))

    def _lay_out(self, picture: Picture, now: float) -> Canvas:
        photos = self._look.photos
        photos.awaited, failures = False, len(photos.failed)
        if now >= self._key_rises_at:
            self._touched, self._key_rises_at = None, math.inf
        elif self._touched:
            self._key_rises_at = min(self._key_rises_at, now + KEY_DOWN_SECONDS)
        canvas = lay_out(picture, self._surface.get_size(), self._look, self._touched)
        if len(photos.failed) > failures:  # a photo has just failed, so lay out again without it
            return self._lay_out(picture, now)
        canvas.mirror(0, self._surface.get_width())
        photo_at = now + PHOTO_POLL_SECONDS if photos.awaited else math.inf
        self._lay_out_at = min(photo_at, self._key_rises_at)
        return canvas

    def touch(self, point: tuple[int, int]) -> Input | None:
        """The event for a touch. Where targets overlap, as with sticks, the nearest one is used."""
        if self._shown is None:
            return None
        picture, canvas = self._shown
        point = _turn(Rect(point, (1, 1)), self._mounted.get_size(), -self._rotate).topleft
        hits = [
            (Rect(rect), event) for rect, event in canvas.targets if Rect(rect).collidepoint(point)
        ]
        # In attract mode a touch on a lamp counts as a button press, so that the staff's long hold
        # works anywhere.
        if hits and not (picture.phase == Phase.ATTRACT and isinstance(hits[0][1], Tapped)):
            event = min(hits, key=lambda hit: math.dist(hit[0].center, point))[1]
            if isinstance(event, Asked):
                self._touched, self._key_rises_at, self._lay_out_at = event, math.inf, -math.inf
            return event
        return Touched(picture.any_touch) if picture.any_touch else None


def _turn(rect: Rect, size: tuple[int, int], degrees: int) -> Rect:
    """Where `rect` is after the surface of this size has been turned clockwise."""
    width, height = size
    for _ in range(degrees % 360 // 90):
        rect = Rect(height - rect.bottom, rect.x, rect.h, rect.w)
        width, height = height, width
    return rect
