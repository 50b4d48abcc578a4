"""One pass over the games of a run, which counts them without holding them."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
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


# The fields of `Group`, in order.
GROUP = """kind, game, level, language, result, used_hint OR used_columns, saw_why != 0, round > 1,
    after_why != 0, champion IS NOT NULL, clock_synced IS NOT 1,
    iif(result = 'abandoned',
        (length(moves) - length(replace(moves, ' ', '')) + (moves != '') + visitor_opened) / 2, 0)
"""


@dataclass
class GameCounts:
    groups: dict[str, Counter[Group]] = field(default_factory=dict)  # by exhibit
    matches_by_hour: Counter[str] = field(default_factory=Counter)  # such as 2026-03-01T14
    match_seconds: float = 0.0
    clock_unsure: int = 0
    # For runs of format 1, which has no visits.
    visit_seconds: list[float] = field(default_factory=list)
    visits_with_token: set[int] = field(default_factory=set)
    _last_end: float | None = None

    def add(self, run: Run, period: Period, *, find_visits: bool) -> None:
        groups = self.groups.setdefault(run.row.exhibit, Counter())
        self._last_end = None
        for row in run.rows(GAMES, f"ended, seconds, {GROUP}", period.bounds):
            ended, seconds, group = row[0], row[1], Group._make(row[2:])
            groups[group] += 1
            if group.kind == "match":
                self.matches_by_hour[ended[:13]] += 1
                self.match_seconds += seconds
                self.clock_unsure += group.not_synced and not run.row.clock_right
            if find_visits:
                self._add_to_visits(group, ended, seconds)

    def _add_to_visits(self, group: Group, ended: str, seconds: float) -> None:
        """Each game says whether it was the first since attract mode."""
        visits, before = self.visit_seconds, self._last_end
        if group.kind == "presenter" or (group.not_first and before is None):
            return
        self._last_end = end = datetime.fromisoformat(ended).timestamp()
        if before is not None and group.not_first:
            visits[-1] += end - before if 0 <= end - before < LONGEST_PAUSE else seconds
        else:
            visits.append(seconds)
        if group.earned_token:
            self.visits_with_token.add(len(visits))
