"""The lamps, matches, sticks, medal and background. Each is drawn once, large, and scaled down."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface, draw
from pygame.transform import smoothscale

from kiosk.model.board import Piece
from kiosk.theme.colours import mix
from kiosk.views.screen.palette import Palette, PieceColours, PieceShades
from kiosk.views.screen.shapes import EMBER, LIT, OUT

Size = tuple[int, int]
Stops = Sequence[tuple[float, tuple[int, ...]]]  # RGB or RGBA, from the centre, 0, to the edge, 1

OVERSAMPLE = 2  # drawn at twice the size, for smooth edges
GLASS_SHARE = 0.62  # of a lamp's sprite; the rest is its glow
RINGS = 48  # in a round gradient
CROSS = (255, 246, 224)


def run_length_encoded(sprite: Surface) -> Surface:
    """SDL then blends only the pixels that are partly transparent, which is three times as fast."""
    sprite.set_alpha(255, pygame.RLEACCEL)
    return sprite


def _blank(size: Size, colour: tuple[int, ...]) -> Surface:
    """Transparent, but filled with the colour that edges fade to when it is scaled."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


def _gradient_at(stops: Stops, place: float) -> tuple[int, ...]:
    for (start, low), (end, high) in pairwise(stops):
        if place <= end:
            share = (place - start) / (end - start)
            return tuple(round(a + (b - a) * share) for a, b in zip(low, high, strict=True))
    return stops[-1][1]


def _radial(surface: Surface, centre: tuple[float, float], radius: float, stops: Stops) -> None:
    rings = min(RINGS, max(1, int(radius)))
    for ring in range(rings, 0, -1):
        draw.circle(surface, _gradient_at(stops, ring / rings), centre, radius * ring / rings)


def _soft_spot(size: Size, colour: tuple[int, ...], alphas: Sequence[tuple[float, int]]) -> Surface:
    spot = _blank((64, 64), colour)
    _radial(spot, (32, 32), 31, [(place, (*colour, alpha)) for place, alpha in alphas])
    return smoothscale(spot, size)


def _glow(size: Size, colours: PieceColours, alphas: Sequence[tuple[float, int]]) -> Surface:
    return _soft_spot(size, colours.glow, alphas) if colours.glow else _blank(size, colours.shadow)


def _filament(lamp: Surface, middle: float, radius: float, colour: tuple[int, ...]) -> None:
    """A coil between two wires that rise from the bottom of the glass."""
    coil = [(0.04 * turn, 0.045 * (-1) ** turn - 0.1 - 0.0012 * turn**2) for turn in range(-9, 10)]
    wire = [(-0.1, 0.82), (-0.12, 0.42), *coil, (0.12, 0.42), (0.1, 0.82)]
    points = [(middle + x * radius, middle + y * radius) for x, y in wire]
    draw.lines(lamp, colour, False, points, max(1, round(radius * 0.028)))


def _lamp(size: Size, shades: PieceShades, colours: PieceColours) -> Surface:
    margin = int(size[0] * (1 - 1.15 * GLASS_SHARE) / 2)  # only the glow reaches into it
    inside = size[0] - 2 * margin
    side = inside * OVERSAMPLE
    middle, radius = side / 2, size[0] * OVERSAMPLE * GLASS_SHARE / 2
    lamp = _blank((side, side), colours.shadow)
    draw.circle(lamp, colours.shadow, (middle, middle + radius * 0.07), radius * 1.02)
    draw.circle(lamp, mix(shades.ring, (255, 244, 208), 0.45), (middle, middle), radius)
    draw.circle(
        lamp, mix(shades.ring, (0, 0, 0), 0.35), (middle, middle + radius * 0.02), radius * 0.98
    )
    draw.circle(lamp, shades.ring, (middle, middle), radius * 0.955)
    draw.circle(lamp, colours.gap, (middle, middle), radius * 0.88)
    _radial(lamp, (middle, middle), radius * 0.855, shades.glass)
    _filament(lamp, middle, radius, shades.filament)
    shine = (round(radius * 0.6), round(radius * 0.5))
    spot = _soft_spot(shine, (255, 255, 255), ((0, 170), (0.45, 70), (1, 0)))
    lamp.blit(spot, (middle - radius * 0.68, middle - radius * 0.68))
    strength = shades.glow
    halo = ((0, strength), (0.55, strength), (0.72, strength // 3), (0.86, strength // 10), (1, 0))
    sprite = _glow(size, colours, halo)
    sprite.blit(smoothscale(lamp, (inside, inside)), (margin, margin))
    return sprite


def _rod(surface: Surface, rect: pygame.Rect, shades: PieceShades) -> None:
    radius = rect.width // 2
    draw.rect(surface, mix(shades.wood, (20, 10, 0), 0.3), rect, border_radius=radius)
    lit_side = pygame.Rect(rect.topleft, (rect.width * 0.72, rect.height))
    draw.rect(surface, shades.wood, lit_side, border_radius=radius)


def _match(size: Size, shades: PieceShades, colours: PieceColours) -> Surface:
    side = size[0] * OVERSAMPLE
    match = _blank((side, side), shades.wood)
    _rod(match, pygame.Rect(side * 0.455, side * 0.24, side * 0.09, side * 0.6), shades)
    head = pygame.Rect(side * 0.425, side * 0.16, side * 0.15, side * 0.21)
    draw.ellipse(match, shades.match_head, head)
    if shades is not colours.out:
        shine = pygame.Rect(side * 0.455, side * 0.2, side * 0.04, side * 0.07)
        draw.ellipse(match, mix(shades.match_head, (255, 240, 220), 0.55), shine)
    sprite = _glow(size, colours, ((0, shades.glow // 3), (0.8, 0), (1, 0)))
    sprite.blit(smoothscale(match, size), (0, 0))
    return sprite


def _stick(size: Size, shades: PieceShades, colours: PieceColours) -> Surface:
    thick, long = min(size) * OVERSAMPLE, max(size) * OVERSAMPLE
    stick = _blank((thick, long), shades.wood)
    width = thick * (0.14 if shades is colours.out else 0.36)
    _rod(stick, pygame.Rect((thick - width) / 2, 0, width, long), shades)
    return smoothscale(stick if size[1] > size[0] else pygame.transform.rotate(stick, -90), size)


@lru_cache(maxsize=21)
def _piece(piece: Piece, size: Size, heat: int, colours: PieceColours) -> Surface:
    shades = {OUT: colours.out, EMBER: colours.marked, LIT: colours.lit}[heat]
    draw_piece = {Piece.LAMP: _lamp, Piece.MATCH: _match, Piece.STICK: _stick}[piece]
    return draw_piece(size, shades, colours)


@lru_cache(maxsize=8)
def _cross(side: int) -> Surface:
    large = side * OVERSAMPLE
    cross = _blank((large, large), CROSS)
    for colour, width in (((60, 14, 10), 0.13), (CROSS, 0.075)):
        reach = large * width
        for left, right in ((0.2, 0.8), (0.8, 0.2)):
            for step in range(41):
                point = (
                    large * (left + (right - left) * step / 40),
                    large * (0.2 + 0.6 * step / 40),
                )
                draw.circle(cross, colour, point, reach * 0.75)
    return smoothscale(cross, (side, side))


@lru_cache(maxsize=24)
def light(
    piece: Piece, size: Size, heat: int, crossed: bool, colours: PieceColours, lying: bool = False
) -> Surface:
    """A heat between two of the three drawn states is a blend of those two pictures."""
    cool, hot = (OUT, EMBER) if heat < EMBER else (EMBER, LIT)
    sprite = _piece(piece, size, hot if heat == hot else cool, colours).copy()
    if cool < heat < hot:
        over = _piece(piece, size, hot, colours).copy()
        over.set_alpha(round(255 * (heat - cool) / (hot - cool)))
        sprite.blit(over, (0, 0))
    if crossed:
        cross = _cross(max(1, round(min(size) * (1 if piece is Piece.STICK else 0.38))))
        sprite.blit(cross, cross.get_rect(center=sprite.get_rect().center))
    return run_length_encoded(pygame.transform.rotate(sprite, -90) if lying else sprite)


@lru_cache(maxsize=3)
def medal(side: int) -> Surface:
    large = side * OVERSAMPLE
    middle = large / 2
    coin = _blank((large, large), (170, 120, 44))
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
            coin, (140, 96, 34), (middle, middle), middle * radius, max(1, round(large * width / 2))
        )
    return run_length_encoded(smoothscale(coin, (side, side)))


def background(size: Size, palette: Palette) -> Surface:
    small = Surface((480, 480))
    small.fill(palette.corners)
    stops = ((0, palette.enamel), (0.3, palette.enamel), (1, palette.corners))
    _radial(small, (240, 200), 380, stops)
    return pygame.transform.scale(small, size)
