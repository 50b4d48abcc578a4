"""The machine's move."""

import math
from collections import Counter
from random import Random

from hardware.panel import Button, Sign
from kiosk.games.nim.bundles import in_misere_endgame
from kiosk.games.nim.explainer import ALL_TWINS
from kiosk.games.rules import choose_lesson_move, choose_move
from kiosk.model.board import Board, Cell
from kiosk.model.events import Input
from kiosk.model.picture import Cue, Phase, Picture
from kiosk.model.relays import Relays
from kiosk.model.text import Refusal, Text, say
from kiosk.visit.match import Match, Position
from kiosk.visit.scenes.game_picture import TurnScene
from kiosk.visit.scenes.scene import Move, Outcome, frame
from kiosk.visit.session import Session
from kiosk.visit.turning_point import row_of

FLASH_SECONDS = 0.25  # a lamp changes no faster, so that none flashes more than twice a second
SLOWEST_LAMP_SECONDS = 0.4
SLOWEST_ROW_SECONDS = 0.8
RESULT_SECONDS = 0.7  # to see the relays after the move
CLICK_SECONDS = (0.05, 0.16)  # where no relays are shown

WAIT = say("Wait a moment: it is my move.")


def closing_times(relays: Relays, began: float, pause: float) -> dict[Cell, float]:
    """Row after row, largest first. In a short pause, several rows close together."""
    rows = [row for row, heap in enumerate(relays.heaps) if heap]
    groups = max(1, min(len(rows), int(pause / FLASH_SECONDS)))
    beat = min(pause / groups, max(FLASH_SECONDS, min(SLOWEST_ROW_SECONDS, 0.6 * pause / groups)))
    return {
        (row, column): began + beat * (at * groups // len(rows) + column / len(relays.sizes))
        for at, row in enumerate(rows)
        for column, size in enumerate(relays.sizes)
        if relays.heaps[row] & size
    }


class MachineTurn(TurnScene):
    """In its pause the machine closes its relays. Then it switches its lamps off one by one."""

    waits_for_visitor = False
    phase = Phase.MACHINE

    def __init__(self, session: Session, match: Match, planned: Position | None) -> None:
        super().__init__(session, match)
        self._move, self._position = planned, match.position
        pause = session.options.think_seconds
        self._pause_ends = self.began + pause
        self._click_rhythm = Random(len(match.turns))
        self._board = match.board(self._position)
        self._lamp_seconds: float | None = None  # set once the move is showing
        self._closing: dict[Cell, float] = {}  # when each of the open relays will close
        relays = self._relays(self._plain_picture())
        self._shows_relays = relays is not None
        if relays and not session.choices.columns:  # with that help, they are closed already
            self._closing = closing_times(relays, self.began, pause)
        self._next_beat = self._pause_ends if self._closing else self.began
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

    def take(self, event: Input, now: float) -> Outcome | None:
        try:
            return super().take(event, now)
        except Refusal:
            raise Refusal(WAIT) from None

    def tick(self, now: float) -> Move | None:
        for cell in [cell for cell, due in self._closing.items() if now >= due]:
            del self._closing[cell]
            self.session.send(Cue.RELAY)
        if self._lamp_seconds is None:
            if self._move is None or now < self._pause_ends:
                if now >= self._next_beat:
                    self.session.send(Cue.RELAY)
                    self._next_beat = now + self._click_rhythm.uniform(*CLICK_SECONDS)
                return None
            self._board = self.match.board(self._position, self._move)
            pace = max(FLASH_SECONDS, min(SLOWEST_LAMP_SECONDS, 1 / len(self._board.marked)))
            self._lamp_seconds = pace if self.session.options.think_seconds else 0
            self._next_beat = now + min(FLASH_SECONDS, self._lamp_seconds)
        while now >= self._next_beat:
            if not self._board.marked:
                return Move(self._move)
            last = {max(self._board.marked)}
            lit, marked = self._board.lit - last, self._board.marked - last
            self._board = self._board._replace(lit=lit, marked=marked)
            is_result = self._shows_relays and not marked
            self._next_beat = now + (RESULT_SECONDS if is_result else self._lamp_seconds)
            if self._lamp_seconds or not marked:
                self.session.send(Cue.LAMP_OUT)
            if self._shows_relays:
                self.session.send(Cue.RELAY)
        return None

    def deadline(self, now: float) -> float:
        pause_ends = self._pause_ends if now < self._pause_ends else math.inf
        return min(self._next_beat, pause_ends, *self._closing.values())

    def working_buttons(self, picture: Picture, now: float) -> frozenset[Button]:
        return frozenset()

    def picture(self, now: float) -> Picture:
        picture = self._plain_picture()
        if not (picture.status and (relays := self._relays(picture))):
            return picture
        news, prompt = self._reason(relays) or (None, picture.prompt)
        status = picture.status._replace(relays=relays)
        assert isinstance(picture.body, Board)
        board = picture.body._replace(rings=tuple(relays.rings()))
        return picture._replace(body=board, status=status, news=news, prompt=prompt)

    def _relays(self, picture: Picture) -> Relays | None:
        """The relays for the lamps that are lit now. With no pause there is no time to see them."""
        relays = picture.status and picture.status.relays
        if not relays or self._pause_ends == self.began:
            return None
        lit = Counter(row for row, _ in self._board.lit)
        heaps = tuple(lit[row] for row in range(len(relays.heaps)))
        twins_win = not in_misere_endgame(heaps, self.match.ending)
        row = None if self._move is None else row_of(self.match, self._position, self._move)
        return Relays(heaps, relays.sizes, twins_win, frozenset(self._closing), row_of_move=row)

    def _reason(self, relays: Relays) -> tuple[Text | None, Text] | None:
        """A remark, and what the machine is doing. Both are true until the move is over."""
        rules, ending = self.match.rules, self.match.ending
        if relays.waiting:
            return None, say("I split each row into bundles.")
        if self._move is None:
            return None
        remark = None if relays.twins_win else say("Twins do not help now")
        if rules.is_safe(self._position, ending):
            return remark or say("Any move breaks twins."), say("I have no winning move.")
        if not rules.is_safe(self._move, ending):
            return remark, say("This time I choose by chance.")
        if remark:
            return remark, say("I leave an odd number of 1s.")
        if rules.is_over(self._move):
            return None, say("I take all that are left.")
        return None, say("I take until all are twins.") if any(relays.odd) else ALL_TWINS

    def _plain_picture(self) -> Picture:
        lamps = frame(self._board.lit, Sign.MACHINE_MOVE, self._board.marked)
        prompt, shown = say("I am thinking…"), None
        if self._lamp_seconds is not None:
            prompt, shown = self.game.picker.announce(self._position, self._move), self._move
        return self.turn_picture(lamps, self._board, prompt, shown)
