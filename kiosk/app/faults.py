"""Reports each fault to staff once: in the log, in the records and on the service screen."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

REPEAT_SECONDS = 3600  # the same fault is not reported more often than this
MAX_FAULTS = 50


class FaultLog(logging.StreamHandler):  # type: ignore[type-arg]
    def __init__(self) -> None:
        super().__init__(sys.stderr)
        self.setLevel(logging.WARNING)
        self._listeners: list[Callable[[str], None]] = []
        self._reported: dict[str, tuple[str, float]] = {}

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        # An error's message has a replay script after its first line. The script goes only to the
        # log.
        summary = message.partition("\n")[0] if record.levelno > logging.WARNING else message
        if record.exc_info:
            summary += f" ({record.exc_info[1]!r})"
        key = summary + message
        if key in self._reported and abs(record.created - self._reported[key][1]) < REPEAT_SECONDS:
            return
        self._reported[key] = summary, record.created
        if len(self._reported) > MAX_FAULTS:
            del self._reported[next(iter(self._reported))]
        super().emit(record)
        for listener in self._listeners:
            listener(summary)

    def faults(self) -> list[str]:
        return list(dict.fromkeys(summary for summary, _ in list(self._reported.values())))

    def subscribe(self, listener: Callable[[str], None]) -> None:
        """Call the listener with each fault so far, and with each new one."""
        for fault in self.faults():
            listener(fault)
        self._listeners.append(listener)


@contextmanager
def fault_log() -> Iterator[FaultLog]:
    handler, root = FaultLog(), logging.getLogger()
    root.addHandler(handler)
    try:
        yield handler
    finally:
        root.removeHandler(handler)
