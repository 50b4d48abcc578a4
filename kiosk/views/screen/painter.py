"""Draws a list of shapes. Only the parts that differ from the last list are drawn again."""

import pygame
from pygame import Rect, Surface

from kiosk.views.screen import art
from kiosk.views.screen.art import Stroke
from kiosk.views.screen.palette import Colour, Palette
from kiosk.views.screen.shapes import Art, Box, Light, Photo, Pixels, Shape, Words
from kiosk.views.screen.text import Type

CLEAR = (0, 0, 0, 0)
WASTE = 1.3  # patches are joined if one round them has at most this much of their area

# Words are many and quick to make. In the artwork's cache they would push out what is slow to make.
_plain_sprites = art.sprite_cache(5_000_000)


class Painter:
    def __init__(self, surface: Surface, palette: Palette, backdrop: str = "enamel") -> None:
        self.surface = surface
        self._background = Surface(surface.get_size(), depth=32)
        self.begin(palette, backdrop)

    def begin(self, palette: Palette, backdrop: str) -> None:
        """Change what is behind the shapes. The next `paint` draws the whole surface."""
        self.setting = palette, backdrop
        self._shapes: list[Shape] = []
        self._strokes: list[list[Stroke]] = []  # for each shape
        art.draw_backdrop(self._background, backdrop, palette)

    def paint(self, shapes: list[Shape]) -> list[Rect]:
        """Returns the rectangles that changed."""
        surface, is_first = self.surface, not self._shapes
        changed = self._change_to(shapes)
        patches = [surface.get_rect()] if is_first else _merged([Rect(rect) for rect in changed])
        rects = [shape.rect for shape in shapes]
        for patch in patches:
            surface.set_clip(patch)
            for paint, place, flags in self._visible(patch, patch.collidelistall(rects)):
                if isinstance(paint, Surface):
                    surface.blit(paint, place, special_flags=flags)
                else:
                    surface.fill(paint, place.clip(patch))
        surface.set_clip(None)
        return patches

    def _change_to(self, shapes: list[Shape]) -> set[Pixels]:
        """Returns the places of the shapes that came or went."""
        old, self._shapes = self._shapes, shapes
        if len(old) != len(shapes):
            known = dict(zip(old, self._strokes, strict=True))
            self._strokes = [known.get(shape) or _strokes(shape) for shape in shapes]
            return {shape.rect for shape in known.keys() ^ shapes}
        changed = set()  # as in each frame of a movement, where most shapes are the same objects
        for index, (before, shape) in enumerate(zip(old, shapes, strict=True)):
            if before is not shape and before != shape:
                self._strokes[index] = _strokes(shape)
                changed |= {before.rect, shape.rect}
        return changed

    def _visible(self, patch: Rect, indexes: list[int]) -> list[Stroke]:
        """Leaves out what is under a fill that covers the patch, such as the inside of a window."""
        found = [Stroke(self._background, self.surface.get_rect())]
        for index in indexes:
            for stroke in self._strokes[index]:
                if stroke.place.contains(patch) and isinstance(stroke.paint, pygame.Color):
                    found.clear()
                if stroke.place.colliderect(patch):
                    found.append(stroke)
        return found


def _merged(rects: list[Rect]) -> list[Rect]:
    """Patches become one, where that is little more to draw."""
    if rects and _are_near(rects):
        return [rects[0].unionall(rects)]
    patches: list[Rect] = []
    for rect in sorted(rects, key=lambda rect: -rect.w * rect.h):
        for index in reversed(rect.collidelistall(patches)):
            if _are_near([rect, patches[index]]):
                rect.union_ip(patches.pop(index))
        patches.append(rect)
    return patches


def _are_near(rects: list[Rect]) -> bool:
    whole = rects[0].unionall(rects)
    return whole.w * whole.h <= WASTE * sum(rect.w * rect.h for rect in rects)


def _strokes(shape: Shape) -> list[Stroke]:
    x, y, w, h = shape.rect
    if isinstance(shape, Box):
        return _box_strokes(shape)
    if isinstance(shape, Art):
        parts = art.parts(shape.name, (w, h), *shape[2:])
        return [Stroke(paint, place.move(x, y)) for paint, place, _ in parts]
    if isinstance(shape, Photo):
        return [Stroke(shape.surface, Rect(shape.rect), pygame.BLEND_PREMULTIPLIED)]
    return [Stroke(sprite(shape), Rect(shape.rect))]


def sprite(shape: Words | Light) -> Surface:
    if isinstance(shape, Words):
        return _words(shape.text, shape.type, shape.colour)
    size = shape.rect[2:]
    return art.light(
        shape.piece, size, shape.heat, shape.marked, shape.palette, shape.lying, shape.glows
    )


@art.kept(_plain_sprites)
def _words(text: str, type: Type, colour: Colour) -> Surface:
    return art.run_length_encoded(type.render(text, colour))


def _box_strokes(box: Box) -> list[Stroke]:
    """Its top and bottom are sprites, with plain fills between, so no sprite is large."""
    (x, y, w, h), fill, radius, edge, width = box
    end = max(radius, width)
    middle = Rect(x, y + end, w, max(0, h - 2 * end))
    strokes = [Stroke(pygame.Color(fill), middle)] if fill else []
    if edge:
        sides = (Rect(side, middle.y, width, middle.h) for side in (x, x + w - width))
        strokes += (Stroke(pygame.Color(edge), side) for side in sides)
    if end:
        ends = zip(_box_ends(w, radius, fill, edge, width), (y, y + h - end), strict=True)
        strokes += (Stroke(half, Rect(x, top, w, end)) for half, top in ends)
    return strokes


@art.kept(_plain_sprites)
def _box_ends(
    w: int, radius: int, fill: Colour | None, edge: Colour | None, width: int
) -> list[Surface]:
    """The box with no middle part: a disc that is cut in two, and a bar between its halves."""
    ends = Surface((w, 2 * max(radius, width)), pygame.SRCALPHA)
    bar = ends.get_rect().inflate(-2 * radius, 0)
    ends.fill(edge or fill or CLEAR, bar)
    ends.fill(fill or CLEAR, (bar.x, width, bar.w, bar.h - 2 * width))
    if radius:
        disc, top = _disc(radius, fill, edge, width), bar.centery - radius
        ends.blit(disc, (0, top), (0, 0, radius, 2 * radius))
        ends.blit(disc, (bar.right, top), (radius, 0, radius, 2 * radius))
    halves = (ends.subsurface(0, top, w, bar.h // 2) for top in (0, bar.h // 2))
    return [art.run_length_encoded(half.copy()) for half in halves]


@art.kept(_plain_sprites)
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
