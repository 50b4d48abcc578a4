"""Where each `Next` leads: the map of a visit."""

from collections.abc import Callable
from random import Random

from kiosk.model.record import SawWhy
from kiosk.model.text import Refusal, say
from kiosk.visit.choices import Help, MoreGames
from kiosk.visit.match import Finding, Position, TurningPoint, best_move, deal, look_back
from kiosk.visit.over import Over
from kiosk.visit.presenter import Presenter, SetUp
from kiosk.visit.scene import Scene
from kiosk.visit.session import Next, Opponent, Session
from kiosk.visit.turns import MachineTurn, VisitorTurn, hint_for
from kiosk.visit.why import Exit, Explanation, rewind_slide, slides_of


class Routes:
    """Holds the current scene. A route that must think first leaves it up until the answer."""

    def __init__(self, session: Session, scene: Scene, now: float) -> None:
        self.session = session
        self.scene = scene
        self.now = now
        self._lesson: TurningPoint
        self._planned: Position | None = None

    def follow(self, target: Next) -> None:
        session = self.session
        routes: dict[Next, Callable[[], Scene | None]] = {
            Next.NEW_GAME: self._deal,
            Next.PLAY: self._play,
            Next.MACHINE: lambda: MachineTurn(session, self.now, self._planned),
            Next.WHY: self._look_back,
            Next.RETRY: self._retry,
            Next.CHOICES: lambda: Help(session, self.now),
            Next.MORE_GAMES: lambda: MoreGames(session, self.now),
            Next.HINT: self._hint,
            Next.COLUMNS: self._switch_columns,
            Next.PRESENTER: lambda: Presenter(session, self.now),
            Next.UNDO: self._undo,
            Next.SET_UP: lambda: SetUp(session, self.now),
            Next.REASONING: lambda: self._reason(Next.PLAY),
            Next.PAGE: lambda: self.scene,
        }
        self.scene = routes[target]() or self.scene

    def _deal(self) -> None:
        session, chosen = self.session, self.session.choices

        def work(random: Random) -> tuple[Position, bool]:
            cabinet = session.options.cabinet
            return deal(chosen.game, chosen.start, chosen.ending, chosen.first, cabinet, random)

        def begin(dealt: tuple[Position, bool]) -> Next:
            session.begin(*dealt, self.now)
            return Next.PLAY

        session.think(work, begin)

    def _play(self) -> Scene | None:
        session = self.session
        if session.match.is_over:
            return Over(session, self.now)
        if session.match.visitor_to_move or session.two_people:
            return VisitorTurn(session, self.now)
        if session.choices.opponent is Opponent.MACHINE_EXPLAINING:
            self._reason(Next.MACHINE)
            return None
        return MachineTurn(session, self.now)

    def _hint(self) -> Scene | None:
        scene = self._play()
        if isinstance(scene, VisitorTurn):
            scene.ask_hint(self.now)
        return scene

    def _switch_columns(self) -> None:
        self.session.choose(columns=not self.session.choices.columns)
        if isinstance(self.scene, VisitorTurn):
            self.scene.note_columns()

    def _look_back(self) -> None:
        session, match, cabinet = self.session, self.session.match, self.session.options.cabinet
        for_visitor = not (session.two_people and match.visitor_won)  # of two people, the loser

        def show(lesson: TurningPoint) -> None:
            self._lesson = lesson
            session.saw_why = True
            session.effects.append(SawWhy())
            slides = [
                rewind_slide(match, lesson, cabinet),
                *slides_of(match, lesson.position, lesson.best, cabinet),
            ]
            hopeless = lesson.finding is Finding.NO_CHANCE
            retry = Exit(
                say("Swap sides and try") if hopeless else say("Try again from here"), Next.RETRY
            )
            new_game = Exit(say("New game"), Next.NEW_GAME)
            self.scene = Explanation(session, self.now, lesson.position, slides, retry, new_game)

        session.think(lambda _: look_back(match, for_visitor), show)

    def _retry(self) -> Scene | None:
        """The visitor takes the side that can win."""
        session, lesson = self.session, self._lesson
        start = session.match.game.rewind(lesson.position, session.random)
        session.begin(
            start, lesson.best is not None or session.match.game.solo, self.now, retry=True
        )
        if lesson.finding is Finding.SLIP:
            session.match.hint = hint_for(session.match.game, start, lesson.best)
        return self._play()

    def _reason(self, then: Next) -> None:
        session, match = self.session, self.session.match
        if match.is_over:
            return self._look_back()
        position = match.position

        def show(best: Position | None) -> None:
            self._planned = best
            slides = slides_of(match, position, best, session.options.cabinet)
            back = Exit(say("Back to the game"), then)
            self.scene = Explanation(session, self.now, position, slides, back)

        return session.think(lambda _: best_move(match.game, position, match.ending), show)

    def _undo(self) -> Scene | None:
        """Back to before the last move that a person made."""
        session, match = self.session, self.session.match
        if not any(turn.by_visitor or session.two_people for turn in match.turns):
            raise Refusal(say("There is no move to take back."))
        match.take_back()
        while not (match.visitor_to_move or session.two_people):
            match.take_back()
        session.unfinished = True
        return self._play()
