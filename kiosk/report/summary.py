"""The figures of the staff report. Their names are also the keys of `report --json`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from kiosk.model.record import Kind, Result
from kiosk.records.reading import Records, open_records
from kiosk.records.schema import GAMES, FaultRow
from kiosk.report.period import ALL, Period
from kiosk.report.visits import Ladder, Lessons, VisitLengths, count_ladders, visits_of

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
        """The 95% confidence interval of the share (Wilson, 1927)."""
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
    """The figures about games count only matches. `apart` counts the other kinds of game."""

    period: list[str | None] = field(default_factory=list)  # the first and last day asked for
    visits: int = 0
    visits_estimated: int = 0  # those of `visits` that were estimated from their games
    stays: VisitLengths = field(default_factory=lambda: VisitLengths.of([]))
    # Visits in which a lesson was finished or a token earned. Before format 3, hints could finish
    # a lesson, so the report's words "learnt to win" are used only of `passed_last_check`.
    learnt_to_win: int = 0
    passed_last_check: Share = field(default_factory=Share)  # of the visits in format 3
    champions: int = 0
    badges: int = 0
    lessons: Lessons = field(default_factory=Lessons)
    by_lesson: list[Ladder] = field(default_factory=list)
    by_exhibit: dict[str, Tally] = field(default_factory=dict)
    by_game: dict[str, dict[str, Tally]] = field(default_factory=dict)  # and then by level
    by_language: dict[str, int] = field(default_factory=dict)
    by_day: dict[str, int] = field(default_factory=dict)
    by_hour: list[int] = field(default_factory=lambda: [0] * 24)
    clock_not_synced: int = 0
    clock_unsure: int = 0  # those of `clock_not_synced` that had no clock chip either
    seconds_played: int = 0
    abandoned_after_moves: dict[int, int] = field(default_factory=dict)  # by the visitor's moves
    why_after_loss: Share = field(default_factory=Share)
    why_after_win: Share = field(default_factory=Share)
    later_wins: dict[str, dict[str, Comparison]] = field(default_factory=dict)
    apart: dict[str, Tally] = field(default_factory=dict)
    starts: int = 0
    unclean_stops: int = 0
    faults: list[dict[str, str | int]] = field(default_factory=list)  # the latest first
    notes: list[str] = field(default_factory=list)


class Group(NamedTuple):
    """The properties by which games are grouped. There are few groups, even for many games."""

    kind: str
    game: str
    level: str
    language: str
    result: str
    helped: bool
    saw_why: bool
    not_first: bool
    after_why: bool
    earned_token: bool
    not_synced: bool
    moves_if_abandoned: int  # the number of moves that the visitor made, in an abandoned game


# The fields of `Group`, in order.
GROUP = """kind, game, level, language, result, used_hint OR used_columns, saw_why != 0, round > 1,
    after_why != 0, champion IS NOT NULL, clock_synced IS NOT 1,
    iif(result = 'abandoned',
        (length(moves) - length(replace(moves, ' ', '')) + (moves != '') + visitor_opened) / 2, 0)
"""


def summarise(paths: Sequence[Path], period: Period = ALL) -> Summary:
    with open_records(paths) as records:
        return count(records, period)


def count(records: Records, period: Period = ALL) -> Summary:
    summary = Summary(notes=records.notes, period=[str(d) if d else None for d in period])
    _add_games(summary, records, period)
    _add_visits(summary, records, period)
    _add_health(summary, records, period)
    return summary


def _add_games(summary: Summary, records: Records, period: Period) -> None:
    """One pass, which counts the games without holding them."""
    alike: Counter[tuple[Group, str]] = Counter()
    by_hour: Counter[str] = Counter()  # such as 2026-03-01T14
    match_seconds = 0.0
    for run in records.runs:
        summary.by_exhibit.setdefault(run.row.exhibit, Tally())
        for row in run.rows(GAMES, f"ended, seconds, {GROUP}", period.bounds):
            ended, seconds, group = row[0], row[1], Group._make(row[2:])
            alike[group, run.row.exhibit] += 1
            if group.kind == Kind.MATCH:
                by_hour[ended[:13]] += 1
                match_seconds += seconds
                summary.clock_unsure += group.not_synced and not run.row.clock_right
    summary.seconds_played = round(match_seconds)
    for hour, number in sorted(by_hour.items()):
        day = str(date.fromisoformat(hour[:10]))
        summary.by_day[day] = summary.by_day.get(day, 0) + number
        summary.by_hour[int(hour[11:])] += number
    for group, exhibit in sorted(alike, key=lambda k: (k[0].game, LEVEL_ORDER.get(k[0].level, 3))):
        _add_group(summary, exhibit, group, alike[group, exhibit])
    summary.abandoned_after_moves = dict(sorted(summary.abandoned_after_moves.items()))


def _add_group(summary: Summary, exhibit: str, group: Group, games: int) -> None:
    summary.champions += games * group.earned_token
    if group.kind != Kind.MATCH:
        summary.apart.setdefault(group.kind, Tally()).add(group.result, group.helped, games)
        return
    at_level = summary.by_game.setdefault(group.game, {}).setdefault(group.level, Tally())
    for tally in (summary, summary.by_exhibit[exhibit], at_level):
        tally.add(group.result, group.helped, games)
    summary.by_language[group.language] = summary.by_language.get(group.language, 0) + games
    summary.clock_not_synced += games * group.not_synced
    if group.result == Result.ABANDONED:
        left = summary.abandoned_after_moves
        left[group.moves_if_abandoned] = left.get(group.moves_if_abandoned, 0) + games
        return
    won = group.result == Result.VISITOR
    (summary.why_after_win if won else summary.why_after_loss).add(group.saw_why, games)
    # For a fair comparison, leave out first games, which never follow an explanation, and games
    # with help, which are easy to win.
    if group.not_first and not group.helped:
        both = summary.later_wins.setdefault(group.game, {}).setdefault(group.level, Comparison())
        (both.after_why if group.after_why else both.without_why).add(won, games)


def _add_visits(summary: Summary, records: Records, period: Period) -> None:
    lengths = []
    for run in records.runs:
        for visit in visits_of(run, period):
            lengths.append(round(visit.seconds))
            summary.visits_estimated += visit.is_estimated
            summary.learnt_to_win += visit.learnt
            if visit.passed is not None:
                summary.passed_last_check.add(visit.passed, 1)
    summary.visits, summary.stays = len(lengths), VisitLengths.of(lengths)
    summary.by_lesson = count_ladders(records, period)
    for ladder in summary.by_lesson:
        summary.lessons.started += ladder.started
        summary.lessons.finished += ladder.finished
        summary.badges += sum(ladder.badges or ())


def _add_health(summary: Summary, records: Records, period: Period) -> None:
    starts = [run.row for run in records.runs if period.includes(run.row.started)]
    summary.starts = len(starts)
    summary.unclean_stops = sum(start.after_clean_stop == 0 for start in starts)
    faults: dict[tuple[str, str], FaultRow] = {}
    for run in records.runs:
        for text, fault in run.faults.items():
            if not period.includes(fault.latest):
                continue
            before = faults.get((run.row.exhibit, text))
            times = fault.times + (before.times if before else 0)
            faults[run.row.exhibit, text] = fault._replace(times=times)
    summary.faults = [
        {"exhibit": exhibit, **fault._asdict()}
        for (exhibit, _), fault in sorted(faults.items(), key=lambda f: f[1].latest, reverse=True)
    ]
