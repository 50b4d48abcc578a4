"""The pages between a lesson's deals. They show no board, so nothing on them invites a move."""

from hardware.panel import Button, Frame
from kiosk.model.board import Summary
from kiosk.model.events import Shortcut
from kiosk.model.picture import Control, Medals, Phase, Picture
from kiosk.model.text import say
from kiosk.visit.match import Match
from kiosk.visit.scenes.game_picture import lesson_place
from kiosk.visit.scenes.over import NEXT, STOP, GameOver
from kiosk.visit.scenes.scene import Choice, MatchScene, Result
from kiosk.visit.session import Session


class StepOver(GameOver):
    """A game of the lesson has ended, and has earned no badge yet."""

    def offers(self) -> list[tuple[Control, Result]]:
        return [(NEXT, Choice.BACK), (STOP, Shortcut.LEAVE_LESSON)]

    def picture(self, now: float) -> Picture:
        match, picture = self.match, super().picture(now)
        assert match.lesson
        words = match.lesson.step.closing or say("You win!")
        if not match.visitor_won:
            words = say("I win this time.")
        elif match.lesson.is_check and match.helped:
            words = say("Now win one with no help.")
        elif match.lesson.is_check:
            words = say("Well done, now win one more.")
        return picture._replace(prompt=words, news=None, celebration=None)


class RestOffer(GameOver):
    """The lesson goes on from here, whenever the visitor comes back to it in this visit."""

    def offers(self) -> list[tuple[Control, Result]]:
        return [
            (Control(Button.ROW1, say("Try again")), Choice.BACK),
            (Control(Button.GO, say("Take a rest"), bright=True), Shortcut.LEAVE_LESSON),
        ]

    def picture(self, now: float) -> Picture:
        place, lesson = lesson_place(self.session, self.match), self.match.lesson
        assert place and lesson
        return Picture(
            Phase.OVER,
            Frame(),
            Medals(tuple(part.name for part in lesson.parts), place.badges),
            say("Would you like a rest?"),
            heading=say("Your badges"),
            footer=self.footer(),
            controls=self.controls(),
            lesson=place,
        )


class ShowSummary(MatchScene):
    def __init__(self, session: Session, match: Match, summary: Summary) -> None:
        super().__init__(session, match)
        self._summary = summary

    def press(self, button: Button, now: float) -> Result | None:
        return Choice.BACK if button is Button.GO else None

    def picture(self, now: float) -> Picture:
        return Picture(
            Phase.OVER,
            Frame(),
            self._summary,
            say("Do this at every move."),
            heading=say("The whole trick"),
            controls=(NEXT, STOP),
            lesson=lesson_place(self.session, self.match),
        )
