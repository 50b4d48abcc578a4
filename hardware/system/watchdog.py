"""Tells systemd that the exhibit is up and still running. Without systemd it does nothing."""

import logging
import math
import os
import socket
from collections.abc import Mapping

PINGS_PER_TIMEOUT = 3  # so that one lost message does not cause a restart

log = logging.getLogger(__name__)


class Watchdog:
    """The sd_notify protocol. Call `ping` as often as you like, and by `deadline` at the latest."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        name = environ.get("NOTIFY_SOCKET", "") if hasattr(socket, "AF_UNIX") else ""
        self._address = "\0" + name[1:] if name.startswith("@") else name
        self._interval = _timeout(environ) / PINGS_PER_TIMEOUT if name else math.inf
        self._warned = False
        self.deadline = math.inf

    def ready(self) -> None:
        """Pings begin here. An earlier one would start systemd's timer during a slow start."""
        self.deadline = 0.0 if self._interval < math.inf else math.inf
        self._send("READY=1")

    def ping(self, now: float) -> None:
        if now >= self.deadline:
            self.deadline = now + self._interval
            self._send("WATCHDOG=1")

    def status(self, text: str) -> None:
        """Set the line that `systemctl status` shows."""
        self._send("STATUS=" + " ".join(text.split()))  # a new line would begin a new command

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
                systemd.setblocking(False)
                systemd.sendto(message.encode(errors="replace"), self._address)
        except OSError as error:
            if not self._warned:
                log.warning("systemd cannot be reached (%s). Restart the exhibit.", error)
            self._warned = True


def _timeout(environ: Mapping[str, str]) -> float:
    """The seconds without a ping before systemd restarts this process."""
    microseconds = environ.get("WATCHDOG_USEC", "")
    ours = environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
    if ours and microseconds.isdecimal() and int(microseconds) > 0:
        return int(microseconds) / 1e6
    return math.inf
