"""What every scene has in common."""

import math
from abc import ABC, abstractmethod
from enum import Enum, auto
from functools import partial
from typing import Any, ClassVar, NamedTuple

from hardware.panel import ROW_BUTTONS, Button, Frame, Pressed, Sign
from kiosk.games.game import AnyGame
from kiosk.games.ladder import Task
from kiosk.model.board import Board, Cells
from kiosk.model.cabinet import Cabinet
from kiosk.model.events import Asked, Input, Shortcut, Think
from kiosk.model.picture import Aid, Control, LessonPlace, Menu, Phase, Picture
from kiosk.model.text import Refusal, Text, say, verbatim
from kiosk.visit.dealing import taught_game
from kiosk.visit.match import Match, Position
from kiosk.visit.session import Session

BLINK_SECONDS = 0.5
USUAL_SHORTCUTS = {Shortcut.LESSON, Shortcut.HIDE_ANSWER, Shortcut.ONE_PLAYER, Shortcut.TWO_PLAYERS}
PRESENTER_SHORTCUTS = {Shortcut.PRESENTER, Shortcut.UNDO, Shortcut.SET_UP, Shortcut.REASONING}


class Choice(Enum):
    """What a visitor can choose, apart from the `Shortcut`s."""

    BACK = auto()  # to the scene that was interrupted
    NEW_GAME = auto()
    SEE_WHY = auto()
    TRY_AGAIN = auto()
    NEXT_STEP = auto()
    ACCESS = auto()
    FOR_A_CLASS = auto()


class Move(NamedTuple):
    position: Position


Request = Choice | Shortcut
Outcome = Request | Move | Match


class Scene(ABC):
    """`take` and `tick` give the scene's result, or `None` to stay. `take` may raise `Refusal`."""

    waits_for_visitor: ClassVar[bool] = True  # the time-out runs
    can_cancel_press: ClassVar[bool] = False  # a press of a row is harmless, or can be undone

    def __init__(self, session: Session) -> None:
        self.session, self.cabinet, self.began = session, session.cabinet, session.now
        self.page = 0  # a change of page counts as a new screen, for the double press
        self.language: str | None = None  # `None`: the visitor's language
        # Slow work to run while the scene shows. Its answer is passed to `take_answer`.
        self.question: Think | None = None

    def take(self, event: Input, now: float) -> Outcome | None:
        if isinstance(event, Pressed) and (result := self.press(event.button, now)):
            return result
        raise Refusal(say("Choose one of the buttons shown."))

    def press(self, button: Button, now: float) -> Outcome | None:
        return None

    def release(self, button: Button) -> None:
        return None

    def cancel_press(self, now: float) -> None:
        """Undo the last press: it was the start of a long hold, which has another meaning."""
        return

    def take_answer(self, answer: Any) -> None:
        return None

    def takes_double_press(self, event: Input) -> bool:
        """Whether to accept a quick repeat of the press that opened this scene."""
        return False

    def tick(self, now: float) -> Outcome | None:
        return None

    def deadline(self, now: float) -> float:
        return math.inf

    @abstractmethod
    def picture(self, now: float) -> Picture: ...

    def wired(self, *controls: Control) -> tuple[Control, ...]:
        """These controls, except those for buttons that this cabinet lacks."""
        return tuple(c for c in controls if c.button is None or self.cabinet.has(c.button))

    def working_buttons(self, picture: Picture, now: float) -> frozenset[Button]:
        """The buttons that do something now, for the lamps inside them."""
        lines = picture.body.lines if isinstance(picture.body, Menu) else ()
        shown = [control.button for control in (*picture.controls, *picture.row_controls)]
        return frozenset(filter(None, (*shown, *(line.button for line in lines))))


class MatchScene(Scene):
    """A scene about one game."""

    shortcuts: ClassVar[frozenset[Shortcut]] = frozenset()  # besides those of the lesson

    def __init__(self, session: Session, match: Match) -> None:
        super().__init__(session)
        self.match = match
        self.game = match.game
        self.has_nim_sum = bool(self.game.explainer.nim_sum(match.start, match.ending))

    def take(self, event: Input, now: float) -> Outcome | None:
        if event == Asked(Shortcut.BACK):
            return self.back(now)
        if isinstance(event, Asked) and event.action in self._allowed_shortcuts():
            return self.ask(Shortcut(event.action))
        return super().take(event, now)

    def back(self, now: float) -> Choice | None:
        """Esc closes a menu or an explanation. It never ends a game."""
        closes = self.picture(now).phase in (Phase.CHOICES, Phase.WHY, Phase.SET_UP)
        return Choice.BACK if closes else None

    def ask(self, shortcut: Shortcut) -> Shortcut | None:
        if shortcut is Shortcut.UNDO and not self.session.can_undo(self.match):
            raise Refusal(say("There is no move to take back."))
        if shortcut is Shortcut.NEXT_POSITION and not self.session.options.positions:
            raise Refusal(say("The settings have no list of positions."))
        choices = self.session.choices
        if shortcut is Shortcut.HIDE_ANSWER:
            self.session.choose(answer_hidden=not choices.answer_hidden)
        elif shortcut is Shortcut.LARGE_BINARY:
            self.session.choose(large_binary=not choices.large_binary)
            if self.session.unfinished:
                self.match.note_columns()
        else:
            return shortcut
        return None

    def _allowed_shortcuts(self) -> set[Shortcut]:
        allowed = {*USUAL_SHORTCUTS, *self.shortcuts}
        if self.has_nim_sum:
            allowed.add(Shortcut.LARGE_BINARY)
        if self.session.options.presenter:
            allowed.add(Shortcut.NEXT_POSITION)
        if self.match.lesson:
            allowed.add(Shortcut.LEAVE_LESSON)
        if self.shortcuts and self.session.options.presenter:
            allowed |= PRESENTER_SHORTCUTS
        return allowed

    def lesson_label(self) -> Text:
        game, ending = taught_game(self.session.choices)
        if lesson := self.session.lessons.get((game.name, ending)):
            return say("Practise") if lesson.finished else say("Learn more")
        return say("Teach me") if game is self.session.choices.game else say("Learn Nim")

    def lesson_place(self) -> LessonPlace | None:
        if (lesson := self.match.lesson) is None:
            return None
        aid = Aid.NONE if self.session.hides_answer(self.match) else self.match.aid
        badges = self.session.lessons[lesson.game.name, lesson.ending].badges
        is_split, parts = self.match.task is Task.SPLIT, len(lesson.parts)
        return LessonPlace(
            lesson.at + 1, len(lesson.steps), is_split, aid, lesson.part_number, parts, badges
        )


def beats(since: float, now: float, period: float) -> int:
    # The margin keeps a wake-up at exactly `next_beat` from rounding down to the beat before.
    return int((now - since + 1e-6) / period)


def next_beat(since: float, now: float, period: float) -> float:
    return since + (beats(since, now, period) + 1) * period


class Marking:
    """A move that is shown but not yet made: its lamps go off at once, then blink."""

    def __init__(
        self, game: AnyGame, position: Position, move: Position | None, cabinet: Cabinet, now: float
    ) -> None:
        self.move = move
        self.board = game.picker.preview(position, move, cabinet)
        self._since = now
        self._blinks = cabinet.can_blink and bool(self.board.marked)
        self._board_before = partial(game.picker.board, position, cabinet)

    def frame(self, now: float, sign: Sign | None = None) -> Frame:
        lit = self.board.lit - self.board.marked
        if self._blinks and beats(self._since, now, BLINK_SECONDS) % 2:
            lit = self._board_before().lit
        return frame(lit, sign, self.board.marked)

    def deadline(self, now: float) -> float:
        return next_beat(self._since, now, BLINK_SECONDS) if self._blinks else math.inf


def frame(lit: Cells, sign: Sign | None = None, marked: Cells = frozenset()) -> Frame:
    return Frame(lit, frozenset([sign] if sign else []), marked)


def row_controls(game: AnyGame, board: Board, cabinet: Cabinet) -> tuple[Control, ...]:
    """A button beside each row of the board. Those that the marked move starts in are bright."""
    chosen = min(board.marked)[:1] if board.lettered and board.marked else None
    rows = chosen or {row for row, _ in board.marked}
    labels = game.picker.row_labels or range(1, len(board.sockets) + 1)
    buttons = ROW_BUTTONS[: cabinet.row_buttons] if cabinet.limits_nim else ROW_BUTTONS
    return tuple(
        Control(button, verbatim(label), bright=game.picker.picks_rows and row in rows)
        for row, (button, label) in enumerate(zip(buttons, labels, strict=False))
    )
