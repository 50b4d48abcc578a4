"""The machine's move."""

import math
from random import Random

from hardware.panel import Button, Frame, Sign
from kiosk.games.levels import choose_lesson_move, choose_move
from kiosk.model.events import Input
from kiosk.model.picture import Cue, Phase, Picture
from kiosk.model.text import Refusal, say
from kiosk.visit.match import Match, Position
from kiosk.visit.scenes.game_picture import game_picture
from kiosk.visit.scenes.scene import MatchScene, Move, Result, frame
from kiosk.visit.session import Session

LAMP_SECONDS = 0.22
SLOWEST_REVEAL_SECONDS = 1.2
RELAY_SECONDS = (0.05, 0.16)

WAIT = say("Wait a moment: it is my move.")


class MachineTurn(MatchScene):
    """The machine pauses, with the sound of relays, and then switches its lamps off one by one."""

    waits_for_visitor = False
    can_cancel_press = True

    def __init__(self, session: Session, match: Match, planned: Position | None) -> None:
        super().__init__(session, match)
        self._move, self._position = planned, match.position
        self._pause_ends = self.began + session.options.think_seconds
        self._relay_rhythm = Random(len(match.turns))
        self._next_beat = self.began
        self._board = self.game.picker.board(self._position, self.cabinet)
        self._lamp_seconds: float | None = None  # set once the move is showing
        if planned is None:
            self.question = session.think(self._choose)

    def _choose(self, random: Random) -> tuple[Position, bool]:
        """The move, and whether the visitor has now lost a game for a token."""
        match, rules, position = self.match, self.match.rules, self._position
        if match.lesson:
            is_taught = match.lesson.step.is_taught
            move = choose_lesson_move(rules, position, match.ending, is_taught, random)
        else:
            move = choose_move(rules, position, match.start, match.ending, match.level, random)
        return move, match.for_token and rules.is_safe(move, match.ending)

    def take_answer(self, answer: tuple[Position, bool]) -> None:
        self._move, self.match.is_lost = answer

    def take(self, event: Input, now: float) -> Result | None:
        try:
            return super().take(event, now)
        except Refusal:
            raise Refusal(WAIT) from None

    def tick(self, now: float) -> Move | None:
        if self._lamp_seconds is None:
            if self._move is None or now < self._pause_ends:
                if now >= self._next_beat:
                    self.session.send(Cue.RELAY)
                    self._next_beat = now + self._relay_rhythm.uniform(*RELAY_SECONDS)
                return None
            self._board = self.game.picker.preview(self._position, self._move, self.cabinet)
            pace = min(LAMP_SECONDS, SLOWEST_REVEAL_SECONDS / len(self._board.marked))
            self._lamp_seconds = pace if self.session.options.think_seconds else 0
            self._next_beat = now + self._lamp_seconds
        while now >= self._next_beat:
            if not self._board.marked:
                return Move(self._move)
            last = {max(self._board.marked)}
            lit, marked = self._board.lit - last, self._board.marked - last
            self._board = self._board._replace(lit=lit, marked=marked)
            self._next_beat = now + self._lamp_seconds
            if self._lamp_seconds or not marked:
                self.session.send(Cue.LAMP_OUT)
        return None

    def deadline(self, now: float) -> float:
        return min(self._next_beat, self._pause_ends if now < self._pause_ends else math.inf)

    def working_buttons(self, picture: Picture, now: float) -> frozenset[Button]:
        return frozenset()

    def lamps(self, now: float) -> Frame:
        return frame(self._board.lit, Sign.MACHINE_MOVE, self._board.marked)

    def picture(self, now: float) -> Picture:
        prompt, shown = say("I am thinking…"), None
        if self._lamp_seconds is not None:
            prompt, shown = self.game.picker.announce(self._position, self._move), self._move
        picture = game_picture(
            self.session, self.match, Phase.MACHINE, self.lamps(now), self._board, prompt, shown
        )
        dim = tuple(control._replace(bright=False) for control in picture.row_controls)
        return picture._replace(row_controls=dim)
