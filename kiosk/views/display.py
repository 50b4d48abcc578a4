"""The window and the game pads as the loop sees them: pictures go out, and events come in."""

import logging
import math
from collections.abc import Iterator, Mapping

from hardware.gamepad import Gamepads
from hardware.panel import Button, Released
from hardware.window import Closed, Key, NeedsRedraw, Pointer, Window
from kiosk.model.events import Asked, Input, Order, Touched
from kiosk.model.picture import Picture
from kiosk.views.screen.layout import Look
from kiosk.views.screen.screen import Screen
from kiosk.visit.session import Next

POLL_SECONDS = 0.03  # SDL has no wait that sleeps: its own wakes every millisecond
LAZY_POLL_SECONDS = 2.0  # with no screen and no pad, only to notice a pad being plugged in
RETRY_SECONDS = 10.0

SHORTCUTS = {
    "h": Next.HINT,
    "m": Next.COLUMNS,
    "g": Next.MORE_GAMES,
    "u": Next.UNDO,
    "p": Next.SET_UP,
    "e": Next.REASONING,
}
CHORDS = {"s": Order.SERVICE, "q": Order.STOP}

log = logging.getLogger(__name__)


class Display:
    def __init__(self, window: Window, look: Look, pad_map: Mapping[int | str, Button]) -> None:
        self._window, self._look = window, look
        self._pads = Gamepads(pad_map)
        self._screen: Screen | None = None
        self._picture: Picture | None = None
        self._fingers: dict[int, Button] = {}
        self._poll_at = 0.0
        self._retry_at = 0.0 if window.wanted else math.inf
        self._missed = False

    @property
    def deadline(self) -> float:
        return min(self._poll_at, self._screen.deadline if self._screen else math.inf)

    def show(self, picture: Picture, now: float) -> None:
        self._picture = picture
        if (surface := self._window.surface) is None:
            return
        # Held apart until it has drawn, so that a screen which raised is not trusted again.
        screen, self._screen = self._screen or Screen(surface, self._look), None
        if patches := screen.show(picture, now):
            self._window.present(patches)
        self._screen = screen

    def step(self, now: float) -> list[Input | Order]:
        events: list[Input | Order] = []
        if now >= self._poll_at:
            busy = self._window.surface is not None or self._pads.present
            self._poll_at = now + (POLL_SECONDS if busy else LAZY_POLL_SECONDS)
            if self._window.surface is None and now >= self._retry_at:
                self._look_for_monitor(now)
            events = list(self._events())
        if self._picture and (self._screen is None or now >= self._screen.deadline):
            self.show(self._picture, now)
        return events

    def _look_for_monitor(self, now: float) -> None:
        self._retry_at, self._screen = now + RETRY_SECONDS, None
        if self._window.open():
            self._poll_at = now
        elif not self._missed:
            self._missed = True
            log.warning(
                "There is no screen. The exhibit plays on without it and keeps looking: "
                "switch the monitor on, or set [screen] enabled = false."
            )

    def _events(self) -> Iterator[Input | Order]:
        for event in self._window.events(self._pads):
            match event:
                case NeedsRedraw():
                    self._screen = None
                case Closed() | Key("escape", _):
                    if not self._window.full_screen:
                        yield Order.STOP
                case Key(name, chord=True):
                    if name in CHORDS:
                        yield CHORDS[name]
                case Key(name):
                    if name in SHORTCUTS:
                        yield Asked(SHORTCUTS[name])
                case Pointer(finger, None):
                    if finger in self._fingers:
                        yield Released(self._fingers.pop(finger))
                case Pointer(finger, (x, y)):
                    if touched := self._screen and self._screen.touch((x, y)):
                        if isinstance(touched, Touched):
                            self._fingers[finger] = touched.button
                        yield touched
                case _:
                    assert not isinstance(event, Pointer)
                    yield event
