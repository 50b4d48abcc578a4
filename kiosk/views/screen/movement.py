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
            shape = shape._replace(rect=(x + round(across * left), y + round(down * left), w, h))
            due = min(due, max(self.set_out, _next_tick(now, 0, FRAME_SECONDS)))
        return shape, due

    def towards(self, shape: Shape, motion: Motion, now: float) -> "Track":
        """The same thing was laid out again. It goes on from where it is at this moment."""
        track, (shown, _) = self._replace(shape=shape), self.at(now)
        if shape.rect != self.shape.rect and _centre(shape) != _centre(self.shape):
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
        self._busy: dict[int, Track] = {}  # by their place among the canvas's shapes

    def aim_at(self, canvas: Canvas, now: float) -> None:
        """Start moving towards a new layout. In the very first one, all is in its place."""
        tracks: dict[Hashable, Track] = {}
        self._busy = {}
        for index, motion in canvas.motions.items():
            shape = canvas.shapes[index]
            if old := self._tracks.get(motion.key):
                track = old.towards(shape, motion, now)
            elif motion.enter is not None and self._canvas:
                track = Track(shape, motion, motion.enter, now + motion.delay, is_entering=True)
            else:
                track = Track(shape, motion)
            tracks[motion.key] = self._busy[index] = track
        self._canvas, self._tracks = canvas, tracks

    def shapes(self, now: float) -> list[Shape]:
        assert self._canvas
        shapes: list[Shape | None] = list(self._canvas.shapes)
        self.deadline = math.inf
        for index, track in list(self._busy.items()):
            shape, due = track.at(now)
            shapes[index] = None if track.is_entering and now + MARGIN < track.set_out else shape
            self.deadline = min(self.deadline, due)
            if due == math.inf:
                del self._busy[index]
        for index, beat in self._canvas.beats.items():
            if shown := shapes[index]:
                shapes[index], due = _beating(shown, beat, now)
                self.deadline = min(self.deadline, due)
        return [shape for shape in shapes if shape]
