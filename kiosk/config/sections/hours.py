"""The section [hours]."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from kiosk.config.hours import ALL_DAY, DAY, HOUR, HOURS, Hours
from kiosk.config.option import option

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _weekday(name: str) -> Any:
    return option(None, HOURS, f'{name}\'s own hours. Left out: as "open".', "closed", label=name)


@dataclass(frozen=True)
class HoursSettings:
    """Opening hours. Outside them the exhibit sleeps, if its clock is known to be right."""

    open: Hours | None = option(
        None,
        HOURS,
        "The hours of every day that has none of its own. Left out: all day.",
        example="09:30-17:00",
        label="Usual hours",
    )
    monday: Hours | None = _weekday("Monday")
    tuesday: Hours | None = _weekday("Tuesday")
    wednesday: Hours | None = _weekday("Wednesday")
    thursday: Hours | None = _weekday("Thursday")
    friday: Hours | None = _weekday("Friday")
    saturday: Hours | None = _weekday("Saturday")
    sunday: Hours | None = _weekday("Sunday")

    @property
    def always_open(self) -> bool:
        return all(self.of_weekday(day) == ALL_DAY for day in range(len(WEEKDAYS)))

    def of_weekday(self, day: int) -> Hours:
        given: tuple[Hours | None, ...] = (getattr(self, WEEKDAYS[day]), self.open, ALL_DAY)
        return next(hours for hours in given if hours is not None)

    def is_open(self, local: datetime) -> bool:
        """Hours that go past midnight belong to the day on which they begin."""
        minute = local.hour * HOUR + local.minute
        return any(
            opens <= minute + days_ago * DAY < closes
            for days_ago in (0, 1)
            for opens, closes in self.of_weekday(local.weekday() - days_ago)
        )
