"""The data that a visit sends to the records. None of it tells who played."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Result(StrEnum):
    VISITOR = "visitor"  # when two people play, either of them
    MACHINE = "machine"
    ABANDONED = "abandoned"


class Kind(StrEnum):
    """A `MATCH` is an ordinary game against the machine. The others are reported separately."""

    MATCH = "match"
    GUESS = "guess"
    RETRY = "retry"
    PRESENTER = "presenter"
    LESSON = "lesson"
    TWO_PLAYERS = "two_players"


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
    for_token: bool = False  # it was dealt as a game for a token, so it counts in the score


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
class LessonProgress:
    """How far this visit has come in one game's lesson. It replaces the last one for that lesson.

    Each part ends in a check, and a check that is passed with no help earns a badge.
    """

    game: str
    ending: str
    language: str
    parts: int
    part: int  # from 1: where the visitor is now, and so where they left if no more follows
    badges: int

    @property
    def finished(self) -> bool:
        return self.badges == self.parts


Record = Played | SawWhy | VisitStarted | VisitEnded | LessonProgress


class Today(NamedTuple):
    day: str  # as 2026-03-01
    champions: int


@dataclass(frozen=True, slots=True)
class Score:
    """Finished matches on this machine, and the games for a token in its lessons."""

    machine_wins: int = 0
    visitor_wins: int = 0  # including wins with help
    helped_wins: int = 0
    champions: int = 0  # how many tokens were earned
    today: Today | None = None  # `None` where the date is not known

    @property
    def totals(self) -> tuple[int, int, int, int]:
        return self.machine_wins, self.visitor_wins, self.helped_wins, self.champions

    def raised_to(self, saved: "Score") -> "Score":
        """The greater of each figure, on the day of `saved`."""
        today = saved.today
        if today and self.today and today.day == self.today.day:
            today = max(today, self.today)
        machine, visitor, helped, champions = map(max, self.totals, saved.totals)
        return Score(machine, visitor, helped, champions, today)

    def after(self, won: bool, helped: bool, champion: bool) -> "Score":
        """With one more game, which the visitor `won` or lost."""
        return Score(
            self.machine_wins + (not won),
            self.visitor_wins + won,
            self.helped_wins + (won and helped),
            self.champions + champion,
            Today(self.today.day, self.today.champions + champion) if self.today else None,
        )
