"""Makes a process run as on one core with a tenth of the speed.

A CPU quota would not do: a program that mostly sleeps would answer each press at full speed.
"""

import os
import signal
import time
from subprocess import Popen

from tools.bench.probe import now

SLOWDOWN = 10
SLICE_SECONDS = 0.001


def throttle(process: "Popen[str]") -> None:
    """Returns when the process ends. If a slice runs over, the pause after it is longer too."""
    *others, core = os.sched_getaffinity(0)
    os.sched_setaffinity(process.pid, {core})
    os.sched_setaffinity(0, others or {core})
    while process.returncode is None:
        began = now()
        process.send_signal(signal.SIGCONT)
        time.sleep(SLICE_SECONDS)
        process.send_signal(signal.SIGSTOP)
        time.sleep((SLOWDOWN - 1) * (now() - began))
