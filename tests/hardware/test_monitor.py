"""Why there is no screen, and the mode in which there is one."""

import ctypes
import os
import sys

import pygame
import pytest

from hardware.display import monitor
from hardware.display.window import Window
from hardware.panel import HardwareFault

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the devices of Linux")


def test_each_cause_is_named_until_it_is_put_right(tmp_path, monkeypatch):
    def cause(has_kmsdrm=True):
        return monitor.why_no_screen("SDL says no", has_kmsdrm=has_kmsdrm)

    monkeypatch.setenv("SDL_VIDEODRIVER", "x12")
    assert '"x12"' in cause()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(monitor, "CARDS", tmp_path / "dri")
    monkeypatch.setattr(monitor, "CONNECTORS", tmp_path)
    assert "no graphics driver" in cause()
    (tmp_path / "dri").mkdir()
    (tmp_path / "dri/card1").touch()
    with monkeypatch.context() as forbidden:
        forbidden.setattr(os, "access", lambda *_: False)
        assert "may not use" in cause()
    (status := tmp_path / "card1-HDMI-A-1/status").parent.mkdir()
    status.write_text("disconnected\n")
    assert "No monitor" in cause()
    status.write_text("connected\n")
    assert "pygame-ce" in cause(has_kmsdrm=False)
    monkeypatch.setattr(monitor, "GRAPHICS_LIBRARIES", ["libabsent.so.1"])
    assert "libabsent.so.1 is missing" in cause()
    monkeypatch.setattr(monitor, "GRAPHICS_LIBRARIES", [])
    assert "SDL says no" in cause()


@pytest.mark.parametrize(
    ("desktop", "modes", "size", "scaled"),
    [
        ((3840, 2160), [(3840, 2160), (1920, 1080)], (1920, 1080), False),
        ((3840, 2160), [(3840, 2160)], (1920, 1080), True),
        ((2560, 1440), [(2560, 1440), (1280, 720)], (2560, 1440), False),
    ],
)
def test_kmsdrm_gets_vsync_and_no_4k_picture(monkeypatch, desktop, modes, size, scaled):
    def set_mode(size, flags):
        asked.append((size, bool(flags & pygame.SCALED), os.environ.get("SDL_RENDER_VSYNC")))

    asked = []
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    monkeypatch.setattr(pygame.display, "list_modes", lambda: modes)
    monkeypatch.setattr(pygame.display, "set_mode", set_mode)
    window = Window("Nimatron", None, full_screen=True)
    window.open()
    window.close()
    assert asked == [(size, scaled, "1")]


def test_a_device_that_cannot_switch_the_monitor_is_a_fault_and_no_crash(tmp_path, monkeypatch):
    try:
        ctypes.CDLL(monitor.LIBDRM)
    except OSError:
        pytest.skip("libdrm is not installed")
    monkeypatch.setattr(monitor, "CARDS", tmp_path)
    with (tmp_path / "card0").open("w"), pytest.raises(HardwareFault, match="cannot switch"):
        monitor.set_power(False)
