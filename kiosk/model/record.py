"""The data that a visit sends to the records. None of it tells who played."""

from dataclasses import dataclass
from enum import StrEnum


class Result(StrEnum):
    VISITOR = "visitor"
    MACHINE = "machine"
    ABANDONED = "abandoned"


class Kind(StrEnum):
    """Only a `MATCH` counts towards the score. The other kinds are reported separately."""

    MATCH = "match"
    GUESS = "guess"
    RETRY = "retry"
    PRESENTER = "presenter"
    LESSON = "lesson"


@dataclass(frozen=True, slots=True)
class Played:
    """One game, finished or abandoned."""

    game: str
    kind: Kind
    level: str
    ending: str
    visitor_opened: bool
    start: str
    moves: tuple[str, ...]  # the position that each move left
    language: str
    used_hint: bool
    used_columns: bool
    seconds: float
    result: Result
    round: int  # 1 for the first game since attract mode
    after_why: bool  # an explanation was opened after attract mode and before this game
    champion: int | None = None  # the number on the token that it earned; 0 for one with no number


@dataclass(frozen=True, slots=True)
class SawWhy:
    """The visitor opened "See why" for the latest `Played` game."""


@dataclass(frozen=True, slots=True)
class VisitStarted:
    """Someone woke the exhibit. Every record until `VisitEnded` belongs to this visit."""


@dataclass(frozen=True, slots=True)
class VisitEnded:
    seconds: float  # from the first press to the last activity, without the time-out


@dataclass(frozen=True, slots=True)
class LessonStarted:
    """A lesson was opened, at its first step."""

    game: str
    ending: str
    language: str
    steps: int


@dataclass(frozen=True, slots=True)
class LessonProgress:
    """The latest lesson has reached this step. It is `finished` when its last step is won."""

    step: int
    finished: bool = False


Record = Played | SawWhy | VisitStarted | VisitEnded | LessonStarted | LessonProgress


@dataclass(frozen=True, slots=True)
class Score:
    """Finished matches on this machine."""

    machine_wins: int = 0
    visitor_wins: int = 0  # including wins with help
    helped_wins: int = 0
    champions: int = 0  # how many tokens were earned, in lessons too
