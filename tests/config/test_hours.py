import json
from datetime import datetime
from itertools import product

import pytest

from kiosk.config.hours import HOURS, period
from kiosk.config.load import understood


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[
            (typed, "09:30-17:00")
            for typed in (
                *("9:30-17", "09.30–17.00", "9:30 a.m. — 5 P.M.", "0930-1700", "9h30 à 17h"),
                *("from 9:30 to 5pm", "9.30 bis 17 Uhr", "kl. 9.30-17", "09:30:00\u00a0- 17:00:00"),
                *("９：３０～１７：００", "de 9h30 à 17h", "von 9.30 bis 17 Uhr"),
            )
        ],
        ("9am - 5pm", "09:00-17:00"),
        ("1-5pm", "13:00-17:00"),
        ("12-5pm", "12:00-17:00"),
        ("9-12", "09:00-12:00"),
        ("6-22", "06:00-22:00"),
        ("10am to noon", "10:00-12:00"),
        ("12pm-12am", "12:00-24:00"),
        ("18:00-00:00", "18:00-24:00"),
        ("22-2", "22:00-02:00"),
        ("10:00-02:00", "10:00-02:00"),
        ("6pm-1am", "18:00-01:00"),
        ("10-13, 14-18", "10:00-13:00, 14:00-18:00"),
        (["10-13", "14-18"], "10:00-13:00, 14:00-18:00"),
        ("10-13 / 14-18", "10:00-13:00, 14:00-18:00"),
        ("0-24", "all day"),
        ("24/7", "all day"),
        ("Closed", "closed"),
        (False, "closed"),
    ],
)
def test_hours_are_read_as_people_type_them(config, typed, meant):
    settings = config(f"[hours]\nopen = {json.dumps(typed)}")
    assert understood(settings)["hours"]["open"] == meant
    assert settings.warnings == ()


def test_an_afternoon_that_is_written_as_a_morning_earns_a_warning(config):
    (warning,) = config('[hours]\nfriday = "09:30-05:00"').warnings
    assert warning.startswith("config.toml:2: ")
    assert warning.endswith('write "09:30-17:00".')


@pytest.mark.parametrize(
    ("typed", "likely", "other"),
    [
        ("9-5", "09:00-17:00", "09:00-05:00"),
        ("9:30-5:30", "09:30-17:30", "09:30-05:30"),
        ("9am-5", "09:00-17:00", "09:00-05:00"),
        ("1-5", "13:00-17:00", "01:00-05:00"),
        ("7-11pm", "19:00-23:00", "07:00-23:00"),
        ("18-12", "18:00-24:00", "18:00-12:00pm"),
        ("9-9", "09:00-21:00", "09:00-09:00"),
    ],
)
def test_ambiguous_hours_are_named_with_both_meanings(faults, typed, likely, other):
    (fault,) = faults(f'[hours]\nfriday = "{typed}"')
    assert fault.endswith(f'could mean {likely} or {other}. Write: friday = "{likely}"')


@pytest.mark.parametrize(
    "typed",
    ['"9"', "9", "09:30:00", '"9-25"', '"9:75-17"', '"13am-15"', "[]", "true"],
)
def test_what_is_not_hours_is_refused(faults, typed):
    assert faults(f"[hours]\nopen = {typed}")[0].startswith("config.toml:2: [hours] open cannot")


def test_hours_without_quotes_get_them(faults):
    assert faults("[hours]\nopen = 9:30-17")[0].endswith('Write: open = "09:30-17:00"')


def test_any_period_is_read_back_as_it_was_written():
    for opens, closes in product(range(0, 24 * 60, 30), repeat=2):
        hours = (period(opens, closes),)
        assert HOURS.read(HOURS.write(hours)) == hours


@pytest.mark.parametrize(
    ("moment", "is_open"),
    [
        ("2026-03-03T09:29", False),
        ("2026-03-03T09:30", True),
        ("2026-03-03T16:59", True),
        ("2026-03-03T17:00", False),
        ("2026-03-02T12:00", False),  # a Monday
        ("2026-03-02T01:59", True),  # still Sunday's evening
        ("2026-03-02T02:00", False),
        ("2026-03-01T01:00", False),
    ],
)
def test_each_day_has_its_hours(config, moment, is_open):
    hours = config('[hours]\nopen = "9:30-17"\nmonday = "closed"\nsunday = "20-2"').hours
    assert hours.is_open(datetime.fromisoformat(moment)) == is_open
