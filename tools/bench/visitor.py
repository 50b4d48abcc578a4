"""A Nim player who changes the marked move many times, and sees only the lamps."""

import time
from collections.abc import Callable
from functools import reduce
from operator import xor

from tools.bench.baselines import OTHER_PINS, ROW_PINS
from tools.bench.probe import Probe, wait_for

LESS, _, GO = OTHER_PINS
DEAF_SECONDS = 1.1  # after a game
MOST_PAGES = 5  # between two moves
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
            self._await_turn()
            self._stay_in_lesson()

    def begin(self) -> None:
        self._probe.tap(GO)
        self._await_turn()
        self._stay_in_lesson()

    def _stay_in_lesson(self) -> None:
        """After the last badge `go` starts a plain game, so it asks for the lesson again."""
        if self._in_lesson and not self._probe.loop.picture.lesson:
            from kiosk.model.events import Asked, Shortcut

            self._probe.loop.clock.post(Asked(Shortcut.LESSON))  # as a touch on "Teach me" does
            if not wait_for(lambda: self._probe.loop.picture.lesson):
                raise TimeoutError("The lesson did not start.")
            self._await_turn()

    def mark(self, keep: bool) -> None:
        heaps = self._heaps()
        self._press(ROW_PINS[heaps.index(max(heaps))])
        if not keep:
            self._press(LESS)

    def is_to_move(self) -> bool:
        return bool(self._probe.loop.picture.phase == "visitor")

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
            row, count = self._right_move(heaps)
            while [at for at, _ in self._probe.loop.picture.lamps.marked] != [row] * count:
                self._press(ROW_PINS[row])
        self._press(GO)

    def _right_move(self, heaps: list[int]) -> tuple[int, int]:
        if self._probe.loop.picture.lesson.is_split:
            return 0, 1 << (heaps[0].bit_length() - 1)
        nim_sum = reduce(xor, heaps)
        row = next(row for row, heap in enumerate(heaps) if heap ^ nim_sum < heap)
        return row, heaps[row] - (heaps[row] ^ nim_sum)

    def _press(self, pin: int) -> None:
        if not self._probe.press(pin):
            raise TimeoutError(f"A press on GPIO {pin} changed no lamp.")

    def _await_turn(self) -> None:
        """Presses `go` at each result, and at each page of the lesson."""
        for _ in range(MOST_PAGES):
            if not wait_for(lambda: self._probe.loop.picture.phase != "machine", seconds=10):
                break
            if self.is_to_move():
                return
            time.sleep(DEAF_SECONDS)
            self._probe.tap(GO)
        raise TimeoutError("The visitor's turn did not come.")

    def _heaps(self) -> list[int]:
        return [int(heap) for heap in self._probe.loop.picture.position.split(",")]
