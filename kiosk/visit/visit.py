"""Runs the flow of a visit for the loop, and applies the rules that hold in every scene.

Those are the time-out, Next player, the guard against double presses, and refusals.
"""

import math
from collections import deque
from collections.abc import Callable
from random import Random

from hardware.panel import Button, Pressed, Released, Sign
from kiosk.model.events import Asked, Effect, Input, Shortcut, Think, Thought, Touched
from kiosk.model.picture import Cue, Phase, Picture
from kiosk.model.record import Score
from kiosk.model.text import Refusal, Text, say, say_count
from kiosk.visit import flow
from kiosk.visit.holds import NEXT_PLAYER_SECONDS, SPEECH_SECONDS, Hold
from kiosk.visit.options import Options
from kiosk.visit.scenes.over import GameOver
from kiosk.visit.scenes.scene import BLINK_SECONDS, Scene, beats, next_beat
from kiosk.visit.session import Session

REFUSAL_SECONDS = 3.0
WINK_SECONDS = 0.07  # with no screen, the sign goes off this long at a refused press
DOUBLE_PRESS_SECONDS = 0.5
ANNOUNCE_WAIT_SECONDS = 0.05  # if the solver takes longer than this, the screen says so
MORE_TIME_FACTOR = 3
# A teacher's keys. The guard against double presses does not apply to them.
CLASS_KEYS = {
    Asked(each) for each in (Shortcut.NEXT_POSITION, Shortcut.HIDE_ANSWER, Shortcut.LARGE_BINARY)
}


class Visit:
    def __init__(self, options: Options, seed: int, now: float) -> None:
        # Called when a token is earned. It must not block, and gives 0 if it has no number.
        self.draw_token_number: Callable[[], int] = lambda: self.score.champions + 1
        self._effects: list[Effect] = []
        self._start(options, Score(), seed, now, is_open=True)

    def _start(self, options: Options, score: Score, seed: int, now: float, is_open: bool) -> None:
        send = self._effects.append
        self._session = Session(
            options, score, seed, now, send, lambda: self.draw_token_number(), is_open
        )
        self._held: frozenset[Button] = frozenset()
        self._active_at = now
        self._speech_ends_at = -math.inf  # the end of the speech that the time-out waits for
        self._presses = 0
        self._speech_hold = Hold(Button.ROW1, SPEECH_SECONDS)
        self._go_hold = Hold(Button.GO, NEXT_PLAYER_SECONDS)
        self._doubtful = False  # the last press came from a contact that closes by itself
        self._refusal: tuple[Text, float] | None = None
        self._wink_ends = -math.inf
        self._changed_by: tuple[object, float] = (None, now)
        self._awaited: tuple[Think, float] | None = None  # the flow is paused until it is answered
        self._postponed: deque[tuple[Input, float]] = deque()  # what was pressed meanwhile
        self._flow = flow.visit(self._session)
        self._scene: Scene
        self._scene_picture: Picture | None = None
        self._advance(None, now)

    @property
    def seed(self) -> int:
        """With this seed, the inputs since attract replay the current visit."""
        return self._session.seed

    @property
    def options(self) -> Options:
        return self._session.options

    @property
    def score(self) -> Score:
        return self._session.score

    def raise_score_to(self, saved: Score) -> None:
        """Raise the score to the saved one, which arrives late if its volume is mounted late."""
        self._session.score = self.score.raised_to(saved)

    def set_open(self, is_open: bool) -> bool:
        """Outside the opening hours, attract sleeps. True if that changes at the next `step`."""
        was_open, self._session.is_open = self._session.is_open, is_open
        return was_open != is_open

    def wait_for_speech(self, ends_at: float) -> None:
        """The time-out counts from the end of speech, except the speech of its own warning."""
        if self._session.now < self._time_out()[0]:
            self._speech_ends_at = ends_at
        self._session.speech_ends_at = ends_at

    def reset(self, now: float, walked_away: bool = False) -> list[Effect]:
        """Back to attract, forgetting all that the visitor chose."""
        session = self._session
        session.end_visit(min(now, self._active_at), walked_away)
        for game in (session.options.usual.game, *session.options.games):
            game.rules.free_memory()
        seed = Random(f"after {session.seed}").getrandbits(32)
        self._start(session.options, session.score, seed, now, session.is_open)
        return self._take_effects()

    def step(self, event: Input | Thought | None, now: float) -> list[Effect]:
        effects = self.reset(now, walked_away=True) if now >= self._time_out()[1] else []
        self._session.now = now
        if self._go_hold.was_held(now):
            self._note(Asked(Shortcut.NEXT_PLAYER), now)
        if self._speech_hold.was_held(now):
            self._scene.cancel_press(now)
            self._note(Asked(Shortcut.SPEECH), now)
        if isinstance(event, Thought):
            self._take_answer(event, now)
        elif event is not None:
            self._note(event, now)
        while not self._awaited:
            if self._postponed:
                self._take(*self._postponed.popleft(), now)
            elif (result := self._scene.tick(now)) is not None:
                self._presses += self._scene.waits_for_visitor  # only a hold ends such a scene
                self._advance(result, now)
            else:
                break
        return effects + self._take_effects()

    def _take_effects(self) -> list[Effect]:
        effects, self._effects[:] = self._effects[:], []
        return effects

    def _advance(self, result: object, now: float) -> None:
        """Send the flow a scene's result or the solver's answer, and start what it yields next."""
        self._awaited, self._refusal = None, None
        self._note_activity(now)
        wanted = self._flow.send(result)
        if isinstance(wanted, Think):
            self._awaited = (wanted, now)
            self._effects.append(wanted)
        else:
            self._scene = wanted
            if wanted.question:
                self._effects.append(wanted.question)

    def _take_answer(self, thought: Thought, now: float) -> None:
        """An answer to a question from an earlier scene or visit is dropped."""
        if self._awaited and thought.question is self._awaited[0]:
            self._advance(thought.answer, now)
        elif thought.question is self._scene.question:
            self._scene.take_answer(thought.answer)

    def _note(self, event: Input, now: float) -> None:
        if isinstance(event, Released):
            self._held -= {event.button}
        else:
            self._held |= {event.button} if isinstance(event, Pressed) else set()
            self._doubtful = isinstance(event, Pressed) and event.doubtful
            self._note_activity(now)
        scene, has_speech = self._scene, self._session.options.offers_speech
        at_result = isinstance(scene, GameOver) and not (self._awaited or scene.is_locked(now))
        # The screen has its own control for the next player, so a touch on GO acts at once.
        is_offered = at_result and not isinstance(event, Touched)
        for passed in self._go_hold.filter(event, now, is_offered=is_offered):
            events = self._speech_hold.filter(
                passed, now, is_offered=has_speech, can_cancel=scene.can_cancel_press
            )
            self._postponed += ((each, now) for each in events)

    def _note_activity(self, now: float) -> None:
        if not self._doubtful:
            self._active_at = now

    def _take(self, event: Input, pressed_at: float, now: float) -> None:
        scene = self._scene
        if isinstance(event, Released):
            scene.release(event.button)
            return
        self._refusal, first_effect = None, len(self._effects)
        if event == Asked(Shortcut.SPEECH) and self._switch_speech():
            self._effects.append(Cue.PRESS)
            return
        # A second tap may hit any control of the next screen, so all touches count as the same
        # button.
        source = event.button if type(event) is Pressed else Touched
        last_source, changed_at = self._changed_by
        is_double = source is last_source and pressed_at < changed_at + DOUBLE_PRESS_SECONDS
        if event == Asked(Shortcut.NEXT_PLAYER):
            if not is_double:
                self._effects.extend(self.reset(now))
                self._changed_by = (source, pressed_at)
        elif not is_double or event in CLASS_KEYS or scene.takes_double_press(event):
            page = scene.page
            self._presses += 1
            try:
                result = scene.take(event, now)
            except Refusal as refusal:
                self._refuse(refusal.reason, now)
            else:
                if result is not None or scene.page != page:
                    self._changed_by = (source, pressed_at)
                if result is not None:
                    self._advance(result, now)
        self._effects.insert(first_effect, Cue.REFUSE if self._refusal else Cue.PRESS)

    def _switch_speech(self) -> bool:
        """False in attract, where the request must also start a visit."""
        session = self._session
        if session.options.offers_speech:
            session.choose(speech=not session.choices.speech)
        return session.match is not None

    def _refuse(self, reason: Text, now: float) -> None:
        self._refusal = (reason, now + REFUSAL_SECONDS)
        if self._signs_blink and now >= self._wink_ends + BLINK_SECONDS:
            self._wink_ends = now + WINK_SECONDS

    @property
    def _signs_blink(self) -> bool:
        cabinet = self._session.cabinet
        return cabinet.can_blink and not cabinet.has_screen

    def _time_out(self) -> tuple[float, float]:
        """When the warning starts, and when it ends."""
        if not self._scene.waits_for_visitor:
            return math.inf, math.inf
        options = self._session.options
        factor = MORE_TIME_FACTOR if self._session.choices.more_time else 1
        warning_at = max(self._active_at, self._speech_ends_at) + options.idle_seconds * factor
        reset_at = warning_at + options.warning_seconds * factor
        return warning_at, max(reset_at, self._session.speech_ends_at)

    def deadline(self, now: float) -> float:
        warning_at, reset_at = self._time_out()
        times = [warning_at, reset_at, self._wink_ends]
        times += (self._speech_hold.deadline, self._go_hold.deadline)
        if now >= warning_at:
            times.append(next_beat(warning_at, now, BLINK_SECONDS))
        if self._refusal:
            times.append(self._refusal[1])
        if self._awaited:
            times.append(self._awaited[1] + ANNOUNCE_WAIT_SECONDS)
        else:
            times.append(self._scene.deadline(now))
        return min((time for time in times if time > now), default=math.inf)

    def picture(self, now: float) -> Picture:
        # While the flow waits, the game is ahead of the scene, so keep the scene's last picture.
        if self._scene_picture is None or not self._awaited:
            self._scene_picture = self._draw_scene(now)
        choices, picture = self._session.choices, self._scene_picture
        lamps, match = picture.lamps, self._session.match
        if now < self._wink_ends:
            lamps = lamps._replace(signs=frozenset([] if lamps.signs else [Sign.YOUR_MOVE]))
        picture = picture._replace(
            lamps=lamps,
            held=self._held,
            badges=self._session.badges,
            players=2 if match and self._session.two_people(match) else 1,
            language=self._scene.language or choices.language,
            high_contrast=choices.high_contrast,
        )
        if now >= self._time_out()[0]:
            return self._warn(picture, now)
        if self._awaited and now >= self._awaited[1] + ANNOUNCE_WAIT_SECONDS:
            return picture._replace(prompt=say("One moment…"))
        if self._refusal and now < self._refusal[1]:
            return picture._replace(prompt=self._refusal[0], alert=True, news=None, footer=None)
        return picture

    def _draw_scene(self, now: float) -> Picture:
        picture = self._scene.picture(now)
        if self._session.choices.speech:
            picture = picture._replace(speaks=True, presses=self._presses)
        if not self._session.cabinet.has_button_lamps:
            return picture
        buttons = self._scene.working_buttons(picture, now)
        has_words = self._session.cabinet.has_screen or picture.speaks
        if not has_words and self._scene.waits_for_visitor and picture.phase is not Phase.VISITOR:
            buttons &= {Button.GO}  # lamps alone cannot say what the other buttons would do
        return picture._replace(lamps=picture.lamps._replace(buttons=buttons))

    def _warn(self, picture: Picture, now: float) -> Picture:
        """The screen counts down and, for a cabinet that has no screen, the sign blinks."""
        warning_at, reset_at = self._time_out()
        blinks = beats(warning_at, now, BLINK_SECONDS)
        prompt = say_count(
            "Still there? I start over in {n} second.",
            "Still there? I start over in {n} seconds.",
            max(1, math.ceil(round(reset_at - warning_at, 3) - blinks // 2)),
        )
        lamps = picture.lamps
        if blinks % 2 and self._signs_blink:
            lamps = lamps._replace(signs=frozenset())
        return picture._replace(prompt=prompt, alert=True, lamps=lamps, news=None, footer=None)
