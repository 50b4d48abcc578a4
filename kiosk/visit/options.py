"""What the staff set for a visit, and what a visitor may change of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from kiosk.games.game import AnyGame
from kiosk.games.rules import Ending, Level
from kiosk.model.cabinet import Cabinet
from kiosk.model.history import HISTORY
from kiosk.model.picture import Card
from kiosk.model.record import Kind
from kiosk.visit.match import Position


class Opponent(Enum):
    MACHINE = auto()
    MACHINE_EXPLAINING = auto()
    PERSON = auto()


@dataclass(frozen=True)
class Choices:
    """What a visitor can change. The next visitor gets the usual ones again."""

    game: AnyGame
    level: Level = Level.EXPERT
    ending: Ending = Ending.NORMAL
    first: str = "auto"
    start: Position | None = None  # `None`: the game chooses a start
    language: str = "en"
    columns: bool = False
    answer_hidden: bool = False
    large_binary: bool = False
    opponent: Opponent = Opponent.MACHINE
    high_contrast: bool = False
    more_time: bool = False
    speech: bool = False


@dataclass(frozen=True)
class Options:
    """What the staff set."""

    usual: Choices
    games: tuple[AnyGame, ...]
    languages: Mapping[str, str]  # each code, and the language's own name
    cabinet: Cabinet
    think_seconds: float
    idle_seconds: float  # `math.inf` for no time-out
    warning_seconds: float
    show_nim_sum: bool
    show_hints: bool
    presenter: bool
    positions: tuple[Position, ...] = ()  # a presenter's list, for the default game
    cards: tuple[Card, ...] = HISTORY
    offers_speech: bool = False  # a visitor may switch it on and off
    attract_languages: int = 1  # how many of the languages take turns in attract
    start_in_shown_language: bool = False
    token_note: str = ""  # the staff's own line for a champion

    def kind_of(self, usual: Kind) -> Kind:
        return Kind.PRESENTER if self.presenter else usual
