"""The monitor, with its keyboard, mouse and touch screen. Use it from the main thread only."""

import ctypes
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import pygame

from hardware.display import monitor
from hardware.display.gamepad import Gamepads
from hardware.display.keys import key_name
from hardware.panel import HardwareFault, Pressed, Released

HEADLESS_DRIVERS = ("dummy", "offscreen")
MOUSE = -1
SDL_INIT_VIDEO = 0x20
MAX_PIXELS = 5_000_000  # a larger monitor, such as 4K, is drawn at half its width and height
MODIFIERS = {
    "left ctrl": pygame.KMOD_LCTRL,
    "right ctrl": pygame.KMOD_RCTRL,
    "left alt": pygame.KMOD_LALT,
    "right alt": pygame.KMOD_RALT,
}

Size = tuple[int, int]


@dataclass(frozen=True)
class Key:
    name: str | None  # one of `KEY_NAMES`
    down: bool
    modifiers: frozenset[str]  # the Ctrl and Alt keys that are held


@dataclass(frozen=True)
class Pointer:
    finger: int
    point: tuple[int, int] | None  # None when the finger or the mouse button is released


class NeedsRedraw:
    """The window was resized or uncovered."""


class Closed:
    pass


WindowEvent = Pressed | Released | Key | Pointer | NeedsRedraw | Closed


class Window:
    """If `wanted` is false, it never opens, and only collects the game pads' events."""

    def __init__(
        self,
        title: str,
        size: Size | None,
        *,
        full_screen: bool,
        wanted: bool = True,
        upright: bool = False,  # swaps width and height, except in full screen
        display: int | None = None,  # which monitor, counted from 1. By default SDL chooses
    ) -> None:
        self.full_screen, self.wanted, self.display = full_screen, wanted, display
        self.surface: pygame.Surface | None = None
        self._title = "".join(filter(str.isprintable, title[:80]))
        self._size, self._upright = size, upright
        self._driver = ""
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")

    def open(self) -> None:
        """Raises `HardwareFault` if there is no display, where SDL would draw into memory."""
        self.close()
        try:
            _start_video()
            driver = self._driver = pygame.display.get_driver().lower()
            if driver in HEADLESS_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
                raise pygame.error("no video driver works")
            self.surface = self._set_mode()
        except pygame.error as error:
            pygame.display.quit()
            # Among pip's packages, only pygame-ce has kmsdrm. A system's own pygame has it too.
            has_kmsdrm = hasattr(pygame, "IS_CE") or "site-packages" not in pygame.__file__
            cause = monitor.why_no_screen(str(error), has_kmsdrm=has_kmsdrm)
            raise HardwareFault(f"There is no screen. {cause}") from None
        pygame.display.set_caption(self._title)
        pygame.display.set_allow_screensaver(False)
        pygame.key.stop_text_input()  # otherwise a touch screen may show its own keyboard
        pygame.mouse.set_visible(not self.full_screen)

    @property
    def monitors(self) -> int:
        return pygame.display.get_num_displays()

    def _set_mode(self) -> pygame.Surface:
        if self._driver == "x11":
            # SDL would send each whole frame through OpenGL. X11 itself takes only the patches.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        if self._driver == "kmsdrm":
            # Without vsync SDL flips pages asynchronously, which garbles the picture on a Pi.
            os.environ.setdefault("SDL_RENDER_VSYNC", "1")
        index = min(self.display or 1, self.monitors) - 1  # a projector may have been unplugged
        desktop, set_mode = pygame.display.get_desktop_sizes()[index], pygame.display.set_mode
        if self.display:
            set_mode = partial(set_mode, display=index)
        if not self.full_screen:
            return set_mode(self._window_size(desktop), pygame.RESIZABLE)
        size = self._size or _reduced(desktop)
        if self._driver in HEADLESS_DRIVERS:
            return set_mode(size)
        # If the monitor has a mode of the reduced size, the monitor scales the picture, which saves
        # the Pi that work.
        has_mode = (
            self._driver == "kmsdrm" and not self._size and size in pygame.display.list_modes()
        )
        scaled = size != desktop and not has_mode
        return set_mode(size, pygame.FULLSCREEN | pygame.SCALED * scaled)

    def _window_size(self, desktop: Size) -> Size:
        order = -1 if self._upright else 1
        long, short = desktop[::order]
        fitting = int(0.85 * min(long, short * 16 / 9))
        width, height = (self._size or (fitting, fitting * 9 // 16))[::order]
        return width, height

    def present(self, patches: list[pygame.Rect]) -> None:
        pygame.display.update(patches)  # given a list, it lets other threads run while it waits

    def set_power(self, on: bool) -> None:
        """Switch the monitor on or off, except on a desktop. Do not call `present` while off."""
        if self._driver == "kmsdrm":
            monitor.set_power(on)

    def events(self, pads: Gamepads) -> Iterator[WindowEvent]:
        if not pygame.display.get_init():
            _start_headless()
        pads.start()
        for event in pygame.event.get():
            yield from pads.take(event)
            if translated := self._translate(event):
                yield translated

    def _translate(self, event: pygame.event.Event) -> WindowEvent | None:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                held = (key for key, bit in MODIFIERS.items() if getattr(event, "mod", 0) & bit)
                name = key_name(getattr(event, "scancode", 0), event.key)
                return Key(name, event.type == pygame.KEYDOWN, frozenset(held))
            case pygame.FINGERDOWN if self.surface:
                width, height = self.surface.get_size()
                return Pointer(event.finger_id, (int(event.x * width), int(event.y * height)))
            case pygame.FINGERUP:
                return Pointer(event.finger_id, None)
            # SDL reports a tap twice, the second time as a mouse with `touch` set.
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button == 1:
                if not getattr(event, "touch", False):
                    return Pointer(
                        MOUSE, event.pos if event.type == pygame.MOUSEBUTTONDOWN else None
                    )
            case pygame.MOUSEMOTION if any(event.rel) and not getattr(event, "touch", False):
                pygame.mouse.set_visible(True)
            case pygame.WINDOWSIZECHANGED | pygame.WINDOWEXPOSED if self.surface:
                self.surface = pygame.display.get_surface()
                return NeedsRedraw()
            case pygame.QUIT:
                return Closed()
        return None

    def close(self) -> None:
        self.surface = None
        pygame.display.quit()


def _reduced(size: Size) -> Size:
    width, height = size
    return size if width * height <= MAX_PIXELS else _reduced((width // 2, height // 2))


def _start_video() -> None:
    """`display.init` stops every thread while a driver is slow. A call through ctypes does not."""
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
    if sdl.SDL_InitSubSystem(SDL_INIT_VIDEO) < 0:
        raise pygame.error(pygame.get_error())
    pygame.display.init()


def _start_headless() -> None:
    """SDL gives no events, not even a game pad's, until some video driver runs."""
    asked = os.environ.get("SDL_VIDEODRIVER")
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    try:
        pygame.display.init()
    finally:
        del os.environ["SDL_VIDEODRIVER"]
        if asked is not None:
            os.environ["SDL_VIDEODRIVER"] = asked
