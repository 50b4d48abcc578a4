"""The local time of day, and whether the museum is open."""

import math
from collections.abc import Callable
from datetime import datetime

from hardware.system.clock import clock_is_right
from kiosk.config.sections.hours import HoursSettings

LocalTime = Callable[[], datetime | None]  # `None` when the time is not known to be right


def system_time() -> datetime | None:
    return datetime.now() if clock_is_right() else None


def check_opening_hours(hours: HoursSettings, local_time: LocalTime) -> tuple[bool, float]:
    """Whether the museum is open, and the seconds until the next check.

    A check every minute also notices summer time, and a clock that is set while the exhibit runs.
    """
    if hours.always_open:
        return True, math.inf
    if (local := local_time()) is None:
        return True, 60
    return hours.is_open(local), 60 - local.second - local.microsecond / 1e6
