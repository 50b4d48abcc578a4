"""The buttons and the key switch: turns the edges on their pins into debounced presses.

gpiozero's `bounce_time` has a different meaning in each back end, so it is not used.
"""

import logging
import math
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from gpiozero import DigitalInputDevice, Factory, Pin

from hardware.gpio.pins import claiming
from hardware.panel import Button, Edge, KeyTurned, Pressed, Released

OPEN_SECONDS = 0.02  # a contact must stay open this long before another press counts
REREAD_SECONDS = 1.0
LOST_SECONDS = 0.05  # an edge that has not arrived after this long is taken as lost
OLDEST_SECONDS = 60.0  # an edge that seems older was timed by another clock
STUCK_SECONDS = 60.0

Change = Pressed | Released | KeyTurned

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Contact:
    """The debounce of one switch. `closed` is the raw state, and `down` is the debounced state."""

    button: Button | None  # None for the key switch
    settle_seconds: float
    closed: bool
    since: float
    down: bool = False
    down_since: float = 0.0
    counted: bool = False  # False for a button that was already closed at start-up
    mismatch_at: float | None = None  # when the pin was read, and disagreed with `closed`

    @property
    def due(self) -> float:
        if self.mismatch_at is not None:
            return self.mismatch_at + LOST_SECONDS
        if self.closed != self.down:
            return self.since + (self.settle_seconds if self.closed else OPEN_SECONDS)
        return math.inf

    def see_edge(self, closed: bool, time: float) -> None:
        if closed != self.closed:
            self.closed, self.since = closed, time
        self.mismatch_at = None

    def see_level(self, closed: bool, now: float) -> None:
        """Compare a reading with `closed`. If they differ, wait for an edge that may be queued."""
        if closed == self.closed:
            self.see_edge(closed, now)
        elif self.mismatch_at is None:
            self.mismatch_at = now
        elif now >= self.due:
            self.see_edge(closed, self.mismatch_at)

    def settle(self) -> Change | None:
        was_counted = self.counted
        self.down = self.counted = self.closed
        self.down_since = self.since
        if self.button is None:
            return KeyTurned(self.down)
        if self.down:
            return Pressed(self.button)
        return Released(self.button) if was_counted else None


class Buttons:
    """`add` each pin. Then call `step` with each posted edge, and with `None` at `deadline`."""

    def __init__(
        self,
        factory: Factory,
        settle_seconds: float,
        clock: Callable[[], float],
        post: Callable[[Edge], None],
    ) -> None:
        self.alive = True
        self._factory, self._settle_seconds = factory, settle_seconds
        self._clock = clock
        self._post = post
        self._pins: dict[int, Pin] = {}
        self._contacts: dict[int, Contact] = {}
        self._next_reread = math.inf
        self._devices = ExitStack()

    @property
    def deadline(self) -> float:
        return min([self._next_reread, *(contact.due for contact in self._contacts.values())])

    def add(self, button: Button | None, pin: int) -> None:
        """Watch one more pin. `None` is the key switch. Raises `HardwareFault`."""
        closed, now = self._watch(pin), self._clock()
        if button is None:
            # A longer debounce, so that electrical noise cannot open the service screen.
            contact = Contact(None, max(self._settle_seconds, OPEN_SECONDS), closed, now)
        else:
            contact = Contact(button, self._settle_seconds, closed, now, closed, down_since=now)
        self._contacts[pin] = contact
        self._next_reread = now + REREAD_SECONDS

    def step(self, edge: Edge | None, now: float) -> list[Change]:
        if edge is not None:
            return self._handle_edge(edge)
        self._read_levels(now)
        return self._settle(now)

    def stuck(self, now: float) -> list[Button]:
        return [
            contact.button
            for contact in self._contacts.values()
            if contact.button and contact.down and now - contact.down_since > STUCK_SECONDS
        ]

    def close(self) -> None:
        self.alive = False
        self._next_reread = math.inf
        self._contacts.clear()
        self._devices.close()

    def _watch(self, number: int) -> bool:
        """Post the pin's edges from now on, and return whether its switch is closed."""

        def post_edge(ticks: float, level: int) -> None:
            # On a busy machine, both edges of a press may arrive together, long after it.
            age = self._factory.ticks_diff(self._factory.ticks(), ticks)
            if not 0 < age < OLDEST_SECONDS:
                age = 0  # timed by another clock
            self._post(Edge(number, not level, self._clock() - age))

        with claiming(number):
            device = DigitalInputDevice(number, pull_up=True, pin_factory=self._factory)
            pin = self._pins[number] = self._devices.enter_context(device).pin
            # The device's `when_activated` is not used: after a lost release it ignores the next
            # press. The pin has only a weak reference to its callback, so `_devices` keeps a strong
            # one.
            pin.when_changed = post_edge
            self._devices.callback(_stop_watching, pin, post_edge)
            return not pin.state

    def _handle_edge(self, edge: Edge) -> list[Change]:
        """Debounce up to the edge's time, not up to now, since later edges may still be queued."""
        contact, changes = self._contacts[edge.pin], []
        time = max(edge.time, contact.since)  # a reading may have stood in for this edge already
        if self.deadline <= time or contact.mismatch_at is not None:  # something is overdue
            contact.see_edge(contact.closed, time)
            changes = self._settle(time)
        contact.see_edge(edge.closed, time)
        return changes + self._settle(time)

    def _settle(self, time: float) -> list[Change]:
        ready = [c for c in self._contacts.values() if c.due <= time and c.mismatch_at is None]
        ready.sort(key=lambda contact: contact.due)
        return [change for contact in ready if (change := contact.settle())]

    def _read_levels(self, now: float) -> None:
        """Read each pin that is due, and all pins once a second in case an edge was lost."""
        read_all = now >= self._next_reread
        if read_all:
            self._next_reread = now + REREAD_SECONDS
        alive = read_all or self.alive
        for number, contact in self._contacts.items():
            if read_all or contact.due <= now:
                try:
                    closed = not self._pins[number].state
                except Exception as error:  # each back end has exceptions of its own
                    if alive and self.alive:
                        log.warning("The buttons cannot be read (%s). Restart the exhibit.", error)
                    alive, closed = False, contact.closed
                contact.see_level(closed, now)
        self.alive = alive


def _stop_watching(pin: Pin, _callback: object) -> None:
    pin.when_changed = None
