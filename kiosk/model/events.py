"""The events that the loop sends to a `Program`, and the requests that the program returns."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, Protocol

from hardware.panel import Button, Pressed, Released
from kiosk.model.board import Cells
from kiosk.model.picture import Cue, Picture
from kiosk.model.record import Record


@dataclass(frozen=True, slots=True)
class Touched(Pressed):
    """A press of a button that is drawn on the screen."""


@dataclass(frozen=True, slots=True)
class Tapped:
    """A touch on a lamp or a match, or on the stick between two cells."""

    cells: Cells


@dataclass(frozen=True, slots=True)
class Picked:
    """A touch on one of the values in a menu's line."""

    button: Button
    index: int


class Shortcut(StrEnum):
    """What a key, or a control that has no button, can ask for."""

    HINT = auto()
    COLUMNS = auto()
    CHOICES = auto()  # the Help menu
    MORE_GAMES = auto()
    NEXT_PLAYER = auto()  # ends the visit
    TWO_PLAYERS = auto()  # a new game between two people
    ONE_PLAYER = auto()  # a new game against the machine
    LESSON = auto()
    LEAVE_LESSON = auto()
    PRESENTER = auto()
    UNDO = auto()
    SET_UP = auto()
    REASONING = auto()
    NEXT_POSITION = auto()
    HIDE_ANSWER = auto()  # a second press shows the answer again
    LARGE_BINARY = auto()  # a second press shows the board again
    BACK = auto()  # closes a menu or an explanation
    SPEECH = auto()  # switches speech on or off
    SHOWN_LANGUAGE = auto()  # in attract, starts a game in the language that is showing


@dataclass(frozen=True, slots=True)
class Asked:
    """A request for a `Shortcut`."""

    action: str


@dataclass(frozen=True, slots=True)
class Typed:
    """A move typed in the terminal."""

    line: str


@dataclass(frozen=True, slots=True, eq=False)
class Think:
    """Slow work for another thread. The result comes back as a `Thought` event."""

    work: Callable[[], Any]


@dataclass(frozen=True, slots=True)
class Thought:
    question: Think
    answer: Any


class Order(Enum):
    """A command for the loop itself, from the staff or the system."""

    STOP = auto()
    SERVICE = auto()


Input = Pressed | Released | Tapped | Picked | Asked | Typed
Effect = Think | Record | Cue

PRESS_GO = (Pressed(Button.GO), Released(Button.GO))


class Program(Protocol):
    """What the loop runs: the visit, or the staff's service screen."""

    def step(self, event: Input | Thought | None, now: float) -> list[Effect]:
        """Handle an event. `None` means that only time has passed."""

    def picture(self, now: float) -> Picture: ...

    def deadline(self, now: float) -> float:
        """When the picture next changes by itself, always after `now`; `math.inf` for never."""
