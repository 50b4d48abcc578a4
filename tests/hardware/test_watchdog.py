import contextlib
import math
import os
import socket
import sys
import uuid

import pytest

from hardware.system.watchdog import Watchdog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd runs only on Linux")


@pytest.fixture
def systemd():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.setblocking(False)
        yield listener


@pytest.fixture
def environ(systemd, tmp_path):
    systemd.bind(str(tmp_path / "n"))
    return {"NOTIFY_SOCKET": str(tmp_path / "n"), "WATCHDOG_USEC": "30000000"}


def heard(systemd):
    messages = []
    with contextlib.suppress(BlockingIOError):
        while True:
            messages.append(systemd.recv(4096).decode())
    return messages


def test_systemd_hears_of_the_start_and_the_stop(systemd, environ):
    watchdog = Watchdog(environ)
    watchdog.ready()
    watchdog.status("Søby\nSTOPPING=1")
    watchdog.stopping()
    assert heard(systemd) == ["READY=1", "STATUS=Søby STOPPING=1", "STOPPING=1"]


def test_it_pings_three_times_in_each_timeout_however_often_it_is_called(systemd, environ):
    watchdog = Watchdog(environ | {"WATCHDOG_PID": str(os.getpid())})
    watchdog.ping(99)  # too early: it would start the timer while the screen is still opening
    watchdog.ready()
    for now in range(100, 130):
        watchdog.ping(now)
    assert heard(systemd) == ["READY=1"] + ["WATCHDOG=1"] * 3
    assert watchdog.deadline == 130


def test_an_abstract_name_is_understood(systemd):
    name = f"nimatron-test-{uuid.uuid4()}"
    systemd.bind("\0" + name)
    Watchdog({"NOTIFY_SOCKET": "@" + name}).ready()
    assert heard(systemd) == ["READY=1"]


@pytest.mark.parametrize(
    "change",
    [{"WATCHDOG_USEC": text} for text in ("", "0", "-5", "soon")] + [{"WATCHDOG_PID": "0"}],
)
def test_with_no_timeout_of_our_own_no_ping_is_sent(systemd, environ, change):
    watchdog = Watchdog(environ | change)
    watchdog.ready()
    watchdog.ping(100)
    assert (heard(systemd), watchdog.deadline) == (["READY=1"], math.inf)


def test_without_systemd_it_does_nothing(caplog):
    watchdog = Watchdog({"WATCHDOG_USEC": "30000000"})
    watchdog.ready()
    watchdog.ping(100)
    assert (watchdog.deadline, caplog.messages) == (math.inf, [])


def test_a_listener_that_has_gone_is_logged_once(systemd, environ, caplog):
    systemd.close()
    watchdog = Watchdog(environ)
    watchdog.ready()
    watchdog.ping(100)
    assert len(caplog.messages) == 1
