"""What the staff set, what the visitor has chosen, and all else that scenes share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from random import Random
from typing import Any, TypeVar

from kiosk.games.rules import AnyGame, Ending, Level
from kiosk.model.cabinet import Cabinet
from kiosk.model.events import Effect, Think
from kiosk.model.record import Kind, Played, Result, Score
from kiosk.visit.match import Match, Position

T = TypeVar("T")


class Next(StrEnum):
    """Where a scene can lead. An `Asked` event names one of these."""

    NEW_GAME = auto()
    PLAY = auto()  # back to the game that is on, whoever's turn it is
    WHY = auto()
    RETRY = auto()
    CHOICES = auto()
    MORE_GAMES = auto()
    HINT = auto()
    COLUMNS = auto()
    PRESENTER = auto()
    UNDO = auto()
    SET_UP = auto()
    REASONING = auto()
    MACHINE = auto()
    PAGE = auto()  # another page of the same scene


class Opponent(Enum):
    MACHINE = auto()
    MACHINE_EXPLAINING = auto()
    PERSON = auto()


@dataclass(frozen=True)
class Choices:
    """What a visitor can change. It holds until the idle reset."""

    game: AnyGame
    level: Level = Level.EXPERT
    ending: Ending = Ending.NORMAL
    first: str = "auto"
    start: Position | None = None  # None: the game deals
    language: str = "en"
    columns: bool = False
    opponent: Opponent = Opponent.MACHINE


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


@dataclass
class Session:
    """One visitor's time at the machine, from attract back to attract."""

    options: Options
    score: Score
    seed: int
    effects: list[Effect] = field(default_factory=list)
    question: tuple[Think, Callable[[Any], Next | None]] | None = None
    match: Match = field(init=False)
    unfinished: bool = False  # `match` is on, and has no record yet
    games_recorded: int = 0
    saw_why: bool = False
    champion: int | None = None  # the token that `match` earned

    def __post_init__(self) -> None:
        self.choices = self.options.usual
        self.random = Random(self.seed)

    @property
    def two_people(self) -> bool:
        return self.choices.opponent is Opponent.PERSON and not self.match.game.solo

    def think(self, work: Callable[[Random], T], then: Callable[[T], Next | None]) -> None:
        """Have slow work done off the loop. A newer question cancels the answer to this one."""
        random = Random(self.random.getrandbits(64))  # its own, since it runs on another thread
        self.question = (Think(lambda: work(random)), then)
        self.effects.append(self.question[0])

    def choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)

    def begin(self, start: Position, visitor_opens: bool, now: float, retry: bool = False) -> None:
        self.leave(now)
        game, level, ending = self.choices.game, self.choices.level, self.choices.ending
        kind = Kind.GUESS if game.solo else Kind.MATCH
        kind = Kind.PRESENTER if self.options.presenter else Kind.RETRY if retry else kind
        self.match = Match(game, ending, level, start, visitor_opens, kind, now, self.saw_why)
        self.unfinished, self.champion = True, None

    def leave(self, now: float, walked_away: bool = False) -> None:
        """A game swapped for another before the visitor has moved was never really played."""
        if self.unfinished and (walked_away or any(turn.by_visitor for turn in self.match.turns)):
            self._record(Result.ABANDONED, now)
        self.unfinished = False

    def finish(self, now: float) -> None:
        match, score = self.match, self.score
        won = match.visitor_won
        if match.kind is Kind.MATCH:
            if won and match.level is Level.EXPERT and not match.helped:
                self.champion = score.champions + 1
            self.score = Score(
                machine_wins=score.machine_wins + (not won),
                visitor_wins=score.visitor_wins + won,
                helped_wins=score.helped_wins + (won and match.helped),
                champions=self.champion or score.champions,
            )
        self._record(Result.VISITOR if won else Result.MACHINE, now)
        self.unfinished = False

    def _record(self, result: Result, now: float) -> None:
        match, write = self.match, self.match.game.write
        self.games_recorded += 1
        left = [turn.position for turn in match.turns[1:]] + [match.position][: len(match.turns)]
        played = Played(
            game=match.game.name,
            kind=match.kind,
            level=match.level.value,
            ending=match.ending.value,
            visitor_opened=match.visitor_opens,
            start=write(match.start),
            moves=tuple(map(write, left)),
            language=self.choices.language,
            used_hint=match.used_hint,
            used_columns=match.used_columns,
            seconds=max(0.0, now - match.began),
            result=result,
            round=self.games_recorded,
            after_why=match.after_why,
            champion=self.champion,
        )
        self.effects.append(played)
