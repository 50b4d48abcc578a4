"""One pass over the games of a run. It must be quick for a million of them."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from kiosk.records.reading import Run
from kiosk.records.run_log import LONGEST_PAUSE
from kiosk.records.schema import GAMES
from kiosk.report.period import Period


class Group(NamedTuple):
    """What makes two games alike. There are few groups, however many games there are."""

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
    moves_if_left: int  # the visitor's own


# `Group` as one text, because Python takes longer to fetch a column than SQLite takes to join it.
GROUP = """printf('%s\t%s\t%s\t%s\t%s\t%d %d %d %d %d %d %d',
    kind, game, level, language, result,
    used_hint OR used_columns, saw_why, round > 1, after_why,
    champion IS NOT NULL, clock_synced IS NOT 1,
    iif(result = 'abandoned',
        (length(moves) - length(replace(moves, ' ', '')) + (moves != '') + visitor_opened) / 2, 0)
)"""


@lru_cache(maxsize=20_000)
def _read_group(text: str) -> Group:
    *names, numbers = text.split("\t")
    return Group._make([*names, *map(int, numbers.split())])


@dataclass
class RunCounts:
    groups: Counter[Group] = field(default_factory=Counter)
    matches_by_hour: Counter[str] = field(default_factory=Counter)  # such as 2026-03-01T14
    match_seconds: float = 0.0
    # Format 1 has no visits, but each game says whether it was the first since attract.
    visit_seconds: list[float] = field(default_factory=list)
    visits_with_token: set[int] = field(default_factory=set)


def count_games(run: Run, period: Period, *, find_visits: bool) -> RunCounts:
    counts = RunCounts()
    groups, hours, visits = counts.groups, counts.matches_by_hour, counts.visit_seconds
    before = 0.0
    for text, ended, seconds in run.rows(GAMES, f"{GROUP}, ended, seconds", period.bounds):
        group = _read_group(text)
        groups[group] += 1
        if group.kind == "match":
            hours[ended[:13]] += 1
            counts.match_seconds += seconds
        if find_visits and group.kind != "presenter":
            end = datetime.fromisoformat(ended).timestamp()
            if not group.not_first:
                visits.append(seconds)
            elif visits:
                visits[-1] += end - before if 0 <= end - before < LONGEST_PAUSE else seconds
            if group.earned_token and visits:
                counts.visits_with_token.add(len(visits))
            before = end
    return counts
