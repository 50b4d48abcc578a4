"""The monitor, with its keyboard, mouse and touch screen, through pygame."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

import pygame

from hardware.gamepad import Gamepads
from hardware.panel import ROW_BUTTONS, Button, Pressed, Released

UNSEEN_DRIVERS = ("dummy", "offscreen")
MOUSE = -1

KEYS = {
    **dict(zip((pygame.K_1, pygame.K_2, pygame.K_3, pygame.K_4), ROW_BUTTONS, strict=True)),
    **dict(zip((pygame.K_KP1, pygame.K_KP2, pygame.K_KP3, pygame.K_KP4), ROW_BUTTONS, strict=True)),
    **dict.fromkeys((pygame.K_LEFT, pygame.K_DOWN, pygame.K_MINUS, pygame.K_KP_MINUS), Button.LESS),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_UP, pygame.K_PLUS, pygame.K_KP_PLUS), Button.MORE),
    **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE), Button.GO),
}
# By their place too, since on a French keyboard the digits need Shift.
KEY_PLACES = dict(enumerate(ROW_BUTTONS, start=pygame.KSCAN_1))


@dataclass(frozen=True)
class Key:
    """A key that is none of the seven buttons. A chord is with Ctrl and Alt held."""

    name: str
    chord: bool


@dataclass(frozen=True)
class Pointer:
    finger: int
    point: tuple[int, int] | None  # None when it lifts


class NeedsRedraw:
    """The window was resized or uncovered, and must be drawn afresh."""


class Closed:
    pass


WindowEvent = Pressed | Released | Key | Pointer | NeedsRedraw | Closed


class Window:
    """One that is not `wanted` never opens, and only gathers the game pads' events."""

    def __init__(
        self, title: str, size: tuple[int, int] | None, *, full_screen: bool, wanted: bool = True
    ) -> None:
        self.full_screen, self.wanted = full_screen, wanted
        self.surface: pygame.Surface | None = None
        self._title = "".join(filter(str.isprintable, title[:80]))
        self._size = size
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")

    def open(self) -> bool:
        """False when there is no display, for which SDL would silently draw into memory."""
        pygame.display.quit()
        try:
            pygame.display.init()
            driver = pygame.display.get_driver()
            if driver in UNSEEN_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
                return False
            self.surface = self._set_mode(driver)
        except pygame.error:
            return False
        pygame.display.set_caption(self._title)
        pygame.key.stop_text_input()  # or a touch screen may bring up a keyboard of its own
        pygame.mouse.set_visible(not self.full_screen)
        return True

    def _set_mode(self, driver: str) -> pygame.Surface:
        if driver == "x11":
            # SDL would send each frame whole through OpenGL. X11 itself takes just the patches.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        desktop = width, height = pygame.display.get_desktop_sizes()[0]
        if not self.full_screen:
            fitting = int(min(width * 0.85, height * 0.85 * 16 / 9))
            size = self._size or (fitting, fitting * 9 // 16)
            return pygame.display.set_mode(size, pygame.RESIZABLE)
        size = self._size or desktop
        if driver in UNSEEN_DRIVERS:
            return pygame.display.set_mode(size)
        return pygame.display.set_mode(size, pygame.FULLSCREEN | pygame.SCALED * (size != desktop))

    def present(self, patches: list[pygame.Rect]) -> None:
        pygame.display.update(patches)

    def events(self, pads: Gamepads) -> Iterator[WindowEvent]:
        if not pygame.display.get_init():
            _start_unseen()
        pads.start()
        for event in pygame.event.get():
            yield from pads.take(event)
            if translated := self._translate(event):
                yield translated

    def _translate(self, event: pygame.event.Event) -> WindowEvent | None:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                return _key(event)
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


def _key(event: pygame.event.Event) -> WindowEvent | None:
    down = event.type == pygame.KEYDOWN
    if button := KEY_PLACES.get(getattr(event, "scancode", 0)) or KEYS.get(event.key):
        return Pressed(button) if down else Released(button)
    held = getattr(event, "mod", 0)
    chord = bool(held & pygame.KMOD_CTRL and held & pygame.KMOD_ALT)
    return Key(pygame.key.name(event.key), chord) if down else None


def _start_unseen() -> None:
    """SDL hands out no events, not even a game pad's, until some video driver runs."""
    asked = os.environ.get("SDL_VIDEODRIVER")
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    try:
        pygame.display.init()
    finally:
        del os.environ["SDL_VIDEODRIVER"]
        if asked is not None:
            os.environ["SDL_VIDEODRIVER"] = asked
