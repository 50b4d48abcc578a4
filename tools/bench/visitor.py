"""A Nim player who changes the marked move many times, and sees only the lamps."""

import time
from collections.abc import Callable
from functools import reduce
from operator import xor

from tools.bench.baselines import OTHER_PINS, ROW_PINS
from tools.bench.probe import Probe, wait_for

LESS, _, GO = OTHER_PINS
OVER = {"you_win", "machine_wins"}
DEAF_SECONDS = 1.0  # after a game
MOST_MARKS = 20  # presses before `go`


class Visitor:
    """Makes only presses that must change a lamp, so that a slow answer is never missed.

    In a lesson it ends each turn with a winning move, so that it goes through the steps.
    """

    def __init__(self, probe: Probe, in_lesson: bool) -> None:
        self._probe, self._in_lesson = probe, in_lesson

    def play(self, until: Callable[[], bool]) -> None:
        self.begin()
        while not until():
            self._move(until)
            if self._await_turn() & OVER:
                time.sleep(DEAF_SECONDS)
                self.begin()

    def begin(self) -> None:
        self._press(GO)
        self._await_turn()
        if self._in_lesson and not self._probe.loop.picture.lesson:
            from kiosk.model.events import Asked, Shortcut

            self._probe.loop.clock.post(Asked(Shortcut.LESSON))  # as a touch on "Teach me" does
            if not wait_for(lambda: self._probe.loop.picture.lesson):
                raise TimeoutError("The lesson did not start.")

    def mark(self, keep: bool) -> None:
        heaps = self._heaps()
        self._press(ROW_PINS[heaps.index(max(heaps))])
        if not keep:
            self._press(LESS)

    def is_to_move(self) -> bool:
        return "your_move" in self._probe.loop.picture.lamps.signs

    def _move(self, until: Callable[[], bool]) -> None:
        heaps, random, marked = self._heaps(), self._probe.random, -1
        for _ in range(random.randint(1, MOST_MARKS)):
            if rows := [row for row, heap in enumerate(heaps) if heap > (row == marked)]:
                if marked not in rows or random.random() < 0.3:
                    marked = random.choice(rows)
                self._press(ROW_PINS[marked])
            if until():
                return
        if self._in_lesson:
            nim_sum = reduce(xor, heaps)
            row = next(row for row, heap in enumerate(heaps) if heap ^ nim_sum < heap)
            winning = {(row, column) for column in range(heaps[row] ^ nim_sum, heaps[row])}
            while self._probe.loop.picture.lamps.marked != winning:
                self._press(ROW_PINS[row])
        self._press(GO)

    def _press(self, pin: int) -> None:
        if not self._probe.press(pin):
            raise TimeoutError(f"A press on GPIO {pin} changed no lamp.")

    def _await_turn(self) -> set[str]:
        def signs() -> set[str]:
            return {"your_move", *OVER} & self._probe.loop.picture.lamps.signs

        if not wait_for(signs, seconds=10):
            raise TimeoutError("The machine did not move.")
        return signs()

    def _heaps(self) -> list[int]:
        rows = [row for row, _ in self._probe.loop.picture.lamps.lit]
        return [rows.count(row) for row in range(len(ROW_PINS))]
