"""The figures about visits and lessons."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from kiosk.records.reading import Records
from kiosk.records.schema import LESSONS
from kiosk.report.period import Period

LONGEST_MINUTES = 10  # longer visits share the last column of the plot


@dataclass
class VisitLengths:
    """How long the visits took."""

    median_seconds: int
    total_seconds: int
    by_minute: list[int]  # under 1 minute, 1 to 2, and so on

    @classmethod
    def of(cls, visits_by_seconds: Counter[int]) -> "VisitLengths":
        lengths = sorted(visits_by_seconds)
        running = accumulate(visits_by_seconds[seconds] for seconds in lengths)
        so_far = list(zip(lengths, running, strict=True))
        visits = visits_by_seconds.total()
        middle = [
            next((seconds for seconds, number in so_far if number > place), 0)
            for place in ((visits - 1) // 2, visits // 2)
        ]
        by_minute = [0] * (LONGEST_MINUTES + 1)
        for seconds, number in visits_by_seconds.items():
            by_minute[min(seconds // 60, LONGEST_MINUTES)] += number
        total = sum(seconds * number for seconds, number in visits_by_seconds.items())
        return cls(round(sum(middle) / 2), total, by_minute)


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
