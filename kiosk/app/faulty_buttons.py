"""A filter between the buttons and the visit, for a contact that closes by itself.

Such a contact gives a long run of presses with no other input between them. Visitors who press
once and leave do not: they are fewer, or they press different buttons, or one of them plays.
"""

import logging
import math
from collections import deque
from dataclasses import dataclass, field

from hardware.panel import Button, Pressed, Released
from kiosk.model.events import Input

# A button is faulty after a run of MIN_PRESSES within WINDOW_SECONDS, or of SLOW_PRESSES.
MIN_PRESSES, WINDOW_SECONDS = 10, 600.0
SLOW_PRESSES = 50
# The next two limits let a child press one button fast for some minutes.
APART_SECONDS = 10.0  # presses that are closer together count once
MIN_RUN_SECONDS = 300.0
VISITOR_SECONDS = 45.0  # a faulty button works for this long after any other input
FORGET_SECONDS = 3600.0  # a button that has been quiet for this long is trusted again
# A button is also trusted again if, this many times in a row, a visitor pressed it and then another
# button.
VISITORS_TO_CLEAR, NEXT_PRESS_SECONDS = 3, 10.0

log = logging.getLogger(__name__)


@dataclass
class Streak:
    """Presses of one button, with no other input between them."""

    button: Button
    began: float
    count: int = 0
    latest: deque[float] = field(default_factory=lambda: deque(maxlen=MIN_PRESSES))

    def add(self, now: float) -> None:
        if not self.latest or now >= self.latest[-1] + APART_SECONDS:
            self.latest.append(now)
            self.count += 1

    def is_faulty(self, now: float) -> bool:
        often = self.count >= MIN_PRESSES and now <= self.latest[0] + WINDOW_SECONDS
        return (often and now >= self.began + MIN_RUN_SECONDS) or self.count >= SLOW_PRESSES


@dataclass
class Suspect:
    ignored_at: float
    followed: bool = False  # the last ignored press was soon followed by another button
    visitors: int = 0  # how many times in a row that has happened

    def ignore(self, now: float) -> None:
        if not self.followed:
            self.visitors = 0
        self.ignored_at, self.followed = now, False

    def see_other_input(self, now: float) -> None:
        if not self.followed and now < self.ignored_at + NEXT_PRESS_SECONDS:
            self.followed, self.visitors = True, self.visitors + 1

    def is_over(self, now: float) -> bool:
        return self.visitors >= VISITORS_TO_CLEAR or now >= self.ignored_at + FORGET_SECONDS


class FaultyButtons:
    def __init__(self) -> None:
        self._run: Streak | None = None
        self._faulty: dict[Button, Suspect] = {}
        self._ignored: set[Button] = set()  # held now and ignored, so ignore the release too
        self._visitor_at = -math.inf
        self._used: set[Button | None] = set()  # since the last game; None is a touch or a key

    def filter(self, event: Input, now: float, *, in_visit: bool) -> Input | None:
        """The event for the visit, or `None` if it is ignored."""
        if isinstance(event, Released):
            ignored = event.button in self._ignored
            self._ignored.discard(event.button)
            return None if ignored else event
        button = event.button if type(event) is Pressed else None
        self._faulty = {b: fault for b, fault in self._faulty.items() if not fault.is_over(now)}
        if button not in self._faulty:
            self._count(button, now)
        if button is None or button not in self._faulty:
            self._visitor_at = now
            self._used.add(button)
            for fault in self._faulty.values():
                fault.see_other_input(now)
            return event
        if in_visit and now < self._visitor_at + VISITOR_SECONDS:
            return Pressed(button, doubtful=True)
        self._faulty[button].ignore(now)
        self._ignored.add(button)
        return None

    def was_played_by_visitor(self) -> bool:
        """Call this once as each game ends. False if only faulty buttons were pressed in it."""
        used, self._used = self._used, set()
        return not self._faulty or bool(used - self._faulty.keys())

    def _count(self, button: Button | None, now: float) -> None:
        if button is None:
            self._run = None
            return
        if self._run is None or self._run.button is not button:
            self._run = Streak(button, now)
        self._run.add(now)
        if self._run.is_faulty(now):
            self._faulty[button], self._run, self._visitor_at = Suspect(now), None, -math.inf
            log.warning(
                "The %s button seems to press itself. Check its wires, or replace its switch. "
                "It now works only for a visitor who also uses another button.",
                button,
            )
