"""The lesson's own scenes: the coach's answer to a move, and the pages between two deals."""

from hardware.panel import Button, Frame, Pressed, Sign
from kiosk.games.ladder import Task
from kiosk.model.board import WorkedExample
from kiosk.model.events import Asked, Input, Shortcut
from kiosk.model.picture import Aid, Badge, Celebration, Control, Medals, Phase, Picture
from kiosk.model.text import Text, join, say
from kiosk.visit.match import NO_BADGE, NO_TOKEN, Match, Position
from kiosk.visit.scenes.game_picture import STOP, TurnScene, figure_after
from kiosk.visit.scenes.over import GameOver
from kiosk.visit.scenes.scene import Choice, MatchScene, Outcome, frame
from kiosk.visit.session import Session

NEXT = Control(Button.GO, say("Next"), bright=True)

SECONDS_TO_LOOK = 1.5
SECONDS_FOR_A_WORD = 0.4  # a child's reading


class Feedback(TurnScene):
    """The coach's answer to a move. It ends at GO, or once it has been read or heard."""

    waits_for_visitor = False
    phase = Phase.MACHINE

    def __init__(self, session: Session, match: Match, move: Position | None, words: Text) -> None:
        super().__init__(session, match)
        self._move, self._words = move, words
        seconds = SECONDS_TO_LOOK + SECONDS_FOR_A_WORD * len(words.message.split())
        self._ends_at = self.began + seconds

    def take(self, event: Input, now: float) -> Outcome | None:
        """Other presses do nothing, since a refusal would take the place of the sentence."""
        if isinstance(event, Asked):
            return super().take(event, now)
        return Choice.BACK if isinstance(event, Pressed) and event.button is Button.GO else None

    def tick(self, now: float) -> Outcome | None:
        return Choice.BACK if now >= self.deadline(now) else None

    def deadline(self, now: float) -> float:
        return max(self._ends_at, self.session.speech_ends_at)

    def picture(self, now: float) -> Picture:
        match, move = self.match, self._move
        board = match.board(match.position, move)
        lamps = frame(board.lit - board.marked, Sign.MACHINE_MOVE)
        picture = self.turn_picture(lamps, board, self._words, move)
        if move is not None or match.task is Task.SPLIT:
            body = figure_after(match, board, move, Aid.FULL)
            picture = picture._replace(body=body, last_move=None)
        others = (control for control in picture.controls if control.button is None)
        return picture._replace(
            controls=(NEXT._replace(bright=False), *others),
            is_feedback=True,
            position=match.rules.write(match.position if move is None else move),
        )


class StepOver(GameOver):
    """A game of the lesson has ended."""

    def offers(self) -> list[tuple[Control, Outcome]]:
        return [(NEXT, Choice.NEXT_STEP), (STOP, Shortcut.LEAVE_LESSON)]

    def picture(self, now: float) -> Picture:
        match, picture = self.match, super().picture(now)
        assert match.lesson
        words = match.lesson.step.closing or say("You win!")
        if not match.visitor_won:
            words = say("I win this time.")
        elif match.lesson.is_check and match.helped:
            is_last_part = match.lesson.step.part == match.lesson.parts[-1]
            words = NO_TOKEN if is_last_part else NO_BADGE
        elif match.lesson.is_check:
            words = say("Well done, now win one more.")
        return picture._replace(prompt=words, news=None, celebration=None)


class BadgeWon(StepOver):
    """A part of the lesson is finished."""

    def picture(self, now: float) -> Picture:
        lesson, headline = self.match.lesson, say("You earned a badge!")
        assert lesson
        badge, picture = Badge(lesson.part_number, *lesson.step.part), super().picture(now)
        celebration = Celebration(headline, badge.skill, self.session.score.today)
        prompt = join(headline, badge.skill)
        return picture._replace(body=badge, prompt=prompt, celebration=celebration, heading=None)


class RestOffer(GameOver):
    """The lesson goes on from here, whenever the visitor comes back to it in this visit."""

    def offers(self) -> list[tuple[Control, Outcome]]:
        return [
            (Control(Button.ROW1, say("Try again")), Choice.NEXT_STEP),
            (Control(Button.GO, say("Take a rest"), bright=True), Shortcut.LEAVE_LESSON),
        ]

    def picture(self, now: float) -> Picture:
        place, lesson = self.lesson_place(), self.match.lesson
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
    def __init__(self, session: Session, match: Match, summary: WorkedExample) -> None:
        super().__init__(session, match)
        self._summary = summary

    def press(self, button: Button, now: float) -> Outcome | None:
        return Choice.BACK if button is Button.GO else None

    def picture(self, now: float) -> Picture:
        return Picture(
            Phase.OVER,
            Frame(),
            self._summary,
            say("Do this at every move."),
            heading=say("The whole trick"),
            controls=(NEXT, STOP),
            lesson=self.lesson_place(),
        )
