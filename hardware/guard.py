"""A second process, which switches every output off if this one dies or hangs.

A dead process cannot clean up. Chips and strips then keep their last frame, and a Pi may keep
driving its pins. A frozen process even keeps the pins claimed, so the guard must end it first.
"""

import logging
import math
import os
import select
import signal
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock

from hardware.gpio import pins
from hardware.lamps import LampWiring, open_lamps, pin_jobs
from hardware.panel import HardwareFault
from hardware.token_pin import TokenPin

DEADLINE = struct.Struct("d")  # by the monotonic clock, which all processes share
TRACEBACK_SECONDS = 0.1
RELEASE_SECONDS = 2.0  # the kernel frees a dead process's pins a moment after its pipe

log = logging.getLogger(__name__)


class Guard:
    """This process's end of the guard. With no `pipe`, nothing is guarded."""

    def __init__(self, pipe: int | None = None) -> None:
        self._pipe = pipe
        self._deadlines: dict[str, float] = {}
        self._lock = Lock()

    def allow(self, task: str, seconds: float) -> None:
        """The process counts as hung unless this is called again for `task` within `seconds`."""
        with self._lock, suppress(OSError):  # a guard that has died must not stop the exhibit
            if self._pipe is not None:
                self._deadlines[task] = time.monotonic() + seconds
                os.write(self._pipe, DEADLINE.pack(min(self._deadlines.values())))

    def close(self) -> None:
        with self._lock:
            if self._pipe is not None:
                os.close(self._pipe)
                self._pipe = None


@contextmanager
def guarded(wiring: LampWiring) -> Iterator[Guard]:
    """Enter it before any thread starts or pin opens, and close the outputs before you leave it."""
    if sys.platform != "linux" or not pin_jobs(wiring):
        yield Guard()
        return
    import gpiozero  # noqa: F401  # it is slow to import, and the guard must act quickly

    reader, writer = os.pipe()
    owner = os.getpid()
    if not (child := os.fork()):
        try:
            os.close(writer)
            _stand_guard(reader, owner, wiring)
        finally:
            os._exit(0)
    os.close(reader)
    os.set_blocking(writer, False)
    with closing(Guard(writer)) as guard:
        try:
            yield guard
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _stand_guard(pipe: int, owner: int, wiring: LampWiring) -> None:
    # A terminal and systemd send their signals to a whole group. The guard must outlive them.
    os.setsid()
    for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGABRT):
        signal.signal(ending, signal.SIG_IGN)
    with suppress(OSError):  # so that `killall nimatron` does not end the guard too
        Path("/proc/self/comm").write_text("lamp-guard")
    if hung := not _ends_in_time(pipe):
        # The first signal makes faulthandler log where it hung. The second ends a stopped process.
        for ending in (signal.SIGABRT, signal.SIGKILL):
            if os.getppid() == owner:
                os.kill(owner, ending)
                time.sleep(TRACEBACK_SECONDS)
    what = "hung, and was ended" if hung else "ended suddenly"
    give_up_at = time.monotonic() + RELEASE_SECONDS
    while (faults := _switch_off(wiring)) and time.monotonic() < give_up_at:
        time.sleep(0.05)
    result = f"Not every output is off. {' '.join(faults)}" if faults else "Its outputs are off."
    log.warning("Nimatron %s. %s", what, result)


def _ends_in_time(pipe: int) -> bool:
    """Wait until the other process has ended, or has missed its deadline."""
    seconds = None
    while select.select([pipe], [], [], seconds)[0]:
        if not (message := os.read(pipe, DEADLINE.size)):
            return True
        (deadline,) = DEADLINE.unpack(message)
        seconds = None if deadline == math.inf else max(0.0, deadline - time.monotonic())
    return False


def _switch_off(wiring: LampWiring) -> list[str]:
    """An output is off once it has been opened. Returns why any could not be."""
    faults = []
    try:
        with closing(pins.open_pins()) as factory:
            for open_output in (TokenPin, open_lamps):
                try:
                    open_output(wiring, factory).close()
                except HardwareFault as fault:
                    faults.append(str(fault))
    except HardwareFault as fault:
        faults.append(str(fault))
    return faults
