"""Draws a list of shapes. Only the parts that differ from the last list are drawn again."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from kiosk.views.screen import art
from kiosk.views.screen.palette import Colour, Palette
from kiosk.views.screen.shapes import Box, Light, Medal, Photo, Shape, Words
from kiosk.views.screen.text import Type

CLEAR = (0, 0, 0, 0)
MOST_PATCHES = 40  # with more, drawing the whole screen is quicker


class Painter:
    def __init__(self, surface: Surface, palette: Palette) -> None:
        self.surface = surface
        self.size = surface.get_size()
        self._background = art.background(self.size, palette)
        self._shown: set[Shape] | None = None

    def paint(self, shapes: list[Shape]) -> list[Rect]:
        """Returns the rectangles that changed."""
        surface, wanted = self.surface, set(shapes)
        patches = [surface.get_rect()]
        if self._shown is not None:
            changed = {shape.rect for shape in wanted ^ self._shown}
            if len(changed) <= MOST_PATCHES:
                patches = _merged([Rect(rect) for rect in changed])
        self._shown = wanted
        rects = [shape.rect for shape in shapes]
        uncovered = _around_largest_box(surface.get_rect(), shapes)
        for patch in patches:
            surface.set_clip(patch)
            for index in patch.collidelistall(uncovered):
                surface.blit(self._background, uncovered[index], uncovered[index])
            for index in patch.collidelistall(rects):
                _draw(surface, shapes[index])
        surface.set_clip(None)
        return patches


def _around_largest_box(whole: Rect, shapes: list[Shape]) -> list[Rect]:
    """Where the background may show. The board's panel hides about half of it."""
    boxes = [shape for shape in shapes if type(shape) is Box and shape.fill]
    if not boxes:
        return [whole]
    box = max(boxes, key=lambda box: box.rect[2] * box.rect[3])
    hidden = Rect(box.rect).inflate(0, -2 * box.radius).clip(whole)
    return [
        Rect(0, 0, whole.w, hidden.top),
        Rect(0, hidden.top, hidden.left, hidden.h),
        Rect(hidden.right, hidden.top, whole.w - hidden.right, hidden.h),
        Rect(0, hidden.bottom, whole.w, whole.h - hidden.bottom),
    ]


def _merged(rects: list[Rect]) -> list[Rect]:
    """Overlapping patches become one, where that is less to draw."""
    patches: list[Rect] = []
    for rect in sorted(rects, key=lambda rect: -rect.w * rect.h):
        for patch in patches:
            both = patch.union(rect)
            if both.w * both.h <= patch.w * patch.h + rect.w * rect.h:
                patch.union_ip(rect)
                break
        else:
            patches.append(rect)
    return patches


def _draw(surface: Surface, shape: Shape) -> None:
    if isinstance(shape, Box):
        _draw_box(surface, shape)
    elif isinstance(shape, Photo):
        surface.blit(shape.surface, shape.rect[:2], special_flags=pygame.BLEND_PREMULTIPLIED)
    else:
        surface.blit(sprite(shape), shape.rect[:2])


def sprite(shape: Words | Light | Medal) -> Surface:
    if isinstance(shape, Words):
        return _words(shape.text, shape.type, shape.colour)
    if isinstance(shape, Light):
        return art.light(
            shape.piece, shape.rect[2:], shape.heat, shape.crossed, shape.colours, shape.lying
        )
    return art.medal(shape.rect[2])


@lru_cache(maxsize=64)  # enough for one screen, and no more: at 4K a line takes over 1 MB
def _words(text: str, type: Type, colour: Colour) -> Surface:
    return art.run_length_encoded(type.render(text, colour))


def _draw_box(surface: Surface, box: Box) -> None:
    """Its top and bottom come from a sprite, with plain fills between, so no sprite is large."""
    (x, y, w, h), fill, radius, edge, width = box
    end = max(radius, width)
    if fill:
        surface.fill(fill, (x, y + end, w, h - 2 * end))
    if edge:
        for side in (x, x + w - width):
            surface.fill(edge, (side, y + end, width, h - 2 * end))
    if end:
        ends = _box_ends(w, radius, fill, edge, width)
        surface.blit(ends, (x, y), (0, 0, w, end))
        surface.blit(ends, (x, y + h - end), (0, end, w, end))


@lru_cache(maxsize=40)
def _box_ends(w: int, radius: int, fill: Colour | None, edge: Colour | None, width: int) -> Surface:
    """The box with no middle part: a disc that is cut in two, and a bar between its halves."""
    ends = Surface((w, 2 * max(radius, width)), pygame.SRCALPHA)
    bar = ends.get_rect().inflate(-2 * radius, 0)
    ends.fill(edge or fill or CLEAR, bar)
    ends.fill(fill or CLEAR, (bar.x, width, bar.w, bar.h - 2 * width))
    if radius:
        disc, top = _disc(radius, fill, edge, width), bar.centery - radius
        ends.blit(disc, (0, top), (0, 0, radius, 2 * radius))
        ends.blit(disc, (bar.right, top), (radius, 0, radius, 2 * radius))
    return art.run_length_encoded(ends)


@lru_cache(maxsize=16)
def _disc(radius: int, fill: Colour | None, edge: Colour | None, width: int) -> Surface:
    large = radius * 3
    outer = edge or fill or (0, 0, 0)
    disc = Surface((2 * large, 2 * large), pygame.SRCALPHA)
    disc.fill((*outer, 0))
    pygame.draw.circle(disc, outer, (large, large), large)
    pygame.draw.circle(disc, fill or (*outer, 0), (large, large), large - 3 * width)
    disc = pygame.transform.smoothscale(disc, (2 * radius, 2 * radius))
    if fill:  # scaling darkens the fill a little, which would show beside the straight parts
        pygame.draw.circle(disc, fill, (radius, radius), radius - width - 1)
    return disc
