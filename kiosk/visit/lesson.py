"""A lesson: the steps of a game's ladder that fit this cabinet, and the step that is reached."""

from collections.abc import Hashable, Iterator
from itertools import permutations
from typing import NamedTuple

from kiosk.games.explainer import Coaching, Step
from kiosk.games.game import AnyGame
from kiosk.games.nim.engine import NIM
from kiosk.games.rules import BadPosition, Ending
from kiosk.model.cabinet import Cabinet
from kiosk.model.picture import Progress
from kiosk.model.text import Text, say


class Lesson(NamedTuple):
    game: AnyGame
    ending: Ending
    steps: tuple[Step, ...]
    at: int = 0

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    @property
    def progress(self) -> Progress:
        return Progress(self.at + 1, len(self.steps))

    @property
    def is_at_end(self) -> bool:
        return self.at + 1 == len(self.steps)

    def next(self) -> "Lesson":
        return self._replace(at=self.at + 1)


def plan_lesson(game: AnyGame, ending: Ending, cabinet: Cabinet) -> Lesson:
    """A game that has no lesson steps of its own is offered Nim's lesson."""
    if not game.explainer.ladder(ending):
        game, ending = NIM, NIM.ending
    steps = tuple(
        step
        for step in game.explainer.ladder(ending)
        if step.coaching is Coaching.NONE or fitting_starts(game, step, cabinet)
    )
    return Lesson(game, ending, steps)


def lesson_label(game: AnyGame) -> Text:
    return say("Teach me") if game.explainer.ladder(game.ending) else say("Learn Nim")


def fitting_starts(game: AnyGame, step: Step, cabinet: Cabinet) -> list[Hashable]:
    placed = (next(_arrangements(game, start, cabinet), None) for start in step.starts)
    return [position for position in placed if position is not None]


def _arrangements(game: AnyGame, start: str, cabinet: Cabinet) -> Iterator[Hashable]:
    """Each order of these heaps that fits the rows' lengths, the given order first."""
    heaps = start.split(",")
    for empty_rows in range(max(0, len(cabinet.rows) - len(heaps)) + 1):
        for order in dict.fromkeys(permutations([*heaps, *"0" * empty_rows])):
            try:
                position = game.rules.read(",".join(order))
                game.picker.check_fit(position, cabinet)
            except BadPosition:
                continue
            yield position
