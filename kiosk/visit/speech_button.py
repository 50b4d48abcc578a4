"""Where speech is offered, a long hold of the first row's button switches it on or off.

Every cabinet has that button. During a game its press can be undone, unlike a press of GO.
"""

import math

from hardware.panel import Button, Pressed, Released
from kiosk.model.events import Input
from kiosk.model.text import say

HOLD_SECONDS = 2.0
HOW_TO_SWITCH = say("For speech, hold button 1 for two seconds.")


class SpeechButton:
    def __init__(self) -> None:
        self.deadline = math.inf  # when the hold is long enough
        self._waiting: list[Input] = []

    def filter(self, event: Input, now: float, can_cancel: bool) -> list[Input]:
        """The events for the scene. A press that the scene cannot undo is delayed until release."""
        if isinstance(event, Released) and event.button is not Button.ROW1:
            return [event]
        waiting, self._waiting, self.deadline = self._waiting, [], math.inf
        if isinstance(event, Pressed) and event.button is Button.ROW1 and not event.doubtful:
            self.deadline = now + HOLD_SECONDS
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
