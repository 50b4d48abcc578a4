"""Draws a list of shapes. Only the parts that differ from the last list are drawn again."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from kiosk.views.screen import art
from kiosk.views.screen.palette import Colour, Palette
from kiosk.views.screen.shapes import Art, Box, Light, Photo, Shape, Words
from kiosk.views.screen.text import Type

CLEAR = (0, 0, 0, 0)
MOST_PATCHES = 40  # with more, drawing the whole screen is quicker


class Painter:
    def __init__(self, surface: Surface, palette: Palette, backdrop: str = "enamel") -> None:
        self.surface = surface
        self.size = surface.get_size()
        self._background = art.backdrop(backdrop, self.size, palette)
        self.setting = palette, backdrop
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
        for patch in patches:
            surface.set_clip(patch)
            surface.blit(self._background, patch, patch)
            for index in patch.collidelistall(rects):
                _draw(surface, shapes[index])
        surface.set_clip(None)
        return patches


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
    elif isinstance(shape, Art):
        x, y, w, h = shape.rect
        for part, place in art.parts(shape.name, (w, h), *shape[2:]):
            if isinstance(part, Surface):
                surface.blit(part, (x + place.x, y + place.y))
            else:
                surface.fill(part, place.move(x, y).clip(surface.get_clip()))
    elif isinstance(shape, Photo):
        surface.blit(shape.surface, shape.rect[:2], special_flags=pygame.BLEND_PREMULTIPLIED)
    else:
        surface.blit(sprite(shape), shape.rect[:2])


def sprite(shape: Words | Light) -> Surface:
    if isinstance(shape, Words):
        return _words(shape.text, shape.type, shape.colour)
    size = shape.rect[2:]
    return art.light(shape.piece, size, shape.heat, shape.crossed, shape.palette, shape.lying)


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
