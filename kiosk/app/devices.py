"""The devices that the loop uses. Those that know nothing of Nim are in `hardware/panel.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hardware.buttons import Buttons
from hardware.guard import Guard
from hardware.panel import Lamps, Voice
from hardware.part import Part
from hardware.system.watchdog import Watchdog
from hardware.token_pin import TokenPin
from kiosk.model.events import Input, Order
from kiosk.model.picture import Cue, Picture
from kiosk.model.record import Record, Score


class View(Protocol):
    @property
    def deadline(self) -> float: ...

    def step(self, now: float) -> Sequence[Input | Order]: ...

    def show(self, picture: Picture, now: float) -> None: ...


class RecordKeeper(Protocol):
    @property
    def score(self) -> Score: ...

    def champions_on(self, day: str) -> int: ...

    def add(self, event: Record) -> None: ...

    def draw_token_number(self) -> int: ...

    def flush(self) -> bool: ...


@dataclass
class Devices:
    """`None` means that the exhibit has no such device."""

    lamps: Lamps | None = None
    token: TokenPin | None = None
    buttons: Buttons | None = None
    parts: list[Part] = field(default_factory=list)  # opening one sets `lamps`, or adds a button
    view: View | None = None
    play: Callable[[Cue], None] | None = None
    voice: Voice | None = None
    records: RecordKeeper | None = None
    watchdog: Watchdog = field(default_factory=lambda: Watchdog({}))
    guard: Guard = field(default_factory=Guard)
