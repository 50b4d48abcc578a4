"""Where a visitor is in a lesson, and what comes after each deal: help fades, and comes back."""

from dataclasses import dataclass, replace

from kiosk.games.game import AnyGame
from kiosk.games.ladder import LessonPart, Purpose, Step
from kiosk.games.rules import Ending
from kiosk.model.picture import Aid

MOST_TRIES = 2  # at a step that is no check
CHECKS_BEFORE_A_REST = 3


@dataclass(frozen=True)
class Lesson:
    game: AnyGame
    ending: Ending
    steps: tuple[Step, ...]
    at: int = 0
    tries: int = 0  # the deals of this step that had a slip or a hint
    more_help: bool = False  # this deal follows such a deal, and has one more level of help
    slipped: bool = False  # in this part
    failed_checks: int = 0  # in this part
    finished: bool = False  # the visitor may still practise the last step

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    @property
    def parts(self) -> list[LessonPart]:
        return list(dict.fromkeys(step.part for step in self.steps))

    @property
    def part_number(self) -> int:
        return self.parts.index(self.step.part) + 1

    @property
    def badges(self) -> int:
        return self.part_number if self.finished else self.part_number - 1

    @property
    def aid(self) -> Aid:
        return self.above(self.step.aid) if self.more_help else self.step.aid

    @property
    def is_check(self) -> bool:
        return self.step.purpose is Purpose.CHECK and not self.more_help

    @property
    def is_last_check(self) -> bool:
        return self.is_check and self.at + 1 == len(self.steps)

    @property
    def offers_rest(self) -> bool:
        just_failed = self.more_help and self.step.purpose is Purpose.CHECK
        return just_failed and self.failed_checks % CHECKS_BEFORE_A_REST == 0

    @property
    def shows_summary(self) -> bool:
        """Before the step that asks for it, and again to one who needs it in the last part."""
        if self.more_help:
            return self.step.purpose is Purpose.CHECK and self.step.part == self.steps[-1].part
        return (self.step.after_summary or self.finished) and not self.tries

    def above(self, aid: Aid) -> Aid:
        """One more level of help."""
        has_shapes = self.step.diagram and self.game.explainer.draws_bundles
        return Aid.SHAPES if aid is Aid.NONE and has_shapes else Aid.FULL

    def after(self, unaided: bool) -> "Lesson":
        """The lesson after a deal, which was `unaided` if it was won with no slip and no hint."""
        if self.more_help:
            again = replace(self, more_help=False)
        elif unaided:
            return self._next()
        else:
            again = replace(
                self,
                tries=self.tries + 1,
                more_help=self.step.aid is not Aid.FULL,
                slipped=True,
                failed_checks=self.failed_checks + self.is_check,
            )
        goes_on = again.more_help or self.step.purpose is Purpose.CHECK or again.tries < MOST_TRIES
        return again if goes_on else again._next()

    def _next(self) -> "Lesson":
        for at in range(self.at + 1, len(self.steps)):
            if self.steps[at].part != self.step.part:
                return Lesson(self.game, self.ending, self.steps, at)
            if self.slipped or self.steps[at].purpose is not Purpose.PRACTISE:
                return replace(self, at=at, tries=0)
        return Lesson(self.game, self.ending, self.steps, self.at, finished=True)
