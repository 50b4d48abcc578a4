"""A person at a mock cabinet, in real time: presses from a mouse or a key, and faulty switches."""

import math
from enum import StrEnum
from random import Random

from hardware.mock.cabinet import MockCabinet
from hardware.panel import Button

SHORTEST_PRESS_SECONDS = 0.06  # a tap on a touch pad has no length, and would count as noise
BOUNCES = 5
LOOSE_SECONDS = (12, 20)  # between two touches of a loose wire


class Trouble(StrEnum):
    STICKS = "sticks"  # after its next press it stays closed
    BOUNCES = "bounces"
    LOOSE = "loose"  # a press does nothing, and the wire touches ground now and then


class Hands:
    """Call `step` often: it opens the contacts."""

    def __init__(self, cabinet: MockCabinet) -> None:
        self.cabinet = cabinet
        self.troubles: set[tuple[Button, Trouble]] = set()
        self.held: set[Button] = set()
        self._closed_until: dict[Button, float] = {}
        self._loose_at, self._random = -math.inf, Random()

    def switch_trouble(self, button: Button, trouble: Trouble) -> None:
        self.troubles ^= {(button, trouble)}

    def press(self, button: Button, now: float) -> None:
        self.held.add(button)
        if (button, Trouble.LOOSE) not in self.troubles:
            self._close(button, now)

    def release(self, button: Button) -> None:
        self.held.discard(button)

    def step(self, now: float) -> None:
        for button, until in list(self._closed_until.items()):
            is_stuck = (button, Trouble.STICKS) in self.troubles
            if now >= until and button not in self.held and not is_stuck:
                del self._closed_until[button]
                self.cabinet.up(button)
                self._bounce(button)
        if now >= self._loose_at:
            self._loose_at = now + self._random.uniform(*LOOSE_SECONDS)
            for button, trouble in self.troubles:
                if trouble is Trouble.LOOSE:
                    self._close(button, now)

    def _close(self, button: Button, now: float) -> None:
        if button not in self._closed_until:
            self._closed_until[button] = now + SHORTEST_PRESS_SECONDS
            self.cabinet.down(button)
            self._bounce(button)

    def _bounce(self, button: Button) -> None:
        if (button, Trouble.BOUNCES) in self.troubles:
            self.cabinet.spike(button, BOUNCES)
