"""Everything that the exhibit shows at one moment, as plain data."""

from enum import StrEnum
from typing import NamedTuple

from hardware.panel import Button, Frame
from kiosk.model.board import Board, Bundles, Columns, WorkedExample
from kiosk.model.record import Score, Today
from kiosk.model.relays import Relays
from kiosk.model.text import Text, say


class Control(NamedTuple):
    """Something to press. With no `button` it is on the screen only, and sends `action`."""

    button: Button | None
    label: Text | None = None
    bright: bool = False
    action: str = ""


class Tile(NamedTuple):
    """What a menu shows of a game beside its name."""

    board: Board
    summary: Text
    difficulty: Text


class Line(NamedTuple):
    """A line of a menu. Its button steps through `values`, or acts if there are none."""

    button: Button
    label: Text
    values: tuple[Text, ...] = ()
    chosen: int = 0
    tiles: tuple[Tile, ...] = ()  # one for each value, or none


class Menu(NamedTuple):
    lines: tuple[Line, ...]


class Keypad(NamedTuple):
    """A grid of keys that are on the screen only."""

    rows: tuple[tuple[Control, ...], ...]


class Notes(NamedTuple):
    """A few short lines to read, at most ten."""

    lines: tuple[Text, ...]


class Card(NamedTuple):
    """Shown between attract games: a moment from the history, or a card of the museum's own."""

    year: str
    title: Text
    story: Text
    picture: str = ""  # the path of a photo
    language: str = ""  # set for a card that is written in one language
    drawing: str = ""  # the name of a picture of our own


class Token(NamedTuple):
    number: int  # 0 when the records could not give one


class Badge(NamedTuple):
    """Earned in the lesson. The third badge is the `Token`."""

    number: int  # 1 or 2
    name: Text
    skill: Text  # one sentence that says what the visitor can do now


class Medals(NamedTuple):
    """The badge of each part of a lesson, earned or not."""

    names: tuple[Text, ...]
    earned: int


class Celebration(NamedTuple):
    """A win takes the whole screen. Its medal is the body's token or badge, or else a star."""

    headline: Text
    remark: Text | None = None
    today: Today | None = None  # `None` where the date is not known


class Gauge(NamedTuple):
    """Who wins from here with best play."""

    visitor_ahead: bool
    words: Text
    nim_sum: int | None = None  # in the games that have one
    is_before: bool = False  # the board shows a move that this does not count yet


class Status(NamedTuple):
    """What is shown beside the board. A field that is not set is not drawn."""

    sign: Text | None = None  # the wording of the sign that is lit
    gauge: Gauge | None = None
    columns: Columns | None = None
    relays: Relays | None = None
    note: Text | None = None
    score: Score | None = None
    token: bool = False  # this game can earn one
    machines_sign: bool = False  # the sign is the machine's, and has its colour


class Progress(NamedTuple):
    step: int  # from 1
    of: int


class Aid(StrEnum):
    """How much help is drawn and said."""

    FULL = "full"  # colours and advice
    SHAPES = "shapes"  # the bundles, with no colours, advice or preview
    NONE = "none"


class LessonPlace(NamedTuple):
    step: int  # from 1
    of: int
    is_split: bool  # the visitor splits a row into bundles, and takes nothing
    aid: Aid
    part: int  # from 1
    parts: int
    badges: int  # earned in this lesson


class Phase(StrEnum):
    """Which scene is showing. `show --json` prints these values."""

    ASLEEP = "asleep"
    ATTRACT = "attract"
    CHOICES = "choices"
    VISITOR = "visitor"
    MACHINE = "machine"
    OVER = "over"
    WHY = "why"
    SET_UP = "set_up"
    CODE = "code"
    SERVICE = "service"

    @property
    def is_idle(self) -> bool:
        return self in (Phase.ASLEEP, Phase.ATTRACT)


class Picture(NamedTuple):
    phase: Phase
    lamps: Frame
    body: (
        Board
        | Bundles
        | Columns
        | Menu
        | Keypad
        | Notes
        | Card
        | Token
        | Badge
        | Medals
        | WorkedExample
    )
    prompt: Text  # what to do next
    heading: Text | None = None  # the rule, or what the body shows
    title: Text | None = None  # above the heading; attract mode shows the exhibit's name there
    news: Text | None = None  # what has just happened
    rule: Text | None = None  # what a move is, for a view that has no attract mode to show it
    shows_rule: bool = False  # the screen shows it too, until the visitor's first move
    last_move: Text | None = None  # the machine's, for a view that cannot mark it on the board
    marked_move: Text | None = None  # for speech, where the prompt does not name it
    how_to_type: Text | None = None  # set when a move can be typed
    footer: Text | None = None
    alert: bool = False  # the prompt is a refusal or a warning
    controls: tuple[Control, ...] = ()
    row_controls: tuple[Control, ...] = ()  # beside the board's rows
    status: Status | None = None
    celebration: Celebration | None = None
    on_1940_machine: bool = False  # attract draws the board as that machine's lamps
    large_binary: bool = False  # the status's columns fill the screen
    preview: bool | None = None  # what the screen says of the marked move: it wins, or it loses
    token_withheld: bool = False  # this win earned none, because its start did so in this visit
    lesson: LessonPlace | None = None
    badges: int = 0  # earned in this visit
    players: int = 1  # how many people play this game
    pages: Progress | None = None
    held: frozenset[Button] = frozenset()
    language: str = "en"
    high_contrast: bool = False  # the visitor asked for it
    speaks: bool = False  # the picture is read aloud
    presses: int = 0  # counted while speech is on, since each new press interrupts speech
    position: str | None = None
    any_touch: Button | None = None  # the button that is pressed by a touch outside every control
    is_feedback: bool = False  # the coach's answer to a move, which ends by itself
    drift: int = 0  # each value shifts the whole screen a little, to prevent burn-in

    @property
    def counted_relays(self) -> Relays | None:
        """For a view that cannot show them closing one by one."""
        relays = self.status and self.status.relays
        return relays if relays and relays.is_counted else None

    def new_part(self, before: "Picture | None") -> Text | None:
        """For a view with no badges on show: the part of the lesson that has just begun."""
        now, was = self.lesson, before and before.lesson
        if now is None or now.parts == 1 or (was and was.part == now.part):
            return None
        return say("Part {number} of {total}", number=now.part, total=now.parts)


class Cue(StrEnum):
    """A sound to play now."""

    PRESS = "press"
    REFUSE = "refuse"
    RELAY = "relay"  # one click
    LAMP_OUT = "lamp_out"
    RIGHT = "right"  # a right move, with the coach
    WIN = "win"
    LOSE = "lose"
    CHAMPION = "champion"
