"""Buttons that have a second meaning when they are held. Every cabinet has both of them.

Row 1 switches speech on or off: during a game its press can be undone, unlike a press of GO.
At a result, GO ends the visit for the next player.
"""

import math

from hardware.panel import Button, Pressed, Released
from kiosk.model.events import Input
from kiosk.model.text import say

SPEECH_SECONDS = 2.0
NEXT_PLAYER_SECONDS = 1.0
HOW_TO_SWITCH = say("For speech, hold button 1 for two seconds.")


class Hold:
    def __init__(self, button: Button, seconds: float) -> None:
        self._button, self._seconds = button, seconds
        self.deadline = math.inf  # when the hold is long enough
        self._waiting: list[Input] = []

    def filter(
        self, event: Input, now: float, *, is_offered: bool, can_cancel: bool = False
    ) -> list[Input]:
        """The events for the scene. A press that the scene cannot undo is delayed until release."""
        if isinstance(event, Released) and event.button is not self._button:
            return [event]
        waiting, self._waiting, self.deadline = self._waiting, [], math.inf
        is_press = (
            isinstance(event, Pressed) and event.button is self._button and not event.doubtful
        )
        if is_press and is_offered:
            self.deadline = now + self._seconds
            if not can_cancel and type(event) is Pressed:
                self._waiting = [event]
                return waiting
        return [*waiting, event]

    def was_held(self, now: float) -> bool:
        """True once for each hold that is long enough."""
        if now < self.deadline:
            return False
        self._waiting, self.deadline = [], math.inf
        return True
