"""The lamps, matches, sticks, medal and background. Each is drawn once, large, and scaled down."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface, draw
from pygame.transform import smoothscale

from kiosk.model.board import Piece
from kiosk.views.screen.palette import Palette, mix
from kiosk.views.screen.shapes import EMBER, LIT, OUT

Size = tuple[int, int]
Stops = Sequence[tuple[float, tuple[int, ...]]]  # from the middle, 0, to the rim, 1

FINE = 2  # drawn at twice the size, for smooth edges
GLASS_SHARE = 0.62  # of a lamp's sprite; the rest is its glow
CROSS = (255, 246, 224)

GLASS: dict[int, Stops] = {
    OUT: ((0, (46, 60, 84)), (0.7, (28, 38, 58)), (1, (13, 19, 32))),
    EMBER: ((0, (205, 66, 26)), (0.55, (140, 36, 18)), (1, (58, 16, 14))),
    LIT: (
        (0, (255, 255, 240)),
        (0.35, (255, 243, 196)),
        (0.75, (255, 192, 92)),
        (1, (240, 134, 36)),
    ),
}
FILAMENT = {OUT: (74, 88, 112), EMBER: (255, 128, 56), LIT: (255, 222, 146)}
BEZEL = {OUT: (150, 124, 78), EMBER: (164, 126, 76), LIT: (228, 186, 104)}
GLOW = {OUT: 0, EMBER: 40, LIT: 190}
WOOD = {OUT: (34, 46, 72), EMBER: (150, 58, 32), LIT: (244, 208, 138)}
HEAD = {OUT: (42, 54, 82), EMBER: (112, 36, 24), LIT: (240, 84, 52)}


def _blank(size: Size, colour: tuple[int, ...]) -> Surface:
    """Clear, but of the colour that edges should fade to."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


def _at(stops: Stops, place: float) -> tuple[int, ...]:
    for (start, low), (end, high) in pairwise(stops):
        if place <= end:
            return mix(low, high, (place - start) / (end - start))
    return stops[-1][1]


def _radial(surface: Surface, centre: tuple[float, float], radius: float, stops: Stops) -> None:
    rings = min(48, max(1, int(radius)))
    for ring in range(rings, 0, -1):
        draw.circle(surface, _at(stops, ring / rings), centre, radius * ring / rings)


def _soft_spot(size: Size, colour: tuple[int, ...], alphas: Sequence[tuple[float, int]]) -> Surface:
    spot = _blank((64, 64), colour)
    _radial(spot, (32, 32), 31, [(place, (*colour, alpha)) for place, alpha in alphas])
    return smoothscale(spot, size)


def _filament(lamp: Surface, middle: float, radius: float, colour: tuple[int, ...]) -> None:
    """A coil, slung between two wires that rise from the foot of the glass."""
    coil = [(0.04 * turn, 0.045 * (-1) ** turn - 0.1 - 0.0012 * turn**2) for turn in range(-9, 10)]
    wire = [(-0.1, 0.82), (-0.12, 0.42), *coil, (0.12, 0.42), (0.1, 0.82)]
    points = [(middle + x * radius, middle + y * radius) for x, y in wire]
    draw.lines(lamp, colour, False, points, max(1, round(radius * 0.028)))


def _lamp(size: Size, heat: int, glows: bool) -> Surface:
    side = size[0] * FINE
    middle, radius = side / 2, side * GLASS_SHARE / 2
    lamp = _blank((side, side), (4, 8, 18))
    draw.circle(lamp, (2, 5, 12), (middle, middle + radius * 0.07), radius * 1.02)
    draw.circle(lamp, mix(BEZEL[heat], (255, 244, 208), 0.45), (middle, middle), radius)
    draw.circle(
        lamp, mix(BEZEL[heat], (0, 0, 0), 0.35), (middle, middle + radius * 0.02), radius * 0.98
    )
    draw.circle(lamp, BEZEL[heat], (middle, middle), radius * 0.955)
    draw.circle(lamp, (36, 22, 10), (middle, middle), radius * 0.88)
    _radial(lamp, (middle, middle), radius * 0.855, GLASS[heat])
    _filament(lamp, middle, radius, FILAMENT[heat])
    shine = (round(radius * 0.6), round(radius * 0.5))
    spot = _soft_spot(shine, (255, 255, 255), ((0, 170), (0.45, 70), (1, 0)))
    lamp.blit(spot, (middle - radius * 0.68, middle - radius * 0.68))
    strength = GLOW[heat] * glows
    halo = ((0, strength), (0.55, strength), (0.72, strength // 3), (0.86, strength // 10), (1, 0))
    sprite = _soft_spot(size, (255, 146, 48), halo)
    sprite.blit(smoothscale(lamp, size), (0, 0))
    return sprite


def _rod(surface: Surface, rect: pygame.Rect, heat: int) -> None:
    radius = rect.width // 2
    draw.rect(surface, mix(WOOD[heat], (20, 10, 0), 0.3), rect, border_radius=radius)
    lit_side = pygame.Rect(rect.topleft, (rect.width * 0.72, rect.height))
    draw.rect(surface, WOOD[heat], lit_side, border_radius=radius)


def _match(size: Size, heat: int, glows: bool) -> Surface:
    side = size[0] * FINE
    match = _blank((side, side), WOOD[heat])
    _rod(match, pygame.Rect(side * 0.455, side * 0.24, side * 0.09, side * 0.6), heat)
    head = pygame.Rect(side * 0.425, side * 0.16, side * 0.15, side * 0.21)
    draw.ellipse(match, HEAD[heat], head)
    if heat:
        shine = pygame.Rect(side * 0.455, side * 0.2, side * 0.04, side * 0.07)
        draw.ellipse(match, mix(HEAD[heat], (255, 240, 220), 0.55), shine)
    sprite = _soft_spot(size, (255, 146, 48), ((0, GLOW[heat] * glows // 3), (0.8, 0), (1, 0)))
    sprite.blit(smoothscale(match, size), (0, 0))
    return sprite


def _stick(size: Size, heat: int, glows: bool) -> Surface:
    thick, long = min(size) * FINE, max(size) * FINE
    stick = _blank((thick, long), WOOD[heat])
    width = thick * (0.36 if heat else 0.14)
    _rod(stick, pygame.Rect((thick - width) / 2, 0, width, long), heat)
    return smoothscale(stick if size[1] > size[0] else pygame.transform.rotate(stick, -90), size)


_drawn = lru_cache(maxsize=30)(
    lambda piece, *look: {Piece.LAMP: _lamp, Piece.MATCH: _match, Piece.STICK: _stick}[piece](*look)
)


@lru_cache(maxsize=8)
def _cross(side: int) -> Surface:
    fine = side * FINE
    cross = _blank((fine, fine), CROSS)
    for colour, width in (((60, 14, 10), 0.13), (CROSS, 0.075)):
        reach = fine * width
        for left, right in ((0.2, 0.8), (0.8, 0.2)):
            for step in range(41):
                point = (fine * (left + (right - left) * step / 40), fine * (0.2 + 0.6 * step / 40))
                draw.circle(cross, colour, point, reach * 0.75)
    return smoothscale(cross, (side, side))


@lru_cache(maxsize=64)
def light(piece: Piece, size: Size, heat: int, crossed: bool, glows: bool) -> Surface:
    """Between out, ember and lit, the hotter picture fades in over the cooler."""
    cool, hot = (OUT, EMBER) if heat < EMBER else (EMBER, LIT)
    sprite: Surface = _drawn(piece, size, hot if heat == hot else cool, glows).copy()
    if cool < heat < hot:
        over = _drawn(piece, size, hot, glows).copy()
        share = round(255 * (heat - cool) / (hot - cool))
        over.fill((255, 255, 255, share), special_flags=pygame.BLEND_RGBA_MULT)
        sprite.blit(over, (0, 0))
    if crossed:
        cross = _cross(max(1, round(min(size) * (1 if piece is Piece.STICK else 0.38))))
        sprite.blit(cross, cross.get_rect(center=sprite.get_rect().center))
    return sprite


@lru_cache(maxsize=1)
def medal(side: int) -> Surface:
    fine = side * FINE
    middle = fine / 2
    coin = _blank((fine, fine), (170, 120, 44))
    rim = [
        (middle + reach * math.sin(angle), middle + reach * math.cos(angle))
        for step in range(360)
        for angle, reach in [
            (math.tau * step / 360, middle * (0.975 + 0.022 * math.cos(step * math.tau / 9)))
        ]
    ]
    draw.polygon(coin, (186, 134, 52), rim)
    face = ((0, (255, 236, 170)), (0.7, (244, 202, 112)), (1, (216, 164, 70)))
    _radial(coin, (middle, middle), middle * 0.92, face)
    for radius, width in ((0.87, 0.012), (0.83, 0.005)):
        draw.circle(
            coin, (140, 96, 34), (middle, middle), middle * radius, max(1, round(fine * width / 2))
        )
    return smoothscale(coin, (side, side))


def background(size: Size, palette: Palette, like: Surface) -> Surface:
    small = Surface((240, 240))
    small.fill(palette.night)
    _radial(
        small, (120, 100), 190, ((0, palette.enamel), (0.3, palette.enamel), (1, palette.night))
    )
    enamel = smoothscale(small, size)
    return enamel if enamel.get_masks() == like.get_masks() else enamel.convert(like)
