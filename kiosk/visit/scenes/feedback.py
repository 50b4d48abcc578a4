"""What the coach says after GO, over a picture of what the move leaves."""

from hardware.panel import Button, Pressed, Sign
from kiosk.games.ladder import Task
from kiosk.model.events import Asked, Input
from kiosk.model.picture import Aid, Control, Phase, Picture
from kiosk.model.text import Text, say
from kiosk.visit import figure
from kiosk.visit.match import Match, Position
from kiosk.visit.scenes.game_picture import as_dealt, game_picture
from kiosk.visit.scenes.scene import Choice, MatchScene, Result, frame
from kiosk.visit.session import Session

SECONDS_TO_LOOK = 1.5
SECONDS_FOR_A_WORD = 0.4  # a child's reading


class Feedback(MatchScene):
    """It ends at GO, or by itself once there has been time to read it or to hear it."""

    waits_for_visitor = False
    can_cancel_press = True

    def __init__(self, session: Session, match: Match, move: Position | None, words: Text) -> None:
        super().__init__(session, match)
        self._move, self._words = move, words
        seconds = SECONDS_TO_LOOK + SECONDS_FOR_A_WORD * len(words.message.split())
        self._ends_at = self.began + seconds

    def take(self, event: Input, now: float) -> Result | None:
        """Other presses do nothing, since a refusal would take the place of the sentence."""
        if isinstance(event, Asked):
            return super().take(event, now)
        return Choice.BACK if isinstance(event, Pressed) and event.button is Button.GO else None

    def tick(self, now: float) -> Result | None:
        return Choice.BACK if now >= self.deadline(now) else None

    def deadline(self, now: float) -> float:
        return max(self._ends_at, self.session.speech_ends_at)

    def picture(self, now: float) -> Picture:
        session, match, move = self.session, self.match, self._move
        board = self.game.picker.preview(match.position, move, self.cabinet)
        lamps = frame(board.lit - board.marked, Sign.MACHINE_MOVE)
        picture = game_picture(session, match, Phase.MACHINE, lamps, board, self._words, move)
        if move is not None or match.task is Task.SPLIT:
            body = figure.answer(match, as_dealt(match, board, self.cabinet), move, Aid.FULL)
            picture = picture._replace(body=body, last_move=None)
        others = (control for control in picture.controls if control.button is None)
        return picture._replace(
            controls=(Control(Button.GO, say("Next")), *others),
            row_controls=tuple(each._replace(bright=False) for each in picture.row_controls),
            is_feedback=True,
            position=match.rules.write(match.position if move is None else move),
        )
