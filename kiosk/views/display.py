"""The window and the game pads as the loop sees them: pictures go out, and events come in."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pygame import Surface
from pygame.display import set_icon

from hardware.display.gamepad import Gamepads
from hardware.display.keys import key_map
from hardware.display.window import Closed, Key, NeedsRedraw, Pointer, Window
from hardware.panel import Button, Pressed, Released
from hardware.part import Part
from kiosk.model.events import Asked, Input, Order, Shortcut, Touched
from kiosk.model.picture import Phase, Picture
from kiosk.views.screen import art
from kiosk.views.screen.look import Look
from kiosk.views.screen.palette import ENAMEL
from kiosk.views.screen.photos import Photos
from kiosk.views.screen.screen import Screen

POLL_SECONDS = 0.03  # SDL's own wait uses more CPU: it wakes every millisecond
IDLE_POLL_SECONDS = {Phase.ATTRACT: 0.045, Phase.ASLEEP: 0.25}  # only a visit's first touch waits
UNUSED_POLL_SECONDS = 2.0  # with no screen and no pad, only to notice a pad being plugged in

SHORTCUTS = {
    "h": Shortcut.HINT,
    "m": Shortcut.COLUMNS,
    "g": Shortcut.MORE_GAMES,
    "t": Shortcut.LESSON,
    "u": Shortcut.UNDO,
    "p": Shortcut.SET_UP,
    "e": Shortcut.REASONING,
    "n": Shortcut.NEXT_POSITION,
    "v": Shortcut.HIDE_ANSWER,
    "b": Shortcut.LARGE_BINARY,
}
CTRL_ALT_SHORTCUTS = {"s": Order.SERVICE, "q": Order.STOP}
CODE_KEYS = {f"{pad}{digit}": digit for pad in ("", "keypad ") for digit in "0123456789"}
CODE_KEYS |= {"return": "Enter", "keypad enter": "Enter", "backspace": "Delete"}


class DisplayOptions(NamedTuple):
    rotate: int = 0
    keys: Mapping[str, Button] = key_map({})
    simulator: bool = False  # F11 works, and a window can be closed
    can_quit: bool = True  # with Ctrl+Alt+Q


class Display:
    def __init__(
        self,
        window: Window,
        look: Look,
        pad_map: Mapping[int | str, Button],
        options: DisplayOptions | None = None,
    ) -> None:
        self._window = window
        self._opener = Part("the screen", window.open)
        self._power = Part("switching the monitor off at night")
        self._pads = Gamepads(pad_map)
        self._picture: Picture | None = None
        self._fingers: dict[int, Button] = {}
        self._poll_at = 0.0
        self._is_off = False
        self._staff_keyboard = False  # Ctrl+Alt+S was pressed, and nobody has begun a hold since
        # With `--fullscreen`, not even F11 leaves the full screen.
        self._stays_full = self._has_been_full = window.full_screen
        self.configure(look, options or DisplayOptions(simulator=not window.full_screen))

    def configure(self, look: Look, options: DisplayOptions) -> None:
        self._look, self._options = look._replace(photos=Photos(in_background=True)), options
        self._screen: Screen | None = None

    @property
    def deadline(self) -> float:
        return min(self._poll_at, self._screen.deadline if self._screen else math.inf)

    @property
    def _asleep(self) -> bool:
        return self._picture is not None and self._picture.phase is Phase.ASLEEP

    def show(self, picture: Picture, now: float) -> None:
        self._picture = picture
        if (surface := self._window.surface) is None:
            return
        if not self._asleep:
            self._switch_monitor(off=False)
        # A window on a desktop is never rotated.
        rotate = self._options.rotate if self._window.full_screen else 0
        if not (self._screen or self._window.full_screen):
            set_icon(art.render("token", (64, 64), ENAMEL))
        # `_screen` is stored again only after it has drawn, so that a broken one is replaced.
        screen, self._screen = self._screen or self.new_screen(surface, rotate), None
        if (patches := screen.show(picture, now)) and not self._is_off:
            self._window.present(patches)
        self._screen = screen
        self._switch_monitor(off=self._asleep)

    def new_screen(self, surface: Surface, rotate: int) -> Screen:
        return Screen(surface, self._look, rotate)

    def _switch_monitor(self, *, off: bool) -> None:
        if off != self._is_off:
            self._is_off = off
            self._power.attempt(lambda: self._window.set_power(not off))

    def step(self, now: float) -> list[Input | Order]:
        events: list[Input | Order] = []
        if now >= self._poll_at:
            if self._window.wanted and self._window.surface is None:
                self._screen, self._opener.is_open = None, False
                self._opener.open(now)
            if self._window.surface is None and not self._pads.present:
                self._poll_at = now + UNUSED_POLL_SECONDS
            else:
                phase = self._picture.phase if self._picture else Phase.ATTRACT
                self._poll_at = now + IDLE_POLL_SECONDS.get(phase, POLL_SECONDS)
            events = list(self._events())
        if self._picture and (self._screen is None or now >= self._screen.deadline):
            self.show(self._picture, now)
        return events

    def _events(self) -> Iterator[Input | Order]:
        for event in self._window.events(self._pads):
            match event:
                case NeedsRedraw():
                    self._screen = None
                case Closed():
                    if self._options.simulator and not self._window.full_screen:
                        yield Order.STOP
                case Key():
                    yield from self._key(event)
                case Pointer():
                    yield from self._pointer(event)
                case _:
                    yield event

    @property
    def _types_code(self) -> bool:
        """An encoder's buttons send digits too, so keys never type on a pad that a hold opened."""
        return bool(self._staff_keyboard and self._picture and self._picture.phase == Phase.CODE)

    def _key(self, key: Key) -> Iterator[Input | Order]:
        name, options = key.name or "", self._options
        # Many encoders send Ctrl and Alt for their buttons, and those must open nothing.
        held = {modifier.split()[1] for modifier in key.modifiers if modifier not in options.keys}
        if key.down and held == {"ctrl", "alt"} and (order := CTRL_ALT_SHORTCUTS.get(name)):
            if order is not Order.STOP or options.can_quit:
                self._staff_keyboard = True
                yield order
        elif self._types_code and name in CODE_KEYS:
            if key.down:
                yield Asked(CODE_KEYS[name])
        elif button := options.keys.get(name):
            yield Pressed(button) if key.down else Released(button)
        elif name == "f11" and options.simulator and not self._stays_full:
            if not key.down:  # a new window could report a key that is still down as a new press
                self._window.full_screen = not self._window.full_screen
                self._has_been_full = True
                self._window.close()  # the next step opens it again
                self._poll_at = -math.inf
        elif not key.down or held == {"ctrl", "alt"}:
            return
        elif name == "escape" and self._picture and not self._picture.phase.is_idle:
            yield Asked(Shortcut.BACK)
        elif name == "escape" and options.simulator and not self._has_been_full:
            yield Order.STOP
        elif self._asleep:
            yield from (Touched(Button.GO), Released(Button.GO))
        elif name in SHORTCUTS:
            yield Asked(SHORTCUTS[name])

    def _pointer(self, pointer: Pointer) -> Iterator[Input]:
        if pointer.point is None:
            if pointer.finger in self._fingers:
                yield Released(self._fingers.pop(pointer.finger))
        elif self._screen:
            touched = Touched(Button.GO) if self._asleep else self._screen.touch(pointer.point)
            if isinstance(touched, Touched):
                self._fingers[pointer.finger] = touched.button
                self._staff_keyboard = False
            if touched:
                yield touched
