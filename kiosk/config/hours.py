"""Opening hours as people type them: "9:30-17", "09.30–17.00", "9am - 5pm", "10-13, 14-18"."""

import re
import unicodedata
from typing import NamedTuple

from kiosk.config.value_types import InvalidValue, ValueType
from kiosk.spelling import fold, plain

HOUR = 60
HALF_DAY = 12 * HOUR
DAY = 24 * HOUR
EARLIEST_USUAL_OPENING = 8 * HOUR  # an earlier time with no "am" may be meant for the evening
MOST_PERIODS = 6

_CLOSED = ("closed", "false", "off", "no", "lukket", "ferme", "geschlossen", "cerrado")
_ALL_DAY = ("allday", "always", "24h", "24hours", "24/7")
_TIME = re.compile(r"(\d{1,2}?)(?:[:.h]?([0-5]\d)(?::00)?)?(?:([ap])m?|h|uhr)?")


class OpenPeriod(NamedTuple):
    """Minutes since midnight. A period that goes past midnight closes after `DAY`."""

    opens: int
    closes: int

    def __str__(self) -> str:
        # A closing time of 10, 11 or 12 on the next day gets "am" or "pm". Otherwise it would be
        # read as 10, 11 or 12 in the evening.
        half = {10: "am", 11: "am", 12: "pm"}.get((self.closes - DAY) // HOUR, "")
        return f"{time_of_day(self.opens)}-{time_of_day(self.closes)}{half}"


Hours = tuple[OpenPeriod, ...]  # of one day
CLOSED: Hours = ()
ALL_DAY: Hours = (OpenPeriod(0, DAY),)


def time_of_day(minutes: int) -> str:
    hour, minute = divmod(DAY if minutes == DAY else minutes % DAY, HOUR)
    return f"{hour:02}:{minute:02}"


def period(opens: int, closes: int) -> OpenPeriod:
    """The period from `opens` until the clock next shows `closes`, which may be the next day."""
    opens %= DAY
    return OpenPeriod(opens, opens + ((closes - opens) % DAY or DAY))


class _Time(NamedTuple):
    minutes: int
    half: str  # "a" for am, "p" for pm, "24" for a clear 24-hour time, or "" if it is unknown

    @property
    def meanings(self) -> tuple[int, ...]:
        return (self.minutes,) if self.half else (self.minutes, self.minutes + HALF_DAY)


def _read_time(text: str) -> _Time:
    text = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}.get(text, text)
    if not (found := _TIME.fullmatch(text)):
        raise InvalidValue
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if half and 1 <= hour <= 12:
        return _Time((hour % 12 + (12 if half == "p" else 0)) * HOUR + minute, half)
    if (half and (half == "p") != (12 < hour < 24)) or hour * HOUR + minute > DAY:
        raise InvalidValue(f"There is no time {text}.")
    return _Time(hour * HOUR + minute, "24" if hour > 12 or text[0] == "0" else "")


def _read_period(text: str) -> OpenPeriod:
    times = re.split(r"-+|[~〜]|to|till?|until|bis|à", text)
    if len(times) != 2:
        raise InvalidValue
    opens, closes = map(_read_time, times)
    if closes.half == "24":
        opens = opens._replace(half="24")
    elif closes.half == "p" and not opens.half and opens.minutes < 7 * HOUR:  # as in "1-5pm"
        opens = _Time(opens.minutes + HALF_DAY, "p")
    literal = period(opens.minutes, closes.minutes)
    others = [OpenPeriod(a, b) for a in opens.meanings for b in closes.meanings if a < b <= DAY]
    others = [other for other in others if other != literal]
    doubtful = literal.closes > DAY or literal.opens < EARLIEST_USUAL_OPENING or closes.half == "p"
    if others and doubtful:
        likely = min(others, key=lambda other: (other.closes - other.opens, -other.opens))
        if likely.closes - likely.opens <= literal.closes - literal.opens:
            raise InvalidValue(f"That could mean {likely} or {literal}.", str(likely))
    return literal


def _read(value: object) -> Hours:
    items = value if isinstance(value, list) else [value]
    if not items or not all(isinstance(item, str) or item is False for item in items):
        raise InvalidValue
    text = unicodedata.normalize("NFKC", plain(",".join(map(str, items)))).lower()
    if fold(text) in _CLOSED + _ALL_DAY:
        return CLOSED if fold(text) in _CLOSED else ALL_DAY
    text = re.sub(r"\s|from|von|de|kl\.?|\.(?!\d)", "", text)
    parts = re.split(r"[,;&/]|and", text)
    if len(parts) > MOST_PERIODS:
        raise InvalidValue(f"A day may have up to {MOST_PERIODS} periods.")
    periods = []
    for index, part in enumerate(parts):
        try:
            periods.append(_read_period(part))
        except InvalidValue as invalid:
            meant = ",".join([*parts[:index], str(invalid.meant), *parts[index + 1 :]])
            raise InvalidValue(invalid.why, meant if invalid.meant else None) from None
    return tuple(periods)


def _write(hours: Hours | None) -> str | None:
    if hours is None:
        return None
    return {CLOSED: "closed", ALL_DAY: "all day"}.get(hours) or ", ".join(map(str, hours))


HOURS = ValueType(
    'hours, like "9:30-17", "9am - 5pm" or "10-13, 14-18", "closed" or "all day"', _read, _write
)
