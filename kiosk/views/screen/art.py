"""Renders the SVG files in artwork/, in a palette's colours. docs/theme.md explains the files.

SDL draws them. resvg knows more of SVG, but is eight times slower, and stops the loop's thread
while it works.
"""

import io
import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields
from functools import lru_cache, partial
from itertools import pairwise, product
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pygame
from cachetools import LRUCache, cached, keys
from pygame import Rect, Surface
from pygame.transform import smoothscale

from kiosk.model.board import Piece
from kiosk.theme.colours import to_hex
from kiosk.views.screen.palette import ENAMEL, Colour, Palette
from kiosk.views.screen.shapes import EMBER, LIT, OUT, Area

Size = tuple[int, int]
Maker = TypeVar("Maker", bound=Callable[..., Any])

ARTWORK = Path(__file__).with_name("artwork")
BACKDROP_PIXELS = 960  # the longer side that a backdrop is rendered at, before it is enlarged
ARTWORK_BYTES = 24_000_000  # enough for attract and a game at 1080p
MARK_SHARE = {Piece.LAMP: 0.44, Piece.MATCH: 0.38, Piece.STICK: 0.96}  # of a sprite's width
GRADIENT_PLACES = {"x1", "y1", "x2", "y2", "cx", "cy", "r"}
ROLES = {
    to_hex(colour): role.name
    for role in fields(ENAMEL)
    if isinstance(colour := getattr(ENAMEL, role.name), tuple)
}


class Stroke(NamedTuple):
    """One blit or one fill."""

    paint: Surface | pygame.Color
    place: Rect
    flags: int = 0


def _bytes(made: object) -> int:
    if isinstance(made, Surface):
        return 4 * made.get_width() * made.get_height()
    return sum(map(_bytes, made)) if isinstance(made, list | tuple) else 100


def sprite_cache(most_bytes: int) -> LRUCache[Any, Any]:
    """Sprites differ so much in size that a count would be no limit."""
    return LRUCache(most_bytes, _bytes)


def kept(cache: LRUCache[Any, Any]) -> Callable[[Maker], Maker]:
    """Caches a function's sprites, beside those of other functions."""

    def keep(make: Maker) -> Maker:
        return cast(Maker, cached(cache, partial(keys.hashkey, make))(make))

    return keep


_artwork = sprite_cache(ARTWORK_BYTES)


def run_length_encoded(sprite: Surface) -> Surface:
    """SDL then blends only the pixels that are partly transparent, which is three times as fast."""
    sprite.set_alpha(255, pygame.RLEACCEL)
    return sprite


@lru_cache(maxsize=64)
def _drawing(name: str) -> Element:
    """The file, without what SDL cannot read: namespaces, <use>, and fractions in a gradient."""
    drawing = ElementTree.parse(ARTWORK / f"{name}.svg").getroot()
    for part in drawing.iter():
        part.tag = part.tag.rpartition("}")[2]
        part.attrib = {key.rpartition("}")[2]: value for key, value in part.items()}
    named = {f"#{part.get('id')}": part for part in drawing.iter()}
    for part in drawing.iter():
        if part.tag == "use":
            moved = f"translate({part.attrib.pop('x', 0)} {part.attrib.pop('y', 0)})"
            part.tag, part.attrib["transform"] = "g", f"{part.get('transform', '')} {moved}"
            part.append(deepcopy(named[part.attrib.pop("href")]))
        elif part.tag.endswith("Gradient") and part.get("gradientUnits") != "userSpaceOnUse":
            for key in GRADIENT_PLACES.intersection(part.attrib):
                if not part.attrib[key].endswith("%"):
                    part.attrib[key] = f"{float(part.attrib[key]):%}"
    for defs in drawing.iter("defs"):  # SDL takes a </g> there as the end of an outer group
        defs[:] = [part for part in defs.iter() if part.tag.endswith("Gradient")]
    return drawing


def _is_shown(part: Element, palette: Palette, state: str) -> bool:
    classes = set(part.get("class", "").split())
    if "shade" in classes and palette.is_plain:
        return False
    return "when" not in classes or bool(classes.intersection(state.split()))


@lru_cache(maxsize=8)
def places(name: str, area: Area) -> dict[str, Area]:
    """Where a drawing's named rectangles and circles are, when it is drawn in `area`."""
    drawing, found = _drawing(name), {}
    scale = area.w / float(drawing.attrib["viewBox"].split()[2])
    for shape in (*drawing.findall(".//{*}rect[@id]"), *drawing.findall(".//{*}circle[@id]")):
        sides = ("x", "y", "width", "height", "cx", "cy", "r")
        x, y, w, h, cx, cy, r = (float(shape.get(side, 0)) * scale for side in sides)
        place = Area(cx - r, cy - r, 2 * r, 2 * r) if r else Area(x, y, w, h)
        found[shape.attrib["id"]] = place.moved(area.x, area.y)
    return found


def render(
    name: str, size: Size, palette: Palette, state: str = "", tint: Colour | None = None
) -> Surface:
    def in_palette(found: re.Match[str]) -> str:
        role = ROLES.get(found[0].lower())
        if role is None:
            return found[0]
        return to_hex(tint if tint and role == "bright" else getattr(palette, role))

    drawing = deepcopy(_drawing(name))
    # The SDL in pygame for Windows reads only the first number of a viewBox.
    x, y, width, height = map(float, drawing.attrib["viewBox"].split())
    fit = f"scale({size[0] / width:f} {size[1] / height:f}) translate({-x} {-y})"
    drawing.tag, drawing.attrib = "g", {"transform": fit}
    for part in drawing.iter():
        part[:] = [child for child in part if _is_shown(child, palette, state)]
        part.attrib.pop("display", None)
    svg = re.sub("#[0-9a-fA-F]{6}", in_palette, ElementTree.tostring(drawing, "unicode"))
    svg = f'<svg width="{size[0]}" height="{size[1]}">{svg}</svg>'
    return pygame.image.load(io.BytesIO(svg.encode()), "artwork.svg")


_rendered = kept(_artwork)(render)


@kept(_artwork)
def parts(
    name: str, size: Size, palette: Palette, state: str, tint: Colour | None, scale: float
) -> list[Stroke]:
    """What to draw for a piece of artwork. `scale` is the pixels in a layout unit."""
    if "data-fixed" in _drawing(name).attrib:
        return _stretched(name, size, palette, state, tint, scale)
    return [
        Stroke(run_length_encoded(render(name, size, palette, state, tint)), Rect((0, 0), size))
    ]


def _stretched(
    name: str, size: Size, palette: Palette, state: str, tint: Colour | None, scale: float
) -> list[Stroke]:
    """Nine parts: the corners keep their size, and what is between them is stretched."""
    drawing = _drawing(name).attrib
    width, height = (max(3, round(float(n) * scale)) for n in drawing["viewBox"].split()[2:])
    source = _rendered(name, (width, height), palette, state, tint)
    across, down = (int(float(n) * scale) for n in drawing["data-fixed"].split())
    found: list[Stroke] = []
    for columns, rows in product(_spans(width, size[0], across), _spans(height, size[1], down)):
        old, new = (Rect(x, y, w, h) for (x, w), (y, h) in zip(columns, rows, strict=True))
        if not (old and new):
            continue
        part = source.subsurface(old)
        pixels = pygame.image.tobytes(part, "RGBA")
        if pixels != pixels[:4] * (old.w * old.h) or 0 < pixels[3] < 255:
            found.append(Stroke(run_length_encoded(smoothscale(part, new.size)), new))
        elif pixels[3]:  # one colour, as inside a window, needs no sprite
            found.append(Stroke(part.get_at((0, 0)), new))
    return found


def _spans(old: int, new: int, fixed: int) -> list[tuple[Size, Size]]:
    """The start and the length of three parts of a side, before and after it is stretched."""

    def thirds(length: int) -> list[Size]:
        end = min(fixed, length // 2)
        return [(a, b - a) for a, b in pairwise((0, end, length - end, length))]

    return list(zip(thirds(old), thirds(new), strict=True))


@kept(_artwork)
def light(
    piece: Piece,
    size: Size,
    heat: int,
    marked: bool,
    palette: Palette,
    lying: bool = False,
    glows: bool = True,
) -> Surface:
    """A heat between two of the three drawn states is a blend of those two pictures."""

    def drawn(heat: int) -> Surface:
        state = {OUT: "out", EMBER: "marked" if marked else "ember", LIT: "lit"}[heat]
        state += f" {state}-glow" if glows else ""
        return _rendered(piece.value, (min(size), max(size)), palette, state).copy()

    cool, hot = (OUT, EMBER) if heat < EMBER else (EMBER, LIT)
    sprite = drawn(hot if heat == hot else cool)
    if cool < heat < hot:
        over = drawn(hot)
        over.set_alpha(round(255 * (heat - cool) / (hot - cool)))
        sprite.blit(over, (0, 0))
    is_lying = lying or size[0] > size[1]
    sprite = pygame.transform.rotate(sprite, -90) if is_lying else sprite
    if marked:
        side = max(1, round(min(size) * MARK_SHARE[piece]))
        mark = _rendered("stroke", (side, side), palette, "" if piece is Piece.LAMP else "on-disc")
        sprite.blit(mark, mark.get_rect(center=sprite.get_rect().center))
    return run_length_encoded(sprite)


def draw_backdrop(surface: Surface, name: str, palette: Palette) -> None:
    """At the screen's own size it would be slow to render, so it is enlarged."""
    size = surface.get_size()
    share = min(1, BACKDROP_PIXELS / max(size))
    width, height = (max(1, round(side * share)) for side in size)
    smoothscale(_on_enamel(name, (width, height), palette), size, surface)


@kept(_artwork)
def _on_enamel(name: str, size: Size, palette: Palette) -> Surface:
    backdrop = Surface(size, depth=32)
    backdrop.fill(palette.enamel)
    backdrop.blit(render(name, size, palette), (0, 0))
    return backdrop
