"""A visit, from top to bottom: attract, play, see why, try again, learn.

Yielding a scene shows it, and evaluates to its result. Yielding a `Think` runs slow work on another
thread, and evaluates to the answer.
"""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from kiosk.games.ladder import Task
from kiosk.model.events import Shortcut, Think
from kiosk.model.picture import Aid, Cue
from kiosk.model.record import SawWhy
from kiosk.model.text import Text, say
from kiosk.visit.coach import Coach, coach_for_turn
from kiosk.visit.dealing import (
    deal_game,
    deal_step,
    next_listed_game,
    plan_lesson,
    retry_from,
    set_up_game,
    taught_game,
)
from kiosk.visit.lesson import Lesson
from kiosk.visit.match import Match, Position
from kiosk.visit.options import Opponent
from kiosk.visit.scenes.attract import Asleep, Attract
from kiosk.visit.scenes.choices import Access, Help, MoreGames
from kiosk.visit.scenes.lesson_pages import BadgeWon, Feedback, RestOffer, ShowSummary, StepOver
from kiosk.visit.scenes.machine_turn import MachineTurn
from kiosk.visit.scenes.over import GameOver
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
OPPONENTS = {Shortcut.ONE_PLAYER: Opponent.MACHINE, Shortcut.TWO_PLAYERS: Opponent.PERSON}
NEW_GAMES = {Choice.NEW_GAME, Shortcut.LEAVE_LESSON, Shortcut.LESSON, Shortcut.NEXT_POSITION}


def visit(session: Session) -> Flow[None]:
    """It never ends by itself. When the visitor has gone, `Visit` drops it and starts another."""
    request: Request | Match = Choice.BACK
    while request is Choice.BACK:
        request = yield Attract(session) if session.is_open else Asleep(session)
    session.start_visit()
    match = session.begin((yield from new_game(session, request)))
    while True:
        request = (yield from play(session, match)) or (yield from show_result(session, match))
        match = yield from follow(session, match, request)


def follow(session: Session, match: Match, request: Request | Match) -> Flow[Match]:
    """Do what the visitor asked for, and return the game to continue with."""
    while True:
        match request:
            case Match():
                return session.begin(request)
            case _ if request in MENUS:
                request = yield MENUS[request](session, match)
            case _ if request in NEW_GAMES or request in OPPONENTS:
                request = yield from new_game(session, request)
            case Choice.NEXT_STEP if match.lesson:
                request = yield from prepare_step(session, match.lesson.after(match.won_unaided))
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
            case Shortcut.HINT:
                session.choose(answer_hidden=False)
                match.give_hint((yield session.think(lambda _: hint(match))), mark=True)
                return match
            case Shortcut.UNDO:
                session.undo(match)
                return match
            case _:
                return match


def hint(match: Match) -> Position | None:
    coach = coach_for_turn(match) if match.coached else None
    return coach.best if coach else best_move(match)


def new_game(session: Session, request: Request | Match) -> Flow[Match]:
    if request is Shortcut.NEXT_POSITION:
        return next_listed_game(session)
    if request is Shortcut.LESSON:
        return (yield from start_lesson(session))
    if isinstance(request, Shortcut) and request in OPPONENTS:
        session.choose(opponent=OPPONENTS[request])
    work = partial(deal_game, session.choices, session.options, sum(session.friends_wins))
    match: Match = yield session.think(work)
    return match


def play(session: Session, match: Match) -> Flow[Request | None]:
    """Take turns until the game is over, or until the visitor asks for something."""
    while not match.is_over:
        turn = visitor_turn if match.visitor_to_move or session.two_people(match) else machine_turn
        if request := (yield from turn(session, match)):
            return request
        session.note_seen(match)
    return None


def visitor_turn(session: Session, match: Match) -> Flow[Request | None]:
    if summary := match.summary:
        match.summary = None
        if request := (yield from interlude(ShowSummary(session, match, summary))):
            return request
    coach: Coach | None = None
    if match.coached:
        coach = yield Think(lambda: coach_for_turn(match))
    elif session.options.show_hints:
        match.give_hint((yield session.think(lambda _: best_move(match))), mark=False)
    result: Move | Request = yield VisitorTurn(session, match, coach)
    if not isinstance(result, Move):
        return result
    move, request = result.position, None
    if coach and session.hides_answer(match):
        # The coach is silent, so any move stands, and only the end of the game judges it.
        match.task = Task.GAME
    elif coach and not coach.wins(move):
        return (yield from answer_mistake(session, match, move, coach.fault(move)))
    elif coach and (praise := coach.praise(move)):
        session.send(Cue.RIGHT)
        request = yield from interlude(Feedback(session, match, move, praise))
    match.play(move)
    return request


def interlude(scene: Scene) -> Flow[Request | None]:
    """Show a scene that leads nowhere, unless the visitor asks for something in it."""
    request: Request = yield scene
    return None if request is Choice.BACK else request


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


def answer_mistake(
    session: Session, match: Match, move: Position, fault: Text
) -> Flow[Request | None]:
    """Show the answer to a mistake on a copy of the game, so that the real one is unchanged."""
    match.note_mistake(move)
    # A split has no answer, and in a game for one an answer would reveal the secret.
    if match.rules.solo or match.task is Task.SPLIT:
        return (yield from interlude(Feedback(session, match, None, fault)))
    trial = replace(match, turns=list(match.turns), aid=Aid.FULL, task=Task.GAME)
    request = yield from interlude(Feedback(session, trial, move, fault))
    trial.play(move)
    if request or trial.is_over:
        return request
    reply = yield Think(lambda: best_move(trial))
    result: Move | Request = yield MachineTurn(session, trial, reply)
    if not isinstance(result, Move):
        return result
    trial.play(reply, by_machine=True)
    words = say("Then I would win, so try again.")
    return (yield from interlude(Feedback(session, trial, None, words)))


def show_result(session: Session, match: Match) -> Flow[Request | Match]:
    scene = GameOver(session, match, is_new=session.finish(match))
    if lesson := match.lesson:
        session.note_lesson(reached := lesson.after(match.won_unaided))
    if lesson and match.lesson_goes_on:
        if reached.badges > lesson.badges:
            scene = BadgeWon(session, match, is_new=True)
        elif reached.offers_rest:
            scene = RestOffer(session, match)
        elif match.task is Task.GAME:
            scene = StepOver(session, match)
        else:
            return Choice.NEXT_STEP
    result: Request | Match = yield scene
    return result


def see_why(session: Session, match: Match) -> Flow[Request | Match]:
    # If two people play, explain the game to the loser.
    for_visitor = not (session.two_people(match) and match.visitor_won)
    point = yield session.think(lambda _: find_turning_point(match, for_visitor))
    session.saw_why = True
    session.send(SawWhy())
    request: Request = yield SeeWhy(session, match, point)
    return retry_from(session, match, point) if request is Choice.TRY_AGAIN else request


def start_lesson(session: Session) -> Flow[Match]:
    game, _ = taught_game(session.choices)
    if game is not session.choices.game and game in session.options.games:
        session.choose_game(game)
    game, ending = taught_game(session.choices)
    if (lesson := session.lessons.get((game.name, ending))) is None:
        lesson = yield Think(partial(plan_lesson, session.choices, session.cabinet))
    session.note_lesson(lesson)
    return (yield from prepare_step(session, lesson))


def prepare_step(session: Session, lesson: Lesson) -> Flow[Match]:
    work = partial(deal_step, lesson, session.seen, session.choices, session.options)
    match: Match = yield session.think(work)
    return match
