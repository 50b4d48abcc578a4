"""`simulate --start` and `--lesson`, played in the terminal."""

from pathlib import Path

import pytest

from tests.commands import nimatron
from tests.visitor import BREADBOARD


def lamps(out):
    return [line.count("O") for line in out.splitlines() if line.startswith("  ")]


def test_it_opens_on_a_position_larger_than_a_cabinet():
    outcome = nimatron("--terminal", "--start", "1 3 5 7 9", stdin="5 9\n")
    assert lamps(outcome.out)[:10] == [1, 3, 5, 7, 9, 1, 3, 5, 7, 0]


def test_a_presenter_moves_first_even_from_a_lost_position():
    assert "I took" in nimatron("--terminal", "--start", "1,2,3").out
    assert "I took" not in nimatron("--terminal", "--presenter", "--start", "1,2,3").out


def test_it_opens_on_the_lesson():
    assert "Part 1 of 3" in nimatron("--terminal", "--lesson").out


def test_a_list_of_positions_needs_no_other_setting():
    Path("config.toml").write_text('[game]\npositions = ["15,1"]')
    assert lamps(nimatron("--terminal", "--presenter", stdin="n\n").out)[-2:] == [15, 1]


@pytest.mark.parametrize(
    ("toml", "arguments", "reason"),
    [
        ("", ["3,16"], "6 rows of 15"),
        ("", ["1,1,1,1,1,1,1"], "6 rows of 15"),
        ("", [""], "empty"),
        ("", ["0"], "no move"),
        ("", ["3,9", "--game", "wythoff"], "has 8"),
        (BREADBOARD, ["3,5,9"], "Row 1 needs 3"),
    ],
)
def test_a_start_that_cannot_be_played_is_refused(toml, arguments, reason):
    Path("config.toml").write_text(toml)
    status, out, err = nimatron("--terminal", "--start", *arguments)
    assert (status, out, reason in err) == (2, "", True)
