"""The loop's event queue, in real time and in virtual time."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from queue import Empty, Queue
from threading import Thread
from typing import TypeVar

from hardware.panel import Edge, KeyTurned
from kiosk.model.events import Input, Order, Think, Thought

LONGEST_SLEEP = 60.0
Item = TypeVar("Item")


@dataclass(frozen=True)
class Failed:
    """An exception from a `Think` or from the view, raised on another thread."""

    error: Exception
    in_view: bool = False


Event = Edge | Input | KeyTurned | Thought | Failed | Order


def take(queue: Queue[Item], seconds: float) -> Item | None:
    """The oldest item, or `None` after waiting at most that long."""
    try:
        return queue.get(timeout=min(max(0, seconds), LONGEST_SLEEP))
    except Empty:
        return None


def _answer(question: Think) -> Thought | Failed:
    try:
        return Thought(question, question.work())
    except Exception as error:  # the loop reports it, and continues
        return Failed(error)


class RealClock:
    """Monotonic, so that a change of the date has no effect."""

    def __init__(self) -> None:
        self._events: Queue[Event] = Queue()
        self._questions: Queue[Think] = Queue()
        Thread(target=self._answer_questions, name="thinker", daemon=True).start()

    def now(self) -> float:
        return time.perf_counter()  # on Windows, `monotonic` moves in steps of 16 ms

    def post(self, event: Event) -> None:
        """Safe from any thread."""
        self._events.put(event)

    def wait(self, until: float) -> Event | None:
        """The next event, or `None` at the time `until` or sooner."""
        return take(self._events, until - self.now())

    def think(self, question: Think) -> None:
        """Run the work outside the loop, and post its answer."""
        self._questions.put(question)

    def run_aside(self, work: Callable[[], object], wait_seconds: float) -> None:
        """Run the work on a thread of its own, and wait at most this long for it."""
        thread = Thread(target=work, name="device", daemon=True)
        thread.start()
        thread.join(wait_seconds)

    def _answer_questions(self) -> None:
        while True:
            self.post(_answer(self._questions.get()))


class VirtualClock:
    """Waiting and thinking take no time at all."""

    def __init__(self) -> None:
        self._now = 0.0
        self._events: deque[Event] = deque()

    def now(self) -> float:
        return self._now

    def jump(self, seconds: float) -> None:
        """Skip ahead without running the loop, as after a suspend."""
        self._now += seconds

    def post(self, event: Event) -> None:
        self._events.append(event)

    def wait(self, until: float) -> Event | None:
        if self._events:
            return self._events.popleft()
        self._now = max(self._now, until)
        return None

    def think(self, question: Think) -> None:
        self.post(_answer(question))

    def run_aside(self, work: Callable[[], object], wait_seconds: float) -> None:
        work()


Clock = RealClock | VirtualClock
