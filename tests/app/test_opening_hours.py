import os
import time

import pytest

from hardware.system import clock
from tests.commands import nimatron

HOURS = '[hours]\nopen = "9:30-17"\nmonday = "closed"\nsaturday = "18-03:30"\n'
DARK = ["........"] * 4


@pytest.fixture
def replay(tmp_path):
    def replay(script, settings=HOURS + '[game]\nstart = "1,2"'):
        (config := tmp_path / "config.toml").write_text(settings)
        script = script.replace("; ", "\n")
        return nimatron("replay", "-", "--config", config, "--json", "--seed", 1, stdin=script)

    return replay


@pytest.fixture
def phases(replay):
    return lambda *script: [shown["phase"] for shown in replay(*script).objects]


@pytest.fixture
def in_paris(monkeypatch):
    if os.name == "nt":
        pytest.skip("the time zone cannot be set")
    monkeypatch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def test_it_sleeps_in_the_dark_and_wakes_on_the_minute(replay):
    asleep, awake = replay("clock 2026-03-03T09:28:30; wait 89; show; wait 1.1; show").objects
    assert (asleep["phase"], asleep["lamps"], asleep["signs"]) == ("asleep", DARK, [])
    assert awake["phase"] == "attract"


def test_a_game_in_progress_is_finished_first(phases):
    script = "clock 2026-03-03T16:59:50; press go; wait 15; show; press row2; press go; wait 9"
    script += "; press row1; press row2; press go; wait 3; show; wait 300; show"
    assert phases(script) == ["visitor", "over", "asleep"]


def test_a_press_wakes_it_for_one_visit(phases):
    script = "clock 2026-03-02T12:00; show; press go; wait 3; show; wait 300; show"
    assert phases(script) == ["asleep", "visitor", "asleep"]


def test_it_never_sleeps_without_hours_or_a_clock_that_is_right(phases):
    assert phases("clock 2026-03-02T03:00; wait 90; show", "") == ["attract"]
    assert phases("wait 90; show", '[hours]\nopen = "closed"') == ["attract"]


@pytest.mark.parametrize("right", [False, True])
def test_the_computers_time_is_used_only_when_it_is_known_to_be_right(monkeypatch, right):
    monkeypatch.setattr(clock, "clock_is_right", lambda: right)
    assert (clock.system_time() is not None) == right


@pytest.mark.parametrize(
    ("start", "minutes"), [("2026-03-29T01:50", 40), ("2026-10-25T01:50", 160)]
)
def test_closing_time_follows_summer_time(phases, in_paris, start, minutes):
    hours = HOURS + "[screen]\nenabled = false"
    script = f"clock {start}; wait {minutes * 60 - 1}; show; wait 2; show"
    assert phases(script, hours) == ["attract", "asleep"]


@pytest.mark.parametrize(
    "typed", ["", "8:00", "2026-02-30T08:00", "0001-01-01T00:00", "2026-03-02"]
)
def test_a_bad_clock_step_is_refused(replay, typed):
    outcome = replay(f"clock {typed}")
    assert outcome.status == 2
    assert "clock 2026-03-02T08:00" in outcome.err
