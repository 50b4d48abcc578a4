"""A part that is slow to open holds up no press. Each test lets it open only after the press."""

import os
import subprocess
import sys
from ctypes.util import find_library
from threading import Event

import pytest

from hardware.lamps import open_lamps
from hardware.mock.cabinet import MockCabinet
from hardware.panel import Button, Sign
from kiosk.app import exhibit as exhibit_module
from kiosk.app import loop as loop_module
from kiosk.app.clocks import RealClock
from kiosk.config.settings import Settings

PATIENCE_SECONDS = 20  # used up only when a test fails

SLOW_DESKTOP = """
import os, socket, threading
from hardware.display.window import Window
from hardware.panel import HardwareFault

desktop = socket.create_server(("127.0.0.1", 0))
os.environ["DISPLAY"] = f"127.0.0.1:{desktop.getsockname()[1] - 6000}"
refused = []

def refuse():
    while True:
        connection, _ = desktop.accept()
        refused.append(connection)
        connection.close()

threading.Thread(target=refuse, daemon=True).start()
try:
    Window("Nimatron", None, full_screen=True).open()
except HardwareFault:
    print(len(refused))
"""


def test_a_game_starts_while_the_lamps_are_slow_to_open_and_then_they_show_it(monkeypatch):
    may_open, tries = Event(), []

    def open_slowly(*arguments):
        tries.append(may_open.wait(PATIENCE_SECONDS))
        return open_lamps(*arguments)

    monkeypatch.setattr(exhibit_module, "open_lamps", open_slowly)
    monkeypatch.setattr(loop_module, "START_SECONDS", 0)
    monkeypatch.setattr(loop_module, "CHECK_SECONDS", 0.001)
    settings = Settings()
    cabinet = MockCabinet(settings.buttons.pins, None, settings.lamps)
    with exhibit_module.Exhibit(settings, 1, RealClock()) as exhibit:

        def run_until(is_done):
            give_up_at = exhibit.clock.now() + PATIENCE_SECONDS
            while not is_done():
                assert exhibit.clock.now() < give_up_at
                exhibit.loop.run(until=exhibit.clock.now() + 0.001)

        exhibit.add_pins(cabinet.factory)
        exhibit.loop.run(until=exhibit.clock.now())
        cabinet.down(Button.GO)
        run_until(lambda: exhibit.loop.picture.phase == "visitor")
        may_open.set()
        run_until(lambda: cabinet.frame == exhibit.loop.picture.lamps)
        assert cabinet.frame.signs == {Sign.YOUR_MOVE}
        assert tries == [True]


@pytest.mark.skipif(sys.platform != "linux" or not find_library("X11"), reason="needs X11")
def test_other_threads_run_while_the_screen_is_slow_to_fail():
    """The desktop is a thread of the same process, so it answers only if other threads can run."""
    output = subprocess.check_output(
        [sys.executable, "-c", SLOW_DESKTOP],
        env=os.environ | {"SDL_VIDEODRIVER": "x11"},
        timeout=PATIENCE_SECONDS,
    )
    assert int(output) > 0
