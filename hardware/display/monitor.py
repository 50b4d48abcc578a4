"""What Linux can do for the monitor and SDL cannot: name a fault, and switch the monitor off."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from ctypes import POINTER, Structure, c_char, c_int, c_uint32, c_uint64, c_void_p
from pathlib import Path

from hardware.panel import HardwareFault

CARDS = Path("/dev/dri")
CONNECTORS = Path("/sys/class/drm")
OPEN_FILES = Path("/proc/self/fd")
LIBDRM = "libdrm.so.2"
GRAPHICS_LIBRARIES = (LIBDRM, "libgbm.so.1", "libEGL.so.1", "libGLESv2.so.2")
CONNECTOR_TYPE = 0xC0C0C0C0
DPMS_ON, DPMS_OFF = 0, 3


def why_no_screen(error: str, *, has_kmsdrm: bool) -> str:
    """The first thing that is missing, and what to do. `error` is SDL's own message."""
    if driver := os.environ.get("SDL_VIDEODRIVER", "").replace("kmsdrm", ""):
        return f'SDL_VIDEODRIVER is "{driver}", which does not start ({error}). Leave it unset.'
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return f"The desktop does not give it a window ({error}). Start it from the desktop."
    if not (cards := list(CARDS.glob("card*"))):
        return (
            "Linux has no graphics driver. On a Pi, config.txt needs dtoverlay=vc4-kms-v3d. "
            "With no monitor, set [screen] enabled = false."
        )
    if not any(os.access(card, os.R_OK | os.W_OK) for card in cards):
        return f"This user may not use {cards[0]}. Add it to the groups video and render."
    if not any(_is_connected(status) for status in CONNECTORS.glob("card*-*/status")):
        return "No monitor is connected and on. Switch it on, or set [screen] enabled = false."
    if not has_kmsdrm:
        return "This pygame cannot draw without a desktop. Install pygame-ce in its place."
    for library in GRAPHICS_LIBRARIES:
        try:
            ctypes.CDLL(library)
        except OSError:
            return f"The library {library} is missing. Run `sudo make install` again."
    return f"The graphics driver refused ({error}). If a desktop is running, stop it."


def _is_connected(status: Path) -> bool:
    with suppress(OSError):
        return status.read_text().strip() == "connected"
    return False


# The first fields of three structs in libdrm's xf86drmMode.h.
class _Resources(Structure):
    _fields_ = (
        *(("count_fbs", c_int), ("fbs", c_void_p), ("count_crtcs", c_int), ("crtcs", c_void_p)),
        *(("count", c_int), ("connectors", POINTER(c_uint32))),
    )


class _Properties(Structure):
    _fields_ = (("count", c_uint32), ("ids", POINTER(c_uint32)))


class _Property(Structure):
    _fields_ = (("id", c_uint32), ("flags", c_uint32), ("name", c_char * 32))


def set_power(on: bool) -> None:
    """Switch the video signal (DPMS), under kmsdrm. Touch and keys keep working.

    Only the program that draws may do this, so it uses the device that SDL has opened.
    """
    drm = ctypes.CDLL(LIBDRM)
    drm.drmModeGetResources.restype = POINTER(_Resources)
    drm.drmModeObjectGetProperties.restype = POINTER(_Properties)
    drm.drmModeGetProperty.restype = POINTER(_Property)
    value = c_uint64(DPMS_ON if on else DPMS_OFF)
    errors = [
        drm.drmModeConnectorSetProperty(card, connector, dpms, value)
        for card in _open_cards()
        for connector, dpms in _dpms_properties(drm, card)
    ]
    if 0 not in errors:
        cause = os.strerror(-errors[0]) if errors else "it has no DPMS"
        raise HardwareFault(f"The graphics driver cannot switch the monitor ({cause}).")


def _open_cards() -> list[int]:
    links = OPEN_FILES.iterdir()
    return [int(link.name) for link in links if link.resolve().match(f"{CARDS}/card*")]


def _dpms_properties(drm: ctypes.CDLL, card: int) -> Iterator[tuple[int, int]]:
    """Each connector of the card, with the number of its DPMS property."""
    if not (resources := drm.drmModeGetResources(card)):
        return
    for connector in resources[0].connectors[: resources[0].count]:
        if properties := drm.drmModeObjectGetProperties(card, connector, c_uint32(CONNECTOR_TYPE)):
            for number in properties[0].ids[: properties[0].count]:
                if (found := drm.drmModeGetProperty(card, number)) and found[0].name == b"DPMS":
                    yield connector, number
                drm.drmModeFreeProperty(found)
            drm.drmModeFreeObjectProperties(properties)
    drm.drmModeFreeResources(resources)
