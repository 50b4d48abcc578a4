"""Draws pictures on a surface, and turns touches on it into events."""

import math

from pygame import Rect, Surface

from kiosk.model.events import Input, Tapped, Touched
from kiosk.model.picture import Phase, Picture
from kiosk.views.screen.filaments import Filaments
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from kiosk.views.screen.painter import Painter
from kiosk.views.screen.shapes import Canvas

PHOTO_POLL_SECONDS = 0.1


class Screen:
    def __init__(self, surface: Surface, look: Look) -> None:
        self._look = look
        self._painter, self._palette = Painter(surface, look.palette), look.palette
        self._filaments = Filaments()
        self._shown: tuple[Picture, Canvas] | None = None
        self._lay_out_at = math.inf

    @property
    def deadline(self) -> float:
        """When a lamp that is warming or cooling needs its next frame, or a photo may be ready."""
        return min(self._filaments.deadline, self._lay_out_at)

    def show(self, picture: Picture, now: float) -> list[Rect]:
        """Gives the patches of the surface that changed."""
        if self._shown is None or self._shown[0] != picture or now >= self._lay_out_at:
            self._shown = picture, self._lay_out(picture, now)
        elif now < self.deadline:
            return []
        shapes, palette = self._shown[1].shapes, self._shown[1].palette
        if palette is not self._palette:  # a visitor has switched high contrast on or off
            self._painter, self._palette = Painter(self._painter.surface, palette), palette
        return self._painter.paint(
            shapes if self._look.still else self._filaments.apply(shapes, now)
        )

    def _lay_out(self, picture: Picture, now: float) -> Canvas:
        photos = self._look.photos
        photos.awaited, failures = False, len(photos.failed)
        canvas = lay_out(picture, self._painter.size, self._look)
        if len(photos.failed) > failures:  # a photo has just failed, so lay out again without it
            return self._lay_out(picture, now)
        canvas.mirror(0, self._painter.size[0])
        self._lay_out_at = now + PHOTO_POLL_SECONDS if photos.awaited else math.inf
        return canvas

    def touch(self, point: tuple[int, int]) -> Input | None:
        """The event for a touch. Where targets overlap, as with sticks, the nearest one is used."""
        if self._shown is None:
            return None
        picture, canvas = self._shown
        hits = [
            (Rect(rect), event) for rect, event in canvas.targets if Rect(rect).collidepoint(point)
        ]
        # In attract mode a touch on a lamp counts as a button press, so that the staff's long hold
        # works anywhere.
        if hits and not (picture.phase == Phase.ATTRACT and isinstance(hits[0][1], Tapped)):
            return min(hits, key=lambda hit: math.dist(hit[0].center, point))[1]
        return Touched(picture.any_touch) if picture.any_touch else None
