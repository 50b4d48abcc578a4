"""Draws on the main thread, as SDL needs, while the loop runs on another.

So the lamps never wait for a frame, even when presenting one waits for the monitor's refresh.
"""

import math
from collections.abc import Callable
from queue import Queue

from kiosk.app.clocks import Clock, Failed, take
from kiosk.app.loop import View
from kiosk.model.events import Input, Order
from kiosk.model.picture import Picture

HUNG_SECONDS = 5.0


class DisplayThread:
    """For the loop it is a `View` that returns at once. The main thread calls `run`."""

    deadline = math.inf

    def __init__(self, view: View, clock: Clock) -> None:
        self._view, self._clock = view, clock
        self._inbox: Queue[Picture | Callable[[], object]] = Queue()
        self._busy_since = math.inf
        self._stopped = self._failed = False

    def show(self, picture: Picture, now: float) -> None:
        self._inbox.put(picture)

    def step(self, now: float) -> list[Input | Order]:
        return []  # `run` posts the events itself

    def call(self, action: Callable[[], object]) -> None:
        """Run the action on the main thread."""
        self._inbox.put(action)

    def stop(self) -> None:
        self.call(lambda: setattr(self, "_stopped", True))

    def responds(self) -> bool:
        return self._clock.now() < self._busy_since + HUNG_SECONDS

    def run(self) -> None:
        while not self._stopped:
            self.run_once()

    def run_once(self) -> None:
        """Wait for a picture or for the view's deadline. Only the newest picture is drawn."""
        received = []
        # After an error it waits for the loop, which decides when to try again.
        seconds = math.inf if self._failed else self._view.deadline - self._clock.now()
        while (item := take(self._inbox, seconds)) is not None:
            received.append(item)
            seconds = 0
        if self._failed and not received:
            return
        now = self._busy_since = self._clock.now()
        self._failed = False
        try:
            picture = None
            for item in received:
                if isinstance(item, Picture):
                    picture = item
                else:
                    item()
            if picture:
                self._view.show(picture, now)
            for event in self._view.step(now):
                self._clock.post(event)
        except Exception as error:
            self._failed = True
            self._clock.post(Failed(error, in_view=True))
        self._busy_since = math.inf
