"""However `nimatron run` ends, its outputs go off. The pins here keep their level, like a Pi's."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="signals as on a Pi")

# Mock pins that print every write. With PULSE, token pulses never pause.
EXHIBIT = """
import os, signal
from hardware import token_pin
from hardware.mock.pins import ByteSPI, WiredPin
from kiosk.app import loop
from kiosk.cli import nimatron

def after(owner, name, action):
    method = getattr(owner, name)
    setattr(owner, name, lambda self, *values: (method(self, *values), action(self, *values))[0])

def tell(name, value):
    os.write(1, f"{name} {value}\\n".encode())

def pulse(loop, now):
    loop.devices.token.pulse(now, loop.devices.guard)

for name in ("_set_state", "output_with_state"):
    after(WiredPin, name, lambda pin, level: tell(pin.info.name, int(level)))
after(ByteSPI, "transfer", lambda bus, data: tell("SPI", bytes(data).hex()))
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests themselves may run under nohup
token_pin.FROZEN_SECONDS = float(os.environ["FROZEN"])
loop.HUNG_SECONDS = float(os.environ["HUNG"])
loop.CHECK_SECONDS = 0.05
if os.environ["PULSE"]:
    after(loop.Loop, "_periodic_checks", pulse)
nimatron(["run"])
"""
SETTINGS = """
[screen]\nenabled = false\n[gamepad]\nenabled = false\n[sound]\nenabled = false
[lamps]\nactive_low = true\ntoken = 12\ntoken_active_low = false\ntoken_seconds = 2
"""
ALL_OFF = {"SPI": "ff" * 5, "GPIO12": "0"}


@pytest.mark.parametrize(
    ("ending", "pulse", "hung_seconds", "status"),
    [
        ("SIGHUP", "yes", 600, 0),
        ("SIGKILL", "yes", 600, -9),
        ("SIGSTOP", "yes", 600, -9),
        ("SIGSTOP", "", 1.5, -9),
    ],
)
def test_relays_and_the_token_go_off(tmp_path, ending, pulse, hung_seconds, status):
    (tmp_path / "config.toml").write_text(SETTINGS)
    # Only a frozen process may be ended by the guard, however slow this computer is.
    frozen_seconds = 0 if ending == "SIGSTOP" else 600
    environ = {"FROZEN": str(frozen_seconds), "HUNG": str(hung_seconds), "PULSE": pulse}
    environ |= {"GPIOZERO_PIN_FACTORY": "mock", "PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen(
        [sys.executable, "-c", EXHIBIT],
        cwd=tmp_path,
        env=os.environ | environ,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as exhibit:
        try:
            levels, lit_frames = dict(ALL_OFF), 0
            while lit_frames < 3 or (pulse and levels["GPIO12"] == "0"):
                name, levels[name] = exhibit.stdout.readline().split()
                lit_frames += name == "SPI" and levels[name] != ALL_OFF[name]
            os.killpg(exhibit.pid, getattr(signal, ending))
            assert exhibit.wait(timeout=60) == status
            levels.update(map(str.split, exhibit.stdout))
        finally:
            exhibit.kill()
    assert levels == ALL_OFF
