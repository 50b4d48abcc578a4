"""The visitor marks a move, and makes it with GO."""

import math

from hardware.panel import ROW_BUTTONS, ROWS, Button, Frame, Pressed, Sign
from kiosk.games.ladder import Task
from kiosk.model.board import Board, Bundles, Take
from kiosk.model.events import Input, Shortcut, Tapped, Typed
from kiosk.model.picture import Cue, Phase, Picture
from kiosk.model.text import Refusal, Text, join, say
from kiosk.visit.coach import Coach
from kiosk.visit.match import Match, Position
from kiosk.visit.scenes.game_picture import TurnScene, dimmed, figure_after
from kiosk.visit.scenes.scene import Marking, Move, Outcome
from kiosk.visit.session import Session

HOLD_SECONDS = 1.0
ROW_NUMBERS = [str(row) for row in range(1, len(ROW_BUTTONS) + 1)]
OR_A_ROW = say("Type a row, or row and count.")  # a row alone covers it
HOLD_GO = say("Hold GO for help.")


class VisitorTurn(TurnScene):
    phase = Phase.VISITOR
    shortcuts = frozenset({Shortcut.CHOICES, Shortcut.MORE_GAMES, Shortcut.HINT, Shortcut.COLUMNS})

    def __init__(self, session: Session, match: Match, coach: Coach | None) -> None:
        super().__init__(session, match)
        self._waiting_coach = coach
        self._position = match.position
        self._hold_ends = math.inf
        self._changed_row = False  # the last press cancelled the marks in another row
        self._mark(self._suggested, self.began)
        self._before_press = self._suggested
        self._note_columns()

    @property
    def _coach(self) -> Coach | None:
        return None if self.session.hides_answer(self.match) else self._waiting_coach

    @property
    def _suggested(self) -> Position | None:
        if self.session.choices.answer_hidden:
            return None
        coach, hinted = self._coach, self.match.hinted
        return coach.shown_move if coach and hinted is None else hinted

    def _note_columns(self) -> None:
        choices = self.session.choices
        if choices.large_binary or (choices.columns and not self.match.coached):
            self.match.note_columns()

    def _mark(self, move: Position | None, now: float) -> None:
        self._marking = Marking(self.game, self._position, move, self.cabinet, now)

    def _pick(self, move: Position | None, now: float) -> None:
        before = {row for row, _ in self._marking.board.marked}
        self._mark(move, now)
        after = {row for row, _ in self._marking.board.marked}
        self._changed_row = bool(before and after and before != after)

    def takes_double_press(self, event: Input) -> bool:
        return type(event) is Pressed

    def ask(self, shortcut: Shortcut) -> Shortcut | None:
        if shortcut is Shortcut.HIDE_ANSWER and self._marking.move == self._suggested:
            # The marked move is a hint, so it would reveal the answer.
            self._mark(None, self.session.now)
        if shortcut is not Shortcut.COLUMNS:
            return super().ask(shortcut)
        choices = self.session.choices
        self.session.choose(
            columns=choices.answer_hidden or not choices.columns, answer_hidden=False
        )
        self._note_columns()
        self.page += 1
        return None

    def take(self, event: Input, now: float) -> Outcome | None:
        picker, marked = self.game.picker, self._marking.move
        self._hold_ends, self._before_press = math.inf, marked
        match event:
            case Typed(line) if line in ROW_NUMBERS and self.picture(now).how_to_type == OR_A_ROW:
                row = ROW_NUMBERS.index(line)
                self._mark(self.game.press_row(self._position, None, row, self.cabinet), now)
            case Typed(line):
                return self._play(picker.type_move(self._position, line))
            case Tapped(cells):
                tapped = picker.tap(self._position, marked, cells, self.cabinet)
                self._pick(self.game.legal(self._position, tapped), now)
            case Pressed(Button.GO) if marked is not None:
                return self._play(marked)
            case Pressed(Button.GO):
                self._hold_ends = now + HOLD_SECONDS
                advice = picker.reminder if self.cabinet.touch_only else HOLD_GO
                words = say("Nothing is chosen yet.")
                raise Refusal(words if self.match.lesson else join(words, advice))
            case Pressed(button):
                self._pick(self._after_press(button), now)
            case _:
                return super().take(event, now)
        return None

    def _after_press(self, button: Button) -> Position | None:
        picker, marked = self.game.picker, self._marking.move
        if button in ROW_BUTTONS:
            row = ROW_BUTTONS.index(button)
            if row >= ROWS and row >= len(picker.sockets(self.match.start, self.cabinet)):
                raise Refusal(say("There is no row {row}.", row=row + 1))
            return self.game.press_row(self._position, marked, row, self.cabinet)
        return self.game.press_step(self._position, marked, 1 if button is Button.MORE else -1)

    def _play(self, move: Position) -> Move:
        self.game.legal(self._position, move)
        self.session.send(Cue.LAMP_OUT)
        return Move(move)

    def release(self, button: Button) -> None:
        if button is Button.GO:
            self._hold_ends = math.inf

    def cancel_press(self, now: float) -> None:
        self._mark(self._before_press, now)

    def tick(self, now: float) -> Outcome | None:
        return Shortcut.CHOICES if now >= self._hold_ends else None

    def deadline(self, now: float) -> float:
        return min(self._hold_ends, self._marking.deadline(now))

    def working_buttons(self, picture: Picture, now: float) -> frozenset[Button]:
        return frozenset(filter(self._changes_something, filter(self.cabinet.has, Button)))

    def _changes_something(self, button: Button) -> bool:
        if button is Button.GO:
            return self._marking.move is not None
        try:
            return self._after_press(button) != self._marking.move
        except Refusal:
            return False

    def lamps(self, now: float) -> Frame:
        sign = Sign.YOUR_MOVE if self.match.visitor_to_move else Sign.MACHINE_MOVE
        return self._marking.frame(now, sign)

    def figure(self, board: Board, marked: Position | None) -> Board | Bundles:
        """Only a preview shows what the marked move would leave."""
        match, coach = self.match, self._coach
        figure = figure_after(match, board._replace(marked=frozenset()), None, match.aid)
        if isinstance(figure, Bundles):
            lamps = Take(min(board.marked)[0], len(board.marked)) if board.marked else None
            row = lamps.row if lamps else coach.shown_row if coach else None
            if row is not None and figure.needs_cover:
                figure = figure.covering(row)
            return figure._replace(marked=lamps)
        if match.previews:
            return super().figure(board, marked)
        return figure._replace(marked=board.marked)

    def picture(self, now: float) -> Picture:
        coach, marked = self._coach, self._marking.move
        board = self.match.board(self._position, marked)
        picture = self.turn_picture(self.lamps(now), board, self._prompt(), marked)
        picture = picture._replace(how_to_type=self.game.picker.how_to_type)
        picture = self._coached(picture, coach) if coach else self._uncoached(picture)
        if picture.preview is False:  # it must not ask for GO while it says that the move loses
            return picture._replace(controls=dimmed(picture.controls))
        return picture

    def _uncoached(self, picture: Picture) -> Picture:
        match, marked, picker = self.match, self._marking.move, self.game.picker
        is_suggested = marked == self._suggested
        notice = None if self.session.choices.answer_hidden else match.notice
        prompt, status, preview = picture.prompt, picture.status, None
        if marked is not None and is_suggested:
            preview = True
            status = status and status._replace(gauge=None)  # the prompt says it already
        elif marked is not None and status and status.note:
            preview = match.rules.is_safe(marked, match.ending)
            if not preview:
                move = picker.describe(self._position, marked)
                prompt = say("{move}. {reason}", move=move, reason=say("This move loses"))
        news = notice or match.last_move
        is_first = not (match.turns or news or marked is not None or self.cabinet.touch_only)
        on_panel = len(picture.row_controls) <= ROWS  # with more, the player has keys or touch
        if marked is not None:
            news = notice if is_suggested else picker.other_row if self._changed_row else None
        can_vary = self.cabinet.has_more and self._changes_something(Button.MORE)
        advice = picker.how_to_vary if can_vary and not is_suggested else None
        footer = HOLD_GO if is_first and on_panel else advice
        return picture._replace(
            prompt=prompt, news=news, footer=footer, status=status, preview=preview
        )

    def _coached(self, picture: Picture, coach: Coach) -> Picture:
        """One sentence at a time: the board shows the machine's last move, so there is no news."""
        match, marked, picker, body = self.match, self._marking.move, self.game.picker, picture.body
        assert isinstance(body, Board | Bundles)
        is_covered = isinstance(body, Bundles) and body.covered
        if isinstance(body, Bundles) and (is_covered or body.needs_cover):
            picture = picture._replace(how_to_type=OR_A_ROW)
        if marked is None:
            news = match.last_move if match.rules.solo else None  # the answer to the last guess
            return picture._replace(prompt=coach.prompt(None, body), news=news)
        move = picker.describe(self._position, marked)
        if match.task is Task.SPLIT:
            move = say("choose {count}", count=len(self._marking.board.marked))
        if marked == self._suggested:
            return picture._replace(prompt=say("Hint: {move}.", move=move), preview=True)
        prompt = coach.prompt(marked, body)
        if self._changed_row and picker.other_row and not (is_covered or match.previews):
            prompt = picker.other_row
        preview = coach.wins(marked) if match.previews else None
        return picture._replace(prompt=prompt, marked_move=move, preview=preview)

    def _prompt(self) -> Text:
        picker, marked = self.game.picker, self._marking.move
        if marked is None:
            is_later = self.match.visitor_has_moved or self.match.notice
            return picker.reminder if is_later else picker.how_to_pick
        move = picker.describe(self._position, marked)
        if marked == self._suggested:
            return join(say("Hint: {move}.", move=move), say("Press GO."))
        return say("{move}? Press GO.", move=move)
