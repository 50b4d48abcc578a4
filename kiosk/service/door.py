"""Asks for the staff's code, after a long hold on the screen or after Ctrl+Alt+S."""

import math
from collections.abc import Callable

from hardware.panel import Pressed
from kiosk.config.sections.staff import CODE_LENGTHS
from kiosk.model.events import Asked, Effect, Input, Shortcut, Thought, Touched
from kiosk.model.picture import Control, Keypad, Phase, Picture
from kiosk.model.text import verbatim
from kiosk.service.pages import service_picture

HOLD_SECONDS = 8
PAD_SECONDS = 20  # the pad closes when nobody has touched it for this long
FIRST_WAIT_SECONDS = 5  # after a wrong code. It doubles with each further one
LONGEST_WAIT_SECONDS = 300
DELETE, ENTER, CANCEL = "Delete", "Enter", "Cancel"
KEYS = ("123", "456", "789", (DELETE, "0", ENTER))


class Door:
    """Watches for the hold, and remembers wrong codes from one opening of the pad to the next.

    The hold must begin while nobody plays, unless `in_any_phase`, so that it never ends a game.
    """

    def __init__(self, code: str, unlock: Callable[[], object], *, in_any_phase: bool) -> None:
        self._code, self._unlock, self._in_any_phase = code, unlock, in_any_phase
        self.deadline = math.inf  # when the present hold is long enough
        self.locked_until = -math.inf
        self._next_wait = FIRST_WAIT_SECONDS

    def notice(self, event: Input, phase: Phase, now: float) -> None:
        """A touch starts the timer of the hold. Any other event cancels it."""
        idle = phase.is_idle or (self._in_any_phase and phase not in (Phase.SERVICE, Phase.CODE))
        starts = isinstance(event, Touched) and idle
        self.deadline = now + HOLD_SECONDS if starts else math.inf

    def open_pad(self, now: float) -> "CodePad":
        self.deadline = math.inf
        return CodePad(self, now)

    def try_code(self, digits: str, now: float) -> bool:
        if digits != self._code:
            self.locked_until = now + self._next_wait
            self._next_wait = min(2 * self._next_wait, LONGEST_WAIT_SECONDS)
            return False
        self._next_wait = FIRST_WAIT_SECONDS
        self._unlock()
        return True


class CodePad:
    """A program for the loop, like the service screen."""

    def __init__(self, door: Door, now: float) -> None:
        self.done = False
        self._door, self._digits, self._closes_at = door, "", now + PAD_SECONDS

    def step(self, event: Input | Thought | None, now: float) -> list[Effect]:
        if isinstance(event, Asked):
            self._closes_at = now + PAD_SECONDS
            self._handle_key(event.action, now)
        # A real button closes the pad at once, because a visitor probably wants to play.
        self.done |= now >= self._closes_at or type(event) is Pressed
        return []

    def _handle_key(self, key: str, now: float) -> None:
        if key in (CANCEL, Shortcut.BACK):
            self.done = True
        elif now < self._door.locked_until:
            return
        elif key == DELETE:
            self._digits = self._digits[:-1]
        elif key == ENTER and self._digits:
            self.done, self._digits = self._door.try_code(self._digits, now), ""
        elif key.isdigit() and len(self._digits) <= CODE_LENGTHS[-1]:
            self._digits += key

    def deadline(self, now: float) -> float:
        left = self._seconds_locked(now)
        ticks = (self._door.locked_until - left + n for n in (1, 2) if left)
        return min((each for each in (self._closes_at, *ticks) if each > now), default=math.inf)

    def picture(self, now: float) -> Picture:
        left = self._seconds_locked(now)
        prompt = f"Wrong code. Wait {left} s." if left else "For staff: type the code, then Enter."
        heading = " ".join("•" * len(self._digits)) or "Staff code"
        keypad = Keypad(tuple(tuple(map(_key, row)) for row in KEYS))
        picture = service_picture(heading, keypad, prompt, [_key(CANCEL)])
        return picture._replace(phase=Phase.CODE, alert=bool(left))

    def _seconds_locked(self, now: float) -> int:
        return math.ceil(round(max(0, self._door.locked_until - now), 3))


def _key(name: str) -> Control:
    return Control(None, verbatim(name), action=name)
