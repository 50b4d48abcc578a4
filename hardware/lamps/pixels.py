"""Where each lamp is on a strip of pixels, and its colours within the limit of current."""

from typing import NamedTuple

from hardware.lamps.filament import FULL_HEAT
from hardware.lamps.wiring import Colour, Lamp, LampWiring
from hardware.panel import Sign

CHANNEL_MILLIAMPS = 20  # one of a pixel's LEDs at 255
IDLE_MILLIAMPS = 1  # a pixel that is off


class Strip(NamedTuple):
    pixels: dict[Lamp, range]  # counted from 0, at the end nearest the Pi
    length: int
    heats: tuple[bytes, ...]  # a pixel's bytes at each heat, from off to fully lit
    marked: tuple[bytes, bytes]  # dim and bright: a blink changes between these
    milliamps: int  # the most that it can draw


def plan_strip(wiring: LampWiring) -> Strip:
    """The colours are dimmed once, for all lamps on, so that they do not change during a game."""
    pixels = _place(wiring)
    length = max(place.stop for place in pixels.values())
    colours = [_glow(wiring.colour, heat / FULL_HEAT) for heat in range(FULL_HEAT + 1)]
    values = [_channels(colour, wiring.pixel_order) for colour in (*colours, wiring.marked_colour)]
    most = len(pixels) * wiring.pixels_per_lamp * max(map(sum, values)) / 255 * CHANNEL_MILLIAMPS
    idle = length * IDLE_MILLIAMPS
    scale = min((wiring.brightness + 1) / 16, max(0, wiring.max_milliamps - idle) / (most or 1))
    *heats, marked = (bytes(int(value * scale) for value in pixel) for pixel in values)
    dim = bytes(value // 2 for value in marked)
    return Strip(pixels, length, tuple(heats), (dim, marked), round(idle + most * scale))


def _place(wiring: LampWiring) -> dict[Lamp, range]:
    rows: list[list[Lamp]] = [
        [(row, column) for column in range(length)] for row, length in enumerate(wiring.rows)
    ]
    if wiring.has_signs:
        rows.append(list(Sign))
    places: dict[Lamp, range] = {}
    start = wiring.pixels_before
    for number, row in enumerate(rows):
        for lamp in row[::-1] if wiring.back_and_forth and number % 2 else row:
            places[lamp] = range(start, start + wiring.pixels_per_lamp)
            start += wiring.pixels_per_lamp + wiring.pixels_between_lamps
        start += wiring.pixels_between_rows - wiring.pixels_between_lamps
    return places


def _glow(colour: Colour, heat: float) -> tuple[float, ...]:
    """The colour at this `heat`. Like a filament: dim and red near 0, and `colour` at 1."""
    red = (max(colour), 0, 0)
    return tuple((r + (c - r) * heat**2) * heat**1.5 for r, c in zip(red, colour, strict=True))


def _channels(colour: tuple[float, ...], order: str) -> list[float]:
    white = min(colour) if "W" in order else 0
    named = dict(zip("RGB", (value - white for value in colour), strict=True), W=white)
    return [named[letter] for letter in order]
