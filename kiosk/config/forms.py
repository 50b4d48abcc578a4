"""The form in which the service screen edits a setting, made from the setting's definition."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from kiosk.config.hours import ALL_DAY, CLOSED, DAY, HOUR, HOURS, Hours, period, time_of_day
from kiosk.config.option import Key
from kiosk.config.screen_changes import with_changes
from kiosk.config.settings import OPTION_OF, Settings
from kiosk.config.value_types import InvalidValue
from kiosk.errors import BadInput

MOST_NAMES_LISTED = 3
TIME_STEP = 30  # minutes
FIRST_OFFERED_PERIOD = period(9 * HOUR, 17 * HOUR)


class Field(NamedTuple):
    label: str
    values: tuple[str, ...]
    chosen: int


class Form(NamedTuple):
    fields: tuple[Field, ...]
    value: Callable[[Sequence[int]], Any]  # the setting's value, from the index in each field
    # How many of the fields apply, given those indexes. By default, all of them.
    shown: Callable[[Sequence[int]], int] = len


def describe(settings: Settings, key: Key) -> str:
    """A setting's value in a few words."""
    kind, value = OPTION_OF[key].kind, settings.value(key)
    if value is None or kind is HOURS:
        return str(kind.write(value) or "not set")
    if not kind.many:
        return kind.describe(value)
    if len(value) > MOST_NAMES_LISTED:
        return f"{len(value)} chosen"
    return ", ".join(map(kind.describe, value)) or "none"


def form(settings: Settings, key: Key) -> Form:
    option, value = OPTION_OF[key], settings.value(key)
    if option.kind is HOURS:
        return _hours_form(value)
    choices, name = _choices(settings, key), option.kind.describe
    if option.kind.many:
        ticked = choices if value is None else value
        return Form(
            tuple(Field(name(each), ("no", "yes"), int(each in ticked)) for each in choices),
            lambda picks: tuple(each for each, yes in zip(choices, picks, strict=True) if yes),
        )
    field = Field(option.label, tuple(map(name, choices)), choices.index(value))
    return Form((field,), lambda picks: choices[picks[0]])


def _choices(settings: Settings, key: Key) -> list[Any]:
    """The definition's choices that suit this cabinet, plus the current and the file's value."""
    option = OPTION_OF[key]
    steps = option.steps(settings) if callable(option.steps) else option.steps
    steps = steps or option.kind.choices
    choices = [value for step in steps for value in _if_valid(settings, key, step)]
    for each in (settings.from_file or settings, settings):
        choices += (each.value(key) or ()) if option.kind.many else [each.value(key)]
    choices = list(dict.fromkeys(choices))
    return sorted(choices) if all(isinstance(c, int | float) for c in choices) else choices


def _if_valid(settings: Settings, key: Key, step: object) -> Iterable[Any]:
    kind = OPTION_OF[key].kind
    try:
        value = kind.read(step)
        with_changes(settings, {key: value})
    except (InvalidValue, BadInput):
        return ()
    return value if kind.many else (value,)


def _hours_form(hours: Hours | None) -> Form:
    fixed: dict[str, Hours | None] = {"not set": None, "closed": CLOSED, "all day": ALL_DAY}
    values = list(fixed.values())
    periods = hours if hours and hours != ALL_DAY else (FIRST_OFFERED_PERIOD,)
    opens, closes = periods[0].opens, periods[-1].closes % DAY
    times = sorted({*range(0, DAY, TIME_STEP), opens, closes})
    names = tuple(map(time_of_day, times))
    day = values.index(hours) if hours in values else len(values)
    return Form(
        (
            Field("The day", (*fixed, "open from…"), day),
            Field("Opens", names, times.index(opens)),
            Field("Closes", names, times.index(closes)),
        ),
        lambda picks: [*values, (period(times[picks[1]], times[picks[2]]),)][picks[0]],
        lambda picks: len(picks) if picks[0] == len(values) else 1,
    )
