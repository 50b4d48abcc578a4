"""The figures about visits and lessons."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from statistics import median

from kiosk.records.reading import Records, Run
from kiosk.records.run_log import LONGEST_PAUSE
from kiosk.records.schema import GAMES, LESSONS, VISITS
from kiosk.report.period import Period

LONGEST_MINUTES = 10  # longer visits share the last column of the plot


@dataclass
class VisitLengths:
    """How long the visits took."""

    median_seconds: int
    total_seconds: int
    by_minute: list[int]  # under 1 minute, 1 to 2, and so on

    @classmethod
    def of(cls, lengths: list[int]) -> "VisitLengths":
        by_minute = [0] * (LONGEST_MINUTES + 1)
        for seconds in lengths:
            by_minute[min(seconds // 60, LONGEST_MINUTES)] += 1
        return cls(round(median(lengths or [0])), sum(lengths), by_minute)


@dataclass
class VisitFigures:
    seconds: float
    learnt: bool = False
    passed: bool | None = None
    is_estimated: bool = False


def visits_of(run: Run, period: Period) -> list[VisitFigures]:
    if not any(run.rows(VISITS, "1")):
        return _estimated_visits(run, period)
    rows = run.rows(VISITS, "ignored, round(seconds), learnt, passed", period.bounds)
    return [VisitFigures(*values) for ignored, *values in rows if not ignored]


def _estimated_visits(run: Run, period: Period) -> list[VisitFigures]:
    """Format 1 has no visits, but each game says whether it was the first since attract mode."""
    visits: list[VisitFigures] = []
    end = 0.0
    games = run.rows(GAMES, "kind, round > 1, ended, seconds, champion", period.bounds)
    for kind, not_first, ended, seconds, champion in games:
        if kind == "presenter" or (not_first and not visits):
            continue
        before, end = end, datetime.fromisoformat(ended).timestamp()
        if not_first:
            visits[-1].seconds += end - before if 0 <= end - before < LONGEST_PAUSE else seconds
        else:
            visits.append(VisitFigures(seconds, is_estimated=True))
        visits[-1].learnt |= champion is not None
    return visits


@dataclass
class Lessons:
    started: int = 0
    finished: int = 0


@dataclass
class Ladder:
    """All the lessons that had the same steps. Since format 3, a step is a part with a check."""

    game: str
    ending: str
    started: int
    finished: int
    left_at_step: list[int]  # the first is step 1
    badges: list[int] | None  # how many earned the badge of each part; `None` before format 3


def count_ladders(records: Records, period: Period) -> list[Ladder]:
    """Those with badges first, and then the most used."""
    ladders: dict[tuple[str, str, int, bool], Ladder] = {}
    for run in records.runs:
        lessons = run.rows(LESSONS, "game, ending, steps, step, finished, badges", period.bounds)
        for (game, ending, steps, step, finished, badges), number in Counter(lessons).items():
            if not 0 < steps < 100:
                raise ValueError(f"a lesson of {steps} steps")
            empty = Ladder(game, ending, 0, 0, [0] * steps, None if badges is None else [0] * steps)
            ladder = ladders.setdefault((game, ending, steps, badges is None), empty)
            if ladder.badges:
                for part in range(badges):
                    ladder.badges[part] += number
            ladder.started += number
            if finished:
                ladder.finished += number
            else:
                ladder.left_at_step[step - 1] += number
    return sorted(ladders.values(), key=lambda ladder: (not ladder.badges, -ladder.started))
