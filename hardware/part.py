"""What happens when one part of the exhibit fails: staff are told, and it is tried again."""

import logging
import math
from collections.abc import Callable

from hardware.panel import HardwareFault

RETRY_SECONDS = 10.0

log = logging.getLogger(__name__)


class Part:
    """The lamps, a button, the screen or the sound. `open` raises `HardwareFault` if it fails."""

    def __init__(
        self, name: str, open: Callable[[], object] = lambda: None, *, is_slow: bool = False
    ) -> None:
        self.name = name  # completes "The exhibit plays on without ..."
        self.is_slow = is_slow  # to open, so the loop leaves that to another thread
        self.is_open = False
        self._open = open
        self._retry_at = -math.inf
        self._fault: str | None = None

    def open(self, now: float) -> bool:
        """Open the part. Safe to call often: after a failure it waits before it tries again."""
        if not self.is_open and now >= self._retry_at:
            self._retry_at = math.inf  # so that a second thread does not open it too
            self.is_open = self.attempt(self._open)
            self._retry_at = -math.inf if self.is_open else now + RETRY_SECONDS
        return self.is_open

    def attempt(self, action: Callable[[], object]) -> bool:
        """Run `action`. Staff are told of each new cause of failure, and of a recovery."""
        try:
            action()
        except Exception as fault:  # even an unexpected error in one part must not stop the rest
            if str(fault) != self._fault:
                self._fault = str(fault)
                message = "The exhibit plays on without %s. %s"
                unexpected = not isinstance(fault, HardwareFault)
                log.warning(message, self.name, self._fault, exc_info=unexpected)
            return False
        if self._fault:
            self._fault = None
            log.warning("The exhibit can use %s again.", self.name)
        return True
