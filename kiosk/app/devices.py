"""The interfaces of the devices that the loop uses."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hardware.buttons import Buttons
from hardware.panel import Lamps
from hardware.part import Part
from hardware.system.watchdog import Watchdog
from hardware.token_pin import TokenPin
from kiosk.app.faulty_buttons import FaultyButtons
from kiosk.model.events import Input, Order, Program
from kiosk.model.picture import Cue, Phase, Picture
from kiosk.model.record import Record, Score
from kiosk.replay.journal import Journal


class View(Protocol):
    @property
    def deadline(self) -> float: ...

    def step(self, now: float) -> Sequence[Input | Order]: ...

    def show(self, picture: Picture, now: float) -> None: ...


class RecordKeeper(Protocol):
    @property
    def score(self) -> Score: ...

    def add(self, event: Record) -> None: ...

    def draw_token_number(self) -> int: ...

    def flush(self) -> bool: ...


class Service(Program, Protocol):
    done: bool


class StaffDoor(Protocol):
    """A long hold on the screen, which opens a pad for the staff's code."""

    deadline: float

    def notice(self, event: Input, phase: Phase, now: float) -> None: ...

    def open_pad(self, now: float) -> Service: ...


@dataclass
class Devices:
    """`None` means that the exhibit has no such device."""

    lamps: Lamps | None = None
    token: TokenPin | None = None
    buttons: Buttons | None = None
    parts: list[Part] = field(default_factory=list)  # opening one sets `lamps`, or adds a button
    faulty_buttons: FaultyButtons | None = None
    view: View | None = None
    view_responds: Callable[[], bool] = lambda: True
    on_picture: list[Callable[[Picture], None]] = field(default_factory=list)
    play: Callable[[Cue], None] | None = None
    speech_ends_at: Callable[[], float] = lambda: -math.inf
    records: RecordKeeper | None = None
    service: Callable[[float], Service] | None = None
    door: StaffDoor | None = None
    # Whether the museum is open, and the seconds until that may change.
    opening: Callable[[], tuple[bool, float]] = lambda: (True, math.inf)
    watchdog: Watchdog = field(default_factory=lambda: Watchdog({}))
    journal: Journal = field(default_factory=Journal)
