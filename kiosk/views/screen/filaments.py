"""Fades the lamps on the screen like real bulbs: on quickly, and off slowly."""

import math
from collections.abc import Hashable

from kiosk.views.screen.shapes import Light, Shape

STEP_SECONDS = 0.05
WARMING = 3  # heat gained in a step; cooling loses one
COOLING_AT_ONCE = 2  # a larger first step, so that a press shows in the very next frame


class Filaments:
    def __init__(self) -> None:
        self.deadline = math.inf
        self._heat: dict[Hashable, int] = {}
        self._targets: dict[Hashable, int] = {}

    def apply(self, shapes: list[Shape], now: float) -> list[Shape]:
        """The same shapes, with each light one step nearer to the heat that it should have."""
        due = now >= self.deadline
        heats: dict[Hashable, int] = {}
        targets: dict[Hashable, int] = {}
        shown = []
        for shape in shapes:
            if type(shape) is Light and shape.key is not None:
                key, target = (shape.key, shape.rect), shape.heat
                heat = self._heat.get(key, target)
                is_new = target != self._targets.get(key)
                if heat != target and (due or is_new):
                    cooled = heat - (COOLING_AT_ONCE if is_new else 1)
                    heat = min(target, heat + WARMING) if target > heat else max(target, cooled)
                heats[key], targets[key] = heat, target
                shape = shape if heat == target else shape._replace(heat=heat)
            shown.append(shape)
        self._heat, self._targets = heats, targets
        if heats == targets:
            self.deadline = math.inf
        elif due or self.deadline == math.inf:
            self.deadline = now + STEP_SECONDS
        return shown
