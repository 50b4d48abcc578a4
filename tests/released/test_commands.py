"""What programs rely on. `answers.json` is what version 1.0 printed, and `config.toml` its file."""

import json
import shutil
from pathlib import Path

import pytest

from tests.commands import nimatron

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "answers.json").read_text("utf-8"))


def without_new_fields(now, then):
    if not (isinstance(now, dict) and isinstance(then, dict)):
        return now
    return {key: without_new_fields(now[key], then[key]) for key in then}


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_keeps_its_flags(command):
    words = nimatron(command, "--help").out.replace(",", " ").split()
    assert "Usage:" in words
    assert set(RELEASED["flags"][command]) <= set(words)


def test_the_released_settings_file_means_the_same():
    outcome = nimatron("check", "--json", "--config", HERE / "config.toml")
    assert (outcome.status, outcome.err) == (0, "")
    assert without_new_fields(outcome.objects[0], RELEASED["check"]) == RELEASED["check"]


def test_the_released_records_give_the_same_report_and_sheet(tmp_path):
    records = shutil.copy(HERE.parent / "records/format-1.sqlite", tmp_path)
    (report,) = nimatron("report", records, "--json", "--csv", tmp_path / "games.csv").objects
    assert without_new_fields(report, RELEASED["report"]) == RELEASED["report"]
    assert (tmp_path / "games.csv").read_text("utf-8").splitlines() == RELEASED["csv"]


def test_solve_gives_the_same_answers():
    for then in RELEASED["solve"]:
        (now,) = nimatron("solve", then["game"], "--ending", then["ending"], "--json").objects
        assert without_new_fields(now, then) == then


def test_doctor_and_replay_keep_their_fields():
    assert set(RELEASED["doctor"]) <= set(nimatron("doctor", "--json").objects[0])
    assert set(RELEASED["replay"]) <= set(
        nimatron("replay", "-", "--json", stdin="show").objects[0]
    )
