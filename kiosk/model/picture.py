"""Everything that the exhibit shows at one moment, as plain data."""

from enum import StrEnum
from typing import NamedTuple

from hardware.panel import Button, Frame
from kiosk.model.board import Board, Columns, Gauge
from kiosk.model.record import Score
from kiosk.model.text import Text


class Control(NamedTuple):
    """Something to press. With no `button` it is on the screen only, and sends `action`."""

    button: Button | None
    label: Text | None = None
    bright: bool = False
    action: str = ""


class Line(NamedTuple):
    """A line of a menu. Its button steps through `values`, or acts if there are none."""

    button: Button
    label: Text
    values: tuple[Text, ...] = ()
    chosen: int = 0


class Menu(NamedTuple):
    lines: tuple[Line, ...]


class Notes(NamedTuple):
    """A few short lines to read, at most ten."""

    lines: tuple[Text, ...]


class Card(NamedTuple):
    """A moment from the history, shown between attract games."""

    year: str
    title: Text
    story: Text


class Token(NamedTuple):
    number: int


class Status(NamedTuple):
    """What stands beside the board while a game is on."""

    signs: tuple[Text, ...]  # their wording, in the order of `Sign`
    gauge: Gauge | Columns | Score
    action: str = ""  # what a touch on the gauge sends


class Picture(NamedTuple):
    phase: str
    lamps: Frame
    body: Board | Columns | Menu | Notes | Card | Token
    prompt: Text  # what to do next
    heading: Text | None = None  # the rule, or what the body shows
    title: Text | None = None  # left out: the exhibit's name
    news: Text | None = None  # what has just happened
    how_to_type: Text | None = None  # set when a typed move is welcome
    footer: Text | None = None
    alert: bool = False  # the prompt is a refusal or a warning
    controls: tuple[Control, ...] = ()
    row_controls: tuple[Control, ...] = ()  # beside the board's rows
    status: Status | None = None
    held: frozenset[Button] = frozenset()
    language: str = "en"
    position: str | None = None
    any_touch: Button | None = None  # what a touch that hits nothing presses
    drift: int = 0  # each value shifts the whole screen a little, against burn-in


class Cue(StrEnum):
    """A sound to play now."""

    PRESS = "press"
    REFUSE = "refuse"
    RELAY = "relay"  # one click; sent several times a second while the machine thinks
    LAMP_OUT = "lamp_out"
    WIN = "win"
    LOSE = "lose"
    CHAMPION = "champion"
