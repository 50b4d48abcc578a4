"""The picture of a game in progress, which is the same on either side's turn."""

from hardware.panel import Button, Frame, Sign
from kiosk.games.ladder import Task
from kiosk.model.board import Board, Bundles, Ring, Take, Tone
from kiosk.model.cabinet import Cabinet
from kiosk.model.events import Shortcut
from kiosk.model.picture import Aid, Control, Gauge, LessonPlace, Phase, Picture, Status
from kiosk.model.relays import Relays
from kiosk.model.text import Text, say
from kiosk.visit import figure
from kiosk.visit.lesson_deals import taught_game
from kiosk.visit.match import Match, Position
from kiosk.visit.scenes.scene import row_controls, wired
from kiosk.visit.session import Session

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


def lesson_label(session: Session) -> Text:
    game, ending = taught_game(session.choices)
    if lesson := session.lessons.get((game.name, ending)):
        return say("Practise") if lesson.finished else say("Learn more")
    return say("Teach me") if game is session.choices.game else say("Learn Nim")


def lesson_place(session: Session, match: Match) -> LessonPlace | None:
    if (lesson := match.lesson) is None:
        return None
    is_split = match.task is Task.SPLIT
    aid = Aid.NONE if session.choices.answer_hidden and not is_split else match.aid
    badges = session.lessons[lesson.game.name, lesson.ending].badges
    return LessonPlace(
        lesson.at + 1,
        len(lesson.steps),
        is_split,
        aid,
        lesson.part_number,
        len(lesson.parts),
        badges,
    )


def _heading(match: Match) -> Text:
    """A step's title can say that there is no help, or a badge to win, only while that is so."""
    if (lesson := match.lesson) is None:
        return match.game.goal(match.ending)
    as_planned = lesson.step.aid is Aid.FULL or not (match.helped or lesson.more_help)
    return lesson.step.title if as_planned else say("With some help")


def as_dealt(match: Match, board: Board, cabinet: Cabinet) -> Board:
    """Only the lamps that this game began with."""
    return board._replace(sockets=match.game.picker.sockets(match.start, cabinet))


def with_last_move(match: Match, body: Board | Bundles, cabinet: Cabinet) -> Board | Bundles:
    """The machine's last move stays marked until the visitor has moved."""
    if (turn := match.machines_turn) is None:
        return body
    cells = match.game.picker.preview(turn.position, turn.move, cabinet).marked
    if isinstance(body, Bundles):
        return body._replace(taken=Take(min(cells)[0], len(cells)))
    return body._replace(rings=(*body.rings, Ring(cells, Tone.TAKEN)))


def game_picture(
    session: Session,
    match: Match,
    phase: Phase,
    lamps: Frame,
    board: Board,
    prompt: Text,
    marked: Position | None = None,
    shown_row: int | None = None,
    ready: bool = False,
) -> Picture:
    cabinet, game, lesson, coached = session.cabinet, match.game, match.lesson, match.coached
    board = as_dealt(match, board, cabinet)
    body: Board | Bundles
    if session.choices.answer_hidden and match.task is not Task.SPLIT:
        body = board
    elif phase is Phase.VISITOR:
        body = figure.question(match, board, marked, shown_row)
    else:
        body = figure.answer(match, board, marked, match.aid)
    if lesson:
        other = Control(None, say("Stop"), action=Shortcut.LEAVE_LESSON)
    elif session.options.presenter:
        other = Control(None, say("Presenter"), action=Shortcut.PRESENTER)
    else:
        other = Control(None, lesson_label(session), action=Shortcut.LESSON)
    is_large = session.choices.large_binary and game.explainer.nim_sum(match.start, match.ending)
    status = None
    if is_large or not coached:
        status = _status(session, match, lamps, marked, phase == Phase.VISITOR)
    picture = Picture(
        phase,
        lamps,
        with_last_move(match, body, cabinet),
        prompt,
        heading=_heading(match),
        rule=game.summary,
        shows_rule=not (coached or any(turn.by_visitor for turn in match.turns)),
        last_move=match.last_move,
        controls=wired(
            cabinet,
            Control(Button.LESS),
            Control(Button.MORE),
            Control(Button.GO, bright=ready),
            other,
            Control(None, say("Help"), action=Shortcut.CHOICES),
        ),
        row_controls=row_controls(game, board, cabinet),
        status=status,
        lesson=lesson_place(session, match),
        position=match.rules.write(match.position),
    )
    if not is_large:
        return picture
    close = Control(None, say("Close"), action=Shortcut.LARGE_BINARY)
    return picture._replace(large_binary=True, controls=(close,))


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
    choices = session.choices
    is_open = bool(working and (choices.columns or choices.large_binary))
    if columns and match.game.explainer.draws_bundles and not choices.large_binary:
        # The relays show the nim-sum, so they are hidden with it. Two people never see them work.
        if is_open or (session.options.show_nim_sum and not two_people):
            rows = len(match.game.picker.sockets(match.start, session.cabinet))
            rests = choices.answer_hidden or not is_open
            relays = Relays(columns.numbers[:rows], columns.sizes, columns.zero_wins, resting=rests)
            status = status._replace(relays=relays)
        columns = None
    if choices.answer_hidden:
        question = columns._replace(nim_sum=None) if columns and choices.large_binary else None
        return status._replace(columns=question)
    if is_open or session.options.show_nim_sum:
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
