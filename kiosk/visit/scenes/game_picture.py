"""The picture of a game in progress, which is the same on either side's turn."""

from typing import ClassVar

from hardware.panel import Button, Frame, Sign
from kiosk.games.ladder import Task
from kiosk.games.nim_sum import bundle_sizes
from kiosk.model.board import Board, Bundles, Ring, Take, Tone
from kiosk.model.events import Shortcut
from kiosk.model.picture import Aid, Control, Gauge, Phase, Picture, Status
from kiosk.model.relays import Relays
from kiosk.model.text import Text, say
from kiosk.visit.match import Match, Position
from kiosk.visit.scenes.scene import MatchScene, row_controls
from kiosk.visit.session import Session

STEPPERS = (Control(Button.LESS), Control(Button.MORE))
STOP = Control(None, say("Stop"), action=Shortcut.LEAVE_LESSON)
HELP = Control(None, say("Help"), action=Shortcut.CHOICES)
CLOSE = Control(None, say("Close"), action=Shortcut.LARGE_BINARY)
SIGNS = {
    Sign.YOUR_MOVE: (say("Your move"), say("Player 1")),
    Sign.MACHINE_MOVE: (say("My move"), say("Player 2")),
    Sign.YOU_WIN: (say("You win"), say("Player 1 wins")),
    Sign.MACHINE_WINS: (say("I win"), say("Player 2 wins")),
}
AHEAD = {
    True: (say("You are ahead"), say("Player 1 leads")),
    False: (say("I am ahead"), say("Player 2 leads")),
}


def figure_after(match: Match, board: Board, move: Position | None, aid: Aid) -> Board | Bundles:
    """What `move` leaves, with its lamps still shown, and as much pattern as `aid` allows."""
    explainer, lesson = match.game.explainer, match.lesson
    left = match.position if move is None else move
    if match.task is Task.SPLIT:
        assert isinstance(match.start, tuple) and isinstance(left, tuple)
        whole = max(match.start)
        rows = Bundles(match.start, bundle_sizes(match.start), whole, board.piece, coloured=False)
        return rows.lifted(Take(match.start.index(whole), max(left)))._replace(splitting=True)
    if aid is Aid.NONE:
        return board
    if lesson and not lesson.step.diagram:
        return explainer.whole_rows(board, left, match.ending)
    figure = explainer.diagram(board, match.position, move, match.ending, None)
    return figure._replace(coloured=aid is Aid.FULL) if isinstance(figure, Bundles) else figure


def _heading(match: Match) -> Text:
    """A step's title can say that there is no help, or a badge to win, only while that is so."""
    if (lesson := match.lesson) is None:
        return match.game.goal(match.ending)
    as_planned = lesson.step.aid is Aid.FULL or not (match.helped or lesson.more_help)
    return lesson.step.title if as_planned else say("With some help")


def with_last_move(match: Match, body: Board | Bundles) -> Board | Bundles:
    """The machine's last move stays marked until the visitor has moved."""
    if (turn := match.machines_turn) is None:
        return body
    cells = match.board(turn.position, turn.move).marked
    if isinstance(body, Bundles):
        return body._replace(taken=Take(min(cells)[0], len(cells)))
    return body._replace(rings=(*body.rings, Ring(cells, Tone.TAKEN)))


class TurnScene(MatchScene):
    phase: ClassVar[Phase]
    can_cancel_press = True

    def figure(self, board: Board, marked: Position | None) -> Board | Bundles:
        return figure_after(self.match, board, marked, self.match.aid)

    def turn_picture(
        self, lamps: Frame, board: Board, prompt: Text, marked: Position | None
    ) -> Picture:
        session, match, game = self.session, self.match, self.game
        choosing = self.phase is Phase.VISITOR
        body = board if session.hides_answer(match) else self.figure(board, marked)
        if match.lesson:
            other = STOP
        elif session.options.presenter:
            other = Control(None, say("Presenter"), action=Shortcut.PRESENTER)
        else:
            other = Control(None, self.lesson_label(), action=Shortcut.LESSON)
        go = Control(Button.GO, bright=choosing and marked is not None)
        rows = row_controls(game, board, self.cabinet)
        is_large = session.choices.large_binary and self.has_nim_sum
        has_status = is_large or not match.coached
        picture = Picture(
            self.phase,
            lamps,
            with_last_move(match, body),
            prompt,
            heading=_heading(match),
            rule=game.summary,
            shows_rule=not (match.coached or match.visitor_has_moved),
            last_move=match.last_move,
            controls=self.wired(*STEPPERS, go, other, HELP),
            row_controls=rows if choosing else dimmed(rows),
            status=_status(session, match, lamps, marked, choosing) if has_status else None,
            lesson=self.lesson_place(),
            position=match.rules.write(match.position),
        )
        return picture._replace(large_binary=True, controls=(CLOSE,)) if is_large else picture


def dimmed(controls: tuple[Control, ...]) -> tuple[Control, ...]:
    return tuple(control._replace(bright=False) for control in controls)


def _status(
    session: Session, match: Match, lamps: Frame, marked: Position | None, choosing: bool
) -> Status:
    """Only open relays or columns change with the marked move, because they count as help."""
    rules, two_people = match.rules, session.two_people(match)
    (sign,) = lamps.signs
    status = Status(
        SIGNS[sign][two_people], token=match.token_at_stake, machines_sign=sign is Sign.MACHINE_MOVE
    )
    if rules.solo or rules.slow_to_solve:
        return status
    working = match.game.explainer.nim_sum(match.position, match.ending)
    columns = working
    if working and choosing and marked is not None:
        after = match.game.explainer.nim_sum(marked, match.ending)
        # No column goes away while a move is marked, so that the digits stay in their places.
        columns = after and after._replace(sizes=max(working.sizes, after.sizes))
    choices, options = session.choices, session.options
    is_open = bool(working and (choices.columns or choices.large_binary))
    if columns and match.game.explainer.draws_bundles and not choices.large_binary:
        # Resting relays say that they work on the machine's turn, so they show only if that is so.
        will_work = options.show_nim_sum and options.think_seconds and not two_people
        if (is_open or will_work) and not choices.answer_hidden:
            heaps = columns.numbers[: len(match.board(match.start).sockets)]
            relays = Relays(heaps, columns.sizes, columns.zero_wins, resting=not is_open)
            status = status._replace(relays=relays)
        columns = None
    if choices.answer_hidden:
        question = columns._replace(nim_sum=None) if columns and choices.large_binary else None
        return status._replace(columns=question)
    if is_open or options.show_nim_sum:
        ahead = rules.is_safe(match.position, match.ending) != match.visitor_to_move
        total = working.nim_sum if working else None
        gauge = Gauge(ahead, AHEAD[ahead][two_people], total, is_before=marked is not None)
        status = status._replace(gauge=gauge)
    if not is_open:
        return status
    if marked is None or not choosing:
        return status._replace(columns=columns)
    wins = rules.is_safe(marked, match.ending)
    return status._replace(
        columns=columns, note=say("This move wins") if wins else say("This move loses")
    )
