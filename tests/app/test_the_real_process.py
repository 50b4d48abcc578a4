"""The installed `nimatron run`, with the real clock."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.commands import INSTALLED, nimatron
from tests.visitor import BREADBOARD

ROOT = Path(__file__).parents[2]
NO_PINS = '[buttons]\nenabled = false\n[lamps]\ndriver = "none"\n[screen]\nsize = "800x480"\n'

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="signals and sockets as on a Pi")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)


@contextmanager
def running(toml, **environment):
    """As systemd would: wait for READY and a first ping, and end it with SIGTERM."""
    Path("config.toml").write_text(toml)
    Path("notify").unlink(missing_ok=True)
    environment |= {"NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "300000"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(60)
        with subprocess.Popen(
            [INSTALLED, "run"], env=os.environ | environment, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                for awaited in (b"READY=1", b"WATCHDOG=1"):
                    while systemd.recv(999) != awaited:
                        pass
                yield process
                process.send_signal(signal.SIGTERM)
                while systemd.recv(999) != b"STOPPING=1":
                    pass
                process.messages = process.communicate(timeout=60)[1]
            finally:
                process.kill()
    assert process.returncode == 0


@pytest.mark.parametrize(
    "toml", ['[screen]\nsize = "800x480"', "[screen]\nenabled = false", '[lamps]\ndriver = "none"']
)
def test_it_starts_on_mock_pins_and_stops_cleanly(toml):
    with running(toml, GPIOZERO_PIN_FACTORY="mock") as process:
        pass
    assert process.messages == ""


def test_under_the_service_a_broken_edit_runs_on_the_last_good_settings(tmp_path):
    # The defaults need pins, so it can start at all only on the last good settings.
    for toml in (NO_PINS, "[lamps\n"):
        with running(toml, STATE_DIRECTORY=str(tmp_path / "state")) as process:
            pass
    assert "last good settings" in process.messages
    assert (
        "last good settings"
        in nimatron("report", next(Path(os.environ["HOME"]).rglob("nimatron.db"))).out
    )
    assert nimatron("run").status == 2


def test_settings_whose_pins_do_not_open_play_on_and_are_not_kept_as_good(tmp_path):
    (copy := tmp_path / "last-good.toml").write_text(NO_PINS)
    service = {"STATE_DIRECTORY": str(tmp_path), "GPIOZERO_PIN_FACTORY": "absent"}
    with running('[screen]\nsize = "800x480"', **service) as process:
        pass
    assert "plays on without its lamps and buttons" in process.messages
    assert copy.read_text() == NO_PINS


@pytest.mark.skipif(Path("/proc/device-tree/model").exists(), reason="this may be a real Pi")
def test_with_no_gpio_it_says_what_to_do():
    ended = subprocess.run([INSTALLED, "run"], capture_output=True, text=True, timeout=60)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (1, 1)
    assert "GPIO" in ended.stderr


def test_a_whole_game_through_rpi_gpio_is_recorded_and_sigterm_puts_the_lamps_out():
    game = BREADBOARD.replace("[game]\n", '[game]\nstart = "1,2,2"\nthink_seconds = 0.1\n')
    signs = "signs = { your_move = 7, you_win = 8 }\n"
    Path("config.toml").write_text(game + signs + "[screen]\nenabled = false\n")
    ended = subprocess.run(
        [sys.executable, "-m", "tests.app.on_rpi_gpio", "run"],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (ended.returncode, ended.stdout) == (0, "won\nlit at the end: []\n"), ended.stderr
    assert nimatron("report", "--json").objects[0]["visitor_wins"] == 1
