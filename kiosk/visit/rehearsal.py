"""Games that nobody sees, so that the screen can prepare its fonts and lamps before a visitor."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

from hardware.panel import ROW_BUTTONS, Button, Pressed, Released
from kiosk.games.rules import Level
from kiosk.model.events import Input, Think, Thought
from kiosk.model.picture import Picture
from kiosk.visit.options import Options
from kiosk.visit.visit import DOUBLE_PRESS_SECONDS, Visit

GAMES = 2  # deals differ in their number of rows, and so in their layout
MOST_PRESSES = 200
BUTTONS = [button for row in ROW_BUTTONS for button in (Button.GO, row)]


def rehearse(options: Options) -> list[Picture]:
    """One picture for each prompt and number of rows. Sounds and records are dropped."""
    if options.usual.game.rules.slow_to_solve:
        usual = replace(options.usual, level=Level.NOVICE)
        options = replace(options, usual=usual, show_hints=False)
    pictures = (each for seed in range(GAMES) for each in _play(Visit(options, seed, now=0.0)))
    return list({(each.prompt.message, len(each.row_controls)): each for each in pictures}.values())


def _play(visit: Visit) -> Iterator[Picture]:
    now = 0.0
    for button in islice(cycle(BUTTONS), MOST_PRESSES):
        now += DOUBLE_PRESS_SECONDS
        yield (picture := _step(visit, None, now))
        if picture.phase == "over":
            break
        if picture.phase != "machine":
            yield _step(visit, Pressed(button), now)
            _step(visit, Released(button), now)
    visit.reset(now)  # frees the solver's tables


def _step(visit: Visit, event: Input | Thought | None, now: float) -> Picture:
    for effect in visit.step(event, now):
        if isinstance(effect, Think):
            _step(visit, Thought(effect, effect.work()), now)
    return visit.picture(now)
