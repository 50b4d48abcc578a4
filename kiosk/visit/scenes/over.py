"""The end of a game: its result, and what to do next."""

import math

from hardware.panel import Button, Frame, Sign
from kiosk.games.nim.engine import NIM
from kiosk.games.rows import cells_in_rows
from kiosk.model.board import Cells
from kiosk.model.events import Asked, Input, Shortcut
from kiosk.model.picture import Celebration, Control, Phase, Picture, Status, Token
from kiosk.model.record import Kind
from kiosk.model.text import Refusal, Text, join, say, verbatim
from kiosk.visit.match import Match
from kiosk.visit.scenes.game_picture import SIGNS, with_last_move
from kiosk.visit.scenes.scene import (
    BLINK_SECONDS,
    Choice,
    MatchScene,
    Outcome,
    beats,
    frame,
    next_beat,
)
from kiosk.visit.session import Session

LOCKED_SECONDS = 1.0  # so that the presses of the last move do not skip the result
WAVE_SECONDS = 7.0
WAVE_STEP_SECONDS = 0.15
WAVE_LAMPS = 8

HOLD_GO = say("Next player: hold GO.")


def _friends_score(first: int, second: int) -> Text:
    if first == second:
        return say("The score is {wins} each.", wins=first)
    number, more, fewer = (1, first, second) if first > second else (2, second, first)
    return say("Player {number} leads {more} to {fewer}.", number=number, more=more, fewer=fewer)


class GameOver(MatchScene):
    shortcuts = frozenset({Shortcut.CHOICES, Shortcut.MORE_GAMES})

    def __init__(self, session: Session, match: Match, is_new: bool = False) -> None:
        super().__init__(session, match)
        self._unlocks_at = self.began + LOCKED_SECONDS
        self._person_won = match.visitor_won or session.two_people(match)
        waves = is_new and self._person_won and self.cabinet.can_blink
        self._wave_ends = self._unlocks_at + WAVE_SECONDS if waves else -math.inf

    def offers(self) -> list[tuple[Control, Outcome]]:
        options, won = self.session.options, self.match.visitor_won
        menu = say("Language") if len(options.languages) > 1 else say("Help")
        menu = say("Presenter") if options.presenter else menu
        teaches, invitation, label = self._teaches(), Shortcut.LESSON, self.lesson_label()
        if self.match.kind is Kind.TWO_PLAYERS:
            teaches, won, invitation, label = False, True, Shortcut.ONE_PLAYER, say("Play me")
        again = (Control(Button.GO, say("New game"), bright=won), Choice.NEW_GAME)
        # With no fourth row button, "more" takes its place. With neither, it needs a touch.
        button = next(filter(self.cabinet.has, (Button.ROW4, Button.MORE)), None)
        return [
            (Control(Button.ROW1, say("See why"), bright=not (won or teaches)), Choice.SEE_WHY),
            (Control(Button.ROW2, say("More games")), Shortcut.MORE_GAMES),
            (Control(Button.ROW3, menu), Shortcut.CHOICES),
            (Control(button, label, bright=teaches and not won, action=invitation), invitation),
            again,
        ]

    def controls(self) -> tuple[Control, ...]:
        """`Visit` acts on Next player, by touch or by a hold of GO."""
        is_urged = self.match.token_withheld
        next_player = Control(None, say("Next player"), is_urged, Shortcut.NEXT_PLAYER)
        return self.wired(*(control for control, _ in self.offers()), next_player)

    def footer(self) -> Text | None:
        return None if self.cabinet.touch_only else HOLD_GO

    def is_locked(self, now: float) -> bool:
        return now < self._unlocks_at

    def _teaches(self) -> bool:
        """Whether this game has a lesson that the visitor has not finished."""
        lesson = self.session.lessons.get((self.game.name, self.match.ending))
        is_finished = lesson is not None and lesson.finished
        return bool(self.game.explainer.ladder(self.match.ending)) and not is_finished

    def takes_double_press(self, event: Input) -> bool:
        return not isinstance(event, Asked)  # `take` refuses it in the first second, with a message

    def take(self, event: Input, now: float) -> Outcome | None:
        if self.is_locked(now) and not isinstance(event, Asked):
            raise Refusal(join(self._winner(), say("One moment, then press again.")))
        return super().take(event, now)

    def press(self, button: Button, now: float) -> Outcome | None:
        return next((result for control, result in self.offers() if control.button is button), None)

    def working_buttons(self, picture: Picture, now: float) -> frozenset[Button]:
        return super().working_buttons(picture, now) if now >= self._unlocks_at else frozenset()

    def deadline(self, now: float) -> float:
        times = [self._unlocks_at if now < self._unlocks_at else math.inf]
        if self._unlocks_at <= now < self._wave_ends:
            times.append(next_beat(self._unlocks_at, now, WAVE_STEP_SECONDS))
        if self.cabinet.can_blink and not self.cabinet.has_signs:
            times.append(next_beat(self.began, now, BLINK_SECONDS))
        return min(times)

    def lamps(self, now: float) -> Frame:
        match, cabinet = self.match, self.cabinet
        lit = self.game.picker.board(match.position, cabinet).lit
        if self._unlocks_at <= now < self._wave_ends:
            lit = self._wave(beats(self._unlocks_at, now, WAVE_STEP_SECONDS))
        elif not cabinet.has_signs:
            dark = cabinet.can_blink and beats(self.began, now, BLINK_SECONDS) % 2
            lit = frozenset() if dark else self._result_without_signs()
        return frame(lit, Sign.YOU_WIN if match.visitor_won else Sign.MACHINE_WINS)

    def _every_lamp(self) -> Cells:
        return frozenset(cells_in_rows(self.cabinet.lamps))

    def _wave(self, step: int) -> Cells:
        return frozenset(
            (row, column)
            for row, column in self._every_lamp()
            if row + column <= step and (step - row - column) % WAVE_LAMPS < WAVE_LAMPS // 2
        )

    def _result_without_signs(self) -> Cells:
        """Every lamp for a win. For a loss, each row's last lamp, unlike any position."""
        if self.match.visitor_won:
            return self._every_lamp()
        return frozenset((row, lamps - 1) for row, lamps in enumerate(self.cabinet.lamps) if lamps)

    def _winner(self) -> Text:
        if self.session.two_people(self.match):
            return say("Player {number} wins!", number=1 if self.match.visitor_won else 2)
        return say("You win!") if self.match.visitor_won else say("I win this time.")

    def _comment(self) -> Text | None:
        match = self.match
        if match.kind is Kind.TWO_PLAYERS:
            return join(_friends_score(*self.session.friends_wins), say("Winner, can you beat me?"))
        if self.session.two_people(match):
            return None
        if not match.visitor_won:
            is_new = self._teaches() and not self.session.lessons
            return say("Shall I teach you the trick?") if is_new else say("Want to see why?")
        if match.champion is not None:
            note = self.session.options.token_note
            return verbatim(note) if note else say("You beat me at my best, with no help.")
        if match.token_withheld:
            return say("The token for this game is already won.")
        if match.helped or (match.coached and not match.lesson):
            return say("Now can you do it with no help?")
        return say("Well done.")

    def picture(self, now: float) -> Picture:
        session, match, lamps = self.session, self.match, self.lamps(now)
        board = match.board(match.position)
        (sign,) = lamps.signs
        comment, champion = self._comment(), match.champion
        headline = self._winner() if champion is None else say("You beat the machine!")
        celebration = Celebration(headline, comment, session.score.today)
        consoles = self.game is NIM and not (self._person_won or match.lesson)
        return Picture(
            Phase.OVER,
            lamps,
            with_last_move(match, board) if champion is None else Token(champion),
            join(self._winner(), comment) if comment else self._winner(),
            heading=self.game.goal(match.ending),
            news=match.last_move,
            footer=self.footer(),
            controls=self.controls(),
            status=Status(
                SIGNS[sign][session.two_people(match)],
                # Show the score only for a game that counts. Otherwise a win would seem to be
                # missing from it.
                score=session.score if match.counts_in_score else None,
                note=say("Good try! In 1940, most people lost too.") if consoles else None,
                machines_sign=sign is Sign.MACHINE_WINS,
            ),
            celebration=celebration if self._person_won else None,
            token_withheld=match.token_withheld,
            lesson=self.lesson_place(),
            position=match.rules.write(match.position),
        )
