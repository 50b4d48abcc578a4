"""A visit, from top to bottom: attract, play, see why, try again, learn.

Yielding a scene shows it, and evaluates to its result. Yielding a `Think` runs slow work on another
thread, and evaluates to the answer.
"""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Any, TypeVar

from kiosk.games.explainer import Coaching
from kiosk.model.events import Shortcut, Think
from kiosk.model.record import SawWhy
from kiosk.visit.coach import Coach
from kiosk.visit.dealing import deal_game, deal_step, next_listed_game, retry_from, set_up_game
from kiosk.visit.lesson import Lesson, plan_lesson
from kiosk.visit.match import Match, Position
from kiosk.visit.options import Opponent
from kiosk.visit.scenes.attract import Asleep, Attract
from kiosk.visit.scenes.choices import Access, Help, MoreGames
from kiosk.visit.scenes.machine_turn import MachineTurn, Mistake
from kiosk.visit.scenes.over import GameOver, StepWon
from kiosk.visit.scenes.presenter import ForAClass, Presenter, SetUp
from kiosk.visit.scenes.scene import Choice, Move, Request, Scene
from kiosk.visit.scenes.visitor_turn import VisitorTurn
from kiosk.visit.scenes.why import Reasoning, SeeWhy
from kiosk.visit.session import Session
from kiosk.visit.turning_point import best_move, find_turning_point

T = TypeVar("T")
Flow = Generator[Scene | Think, Any, T]

MENUS: dict[Request, Callable[[Session, Match], Scene]] = {
    Shortcut.CHOICES: Help,
    Shortcut.MORE_GAMES: MoreGames,
    Shortcut.PRESENTER: Presenter,
    Choice.ACCESS: Access,
    Choice.FOR_A_CLASS: ForAClass,
}


def visit(session: Session) -> Flow[None]:
    """It never ends by itself. When the visitor has gone, `Visit` drops it and starts another."""
    request: Request | Match | None = Choice.BACK
    while request is Choice.BACK:
        request = yield Attract(session) if session.is_open else Asleep(session)
    session.start_visit()
    if request is Shortcut.NEXT_POSITION:
        match = session.begin(next_listed_game(session))
    else:
        match = yield from (start_lesson if request is Shortcut.LESSON else new_game)(session)
    while True:
        request = yield from play(session, match)
        if request is None:
            request = yield from show_result(session, match)
        match = yield from follow(session, match, request)


def follow(session: Session, match: Match, request: Request | Match) -> Flow[Match]:
    """Do what the visitor asked for, and return the game to continue with."""
    while True:
        match request:
            case Match():
                return session.begin(request)
            case _ if request in MENUS:
                request = yield MENUS[request](session, match)
            case Choice.NEW_GAME | Shortcut.LEAVE_LESSON:
                return (yield from new_game(session))
            case Shortcut.LESSON:
                return (yield from start_lesson(session))
            case Choice.REPEAT_STEP if match.lesson:
                request = yield from prepare_step(session, match.lesson)
            case Choice.SEE_WHY | Shortcut.REASONING if match.is_over:
                request = yield from see_why(session, match)
            case Shortcut.REASONING:
                best = yield session.think(lambda _: best_move(match))
                request = yield Reasoning(session, match, best)
            case Shortcut.SET_UP:
                result = yield SetUp(session, match)
                if isinstance(result, Move):
                    result = set_up_game(session, match.game, match.ending, result.position)
                request = result
            case Shortcut.NEXT_POSITION:
                request = next_listed_game(session)
            case Shortcut.HINT:
                session.choose(answer_hidden=False)
                match.give_hint((yield session.think(lambda _: best_move(match))), mark=True)
                return match
            case Shortcut.UNDO:
                session.undo(match)
                return match
            case _:
                return match


def new_game(session: Session) -> Flow[Match]:
    choices, options = session.choices, session.options
    return session.begin((yield session.think(lambda random: deal_game(choices, options, random))))


def play(session: Session, match: Match) -> Flow[Request | None]:
    """Take turns until the game is over, or until the visitor asks for something."""
    while not match.is_over:
        turn = visitor_turn if match.visitor_to_move or session.two_people(match) else machine_turn
        if request := (yield from turn(session, match)):
            return request
    return None


def visitor_turn(session: Session, match: Match) -> Flow[Request | None]:
    coach: Coach | None = None
    if match.coaching is not Coaching.NONE:
        coach = yield Think(lambda: Coach.for_turn(match, session.cabinet))
    elif session.options.show_hints and not match.lesson:
        match.give_hint((yield session.think(lambda _: best_move(match))), mark=False)
    result: Move | Request = yield VisitorTurn(session, match, coach)
    if not isinstance(result, Move):
        return result
    if coach and not coach.wins(result.position):
        return (yield from answer_mistake(session, match, result.position))
    match.play(result.position)
    return None


def machine_turn(session: Session, match: Match) -> Flow[Request | None]:
    planned = None
    explains = session.choices.opponent is Opponent.MACHINE_EXPLAINING
    if explains and not (match.lesson or session.choices.answer_hidden):
        planned = yield session.think(lambda _: best_move(match))
        request: Request = yield Reasoning(session, match, planned, before_a_move=True)
        if request is not Choice.BACK:
            return request
    result: Move | Request = yield MachineTurn(session, match, planned)
    if not isinstance(result, Move):
        return result
    match.play(result.position, by_machine=True)
    return None


def answer_mistake(session: Session, match: Match, move: Position) -> Flow[Request | None]:
    """Show the answer to a mistake on a copy of the game, so that the real one is unchanged."""
    fault = match.note_mistake(move)
    trial = replace(match, turns=list(match.turns))
    if not match.rules.solo:  # in a game for one, an answer would reveal the secret
        trial.play(move)
        if not trial.is_over:
            reply = yield Think(lambda: best_move(trial))
            result: Move | Request = yield MachineTurn(session, trial, reply, fault)
            if not isinstance(result, Move):
                return result
            trial.play(reply, by_machine=True)
    request: Request = yield Mistake(session, trial, fault)
    return None if request is Choice.BACK else request


def show_result(session: Session, match: Match) -> Flow[Request | Match]:
    is_new = session.finish(match)
    scene = GameOver(session, match, is_new)
    if match.lesson and match.won_its_step:
        reached = match.lesson if match.lesson.is_at_end else match.lesson.next()
        if is_new and match.lesson.is_at_end and not match.helped:
            session.note_lesson(match.game.name, match.ending, parts=1, part=1, badges=1)
        if not match.lesson.is_at_end:
            scene = StepWon(session, match, (yield from prepare_step(session, reached)))
    result: Request | Match = yield scene
    return result


def see_why(session: Session, match: Match) -> Flow[Request | Match]:
    # If two people play, explain the game to the loser.
    for_visitor = not (session.two_people(match) and match.visitor_won)
    point = yield session.think(lambda _: find_turning_point(match, for_visitor, session.cabinet))
    session.saw_why = True
    session.send(SawWhy())
    request: Request = yield SeeWhy(session, match, point)
    return retry_from(session, match, point) if request is Choice.TRY_AGAIN else request


def start_lesson(session: Session) -> Flow[Match]:
    lesson = plan_lesson(session.choices.game, session.choices.ending, session.cabinet)
    if lesson.game is not session.choices.game and lesson.game in session.options.games:
        session.choose_game(lesson.game)
    match = session.begin((yield from prepare_step(session, lesson)))
    session.note_lesson(lesson.game.name, lesson.ending, parts=1, part=1, badges=0)
    return match


def prepare_step(session: Session, lesson: Lesson) -> Flow[Match]:
    choices, options = session.choices, session.options
    match: Match = yield session.think(lambda random: deal_step(lesson, choices, options, random))
    return match
