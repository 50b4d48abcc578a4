"""The section [hours]."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from kiosk.config.dates import DATES, Days
from kiosk.config.hours import ALL_DAY, DAY, HALF_DAY, HOUR, HOURS, Hours, OpenPeriod
from kiosk.config.option import SettingsProblem, option

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
SUSPECT_LENGTH = 18 * HOUR


def _weekday(name: str) -> Any:
    return option(
        None, HOURS, f"{name}'s own hours. Left out: the usual hours.", "closed", label=name
    )


@dataclass(frozen=True)
class HoursSettings:
    """Opening hours. Outside them the exhibit sleeps, if its clock is known to be right."""

    open: Hours | None = option(
        None,
        HOURS,
        "The usual hours, for every day that has none of its own. Left out: all day.",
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
    closed_dates: tuple[Days, ...] = option(
        (),
        DATES,
        "Holidays, on which it is closed all day. A date with no year counts every year.",
        example=["12-25", "2027-03-29"],
    )

    @property
    def always_open(self) -> bool:
        every_day = all(self.of_weekday(day) == ALL_DAY for day in range(len(WEEKDAYS)))
        return every_day and not self.closed_dates

    def of_weekday(self, day: int) -> Hours:
        given: tuple[Hours | None, ...] = (getattr(self, WEEKDAYS[day]), self.open, ALL_DAY)
        return next(hours for hours in given if hours is not None)

    def warnings(self) -> Iterator[SettingsProblem]:
        for day in dict.fromkeys(day for days in self.closed_dates for day in days):
            if day.is_unclear:
                swapped = day._replace(month=day.day, day=day.month)
                yield SettingsProblem(
                    (("hours", "closed_dates"),),
                    f'[hours] closed_dates has "{day}", which is read as {day.words}. To be '
                    f'clear, write "{day.words}" or "{swapped.words}".',
                )
        # Someone who uses a 12-hour clock may write "09:00-05:00" for nine to five.
        for name in ("open", *WEEKDAYS):
            for each in getattr(self, name) or ():
                same_day = OpenPeriod(each.opens, each.closes - HALF_DAY)
                if (
                    each.closes - each.opens >= SUSPECT_LENGTH
                    and same_day.closes <= DAY < each.closes
                ):
                    yield SettingsProblem(
                        (("hours", name),),
                        f'[hours] {name} is "{each}", which ends on the next day. If it should '
                        f'end on the same day, write "{same_day}".',
                    )

    def is_open(self, local: datetime) -> bool:
        """Hours that go past midnight belong to the day on which they begin."""
        minute = local.hour * HOUR + local.minute
        return any(
            opens <= minute + days_ago * DAY < closes
            for days_ago in (0, 1)
            if not any(days.include(local - timedelta(days_ago)) for days in self.closed_dates)
            for opens, closes in self.of_weekday(local.weekday() - days_ago)
        )
