"""Column charts as plain numbers, which the page's template draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

LONGEST_GAP = 31  # days: a longer gap is left out, so that one wrong date cannot stretch the axis
MAX_MOVES = 8


class Column(NamedTuple):
    name: str
    number: int
    label: str = ""  # under the axis
    is_cut: bool = False  # stands for days that are left out


@dataclass(frozen=True)
class Chart:
    columns: Sequence[Column]

    @property
    def ticks(self) -> range:
        """Round numbers from zero, the last at or above the tallest column."""
        tallest = max((column.number for column in self.columns), default=0) or 1
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if 4 * step >= tallest)
        return range(0, tallest + step, step)


def per_day(by_day: Mapping[str, int]) -> Chart:
    columns: list[Column] = []
    margin = [Column("", 0)] * (len(by_day) // 60)
    before = None
    for name, games in by_day.items():
        day = date.fromisoformat(name)
        if before and (day - before).days > LONGEST_GAP:
            columns += [*margin, Column("", 0, is_cut=True), *margin]
        elif before:
            quiet = (before + timedelta(days) for days in range(1, (day - before).days))
            columns += [Column(str(each), 0) for each in quiet]
        columns.append(Column(name, games))
        before = day
    # A phone's screen has room for only three dates.
    for index in {0, len(columns) // 2, len(columns) - 1} if columns else ():
        columns[index] = columns[index]._replace(label=columns[index].name)
    return Chart(columns)


def per_hour(by_hour: Sequence[int]) -> Chart:
    return Chart(
        [
            Column(f"{hour:02}:00 to {hour:02}:59", games, "" if hour % 3 else str(hour))
            for hour, games in enumerate(by_hour)
        ]
    )


def per_move(by_moves: Mapping[int, int]) -> Chart:
    columns = [Column(f"After {n}", by_moves.get(n, 0), str(n)) for n in range(MAX_MOVES)]
    rest = sum(games for moves, games in by_moves.items() if moves >= MAX_MOVES)
    return Chart([*columns, Column(f"After {MAX_MOVES} or more", rest, f"{MAX_MOVES}+")])


def per_minute(by_minute: Sequence[int]) -> Chart:
    *shorter, longest = by_minute
    columns = [Column(f"{n} to {n + 1} min", visits, str(n)) for n, visits in enumerate(shorter)]
    return Chart([*columns, Column(f"{len(shorter)} min or more", longest, f"{len(shorter)}+")])
