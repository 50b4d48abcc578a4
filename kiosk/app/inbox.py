"""A queue that any thread may fill and one thread empties.

`queue.Queue` does the same in much more Python, which every press and every wake-up would run.
"""

import math
from collections import deque
from threading import Lock
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Inbox(Generic[Item]):
    def __init__(self) -> None:
        self._items: deque[Item] = deque()
        self._wake_signal = Lock()  # `put` releases this lock to wake `get`

    def put(self, item: Item) -> None:
        """It never waits, so a signal handler may call it too."""
        self._items.append(item)
        try:  # noqa: SIM105 (`suppress` is slower)
            self._wake_signal.release()
        except RuntimeError:  # it is released already
            pass

    def get(self, seconds: float) -> Item | None:
        """The oldest item, or `None` if there is none after waiting at most that long."""
        # Clear any old signal: its item is in the queue, or was taken.
        self._wake_signal.acquire(blocking=False)
        if not self._items and seconds > 0:
            self._wake_signal.acquire(timeout=-1 if seconds == math.inf else seconds)
        return self._items.popleft() if self._items else None
