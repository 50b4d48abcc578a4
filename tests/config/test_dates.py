from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from kiosk.config.dates import DATES
from kiosk.config.load import parse
from kiosk.errors import BadInput


def read(value, more=""):
    return parse(f"[hours]\nclosed_dates = {value}\n{more}", Path("config.toml"))


def closed_days(settings):
    days = (date(2027, 1, 1) + timedelta(n) for n in range(365 + 366))
    return [
        str(d) for d in days if not settings.hours.is_open(datetime(d.year, d.month, d.day, 12))
    ]


@pytest.mark.parametrize(
    "typed",
    [
        *("12-25", "25-12", "25/12", "12/25", "25.12.", "12–25", "２５/１２", "25 December"),
        *("Dec 25th", "the 25th of Dec.", "25. Dezember", "25 décembre", "25 de diciembre"),
    ],
)
def test_a_date_with_no_year_counts_every_year(typed):
    settings = read(f'["{typed}"]')
    assert (closed_days(settings), settings.warnings) == (["2027-12-25", "2028-12-25"], ())


@pytest.mark.parametrize(
    "value",
    [
        *('["2027-03-29"]', "[2027-03-29]", "2027-03-29", '"29/3/2027"', '"3/29/2027"'),
        *('"March 29, 2027"', '["Monday, 29 March 2027"]', '"2027/3/29"', '"29-Mar-2027"'),
    ],
)
def test_a_date_with_a_year_counts_once(value):
    assert closed_days(read(value)) == ["2027-03-29"]


def test_a_holiday_may_last_over_new_year():
    assert closed_days(read('["31 Dec to 1 Jan", "2028-02-28 – 2028-03-01"]')) == [
        *("2027-01-01", "2027-12-31", "2028-01-01", "2028-02-28", "2028-02-29", "2028-03-01"),
        "2028-12-31",
    ]


def test_what_is_written_reads_the_same():
    dates = read(
        '["1 May", "05-01", "1/1", "29 Feb", "2027-04-03 to 5 April 2027"]'
    ).hours.closed_dates
    assert DATES.read(DATES.write(dates)) == dates


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("03/04", '"03/04" is ambiguous: write "4 March" or "3 April"'),
        ("3.4.2027", '"4 March 2027" or "3 April 2027"'),
        ("03-04-2027", "is ambiguous"),
        ("29/03/27", "four digits"),
        ("24-26 Dec", '"to" between dates'),
        ("2027-02-29", "There is no date"),
        ("00-05", "There is no date"),
        ("24 Dec to 2 Jan 2028", "both dates a year"),
        ("2027-12-24 to 2027-01-02", "the earlier first"),
        ("Easter", "like"),
    ],
)
def test_a_date_that_is_not_clear_is_refused(typed, message):
    with pytest.raises(BadInput, match=message):
        read(f'["{typed}"]')


def test_the_month_comes_first_in_the_documented_form_and_staff_are_told():
    settings = read('["05-01"]')
    assert closed_days(settings) == ["2027-05-01", "2028-05-01"]
    assert "read as 1 May" in settings.warnings[0]


def test_hours_after_midnight_belong_to_the_day_before():
    hours = read('["12-25"]', 'open = "18:00-02:00"').hours
    assert hours.is_open(datetime(2027, 12, 25, 1))
    assert not hours.is_open(datetime(2027, 12, 26, 1))


def test_the_exhibit_sleeps_on_a_closed_date_with_no_other_hours(build):
    cabinet = build('[hours]\nclosed_dates = ["12-25"]')
    cabinet.set_clock(datetime(2027, 12, 25, 23, 59))
    assert cabinet.phase == "asleep"
    cabinet.wait(61)
    assert cabinet.phase == "attract"
