"""All movement on the screen: shapes glide to their new places, and lamps warm and cool.

What is shown depends only on the clock, so a slow computer drops frames and never falls behind.
"""

import math
from collections.abc import Hashable
from typing import NamedTuple

from hardware.lamps.filament import HEAT_SECONDS, faded
from kiosk.views.screen.shapes import LIT, OUT, Beat, Canvas, Light, Motion, Shape

FRAME_SECONDS = 1 / 60
SHORTEST_BEAT = 0.5  # nothing flashes more than twice a second
MARGIN = 1e-6  # keeps a frame at exactly its deadline from rounding down to the step before

Point = tuple[float, float]


def _centre(shape: Shape) -> Point:
    x, y, w, h = shape.rect
    return x + w / 2, y + h / 2


def _heat_of(shape: Shape) -> int:
    return shape.heat if isinstance(shape, Light) else OUT


def _next_tick(now: float, since: float, period: float) -> float:
    return since + (math.floor((now - since + MARGIN) / period) + 1) * period


def _heat(start: int, target: int, since: float, now: float) -> tuple[int, float]:
    """A filament's heat, and when that next changes."""
    if now + MARGIN < since:
        return start, since
    steps = int((now - since + MARGIN) / HEAT_SECONDS)
    heat = faded(start, target, steps + 1, is_new=True)
    return heat, math.inf if heat == target else since + (steps + 1) * HEAT_SECONDS


class Track(NamedTuple):
    """A shape at its new place and heat, and how it gets there."""

    shape: Shape
    motion: Motion
    offset: Point = (0, 0)  # from its new place to where it set out
    set_out: float = -math.inf
    is_entering: bool = False  # it is hidden until it sets out
    old_heat: int = OUT
    switched: float | None = None

    def at(self, now: float) -> tuple[Shape, float]:
        """The shape as it is now, and when it next changes."""
        shape, due = self.shape, math.inf
        if self.switched is not None and isinstance(shape, Light):
            heat, due = _heat(self.old_heat, shape.heat, self.switched, now)
            shape = shape if heat == shape.heat else shape._replace(heat=heat)
        if now + MARGIN < self.set_out + self.motion.seconds:
            left = 1 - self.motion.ease(max(0, now - self.set_out) / self.motion.seconds)
            (x, y, w, h), (across, down) = shape.rect, self.offset
            rect = x + round(across * left), y + round(down * left), w, h
            if isinstance(shape, Light) and now >= self.set_out:
                shape = shape._replace(rect=rect, glows=False)
            else:
                shape = shape._replace(rect=rect)
            due = min(due, max(self.set_out, _next_tick(now, 0, FRAME_SECONDS)))
        return shape, due

    def towards(self, shape: Shape, motion: Motion, now: float) -> "Track":
        """The same thing was laid out again. It goes on from where it is at this moment."""
        track, (shown, _) = self._replace(shape=shape), self.at(now)
        if math.dist(_centre(shape), _centre(self.shape)) > 2:  # less is only rounding
            (x, y), (to_x, to_y) = _centre(shown), _centre(shape)
            track = track._replace(
                motion=motion,
                offset=(x - to_x, y - to_y),
                set_out=now + motion.delay,
                is_entering=False,
            )
        if isinstance(shown, Light) and _heat_of(shape) != _heat_of(self.shape):
            track = track._replace(old_heat=shown.heat, switched=now + motion.delay)
        return track


def _beating(shape: Shape, beat: Beat, now: float) -> tuple[Shape | None, float]:
    """Between its beats a light cools, and any other shape is hidden."""
    period = max(SHORTEST_BEAT, beat.period)
    next_on = _next_tick(now, beat.phase * period, period)
    off = next_on - period * (1 - beat.share)
    if now + MARGIN < off:
        return shape, off
    if not isinstance(shape, Light):
        return None, next_on
    heat, due = _heat(min(LIT, shape.heat), OUT, off, now)
    return shape._replace(heat=heat), min(due, next_on)


class Movements:
    def __init__(self) -> None:
        self.deadline = math.inf  # when the next frame differs
        self._canvas: Canvas | None = None
        self._tracks: dict[Hashable, Track] = {}
        self._moving: dict[int, Track] = {}  # by the shape's index
        self._due: dict[int, float] = {}  # when each shape next changes
        self._shown: list[Shape | None] = []

    def aim_at(self, canvas: Canvas, now: float) -> None:
        """Start moving towards a new layout. In the very first one, all is in its place."""
        tracks: dict[Hashable, Track] = {}
        self._moving = {}
        # When the whole picture shifts against burn-in, a shape must not lag behind the others.
        has_shifted = self._canvas is not None and self._canvas.origin != canvas.origin
        for index, motion in canvas.motions.items():
            shape = canvas.shapes[index]
            if old := self._tracks.get(motion.key):
                track = old.towards(shape, motion, now)
                track = track._replace(set_out=-math.inf) if has_shifted else track
            elif motion.enter is not None and self._canvas:
                track = Track(shape, motion, motion.enter, now + motion.delay, is_entering=True)
            else:
                track = Track(shape, motion)
            tracks[motion.key] = self._moving[index] = track
        self._canvas, self._tracks, self._shown = canvas, tracks, list(canvas.shapes)
        self._due = dict.fromkeys([*canvas.motions, *canvas.beats], -math.inf)

    def shapes(self, now: float) -> list[Shape]:
        for index, due in self._due.items():
            if due <= now + MARGIN:
                self._shown[index], self._due[index] = self._shape(index, now)
        self.deadline = min(self._due.values(), default=math.inf)
        return [shape for shape in self._shown if shape]

    def _shape(self, index: int, now: float) -> tuple[Shape | None, float]:
        assert self._canvas
        shape, due = self._canvas.shapes[index], math.inf
        if track := self._moving.get(index):
            if track.is_entering and now + MARGIN < track.set_out:
                return None, track.set_out
            shape, due = track.at(now)
        if beat := self._canvas.beats.get(index):
            beating, switches = _beating(shape, beat, now)
            return beating, min(due, switches)
        return shape, due
