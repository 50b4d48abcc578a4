"""Dates as people type them: "12-25", "25/12", "Dec 25th", "29.3.2027", "24 Dec to 2 Jan"."""

import re
import unicodedata
from datetime import date
from typing import NamedTuple

from kiosk.config.value_types import LONGEST_LIST, InvalidValue, ValueType, read_each
from kiosk.spelling import fold, plain

LEAP_YEAR = 2000
# How each month's name begins, in the default languages.
_MONTHS = (
    *("jan|ene", "feb|fev", "mar|mae", "apr|avr|abr", "may|maj|mai", "jun|juin"),
    *("jul|juil", "aug|aou|ago", "sep", "oct|okt", "nov", "dec|dez|dic"),
)
_FILLERS = re.compile(
    r"(?<=\d)(st|nd|rd|th|er)\b|\b(from|the|of|de|(mon|tue|wed|thu|fri|sat|sun)(\w*day)?)\b"
)


class Day(NamedTuple):
    year: int  # 0 for every year
    month: int
    day: int
    is_unclear: bool = False  # typed like "05-01", which is read with the month first

    @property
    def words(self) -> str:
        return f"{self.day} {date(LEAP_YEAR, self.month, 1):%B} {self.year or ''}".strip()

    def __str__(self) -> str:
        if self.year:
            return f"{self.year}-{self.month:02}-{self.day:02}"
        in_digits = self.day > 12 or self.day == self.month or self.is_unclear
        return f"{self.month:02}-{self.day:02}" if in_digits else self.words


class Days(NamedTuple):
    first: Day
    last: Day

    def include(self, day: date) -> bool:
        first, last = self.first[:3], self.last[:3]
        today = (day.year if self.first.year else 0, day.month, day.day)
        return first <= today <= last if first <= last else not last < today < first

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


def _exists(day: Day) -> bool:
    try:
        return bool(date(day.year or LEAP_YEAR, day.month, day.day))
    except ValueError:
        return False


def _read_day(typed: str) -> Day:
    parts = re.findall(r"\d+|[^\W\d]+", _FILLERS.sub(" ", typed))
    years = [int(part) for part in parts if re.fullmatch(r"20\d\d", part)]
    numbers = [int(part) for part in parts if re.fullmatch(r"\d\d?", part)]
    named = [n for part in parts for n, name in enumerate(_MONTHS, 1) if re.match(name, fold(part))]
    if len(numbers + named) == 3 and not years:
        raise InvalidValue(f'In "{typed}", give the year four digits, or put "to" between dates.')
    if len(years) > 1 or len(named) > 1 or not len(numbers + named) == 2 == len(parts) - len(years):
        raise InvalidValue
    year, (first, second) = sum(years), named + numbers
    meanings = {Day(year, first, second)}
    if re.fullmatch(r"\d\d-\d\d", typed) and 0 < min(first, second) <= max(first, second) <= 12:
        return Day(0, first, second, is_unclear=first != second)
    if not named and parts[0] != str(year):
        meanings.add(Day(year, second, first))
    match sorted(filter(_exists, meanings)):
        case [day]:
            return day
        case [one, other]:
            raise InvalidValue(f'"{typed}" is ambiguous: write "{one.words}" or "{other.words}".')
    raise InvalidValue(f'There is no date "{typed}".')


def _read_days(value: object) -> Days:
    if not isinstance(value, str | date) or len(str(value)) > 80:
        raise InvalidValue
    text = unicodedata.normalize("NFKC", plain(str(value))).lower().strip()
    text = re.sub(r"[ t]00:00(:00)?$", "", text)  # as a spreadsheet writes a date
    ends = re.split(r" (?:-+|to|till?|until|bis|au|al) ", text, maxsplit=1)
    first, last = _read_day(ends[0]), _read_day(ends[-1])
    if bool(first.year) != bool(last.year) or (first.year and last < first):
        raise InvalidValue(f'In "{text}", give both dates a year, the earlier first, or neither.')
    return Days(first, last)


def _read(value: object) -> tuple[Days, ...]:
    if isinstance(value, str):  # the comma in "March 29, 2027" does not end the date
        value = re.split(r"[,;](?! *20\d\d *(?:$|[,;]| to ))", value) if value.strip() else []
    return read_each(value if isinstance(value, list) else [value], _read_days)


DATES = ValueType(
    f'a list of up to {LONGEST_LIST} dates, like ["12-25", "29 March 2027", "24 Dec to 2 Jan"]',
    _read,
    lambda dates: [str(days) for days in dates] or None,
)
