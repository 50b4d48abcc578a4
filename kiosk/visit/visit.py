"""The visit as the loop sees it, and the manners that hold in every scene."""

import math
from collections.abc import Callable
from dataclasses import astuple
from random import Random

from hardware.panel import Button, Pressed, Released, Sign
from kiosk.model.events import Asked, Effect, Input, Thought, Touched
from kiosk.model.picture import Cue, Picture
from kiosk.model.record import Score
from kiosk.model.text import Refusal, Text, say, say_count
from kiosk.visit import presenter
from kiosk.visit.attract import Attract
from kiosk.visit.routes import Routes
from kiosk.visit.scene import BLINK_SECONDS, beats, next_beat
from kiosk.visit.session import Next, Options, Session
from kiosk.visit.turns import MachineTurn, VisitorTurn

REFUSAL_SECONDS = 3.0
WINK_SECONDS = 0.07  # with no screen, the signs answer a press that is refused
DOUBLE_TAP_SECONDS = 0.5
PATIENCE_SECONDS = 0.05  # a longer wait for an answer is announced


class Visit:
    def __init__(self, options: Options, seed: int, now: float) -> None:
        self._held: frozenset[Button] = frozenset()
        self._effects: list[Effect] = []
        self._welcome(Session(options, Score(), seed, self._effects), now)

    def _welcome(self, session: Session, now: float) -> None:
        self._session = session
        self._routes = Routes(session, Attract(session, now), now)
        self._active_at = now
        self._refusal: tuple[Text, float] | None = None
        self._wink_ends = -math.inf
        self._changed_by: tuple[object, float] = (None, now)
        self._waiting_since: float | None = None  # for an answer, without which nothing moves

    @property
    def seed(self) -> int:
        """With this seed, the inputs since attract replay the current visitor's session."""
        return self._session.seed

    def count_at_least(self, saved: Score) -> None:
        """Carry on from the records, which may turn up late, on a volume that is mounted late."""
        self._session.score = Score(*map(max, astuple(self._session.score), astuple(saved)))

    def reset(self, now: float, walked_away: bool = False) -> list[Effect]:
        """Back to attract, forgetting all that the visitor chose."""
        session = self._session
        session.leave(min(now, self._active_at), walked_away)
        for game in (session.options.usual.game, *session.options.games):
            game.forget()
        self._held = frozenset()
        seed = Random(f"after {session.seed}").getrandbits(32)
        self._welcome(Session(session.options, session.score, seed, self._effects), now)
        return self._hand_over()

    def step(self, event: Input | Thought | None, now: float) -> list[Effect]:
        effects = []
        if now >= self._warning_at + self._session.options.warning_seconds:
            effects = self.reset(now, walked_away=True)
        self._routes.now = now
        if isinstance(event, Thought):
            self._hear(event, now)
        elif event is not None:
            self._take(event, now)
        if self._waiting_since is None:
            self._follow(lambda: self._routes.scene.tick(now), now)
        return effects + self._hand_over()

    def _hand_over(self) -> list[Effect]:
        effects, self._effects[:] = self._effects[:], []
        return effects

    def _hear(self, thought: Thought, now: float) -> None:
        if (question := self._session.question) and question[0] is thought.question:
            self._session.question = self._waiting_since = None
            self._follow(lambda: question[1](thought.answer), now)

    def _take(self, event: Input, now: float) -> None:
        scene = self._routes.scene
        if isinstance(event, Released):
            self._held -= {event.button}
            scene.take(event, now)
            return
        if isinstance(event, Pressed):
            self._held |= {event.button}
        self._active_at, self._refusal = now, None
        # A finger's second tap may land on any control of the next screen, so all touches are one.
        source = event.button if type(event) is Pressed else Touched
        repeats = self._changed_by[0] is source and now < self._changed_by[1] + DOUBLE_TAP_SECONDS
        marks = isinstance(scene, VisitorTurn) and source is not Touched
        if self._waiting_since is None and (marks or not repeats):
            act = self._shortcut(event) if isinstance(event, Asked) else None
            if self._follow(lambda: act or scene.take(event, now), now):
                self._changed_by = (source, now)
        self._effects.insert(0, Cue.REFUSE if self._refusal else Cue.PRESS)

    def _shortcut(self, event: Asked) -> Next | None:
        allowed = self._routes.scene.shortcuts
        if allowed and self._session.options.presenter:
            allowed |= presenter.SHORTCUTS
        return Next(event.action) if event.action in allowed else None

    def _follow(self, act: Callable[[], Next | None], now: float) -> bool:
        """Do something in the scene, and go where it leads. True if it led anywhere."""
        routes = self._routes
        try:
            if (target := act()) is None:
                return False
            routes.follow(target)
        except Refusal as refusal:
            self._refusal = (refusal.reason, now + REFUSAL_SECONDS)
            if (
                not self._session.options.cabinet.has_screen
                and now >= self._wink_ends + BLINK_SECONDS
            ):
                self._wink_ends = now + WINK_SECONDS
            return False
        self._active_at, self._refusal = now, None
        if self._session.question and not isinstance(routes.scene, MachineTurn):
            self._waiting_since = now
        return True

    @property
    def _warning_at(self) -> float:
        waits = self._routes.scene.waits_for_visitor
        return self._active_at + self._session.options.idle_seconds if waits else math.inf

    def deadline(self, now: float) -> float:
        times = [self._warning_at, self._warning_at + self._session.options.warning_seconds]
        if now >= self._warning_at:
            times.append(next_beat(self._warning_at, now, BLINK_SECONDS))
        if self._refusal:
            times.append(self._refusal[1])
        times.append(self._wink_ends)
        if self._waiting_since is not None:
            times.append(self._waiting_since + PATIENCE_SECONDS)
        else:
            times.append(self._routes.scene.deadline(now))
        return min((time for time in times if time > now), default=math.inf)

    def picture(self, now: float) -> Picture:
        picture = self._routes.scene.picture(now)
        picture = picture._replace(held=self._held, language=self._session.choices.language)
        if now < self._wink_ends:
            signs = frozenset([] if picture.lamps.signs else [Sign.YOUR_MOVE])
            picture = picture._replace(lamps=picture.lamps._replace(signs=signs))
        if now >= self._warning_at:
            return self._warn(picture, beats(self._warning_at, now, BLINK_SECONDS))
        if self._waiting_since is not None and now >= self._waiting_since + PATIENCE_SECONDS:
            return picture._replace(prompt=say("One moment…"))
        if self._refusal and now < self._refusal[1]:
            return picture._replace(prompt=self._refusal[0], alert=True)
        return picture

    def _warn(self, picture: Picture, blinks: int) -> Picture:
        """The screen counts down and, for a cabinet that has no screen, the sign blinks."""
        left = max(1, math.ceil(self._session.options.warning_seconds - blinks // 2))
        prompt = say_count(
            "Still there? Press a button, or I start over in {n} second.",
            "Still there? Press a button, or I start over in {n} seconds.",
            left,
        )
        lamps = picture.lamps
        if blinks % 2 and not self._session.options.cabinet.has_screen:
            lamps = lamps._replace(signs=frozenset())
        return picture._replace(prompt=prompt, alert=True, lamps=lamps, news=None)
