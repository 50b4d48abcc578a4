"""The contracts between the game and the hardware: presses come in; frames and speech go out."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol

ROWS = 4
LAMPS_PER_ROW = 8
SCREEN_ROWS = 6  # the most rows of Nim on a screen with no cabinet
SCREEN_LAMPS_PER_ROW = 15


class HardwareFault(Exception):
    """A device cannot be used. The message says why, and what to do."""


class Button(StrEnum):
    ROW1 = "row1"
    ROW2 = "row2"
    ROW3 = "row3"
    ROW4 = "row4"
    ROW5 = "row5"
    ROW6 = "row6"
    LESS = "less"
    MORE = "more"
    GO = "go"


ROW_BUTTONS = (Button.ROW1, Button.ROW2, Button.ROW3, Button.ROW4, Button.ROW5, Button.ROW6)
# The buttons that a cabinet can have on GPIO pins. Rows 5 and 6 are on the keyboard and the screen
# only.
PANEL_BUTTONS = (*ROW_BUTTONS[:ROWS], Button.LESS, Button.MORE, Button.GO)


class Sign(StrEnum):
    """The four signs, in the order of their bits in a frame."""

    YOUR_MOVE = "your_move"
    MACHINE_MOVE = "machine_move"
    YOU_WIN = "you_win"
    MACHINE_WINS = "machine_wins"


class Frame(NamedTuple):
    """Every lamp at one moment. A lit lamp is its (row, column), counted from 0."""

    lit: frozenset[tuple[int, int]] = frozenset()
    signs: frozenset[Sign] = frozenset()
    marked: frozenset[tuple[int, int]] = frozenset()  # for lamps that can show a second colour
    buttons: frozenset[Button] = frozenset()  # the buttons that do something now


class Edge(NamedTuple):
    """A change on a pin, before the debounce."""

    pin: int
    closed: bool
    time: float


@dataclass(frozen=True, slots=True)
class Pressed:
    button: Button
    # A fault, and not a person, may have caused it.
    doubtful: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Released:
    button: Button


@dataclass(frozen=True, slots=True)
class KeyTurned:
    """The staff's key switch, closed or opened."""

    on: bool


class Lamps(Protocol):
    deadline: float  # when `step` is next due

    def step(self, now: float) -> None:
        """Take the next step of a fade. Raises `HardwareFault` if the write fails."""

    def show(self, frame: Frame) -> None:
        """Light exactly this frame. Raises `HardwareFault` if the write fails."""

    def refresh(self) -> None:
        """Send the whole state again, set-up included, since a spike can scramble a chip."""

    def close(self) -> None:
        """Switch every lamp off and free the pins."""


class Voice(Protocol):
    def say(self, sentences: list[str], language: str) -> None:
        """Queue the sentences after any that are being spoken. It must not block."""

    def stop(self) -> None: ...

    def ends_at(self) -> float:
        """When the speech ended. While it is still speaking: when to call this again."""
