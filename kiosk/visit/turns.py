"""The game itself: the visitor's turn, and the machine's."""

import math
from random import Random

from hardware.panel import ROW_BUTTONS, Button, Frame, Pressed, Released, Sign
from kiosk.games.levels import choose_move
from kiosk.games.rules import AnyGame
from kiosk.model.board import Board, Columns, Gauge
from kiosk.model.events import Input, Tapped, Typed
from kiosk.model.picture import Control, Cue, Picture, Status
from kiosk.model.record import Kind
from kiosk.model.text import Refusal, Text, say
from kiosk.visit.match import Position, best_move
from kiosk.visit.scene import SIGNS, Marking, Scene, frame, row_controls, wired
from kiosk.visit.session import Next, Session

HOLD_SECONDS = 1.0
LAMP_SECONDS = 0.22
SLOWEST_REVEAL_SECONDS = 1.2
RELAY_SECONDS = (0.05, 0.16)

TWO_PEOPLE_SIGNS = (say("Player 1"), say("Player 2"), say("Player 1 wins"), say("Player 2 wins"))


def signs_of(session: Session) -> tuple[Text, ...]:
    return TWO_PEOPLE_SIGNS if session.two_people else SIGNS


def hint_for(game: AnyGame, position: Position, best: Position | None) -> Text:
    if best is None and game.solo:
        return say("Too few guesses are left to be sure. Try your luck!")
    if best is None:
        return say("No move is sure to win here. Play on, and hope for a slip.")
    return say("Hint: {move}.", move=game.describe(position, best))


def game_picture(
    session: Session,
    phase: str,
    lamps: Frame,
    board: Board,
    prompt: Text,
    marked: Position | None = None,
) -> Picture:
    """The cabinet as it looks on either side's turn."""
    match, options = session.match, session.options
    game = match.game
    columns = game.columns(match.position if marked is None else marked, match.ending)
    gauge: Gauge | Columns | None = None
    if session.choices.columns:
        gauge = columns
    elif options.show_nim_sum:
        gauge = game.gauge(match.position, match.ending)
    if phase == "visitor" and (session.choices.columns or match.kind is Kind.RETRY):
        board = board._replace(
            rings=board.rings or game.groups(match.position if marked is None else marked)
        )
    less, more = game.step_labels
    further = Control(None, say("More games"), action=Next.MORE_GAMES)
    if options.presenter:
        further = Control(None, say("Presenter"), action=Next.PRESENTER)
    others = [name for code, name in options.languages.items() if code != session.choices.language]
    footer = say("Hold GO for help and more games")
    if others:
        footer = say("Hold GO for help, more games, {languages}", languages=", ".join(others[:4]))
    return Picture(
        phase,
        lamps,
        board,
        prompt,
        heading=game.rule(match.ending),
        footer=footer,
        controls=wired(
            options.cabinet,
            Control(None, say("Help, language") if others else say("Help"), action=Next.CHOICES),
            Control(Button.LESS, less),
            Control(Button.MORE, more),
            Control(Button.GO, bright=marked is not None),
            further,
        ),
        row_controls=row_controls(game, board, options.cabinet),
        status=Status(signs_of(session), gauge or session.score, Next.COLUMNS if gauge else ""),
        position=game.write(match.position),
    )


class VisitorTurn(Scene):
    shortcuts = frozenset({Next.CHOICES, Next.MORE_GAMES, Next.HINT, Next.COLUMNS})

    def __init__(self, session: Session, now: float) -> None:
        super().__init__(session, now)
        self._match = session.match
        self._hold_ends = math.inf
        self._mark(None, now)
        self.note_columns()
        if session.options.show_hints:
            self.ask_hint(now, mark=False)

    def note_columns(self) -> None:
        match = self._match
        if self.session.choices.columns and match.game.columns(match.position, match.ending):
            match.used_columns = True

    def ask_hint(self, now: float, mark: bool = True) -> None:
        match = self._match
        game, position = match.game, match.position
        match.used_hint = True

        def show(best: Position | None) -> None:
            match.hint = hint_for(game, position, best)
            if mark and best is not None:
                self._mark(best, now)

        self.session.think(lambda _: best_move(game, position, match.ending), show)

    def _mark(self, move: Position | None, now: float) -> None:
        self._marking = Marking(self._match.game, self._match.position, move, self.cabinet, now)

    def take(self, event: Input, now: float) -> Next | None:
        game, position, marked = self._match.game, self._match.position, self._marking.move
        if isinstance(event, Released) and event.button is not Button.GO:
            return None
        self._hold_ends = math.inf
        match event:
            case Typed(line):
                return self._play(game.type_move(position, line))
            case Tapped(cells):
                self._mark(game.tap(position, marked, cells, self.cabinet), now)
            case Pressed(Button.GO) if marked is not None:
                return self._play(marked)
            case Pressed(Button.GO):
                self._hold_ends = now + HOLD_SECONDS
                raise Refusal(say("Nothing is chosen yet. {how}", how=game.how_to_pick))
            case Pressed(Button.LESS | Button.MORE as button):
                step = 1 if button is Button.MORE else -1
                self._mark(game.press_step(position, marked, step), now)
            case Pressed(button):
                row = ROW_BUTTONS.index(button)
                self._mark(game.press_row(position, marked, row, self.cabinet), now)
        return None

    def _play(self, move: Position) -> Next:
        self._match.play(move)
        self._mark(None, self.began)
        self.session.effects.append(Cue.LAMP_OUT)
        return Next.PLAY

    def tick(self, now: float) -> Next | None:
        return Next.CHOICES if now >= self._hold_ends else None

    def deadline(self, now: float) -> float:
        return min(self._hold_ends, self._marking.deadline(now))

    def picture(self, now: float) -> Picture:
        match, marked = self._match, self._marking.move
        prompt = match.game.how_to_pick
        if marked is not None:
            prompt = say("{move}? Press GO.", move=match.game.describe(match.position, marked))
        sign = Sign.YOUR_MOVE if match.visitor_to_move else Sign.MACHINE_MOVE
        lamps = frame(self._marking.lit(now), sign)
        picture = game_picture(self.session, "visitor", lamps, self._marking.board, prompt, marked)
        return picture._replace(news=match.latest, how_to_type=match.game.how_to_type)


class MachineTurn(Scene):
    """It pauses, to the clatter of relays, and then puts its lamps out one by one."""

    waits_for_visitor = False

    def __init__(self, session: Session, now: float, planned: Position | None = None) -> None:
        super().__init__(session, now)
        self._match = match = session.match
        self._move = planned
        self._pause_ends = now + session.options.think_seconds
        self._clatter = Random(len(match.turns))
        self._next_beat = now
        self._board = match.game.board(match.position, self.cabinet)
        self._lamp_seconds: float | None = None  # set once the move is showing
        if planned is None:
            rules = (match.game, match.position, match.start, match.ending, match.level)
            session.think(lambda random: choose_move(*rules, random), self._decide)

    def _decide(self, move: Position) -> None:
        self._move = move

    def take(self, event: Input, now: float) -> None:
        if not isinstance(event, Released):
            raise Refusal(say("Wait a moment: it is my move."))

    def tick(self, now: float) -> Next | None:
        match = self._match
        if self._lamp_seconds is None:
            if self._move is None or now < self._pause_ends:
                if now >= self._next_beat:
                    self.session.effects.append(Cue.RELAY)
                    self._next_beat = now + self._clatter.uniform(*RELAY_SECONDS)
                return None
            self._board = match.game.preview(match.position, self._move, self.cabinet)
            pace = min(LAMP_SECONDS, SLOWEST_REVEAL_SECONDS / len(self._board.marked))
            self._lamp_seconds = pace if self.session.options.think_seconds else 0
            self._next_beat = now + self._lamp_seconds
        while now >= self._next_beat:
            if not self._board.marked:
                news = self._announcement()
                match.play(self._move)
                match.news = news
                return Next.PLAY
            last = {max(self._board.marked)}
            lit, marked = self._board.lit - last, self._board.marked - last
            self._board = self._board._replace(lit=lit, marked=marked)
            self._next_beat = now + self._lamp_seconds
            if self._lamp_seconds or not marked:
                self.session.effects.append(Cue.LAMP_OUT)
        return None

    def _announcement(self) -> Text:
        match = self._match
        return say(
            "The machine played: {move}.", move=match.game.describe(match.position, self._move)
        )

    def deadline(self, now: float) -> float:
        return min(self._next_beat, self._pause_ends if now < self._pause_ends else math.inf)

    def picture(self, now: float) -> Picture:
        prompt = say("I am thinking…") if self._lamp_seconds is None else self._announcement()
        lamps = frame(self._board.lit, Sign.MACHINE_MOVE)
        return game_picture(self.session, "machine", lamps, self._board, prompt)._replace(
            row_controls=row_controls(
                self._match.game, self._board._replace(marked=frozenset()), self.cabinet
            )
        )
