"""The result, and for a champion the token and the flourish."""

import math

from hardware.panel import Button, Sign
from kiosk.model.board import Cells
from kiosk.model.events import Input
from kiosk.model.picture import Control, Cue, Picture, Status, Token
from kiosk.model.record import Kind
from kiosk.model.text import Text, say
from kiosk.visit.scene import Scene, beats, frame, next_beat, wired
from kiosk.visit.session import Next, Session
from kiosk.visit.turns import signs_of

DEAF_SECONDS = 1.0  # so that the presses of the last move do not skip the result
FLOURISH_SECONDS = 7.0
WAVE_STEP_SECONDS = 0.15
WAVE_LAMPS = 8

LEADS_TO = {
    Button.ROW1: Next.WHY,
    Button.ROW2: Next.MORE_GAMES,
    Button.ROW3: Next.CHOICES,
    Button.GO: Next.NEW_GAME,
}


class Over(Scene):
    shortcuts = frozenset({Next.CHOICES, Next.MORE_GAMES})

    def __init__(self, session: Session, now: float) -> None:
        super().__init__(session, now)
        self._match = match = session.match
        self._flourish_from = math.inf
        if session.unfinished:
            session.finish(now)
            won = match.visitor_won or session.two_people
            session.effects.append(
                Cue.CHAMPION if session.champion else Cue.WIN if won else Cue.LOSE
            )
            if session.champion:
                self._flourish_from = now + DEAF_SECONDS

    def take(self, event: Input, now: float) -> Next | None:
        return super().take(event, now) if now >= self.began + DEAF_SECONDS else None

    def press(self, button: Button, now: float) -> Next | None:
        return LEADS_TO.get(button)

    def deadline(self, now: float) -> float:
        if now < self._flourish_from:
            return self._flourish_from
        if now < self._flourish_from + FLOURISH_SECONDS:
            return next_beat(self._flourish_from, now, WAVE_STEP_SECONDS)
        return math.inf

    def _wave(self, now: float) -> Cells:
        step = beats(self._flourish_from, now, WAVE_STEP_SECONDS)
        return frozenset(
            (row, column)
            for row, lamps in enumerate(self.cabinet.lamps)
            for column in range(lamps)
            if row + column <= step and (step - row - column) % WAVE_LAMPS < WAVE_LAMPS // 2
        )

    def _verdict(self) -> Text:
        match = self._match
        if self.session.two_people:
            return say("Player {number} wins!", number=1 if match.visitor_won else 2)
        if not match.visitor_won:
            return say("I win this time. Want to see why?")
        if self.session.champion:
            return say("You beat the machine at its best, with no help!")
        if match.helped:
            return say("You win, well done! Now can you do it with no help?")
        if match.kind is Kind.RETRY:
            return say("You win, well done! Now try a whole new game.")
        return say("You win, well done!")

    def picture(self, now: float) -> Picture:
        session, match = self.session, self._match
        board = match.game.board(match.position, self.cabinet)
        flourishing = self._flourish_from <= now < self._flourish_from + FLOURISH_SECONDS
        sign = Sign.YOU_WIN if match.visitor_won else Sign.MACHINE_WINS
        controls = [
            Control(Button.ROW1, say("See why"), bright=not match.visitor_won),
            Control(Button.ROW2, say("More games")),
            Control(
                Button.ROW3, say("Presenter") if session.options.presenter else say("Language")
            ),
            Control(Button.GO, say("New game"), bright=match.visitor_won),
        ]
        if len(session.options.languages) < 2 and not session.options.presenter:
            del controls[2]
        return Picture(
            "over",
            frame(self._wave(now) if flourishing else board.lit, sign),
            Token(session.champion) if session.champion else board,
            self._verdict(),
            heading=match.game.rule(match.ending),
            news=match.news,
            controls=wired(self.cabinet, *controls),
            status=Status(signs_of(session), session.score),
            position=match.game.write(match.position),
        )
