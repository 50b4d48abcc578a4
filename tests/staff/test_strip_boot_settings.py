"""What `install` and `doctor` do for a strip of NeoPixels."""

import sys
from pathlib import Path

import pytest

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


@pytest.mark.parametrize(
    ("number", "needed"),
    [(3, ["core_freq=250"]), (4, ["core_freq=500", "core_freq_min=500"]), (5, [])],
)
def test_doctor_asks_for_each_boards_clock_and_install_sets_it(pi, settings_of, number, needed):
    def boot_verdict():
        context = DoctorContext(pi, settings_of(example("neopixel-box")), Path("/nimatron.db"))
        return next(found.verdict for found in examine(context) if found.topic == "Boot")

    pi.put("proc/device-tree/model", f"Raspberry Pi {number} Model B Rev 1.2\0")
    assert boot_verdict() == ("fault" if needed else "ok")
    config = EXAMPLES / "neopixel-box/config.toml"
    assert nimatron("install", "--root", pi.path("/"), "--config", config).status == 0
    obeyed = lines_for(f"pi{number}", pi.read("/boot/firmware/config.txt"))
    assert [line for line in obeyed if line.startswith("core_freq")] == needed
    assert "dtparam=spi=on" in obeyed
    assert boot_verdict() == "ok"
