"""What every phase of a visit has in common."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar

from hardware.panel import ROW_BUTTONS, Button, Frame, Pressed, Released, Sign
from kiosk.games.rules import AnyGame
from kiosk.model.board import Board, Cells
from kiosk.model.cabinet import Cabinet
from kiosk.model.events import Input
from kiosk.model.picture import Control, Picture
from kiosk.model.text import Refusal, say, verbatim
from kiosk.visit.match import Position
from kiosk.visit.session import Next, Session

BLINK_SECONDS = 0.5
SIGNS = (say("Your move"), say("Machine’s move"), say("You win"), say("Machine wins"))


class Scene(ABC):
    """A scene changes only when it is called, and says where to go next. It may raise `Refusal`."""

    shortcuts: ClassVar[frozenset[Next]] = frozenset()
    waits_for_visitor: ClassVar[bool] = True  # the idle time runs

    def __init__(self, session: Session, now: float) -> None:
        self.session = session
        self.cabinet = session.options.cabinet
        self.began = now

    def take(self, event: Input, now: float) -> Next | None:
        if isinstance(event, Released):
            return None
        if isinstance(event, Pressed) and (target := self.press(event.button, now)):
            return target
        raise Refusal(say("Choose one of the buttons shown."))

    def press(self, button: Button, now: float) -> Next | None:
        return None

    def tick(self, now: float) -> Next | None:
        return None

    def deadline(self, now: float) -> float:
        return math.inf

    @abstractmethod
    def picture(self, now: float) -> Picture: ...


def beats(since: float, now: float, period: float) -> int:
    # The margin keeps a wake-up at exactly `next_beat` from rounding down to the beat before.
    return int((now - since + 1e-6) / period)


def next_beat(since: float, now: float, period: float) -> float:
    return since + (beats(since, now, period) + 1) * period


class Marking:
    """A move that is shown but not yet made: its lamps go out at once, then blink."""

    def __init__(
        self, game: AnyGame, position: Position, move: Position | None, cabinet: Cabinet, now: float
    ) -> None:
        self.move = move
        self.since = now
        self.board: Board = game.preview(position, move, cabinet)
        self._before: Cells = game.board(position, cabinet).lit

    def lit(self, now: float) -> Cells:
        if beats(self.since, now, BLINK_SECONDS) % 2:
            return self._before
        return self.board.lit - self.board.marked

    def deadline(self, now: float) -> float:
        return next_beat(self.since, now, BLINK_SECONDS) if self.board.marked else math.inf


def frame(lit: Cells, sign: Sign | None = None) -> Frame:
    return Frame(lit, frozenset([sign] if sign else []))


def row_controls(game: AnyGame, board: Board, cabinet: Cabinet) -> tuple[Control, ...]:
    chosen = min(board.marked)[:1] if board.lettered and board.marked else None
    rows = chosen or {row for row, _ in board.marked}
    return tuple(
        Control(button, verbatim(game.row_labels[row]), bright=row in rows)
        for row, button in enumerate(ROW_BUTTONS[: cabinet.row_buttons])
        if board.scale or row < len(board.sockets)
    )


def wired(cabinet: Cabinet, *controls: Control) -> tuple[Control, ...]:
    """Controls for buttons that this cabinet lacks are left out."""
    missing = set(ROW_BUTTONS[cabinet.row_buttons :])
    missing |= set() if cabinet.has_less else {Button.LESS}
    missing |= set() if cabinet.has_more else {Button.MORE}
    return tuple(control for control in controls if control.button not in missing)
