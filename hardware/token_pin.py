"""The token pin: one pulse for each Nim Champ, for a dispenser or a bell.

A pulse is never stored or tried again. So a power cut can lose one, but cannot repeat one.
"""

import math
from contextlib import ExitStack
from threading import Timer
from typing import Protocol

from gpiozero import Factory

from hardware.gpio.pins import Outputs
from hardware.lamps import LampWiring

LATEST_SECONDS = 0.25  # a timer ends a pulse that `step` has left on this much too long
FROZEN_SECONDS = 1.0  # if it is on this much too long, the guard ends the process


class PulseGuard(Protocol):
    def allow(self, task: str, seconds: float) -> None: ...


class TokenPin:
    """Call `step` at `deadline`. With no token pin in the settings, it does nothing."""

    def __init__(self, wiring: LampWiring, factory: Factory) -> None:
        self.deadline = math.inf
        self._guard: PulseGuard | None = None
        self._seconds = wiring.token_seconds
        self._timer: Timer | None = None
        self._devices = ExitStack()
        self._pins = {} if wiring.token is None else {"token": wiring.token}
        self._output = Outputs(self._pins, factory, self._devices, bool(wiring.token_active_low))

    def pulse(self, now: float, guard: PulseGuard | None = None) -> None:
        if not self._pins or self._timer:
            return
        self.deadline, self._guard = now + self._seconds, guard
        # If the loop hangs, the pin must still go off.
        self._timer = Timer(self._seconds + LATEST_SECONDS, self._switch_off)
        self._timer.daemon = True
        if self._guard:
            self._guard.allow("token", self._seconds + FROZEN_SECONDS)
        self._timer.start()
        self._output.switch({"token"})

    def step(self, now: float) -> None:
        if self._timer and now >= self.deadline:
            timer, self._timer, self.deadline = self._timer, None, math.inf
            self._switch_off()
            timer.cancel()

    def _switch_off(self) -> None:
        self._output.switch(set())
        if self._guard:
            self._guard.allow("token", math.inf)

    def close(self) -> None:
        with self._devices:
            self.step(math.inf)
