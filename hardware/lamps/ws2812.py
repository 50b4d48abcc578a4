"""A strip of WS2812 or SK6812 pixels ("NeoPixels") on SPI's data line."""

import math
import re
from collections.abc import Iterator
from contextlib import ExitStack
from functools import lru_cache
from itertools import groupby
from random import Random
from typing import NamedTuple

from gpiozero import Factory

from hardware.gpio.core_clock import FIXING_LINES
from hardware.lamps.driver import SpiDriver
from hardware.lamps.filament import FULL_HEAT, HEAT_SECONDS, faded
from hardware.lamps.wiring import Colour, Lamp, LampWiring, group_name
from hardware.mock.chip import MockChip, frame_of
from hardware.panel import Frame, Sign

CHANNEL_MILLIAMPS = 20  # one of a pixel's LEDs at 255
IDLE_MILLIAMPS = 1  # a pixel that is off
SPI_HERTZ = 6_400_000  # so one SPI byte lasts 1.25 µs, which is one bit for a pixel
ENCODED = [bytes(0xF0 if byte << bit & 0x80 else 0xC0 for bit in range(8)) for byte in range(256)]
# The line is low for 200 µs before the data, in case it was high while idle, and for 80 µs after
# it. Together that is the 280 µs that newer pixels need between two frames.
BEFORE, AFTER = bytes(160), bytes(64)
LONGEST_TRANSFER = 4096  # bytes, in spidev
DIMMEST = 6  # out of 255
GAMMA = 2.2  # a pixel's light is proportional to its value, and a monitor's is not


class Strip(NamedTuple):
    """Where each lamp is on the strip, and its colours within the limit of current."""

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


class MockStrip(MockChip):
    """Measures each pulse. A lamp counts as lit from the moment that it grows brighter."""

    def __init__(self, wiring: LampWiring, factory: Factory) -> None:
        super().__init__(wiring, factory)
        self._strip = plan_strip(wiring)
        self._size = len(wiring.pixel_order)
        self._data = bytes(self._strip.length * self._size)
        self._levels = dict.fromkeys(self._strip.pixels, 0)
        self._lit: set[Lamp] = set()
        self._marked: dict[Lamp, bool] = {}  # and whether each is bright

    @property
    def frame(self) -> Frame:
        lit = [lamp for lamp in self._levels if self._marked.get(lamp, lamp in self._lit)]
        return frame_of(lit)._replace(marked=frame_of(self._marked).lit)

    @property
    def pixels(self) -> list[bytes]:
        """The bytes that each pixel holds, in the order that it received them."""
        return [self._data[at : at + self._size] for at in range(0, len(self._data), self._size)]

    @property
    def colours(self) -> dict[Lamp, Colour | None]:
        def seen(pixel: bytes) -> Colour:
            named = dict(zip(self.wiring.pixel_order, pixel, strict=True))
            light = (min(1, (named[letter] + named.get("W", 0)) / 255) for letter in "RGB")
            red, green, blue = (round(255 * share ** (1 / GAMMA)) for share in light)
            return red, green, blue

        pixels, places = self.pixels, self._strip.pixels.items()
        return {lamp: seen(pixels[at.start]) for lamp, at in places if any(pixels[at.start])}

    @property
    def milliamps(self) -> float:
        return sum(self._data) / 255 * CHANNEL_MILLIAMPS + self._strip.length * IDLE_MILLIAMPS

    def receive(self, data: bytes) -> None:
        self._latch(decode(data, self.factory.spi_hertz))

    def scramble(self, random: Random) -> None:
        self._latch(random.randbytes(len(self._data)))

    def _latch(self, data: bytes) -> None:
        self._data = (data + self._data[len(data) :])[: len(self._data)]
        pixels = self.pixels
        self._marked = {}
        for lamp, place in self._strip.pixels.items():
            pixel = pixels[place.start]
            if pixel in self._strip.marked:
                self._marked[lamp] = pixel == self._strip.marked[1]
                continue
            if sum(pixel) > self._levels[lamp] or pixel == self._strip.heats[-1]:
                self._lit.add(lamp)
            elif sum(pixel) < self._levels[lamp]:
                self._lit.discard(lamp)
            self._levels[lamp] = sum(pixel)


@lru_cache(maxsize=64)
def decode(signal: bytes, hertz: int) -> bytes:
    """The bytes in an SPI transfer, by the timing that WS2812B and SK6812 pixels both accept."""
    pulses = re.findall(r"(1+)(0*)", f"{int.from_bytes(signal):0{8 * len(signal)}b}")
    nanoseconds = 1e9 / hertz
    if not pulses or len(pulses[-1][1]) * nanoseconds < 80_000:
        raise ValueError("the line is not low for 80 µs after the data")
    pulses[-1] = (pulses[-1][0], "0" * math.ceil(500 / nanoseconds))
    bits = {}
    for pulse in set(pulses):
        high, low = (len(part) * nanoseconds for part in pulse)
        if not (250 <= high <= 380 or 580 <= high <= 750) or not 450 <= low <= 1050:
            raise ValueError(f"a pulse of {high:.0f} ns high and {low:.0f} ns low is not a bit")
        bits[pulse] = "1" if high > 500 else "0"
    if len(pulses) % 8:
        raise ValueError("the data ends in the middle of a byte")
    return int("".join(map(bits.__getitem__, pulses)), 2).to_bytes(len(pulses) // 8)


class Ws2812(SpiDriver):
    shows_marked = True
    reads = (
        *SpiDriver.reads,
        *("brightness", "max_milliamps", "colour", "marked_colour", "pixel_order"),
        *("pixels_per_lamp", "pixels_before", "pixels_between_lamps", "pixels_between_rows"),
        "back_and_forth",
    )
    needs_fixed_clock = True  # at a slower rate a pixel reads every 0 as a 1
    boot_settings = FIXING_LINES
    mock_chip = MockStrip

    @classmethod
    def pin_jobs(cls, wiring: LampWiring) -> dict[int, str]:
        own = {8: "SPI's select line", 10: "the strip's SPI data line", 11: "SPI's clock line"}
        return super().pin_jobs(wiring) | own

    @classmethod
    def faults(cls, wiring: LampWiring) -> Iterator[tuple[str, str]]:
        strip = plan_strip(wiring)
        longest = (LONGEST_TRANSFER - len(BEFORE + AFTER)) // (8 * len(wiring.pixel_order))
        if strip.length > longest:
            yield (
                "pixels_per_lamp",
                f"These lamps need a strip of {strip.length} pixels, and the limit is {longest}. "
                "Use fewer pixels for each lamp, or fewer between the lamps.",
            )
        elif min(max(strip.heats[-1]), max(strip.marked[1])) < DIMMEST:
            yield (
                "max_milliamps",
                f"With max_milliamps = {wiring.max_milliamps} and brightness = "
                f"{wiring.brightness}, the lamps would be too dim to see. Raise these if the "
                "supply allows it, or use brighter colours or fewer pixels.",
            )
        elif set(strip.marked) & set(strip.heats):
            yield "marked_colour", "marked_colour looks like a lit lamp. Choose another colour."

    @classmethod
    def describe(cls, wiring: LampWiring) -> Iterator[str]:
        strip = plan_strip(wiring)
        yield ""
        yield f"The strip has {strip.length} pixels, and draws at most {strip.milliamps} mA."
        yield "The pixels of each lamp, counted from 1 at the end nearest the Pi:"
        for name, lamps in groupby(cls.lamps(wiring), group_name):
            places = [strip.pixels[lamp] for lamp in lamps]
            spans = (f"{p.start + 1}-{p.stop}" if len(p) > 1 else str(p.stop) for p in places)
            yield f"  {name}: {', '.join(spans)}"

    def open(self, factory: Factory, devices: ExitStack) -> None:
        super().open(factory, devices)
        self.spi.rate = SPI_HERTZ
        self._strip = plan_strip(self.wiring)
        self._heat = dict.fromkeys(self._strip.pixels, 0)
        self._frame = Frame()

    def write(self, frame: Frame, shown: Frame | None) -> None:
        before, self._frame = self._frame, frame
        changed = (frame.lit ^ before.lit) | (frame.marked ^ before.marked)
        self._fade([*changed, *(frame.signs ^ before.signs)], is_new=True)
        if self.deadline == math.inf and self._fading():
            self.deadline = -math.inf  # call `step` at once: only `step` is given the time
        self._send()

    def step(self, now: float) -> None:
        if self.deadline > -math.inf:  # otherwise `write` has just made the first step
            self._fade(self._fading(), is_new=False)
        self.deadline = now + HEAT_SECONDS if self._fading() else math.inf
        self.refresh()

    def close(self) -> None:
        self._heat = dict.fromkeys(self._heat, 0)
        super().close()

    def _target_heat(self, lamp: Lamp) -> int:
        if lamp in self._frame.marked:
            return self._heat[lamp]  # its heat does not change while it is marked
        return FULL_HEAT if lamp in self._frame.lit or lamp in self._frame.signs else 0

    def _fading(self) -> list[Lamp]:
        return [lamp for lamp, heat in self._heat.items() if heat != self._target_heat(lamp)]

    def _fade(self, lamps: list[Lamp], *, is_new: bool) -> None:
        for lamp in lamps:
            self._heat[lamp] = faded(self._heat[lamp], self._target_heat(lamp), is_new=is_new)

    def _send(self) -> None:
        strip = self._strip
        pixels = [strip.heats[0]] * strip.length
        for lamp, place in strip.pixels.items():
            colour = strip.heats[self._heat[lamp]]
            if lamp in self._frame.marked:
                colour = strip.marked[lamp in self._frame.lit]
            pixels[place.start : place.stop] = [colour] * len(place)
        self.spi.write(b"".join([BEFORE, *map(ENCODED.__getitem__, b"".join(pixels)), AFTER]))
