import os
from pathlib import Path

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.errors import BadInput
from kiosk.replay.script import VERBS, read_script
from tests.commands import nimatron

SCRIPT = (
    "# café\npress go\npress row2\ndown row2\nwait 0.2\nup row2\nshow # two marked\n"
    "wait 2.5\nshow\n"
)


@pytest.fixture(autouse=True)
def config(in_an_empty_folder):
    Path("config.toml").write_text('[game]\nstart = "3,5,7"\n[screen]\nsize = "800x480"')


def replay(script, *arguments):
    return nimatron("replay", "-", "--json", *arguments, stdin=script)


def test_each_show_prints_what_the_mock_lamps_show():
    first, second = replay(SCRIPT).objects
    assert (
        first | {"time": 0.4, "phase": "visitor", "position": "3,5,7", "signs": ["your_move"]}
        == first
    )
    assert first["lamps"] == ["xxx.....", "xxx.....", "xxxxxxx.", "........"]
    assert (second["time"], second["lamps"][1]) == (2.9, "xxxxx...")


@pytest.mark.parametrize(
    "saved",
    [
        SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"),
        SCRIPT.encode("utf-16"),
        SCRIPT.replace(" ", "\xa0").encode("cp1252"),
        SCRIPT.upper().replace("ROW2", "Row 2").replace("2.5", "2,5 s"),
    ],
)
def test_a_script_reads_the_same_however_it_was_saved(saved):
    assert replay(saved) == replay(SCRIPT)


def test_a_screenshot_has_the_size_in_the_settings_and_no_records_are_kept():
    assert replay("press go\nwait 70\nscreenshot “my shots/a b.png”").status == 0
    assert pygame.image.load("my shots/a b.png").get_size() == (800, 480)
    assert not list(Path(os.environ["XDG_DATA_HOME"]).rglob("*.db"))


def test_a_seed_in_the_script_is_as_good_as_the_flag():
    Path("config.toml").unlink()
    assert replay("seed 5\n" + SCRIPT) == replay(SCRIPT, "--seed", 5) != replay(SCRIPT, "--seed", 6)


def test_every_bad_line_is_named_before_anything_is_played():
    bad = [
        "pres go",
        "press row7",
        "wait",
        "wait -1",
        "wait nan",
        "wait 1,500",
        "wait 1e9",
        "screenshot a.txt",
        "seed 1",
        "tap 9 9",
    ]
    outcome = replay("\n".join(["show", *bad]))
    assert (outcome.status, outcome.out) == (2, "")
    assert [line.split(":")[1] for line in outcome.err.splitlines()] == [
        str(n + 2) for n in range(len(bad))
    ]
    assert 'Did you mean "press"?' in outcome.err


def test_a_missing_or_huge_script_is_refused():
    assert nimatron("replay", "nowhere.txt").status == 2
    assert "1 MB" in replay("show\n" * 300_000).err


@given(
    st.lists(
        st.tuples(
            st.sampled_from([*VERBS, ""]), st.text(max_size=8) | st.text('12,.e- rowg"', max_size=6)
        ),
        max_size=3,
    )
)
def test_any_text_is_a_script_or_a_clean_message(lines):
    try:
        steps = read_script("\n".join(map(" ".join, lines)), "script")
    except BadInput as fault:
        assert all(line.startswith("script:") for line in str(fault).split("\n"))
    else:
        assert all(getattr(step, "seconds", 0) >= 0 for step in steps)


@pytest.mark.parametrize("command", [("replay", "-"), ("solve", "nim", "-")])
def test_an_input_with_nothing_in_it_is_pointed_out(command):
    outcome = nimatron(*command, stdin="# only a comment\n")
    assert (outcome.status, outcome.out) == (0, "")
    assert " no " in outcome.err
