"""The installed wheel on the Broadcom drivers. The lamps are read from outside the guest."""

import base64
import io
import json
import time

import pytest
from PIL import Image

from kiosk.system.install import RELEASE_PINS
from tools.boards.build import FOLDER
from tools.boards.wires import GPCLR0, GPSET0
from tools.vm.exhibit import BARE, GO, ROW1, SHORT_GAME
from tools.vm.guest import wait_for

LAMPS = {
    "direct": 'driver = "direct"\npins = [[4, 5], [6], [12]]\nsigns = { your_move = 16 }',
    "relays": 'driver = "shift_register"\nactive_low = true',
    "max7219": 'driver = "max7219"',
    "ws2812": 'driver = "ws2812"',
}
DIRECT_PINS = (4, 5, 6, 12)
TOKEN = 13


def light_the_lamps(pi, driver):
    process = pi.start_with(f"{SHORT_GAME}{BARE}[lamps]\n{LAMPS[driver]}")
    pi.start_game()
    return process


def kill_with_its_guard(pi, process):
    pi.run(f"kill -KILL $(pidof lamp-guard); kill -KILL {process}")
    pi.wait_for_the_end()


def test_a_game_on_the_pins_reaches_the_shift_registers_and_the_records(pi):
    assert pi.model.chip in pi.run("cat /sys/kernel/debug/gpio")
    process = pi.start_with(SHORT_GAME + BARE)
    pi.win_a_game()
    pi.run(f"kill {process}")
    pi.wait_for_the_end()
    assert pi.wires.are_dark()
    assert pi.log() == ""
    assert json.loads(pi.run("nimatron report --json"))["visitor_wins"] == 1


def test_this_processor_can_draw_the_screen(pi):
    pi.run("nimatron replay --config /dev/null -", "press go\nscreenshot screen.png\n")
    picture = Image.open(io.BytesIO(base64.b64decode(pi.run("base64 screen.png"))))
    picture.save(FOLDER / f"{pi.model.machine}.png")
    assert picture.getcolors(maxcolors=1000) is None  # it has more than that


@pytest.mark.parametrize(
    ("driver", "signal"), [*((driver, "KILL") for driver in LAMPS), ("direct", "STOP")]
)
def test_the_guard_switches_the_lamps_off(pi, driver, signal):
    process = light_the_lamps(pi, driver)
    assert not pi.wires.are_dark()
    start = time.monotonic()
    pi.run(f"kill -{signal} {process}")
    wait_for(pi.wires.are_dark, "dark lamps", seconds=30, every=0.05)
    print(f"off after {time.monotonic() - start:.1f} s")
    pi.wait_for_the_end()
    assert pi.wires.are_dark()
    assert "Its outputs are off." in pi.log()


def test_the_guard_ends_the_token_pulse(pi):
    token = f"token = {TOKEN}\ntoken_seconds = 2\ntoken_active_low = false"
    process = pi.start_with(f'[game]\nstart = "1"\n{BARE}[lamps]\n{token}')
    pi.press(GO)
    pi.wait_for_rows(1, 0, 0, 0)
    pi.press(ROW1)
    pi.set_inputs(GPCLR0, GO)
    wait_for(lambda: pi.wires.driven(TOKEN), "the pulse", every=0.05)
    pi.run(f"kill -STOP {process}")
    pi.set_inputs(GPSET0, GO)
    assert pi.wires.driven(TOKEN)  # so it is killed in the pulse
    pi.run(f"kill -KILL {process}")
    pi.wait_for_the_end()
    assert not pi.wires.driven(TOKEN)


def test_with_no_guard_the_pins_stay_on_unless_the_install_has_run(pi):
    kill_with_its_guard(pi, light_the_lamps(pi, "direct"))
    assert [pi.wires.driven(pin) for pin in DIRECT_PINS] == [True] * 4
    pi.cut_power()
    try:
        pi.boot(*RELEASE_PINS)
        kill_with_its_guard(pi, light_the_lamps(pi, "direct"))
        assert [pi.wires.driven(pin) for pin in DIRECT_PINS] == [None] * 4
    finally:
        pi.cut_power()
