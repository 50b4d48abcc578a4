"""The screen on a monitor as it is mounted: the picture and the touches are turned to match."""

import math

from pygame import Rect, Surface, transform

from kiosk.model.events import Input
from kiosk.model.picture import Phase, Picture
from kiosk.views.screen.look import Look
from kiosk.views.screen.screen import Screen


class MountedScreen:
    """`rotate` is in degrees, clockwise. While the exhibit is asleep the screen is black."""

    def __init__(self, surface: Surface, look: Look, rotate: int = 0) -> None:
        self._surface, self._look, self._rotate = surface, look, rotate
        width, height = surface.get_size()
        size = (height, width) if rotate % 180 else (width, height)
        self._canvas = Surface(size, 0, surface) if rotate else surface
        self._screen: Screen | None = None
        self._is_black = False

    @property
    def deadline(self) -> float:
        return self._screen.deadline if self._screen else math.inf

    def follow(self, picture: Picture, now: float) -> None:
        """Start the movements that lead to this picture, and draw nothing."""
        self._screen = self._screen or Screen(self._canvas, self._look)
        self._screen.follow(picture, now)

    def show(self, picture: Picture, now: float) -> list[Rect]:
        """Returns the patches of the surface that changed."""
        was_black, self._is_black = self._is_black, picture.phase == Phase.ASLEEP
        if self._is_black:
            self._screen = None
            return [] if was_black else [self._surface.fill("black")]
        self._screen = self._screen or Screen(self._canvas, self._look)
        patches = self._screen.show(picture, now)
        return [self._copy_turned(patch) for patch in patches] if self._rotate else patches

    def touch(self, point: tuple[int, int]) -> Input | None:
        pixel = _turn(Rect(point, (1, 1)), self._surface.get_size(), -self._rotate)
        return self._screen.touch(pixel.topleft) if self._screen else None

    def _copy_turned(self, patch: Rect) -> Rect:
        patch = patch.clamp(self._canvas.get_rect()).clip(self._canvas.get_rect())
        turned = transform.rotate(self._canvas.subsurface(patch), -self._rotate)
        return self._surface.blit(turned, _turn(patch, self._canvas.get_size(), self._rotate))


def _turn(rect: Rect, size: tuple[int, int], degrees: int) -> Rect:
    """Where `rect` is after the surface of this size has been turned clockwise."""
    width, height = size
    for _ in range(degrees % 360 // 90):
        rect = Rect(height - rect.bottom, rect.x, rect.h, rect.w)
        width, height = height, width
    return rect
