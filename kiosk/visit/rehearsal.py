"""A game that nobody sees, so that the screen can prepare its fonts and lamps before a visitor."""

from dataclasses import replace
from itertools import cycle, islice

from hardware.panel import ROW_BUTTONS, Button, Pressed, Released
from kiosk.games.rules import Level
from kiosk.model.events import Input, Think, Thought
from kiosk.model.picture import Picture
from kiosk.visit.options import Options
from kiosk.visit.visit import DOUBLE_PRESS_SECONDS, Visit

MOST_PRESSES = 200
BUTTONS = [button for row in ROW_BUTTONS for button in (Button.GO, row)]


def rehearse(options: Options) -> list[Picture]:
    """One picture for each kind of prompt. Its sounds and records are dropped."""
    if options.usual.game.rules.slow_to_solve:
        usual = replace(options.usual, level=Level.NOVICE)
        options = replace(options, usual=usual, show_hints=False)
    visit, now = Visit(options, seed=0, now=0.0), 0.0
    pictures: dict[str, Picture] = {}

    def step(event: Input | Thought | None) -> None:
        for effect in visit.step(event, now):
            if isinstance(effect, Think):
                step(Thought(effect, effect.work()))
        picture = visit.picture(now)
        pictures.setdefault(picture.prompt.message, picture)

    for button in islice(cycle(BUTTONS), MOST_PRESSES):
        now += DOUBLE_PRESS_SECONDS
        step(None)
        if (phase := visit.picture(now).phase) == "over":
            break
        if phase != "machine":
            step(Pressed(button))
            step(Released(button))
    visit.reset(now)  # frees the solver's tables
    return list(pictures.values())
