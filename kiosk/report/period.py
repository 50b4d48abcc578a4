"""The days that a report covers."""

from datetime import date, timedelta
from typing import NamedTuple, Self


class Period(NamedTuple):
    """Both days are included, and `None` is no limit. Days are those of the exhibit's clock."""

    first: date | None = None
    last: date | None = None

    @classmethod
    def this_month(cls, today: date) -> Self:
        return cls(today.replace(day=1), today)

    @classmethod
    def last_month(cls, today: date) -> Self:
        return cls.this_month(today.replace(day=1) - timedelta(1))

    @property
    def bounds(self) -> tuple[str, str]:
        """Every time in the period, as the records write it, sorts between these two."""
        return str(self.first or ""), f"{self.last or ''}~"

    def includes(self, time: str) -> bool:
        low, high = self.bounds
        return low <= time <= high


ALL = Period()
