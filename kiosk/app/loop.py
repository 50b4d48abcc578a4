"""The one loop. It sleeps until an event or a deadline, steps the visit, and shows the picture."""

import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hardware.buttons import Buttons, Edge
from hardware.panel import Button, Frame, HardwareFault, KeyTurned, Lamps
from hardware.watchdog import Watchdog
from kiosk.app.clocks import Clock, Event, Failed
from kiosk.app.journal import Journal
from kiosk.model.events import Effect, Input, Order, Program, Think, Thought
from kiosk.model.picture import Cue, Picture
from kiosk.model.record import Played, SawWhy, Score
from kiosk.visit.visit import Visit

CHORES_SECONDS = 3.0
HEAD_START_SECONDS = 0.005  # most thinking is done by then, and its lamps should not await a frame
REST_SECONDS = 60.0  # for a view that fails again and again, so that the lamps can play on

log = logging.getLogger(__name__)


class View(Protocol):
    @property
    def deadline(self) -> float: ...

    def step(self, now: float) -> Sequence[Input | Order]: ...

    def show(self, picture: Picture, now: float) -> None: ...


class Records(Protocol):
    @property
    def score(self) -> Score: ...

    def add(self, event: Played | SawWhy) -> None: ...


class Service(Program, Protocol):
    done: bool


@dataclass
class Devices:
    """Whatever is left out is not there."""

    lamps: Lamps | None = None
    buttons: Buttons | None = None
    view: View | None = None
    play: Callable[[Cue], None] | None = None
    records: Records | None = None
    service: Callable[[float], Service] | None = None
    watchdog: Watchdog = field(default_factory=lambda: Watchdog({}))
    journal: Journal = field(default_factory=Journal)


class Loop:
    def __init__(self, clock: Clock, visit: Visit, devices: Devices) -> None:
        self.clock, self.visit, self.devices = clock, visit, devices
        self.stopped = False
        self.crashes = 0
        self.picture = visit.picture(clock.now())
        self._service: Service | None = None
        self._effects: list[Effect] = []
        self._changes_at = self._chores_at = self._view_wakes_at = -math.inf
        self._view_failed_at = self._head_start_ends = -math.inf
        self._view_is_behind = True
        self._lamps_work = True
        self._stuck: set[Button] = set()

    def run(self, until: float = math.inf) -> None:
        while not self.stopped:
            event = self.clock.wait(min(until, self._deadline()))
            now = self.clock.now()
            try:
                if event is None:
                    self._catch_up(now)
                else:
                    self._take(event, now)
            except Exception:
                self._recover(now)
            if event is None and now >= until and self._deadline() > now:
                return

    def leave(self) -> None:
        """Record a game that is still on."""
        self._effects += self.visit.reset(self.clock.now())
        self._hand_out()

    def _deadline(self) -> float:
        devices = self.devices
        times = [self._changes_at, self._chores_at]
        if devices.buttons:
            times.append(devices.buttons.deadline)
        if devices.view:
            due = -math.inf if self._view_is_behind else devices.view.deadline
            times.append(max(due, self._view_wakes_at, self._head_start_ends))
        if self._inputs_live():
            times.append(devices.watchdog.deadline)
        return min(times)

    def _inputs_live(self) -> bool:
        return self.devices.buttons is None or self.devices.buttons.alive

    def _take(self, event: Event, now: float) -> None:
        match event:
            case Edge():
                assert self.devices.buttons
                for change in self.devices.buttons.step(event, now):
                    self._take(change, now)
            case Failed(error):
                raise error
            case Order.STOP:
                self.stopped = True
            case Order.SERVICE | KeyTurned():
                self._switch_service(event != KeyTurned(on=False), now)
            case _:
                self._step(event, now)

    def _step(self, event: Input | Thought | None, now: float) -> None:
        """The lamps come first. The screen waits until the queue is empty."""
        program = self._service or self.visit
        if isinstance(event, Thought):
            self._head_start_ends = -math.inf
        try:
            self._effects += program.step(event, now)
            if self._service and self._service.done:
                self._service, program, event = None, self.visit, None
            self.picture = program.picture(now)
            self._light(self.picture.lamps)
        finally:
            if program is self.visit:
                self.devices.journal.note(event, now, self.visit.seed)
        self._changes_at = program.deadline(now)
        self._view_is_behind = True
        self._hand_out()

    def _hand_out(self) -> None:
        effects, self._effects = self._effects, []
        for effect in effects:
            if isinstance(effect, Think):
                self._head_start_ends = self.clock.now() + HEAD_START_SECONDS
                self.clock.think(effect)
            elif isinstance(effect, Cue):
                if self.devices.play:
                    self.devices.play(effect)
            elif self.devices.records is not None:
                self.devices.records.add(effect)

    def _catch_up(self, now: float) -> None:
        """The queue is empty: do all that has fallen due."""
        devices = self.devices
        if self._inputs_live():
            devices.watchdog.feed(now)
        if devices.buttons and now >= devices.buttons.deadline:
            for change in devices.buttons.step(None, now):
                self._take(change, now)
        if now >= self._chores_at:
            self._chores(now)
        if now >= self._changes_at:
            self._step(None, now)
        if devices.view and now >= max(self._view_wakes_at, self._head_start_ends):
            self._update(devices.view, now)

    def _update(self, view: View, now: float) -> None:
        try:
            if self._view_is_behind:
                self._view_is_behind = False
                view.show(self.picture, now)
            for event in view.step(now):
                self.clock.post(event)
        except Exception:
            if now < self._view_failed_at + REST_SECONDS:
                self._view_wakes_at = now + REST_SECONDS
            self._view_failed_at = now
            raise

    def _light(self, frame: Frame | None) -> None:
        """Show a frame or, with `None`, send the last one again."""
        if (lamps := self.devices.lamps) is None:
            return
        try:
            lamps.refresh() if frame is None else lamps.show(frame)
        except HardwareFault as fault:
            if self._lamps_work:
                log.warning("%s", fault)
            self._lamps_work = False
        else:
            self._lamps_work = True

    def _chores(self, now: float) -> None:
        self._chores_at = now + CHORES_SECONDS
        self._light(None)
        if self.devices.records is not None:
            self.visit.count_at_least(self.devices.records.score)
        stuck = set(self.devices.buttons.stuck(now)) if self.devices.buttons else set()
        for button in sorted(stuck - self._stuck):
            log.warning("The %s button is stuck. Free it, or replace its switch.", button)
        self._stuck = stuck

    def _switch_service(self, on: bool, now: float) -> None:
        if self.devices.service and on != bool(self._service):
            self._effects += self.visit.reset(now)
            self._service = self.devices.service(now) if on else None
            self._step(None, now)

    def _recover(self, now: float) -> None:
        self.crashes += 1
        log.exception(
            "The program went wrong and started afresh. Send this log to whoever maintains it.\n%s",
            self.devices.journal.script(now),
        )
        self._service = None
        # Should attract itself be at fault, the pause keeps the loop from spinning.
        self._changes_at = now + CHORES_SECONDS
        try:
            self._effects += self.visit.reset(now)
            self._step(None, now)
        except Exception:
            log.exception("The program cannot start afresh. Choose another game in the settings.")
