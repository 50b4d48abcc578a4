"""One pass over the games of a run. It must be quick for a million of them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import compress, islice
from operator import attrgetter
from typing import NamedTuple

from kiosk.records.reading import Run
from kiosk.records.run_log import LONGEST_PAUSE
from kiosk.records.schema import GAMES
from kiosk.report.period import Period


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


# `Group` as one text, because Python takes longer to fetch a column than SQLite takes to join it.
# The six flags are the low bits of one number, and the visitor's moves are the rest of it.
GROUP = """printf('%s\t%s\t%s\t%s\t%s\t%d', kind, game, level, language, result,
    (used_hint OR used_columns) + 2 * (saw_why != 0) + 4 * (round > 1) + 8 * (after_why != 0)
    + 16 * (champion IS NOT NULL) + 32 * (clock_synced IS NOT 1)
    + 64 * iif(result = 'abandoned',
        (length(moves) - length(replace(moves, ' ', '')) + (moves != '') + visitor_opened) / 2, 0)
)"""
FLAGS = 6
MATCH_HOUR = "iif(kind = 'match', substr(ended, 1, 13), NULL)"


@lru_cache(maxsize=20_000)
def read_group(text: str) -> Group:
    *names, digits = text.split("\t")
    number = int(digits)
    return Group._make([*names, *(number >> bit & 1 for bit in range(FLAGS)), number >> FLAGS])


@dataclass
class GameCounts:
    """Whole columns are counted at once, since a Python loop over the games is much slower."""

    groups: dict[str, Counter[str]] = field(default_factory=dict)  # by exhibit
    matches_by_hour: Counter[str] = field(default_factory=Counter)  # such as 2026-03-01T14
    match_seconds: float = 0.0
    clock_unsure: int = 0
    # For runs of format 1, which has no visits.
    visit_seconds: list[float] = field(default_factory=list)
    visits_with_token: set[int] = field(default_factory=set)
    _last_end: float | None = None

    def add(self, run: Run, period: Period, *, find_visits: bool) -> None:
        groups = self.groups.setdefault(run.row.exhibit, Counter())
        columns = f"{GROUP}, {MATCH_HOUR}, seconds" + ", ended" * find_visits
        games = run.rows(GAMES, columns, period.bounds)
        self._last_end = None
        while batch := list(islice(games, 5000)):
            texts, hours, seconds, *ends = zip(*batch, strict=True)
            groups.update(texts)
            self.matches_by_hour.update(filter(None, hours))
            self.match_seconds += sum(compress(seconds, hours))
            if not run.row.clock_right:
                unsure = map(attrgetter("not_synced"), map(read_group, compress(texts, hours)))
                self.clock_unsure += sum(unsure)
            if find_visits:
                self._find_visits(zip(map(read_group, texts), ends[0], seconds, strict=True))

    def _find_visits(self, games: Iterable[tuple[Group, str, float]]) -> None:
        """Each game says whether it was the first since attract mode."""
        visits, before = self.visit_seconds, self._last_end
        for group, ended, seconds in games:
            if group.kind == "presenter" or (group.not_first and before is None):
                continue
            end = datetime.fromisoformat(ended).timestamp()
            if before is not None and group.not_first:
                visits[-1] += end - before if 0 <= end - before < LONGEST_PAUSE else seconds
            else:
                visits.append(seconds)
            if group.earned_token:
                self.visits_with_token.add(len(visits))
            before = end
        self._last_end = before
