"""What `install` and `doctor` do for a strip of NeoPixels."""

import os
import sys
from pathlib import Path

import pytest

from hardware.gpio import core_clock
from hardware.lamps import LampWiring, driver, open_lamps
from hardware.mock.pins import MockPins
from hardware.panel import HardwareFault
from kiosk.system.doctor import DoctorContext, examine
from tests.commands import nimatron
from tests.examples import EXAMPLES, example

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the service is for Linux")


def lines_for(board, config_txt):
    """The lines that the firmware of this board would obey."""
    section, obeyed = "all", []
    for line in config_txt.splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif section in ("all", board):
            obeyed.append(line)
    return obeyed


BOARDS = [  # the model, its section, and its usual core_freq and core_freq_min
    ("Zero 2 W Rev 1.0", "pi02", 400, 0),
    ("3 Model B Plus Rev 1.3", "pi3", 400, 0),
    ("Compute Module 4 Rev 1.0", "pi4", 500, 200),
    ("400 Rev 1.0", "pi4", 500, 0),
]


@pytest.fixture
def boot(pi, tmp_path, monkeypatch):
    """Start a board. Its `vcgencmd` then answers with what config.txt held at that time."""

    def start(model, section, highest, lowest):
        pi.put("proc/device-tree/model", f"Raspberry Pi {model}\0")
        usual = [f"core_freq={highest}", f"core_freq_min={lowest}"]
        lines = usual + lines_for(section, pi.read("/boot/firmware/config.txt"))
        pi.put("firmware", "\n".join(lines))
        pi.put("bin/vcgencmd", f'#!/bin/sh\ngrep "^$2=" "{pi.path("firmware")}" | tail -n 1')
        pi.path("bin/vcgencmd").chmod(0o755)

    monkeypatch.setattr(core_clock, "MODEL", pi.path("proc/device-tree/model"))
    monkeypatch.setenv("PATH", f"{pi.path('bin')}:{os.environ['PATH']}")
    monkeypatch.setattr(driver, "is_mock", lambda factory: False)
    return start


def strip_gets_data():
    sent = []
    try:
        open_lamps(LampWiring("ws2812"), MockPins(sent.append)).close()
    except HardwareFault as fault:
        assert "core clock" in str(fault)
    return bool(sent)


@pytest.mark.parametrize("board", BOARDS)
def test_a_strip_gets_nothing_until_the_install_and_a_reboot(pi, boot, settings_of, board):
    def boot_verdict():
        context = DoctorContext(pi, settings_of(example("neopixel-box")), Path("/nimatron.db"))
        return examine(context)["Boot"].verdict

    boot(*board)
    assert (strip_gets_data(), boot_verdict()) == (False, "fault")
    config = EXAMPLES / "neopixel-box/config.toml"
    assert nimatron("install", "--root", pi.path("/"), "--config", config).status == 0
    assert "dtparam=spi=on" in lines_for(board[1], pi.read("/boot/firmware/config.txt"))
    assert (strip_gets_data(), boot_verdict()) == (False, "fault")
    boot(*board)
    assert (strip_gets_data(), boot_verdict()) == (True, "ok")
    pi.put("bin/vcgencmd", "#!/bin/sh\nexit 1")
    assert not strip_gets_data()


def test_a_pi_5_has_a_clock_of_its_own_for_spi(boot):
    boot("5 Model B Rev 1.0", "pi5", 910, 500)
    assert strip_gets_data()
