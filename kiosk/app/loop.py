"""The main loop. It sleeps until an event or a deadline, steps the visit, and shows the picture."""

import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import Protocol

from hardware.buttons import Buttons
from hardware.guard import Guard
from hardware.panel import Button, Edge, Frame, KeyTurned, Lamps, Voice
from hardware.part import Part
from hardware.system.memory import release_free_memory
from hardware.system.watchdog import Watchdog
from hardware.token_pin import TokenPin
from kiosk.app.clocks import Clock, Event, Failed
from kiosk.app.faulty_buttons import FaultyButtons
from kiosk.model.events import Effect, Input, Order, Program, Think, Thought
from kiosk.model.picture import Cue, Phase, Picture
from kiosk.model.record import Played, Record, Score, Today, VisitEnded
from kiosk.model.text import Text
from kiosk.records.recorder import Recorder
from kiosk.replay.journal import Journal
from kiosk.service.door import Door
from kiosk.visit.visit import Visit

CHECK_SECONDS = 3.0  # between the periodic checks
START_SECONDS = 1.0  # the start waits this long for a slow part, and then goes on without it
HUNG_SECONDS = 15.0  # with no periodic check for this long, the guard ends the process
VIEW_PAUSE_SECONDS = 60.0  # a view that fails twice is paused, so that the lamps keep working

log = logging.getLogger(__name__)


class Service(Program, Protocol):
    done: bool


class View(Protocol):
    @property
    def deadline(self) -> float: ...

    def step(self, now: float) -> Sequence[Input | Order]: ...

    def show(self, picture: Picture, now: float) -> None: ...


@dataclass
class Devices:
    """`None` means that the exhibit has no such device. See also `hardware/panel.py`."""

    lamps: Lamps | None = None
    token: TokenPin | None = None
    buttons: Buttons | None = None
    parts: list[Part] = field(default_factory=list)  # opening one sets `lamps`, or adds a button
    view: View | None = None
    play: Callable[[Cue], None] | None = None
    voice: Voice | None = None
    records: Recorder | None = None
    watchdog: Watchdog = field(default_factory=lambda: Watchdog({}))
    guard: Guard = field(default_factory=Guard)


class Loop:
    def __init__(self, clock: Clock, visit: Visit) -> None:
        self.clock, self.visit, self.devices = clock, visit, Devices()
        visit.draw_token_number = self._draw_token_number
        self.stopped = False
        self.crashes = 0
        self.picture = visit.picture(clock.now())
        self.on_picture: list[Callable[[Picture], None]] = []
        self.when_all_works: Callable[[], None] | None = None  # called once
        self.view_responds: Callable[[], bool] = lambda: True
        # Whether the museum is open, and the seconds until that may change.
        self.opening: Callable[[], tuple[bool, float]] = lambda: (True, math.inf)
        self.local_time: Callable[[], datetime | None] = lambda: None  # for today's score
        self.journal = Journal()
        self.notice: Text | None = None  # shown in attract, for a fault that staff must not miss
        # A cabinet has these three, and the simulator does not.
        self.service: Callable[[float], Service] | None = None
        self.door: Door | None = None
        self.faulty_buttons: FaultyButtons | None = None
        self._service: Service | None = None
        self._changes_at = self._checks_at = self._hours_at = -math.inf
        self._view_failed_at = self._view_paused_until = -math.inf
        self._view_is_behind = True
        self._lamp_writes = Part("the lamps")
        self._stuck: set[Button] = set()

    def run(self, until: float = math.inf) -> None:
        while not self.stopped:
            event = self.clock.wait(min(until, self._deadline()))
            now = self.clock.now()
            try:
                if event is None:
                    self._do_due_work(now)
                else:
                    self._handle(event, now)
            except Exception:
                self._recover(now)
            if event is None and now >= until and self._deadline() > now:
                return

    def leave(self) -> None:
        """End the visit, and record a game that is not finished."""
        self._play_and_record(self.visit.reset(self.clock.now()))

    def replace_visit(self, visit: Visit) -> None:
        """The score is kept. It is safe to call from inside the service screen's `step`."""
        self.leave()
        visit.raise_score_to(self.visit.score)
        visit.draw_token_number = self._draw_token_number
        self.visit, self._changes_at = visit, -math.inf
        self.follow_hours()

    def _follow_score(self) -> None:
        """Give the visit the saved score, with today's champions if the date is known."""
        records, local = self.devices.records, self.local_time()
        saved = Score() if records is None else records.score
        if local:
            day = local.date().isoformat()
            champions = 0 if records is None else records.champions_on(day)
            saved = replace(saved, today=Today(day, champions))
        before = self.visit.score
        self.visit.raise_score_to(saved)
        if self.visit.score != before:
            self._changes_at = -math.inf

    def follow_hours(self) -> None:
        """Check the opening hours now, and the date."""
        self._follow_score()
        now, (is_open, seconds) = self.clock.now(), self.opening()
        self._hours_at = now + seconds
        if self.visit.set_open(is_open):
            self._changes_at = -math.inf

    def _deadline(self) -> float:
        devices = self.devices
        times = [self._changes_at, self._checks_at, self._hours_at]
        timed = (devices.buttons, devices.lamps, devices.token, self.door)
        times += [each.deadline for each in timed if each]
        if devices.view:
            due = -math.inf if self._view_is_behind else devices.view.deadline
            times.append(max(due, self._view_paused_until))
        if self._inputs_live():
            times.append(devices.watchdog.deadline)
        return min(times)

    def _inputs_live(self) -> bool:
        buttons = self.devices.buttons
        return (buttons is None or buttons.alive) and self.view_responds()

    def _handle(self, event: Event, now: float) -> None:
        match event:
            case Edge():
                assert self.devices.buttons
                for change in self.devices.buttons.step(event, now):
                    self._handle(change, now)
            case Failed(error, in_view):
                if in_view:
                    if now < self._view_failed_at + VIEW_PAUSE_SECONDS:
                        self._view_paused_until = now + VIEW_PAUSE_SECONDS
                    self._view_failed_at = now
                raise error
            case Order.STOP:
                self.stopped = True
            case Order.SERVICE if self.door:
                if self.picture.phase not in (Phase.SERVICE, Phase.CODE):
                    self._leave_visit_for(self.door.open_pad(now), now)
            case Order.SERVICE | KeyTurned():
                self._switch_service(event != KeyTurned(on=False), now)
            case Thought():
                self._step(event, now)
            case _ if (faulty := self.faulty_buttons) and not self._service:
                in_visit = not self.picture.phase.is_idle
                if accepted := faulty.filter(event, now, in_visit=in_visit):
                    self._step(accepted, now)
            case _:
                self._step(event, now)

    def _step(self, event: Input | Thought | None, now: float, *earlier: Effect) -> None:
        """Step, picture, lamps, effects. The screen waits until the queue is empty."""
        effects, in_visit = [*earlier], not self._service
        try:
            effects += self._step_program(event, now)
            program = self._service or self.visit
            self.picture = program.picture(now)
            if self.notice and self.picture.phase is Phase.ATTRACT:
                self.picture = self.picture._replace(footer=self.notice)
            self._light(self.picture.lamps)
            for listener in self.on_picture:
                listener(self.picture)
        finally:  # even after an error, the press is noted and a finished game is recorded
            if in_visit:
                self.journal.note(event, now, self.visit.seed)
            self._play_and_record(effects)
        for effect in effects:
            if isinstance(effect, Think):
                self.clock.think(effect)
        self._changes_at, self._view_is_behind = program.deadline(now), True

    def _step_program(self, event: Input | Thought | None, now: float) -> Sequence[Effect]:
        """Give the event to the service screen if it is open, and otherwise to the visit."""
        if self.door and event and not isinstance(event, Thought):
            self.door.notice(event, self.picture.phase, now)
        if service := self._service:
            effects = service.step(event, now)
            if service.done:
                self._service = None
            return effects
        if self.devices.voice:
            self.visit.wait_for_speech(self.devices.voice.ends_at())
        return self.visit.step(event, now)

    def _play_and_record(self, effects: Sequence[Effect]) -> None:
        for effect in effects:
            if isinstance(effect, Cue) and self.devices.play:
                self.devices.play(effect)
            elif isinstance(effect, Record):
                self._record(effect)

    def _draw_token_number(self) -> int:
        if self.devices.records is None:
            return self.visit.score.champions + 1
        return self.devices.records.draw_token_number()

    def _record(self, record: Record) -> None:
        faulty = self.faulty_buttons
        if isinstance(record, Played) and faulty and not faulty.was_played_by_visitor():
            return
        if isinstance(record, Played) and record.champion is not None and self.devices.token:
            self.devices.token.pulse(self.clock.now(), self.devices.guard)
        if self.devices.records is not None:
            self.devices.records.add(record)
        if isinstance(record, VisitEnded):
            release_free_memory()

    def _do_due_work(self, now: float) -> None:
        """Called when the queue is empty. Does all the work that is due."""
        devices = self.devices
        if self._inputs_live():
            devices.watchdog.ping(now)
        if devices.buttons and now >= devices.buttons.deadline:
            for change in devices.buttons.step(None, now):
                self._handle(change, now)
        if devices.token:
            devices.token.step(now)
        if devices.lamps and now >= devices.lamps.deadline:
            self._lamp_writes.attempt(partial(devices.lamps.step, now))
        if now >= self._checks_at:
            self._periodic_checks(now)
        if now >= self._hours_at:
            self.follow_hours()
        if self.door and now >= self.door.deadline:
            self._leave_visit_for(self.door.open_pad(now), now)
        if now >= self._changes_at:
            self._step(None, now)
        if self.when_all_works and not self.crashes and all(part.is_open for part in devices.parts):
            action, self.when_all_works = self.when_all_works, None
            action()
        if devices.view and now >= self._view_paused_until:
            self._update(devices.view, now)

    def _update(self, view: View, now: float) -> None:
        try:
            if self._view_is_behind:
                self._view_is_behind = False
                view.show(self.picture, now)
            for event in view.step(now):
                self.clock.post(event)
        except Exception as error:
            self._handle(Failed(error, in_view=True), now)

    def _light(self, frame: Frame | None) -> None:
        """Show a frame or, with `None`, send the last one again."""
        if (lamps := self.devices.lamps) is not None:
            self._lamp_writes.attempt(lamps.refresh if frame is None else lambda: lamps.show(frame))

    def _periodic_checks(self, now: float) -> None:
        wait_seconds = START_SECONDS if self._checks_at == -math.inf else 0
        self._checks_at = now + CHECK_SECONDS
        self.devices.guard.allow("loop", HUNG_SECONDS)
        for part in self.devices.parts:
            if part.is_slow and not part.is_open:
                self.clock.run_aside(partial(part.open, now), wait_seconds)
            else:
                part.open(now)
        self._light(self.picture.lamps)  # lamps that have just opened are dark
        self._light(None)
        self._follow_score()
        stuck = set(self.devices.buttons.stuck(now)) if self.devices.buttons else set()
        for button in sorted(stuck - self._stuck):
            log.warning("The %s button is stuck. Loosen it, or replace its switch.", button)
        self._stuck = stuck

    def _switch_service(self, on: bool, now: float) -> None:
        if self.service and on != (self.picture.phase == Phase.SERVICE):
            self._leave_visit_for(self.service(now) if on else None, now)

    def _leave_visit_for(self, service: Service | None, now: float) -> None:
        self._service = service
        self._step(None, now, *self.visit.reset(now))

    def _recover(self, now: float) -> None:
        self.crashes += 1
        log.exception(
            "The program went wrong and ended the visit. Send this log to its maintainer.\n%s",
            self.journal.script(now),
        )
        # If the error is in attract itself, this pause prevents a busy loop.
        self._changes_at = now + CHECK_SECONDS
        try:
            self._leave_visit_for(None, now)
        except Exception:
            log.exception(
                "The program cannot start a new visit. Choose another game in the settings."
            )
