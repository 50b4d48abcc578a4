"""The figures of the staff report. Their names are also the keys of `report --json`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from pathlib import Path
from typing import Any, NamedTuple

from kiosk.model.record import Kind, Result
from kiosk.records.reading import Records, open_records
from kiosk.records.schema import FaultRow

FEWEST_TO_COMPARE = 30
Z_95 = 1.96
LEVEL_ORDER = {"novice": 0, "intermediate": 1, "expert": 2}


@dataclass
class Tally:
    games: int = 0
    visitor_wins: int = 0
    machine_wins: int = 0
    abandoned: int = 0
    helped_wins: int = 0  # those of `visitor_wins` that had a hint or the columns

    def add(self, result: str, helped: bool, count: int) -> None:
        self.games += count
        if result == Result.VISITOR:
            self.visitor_wins += count
            self.helped_wins += count * helped
        elif result == Result.MACHINE:
            self.machine_wins += count
        else:
            self.abandoned += count


@dataclass
class Share:
    count: int = 0
    of: int = 0

    def add(self, counts: bool, games: int) -> None:
        self.count += games * counts
        self.of += games

    def interval(self) -> tuple[float, float]:
        """Where the true share lies, 19 times in 20 (Wilson, 1927)."""
        if not self.of:
            return 0.0, 1.0
        centre = self.count + Z_95**2 / 2
        reach = Z_95 * sqrt(self.count * (self.of - self.count) / self.of + Z_95**2 / 4)
        scale = self.of + Z_95**2
        return max(0.0, (centre - reach) / scale), min(1.0, (centre + reach) / scale)


@dataclass
class Comparison:
    """Wins in one game at one level, by visitors who had and had not opened an explanation."""

    without_why: Share = field(default_factory=Share)
    after_why: Share = field(default_factory=Share)

    def verdict(self) -> str:
        if min(self.without_why.of, self.after_why.of) < FEWEST_TO_COMPARE:
            return "too few games to say"
        without, after = self.without_why.interval(), self.after_why.interval()
        if after[0] > without[1]:
            return "won more often"
        if after[1] < without[0]:
            return "won less often"
        return "no clear difference"


@dataclass
class Summary(Tally):
    """All but `apart` and the exhibit's health count matches alone."""

    by_exhibit: dict[str, Tally] = field(default_factory=dict)
    by_game: dict[str, dict[str, Tally]] = field(default_factory=dict)  # and then by level
    by_language: dict[str, int] = field(default_factory=dict)
    by_day: dict[str, int] = field(default_factory=dict)
    by_hour: list[int] = field(default_factory=lambda: [0] * 24)
    clock_not_synced: int = 0
    seconds_played: int = 0
    abandoned_after_moves: dict[int, int] = field(default_factory=dict)  # the visitor's own
    why_after_loss: Share = field(default_factory=Share)
    why_after_win: Share = field(default_factory=Share)
    later_wins: dict[str, dict[str, Comparison]] = field(default_factory=dict)
    apart: dict[str, Tally] = field(default_factory=dict)
    starts: int = 0
    unclean_stops: int = 0
    faults: list[dict[str, str | int]] = field(default_factory=list)  # the latest first
    notes: list[str] = field(default_factory=list)


class Group(NamedTuple):
    """What makes two games alike. There are few groups, however many games there are."""

    exhibit: str
    kind: str
    game: str
    level: str
    language: str
    result: str
    helped: bool
    saw_why: bool
    not_first: bool
    after_why: bool


# `Group` in SQL, less the exhibit.
GROUP = """kind, game, level, language, result,
          used_hint OR used_columns, saw_why, round > 1, after_why"""
DETAILS = """substr(ended, 1, 13), seconds, clock_synced IS NOT 1, visitor_opened,
             CASE result WHEN 'abandoned' THEN moves END"""


def summarise(paths: Sequence[Path]) -> Summary:
    with open_records(paths) as records:
        return count(records)


def count(records: Records) -> Summary:
    summary = Summary(notes=records.notes)
    groups: defaultdict[str, Counter[tuple[Any, ...]]] = defaultdict(Counter)
    hours: Counter[str] = Counter()
    left_after: Counter[int] = Counter()
    seconds = 0.0
    for run in records.runs:
        tally = groups[run.row.exhibit]
        for game in run.games(f"{DETAILS}, {GROUP}"):
            tally[game[5:]] += 1
            hour, length, not_synced, visitor_opened, moves_if_left, kind = game[:6]
            if kind == "match":
                hours[hour] += 1
                seconds += length
                summary.clock_not_synced += not_synced
                if moves_if_left is not None:
                    left_after[(len(moves_if_left.split()) + visitor_opened) // 2] += 1

    summary.seconds_played = round(seconds)
    summary.abandoned_after_moves = dict(sorted(left_after.items()))
    for hour, games in sorted(hours.items()):
        summary.by_day[hour[:10]] = summary.by_day.get(hour[:10], 0) + games
        summary.by_hour[int(hour[11:])] += games
    summary.by_exhibit = {exhibit: Tally() for exhibit in groups}
    alike = {Group(name, *group): n for name in groups for group, n in groups[name].items()}
    for group in sorted(alike, key=lambda group: (group.game, LEVEL_ORDER.get(group.level, 3))):
        _add(summary, group, alike[group])
    _add_health(summary, records)
    return summary


def _add(summary: Summary, group: Group, games: int) -> None:
    if group.kind != Kind.MATCH:
        summary.apart.setdefault(group.kind, Tally()).add(group.result, group.helped, games)
        return
    at_level = summary.by_game.setdefault(group.game, {}).setdefault(group.level, Tally())
    for tally in (summary, summary.by_exhibit[group.exhibit], at_level):
        tally.add(group.result, group.helped, games)
    summary.by_language[group.language] = summary.by_language.get(group.language, 0) + games
    if group.result == Result.ABANDONED:
        return
    won = group.result == Result.VISITOR
    (summary.why_after_win if won else summary.why_after_loss).add(group.saw_why, games)
    # Like with like: nobody has seen why before a first game, and a hint wins by itself.
    if group.not_first and not group.helped:
        both = summary.later_wins.setdefault(group.game, {}).setdefault(group.level, Comparison())
        (both.after_why if group.after_why else both.without_why).add(won, games)


def _add_health(summary: Summary, records: Records) -> None:
    summary.starts = len(records.runs)
    summary.unclean_stops = sum(run.row.after_clean_stop == 0 for run in records.runs)
    faults: dict[tuple[str, str], FaultRow] = {}
    for run in records.runs:
        for text, fault in run.faults.items():
            before = faults.get((run.row.exhibit, text))
            times = fault.times + (before.times if before else 0)
            faults[run.row.exhibit, text] = fault._replace(times=times)
    summary.faults = [
        {"exhibit": exhibit, **fault._asdict()}
        for (exhibit, _), fault in sorted(faults.items(), key=lambda f: f[1].latest, reverse=True)
    ]
