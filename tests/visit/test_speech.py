"""A visit with eyes shut."""

import json
import re
from functools import reduce
from operator import xor
from pathlib import Path
from random import Random

import pytest

from hardware.mock.voice import LETTERS_PER_SECOND
from hardware.panel import Button
from kiosk.games.registry import GAMES
from tests import lesson_pupils
from tests.commands import nimatron

ALWAYS = '[sound]\nspeech = "always"\n'
OFFERED = '[sound]\nspeech = "offered"\n'
NO_SCREEN = "[screen]\nenabled = false\n"
ONE_BUTTON = "[buttons]\nrows = [17]\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def heard(exhibit):
    return " ".join(exhibit.voice.take_said())


def hold_row1(exhibit):
    exhibit.wait(1)
    exhibit.contact(Button.ROW1, True)
    exhibit.wait(2.1)
    exhibit.contact(Button.ROW1, False)
    exhibit.wait(0.1)


def press_as_told(exhibit, words, action):
    (name,) = re.findall(rf"{action}[^.]*?: press (\w+)\.", words)
    exhibit.wait(1)
    exhibit.choose("go" if name == "GO" else f"row{name}")
    return heard(exhibit)


@pytest.mark.parametrize("think_seconds", [0, 1])
@pytest.mark.parametrize("screen", ["", NO_SCREEN])
def test_a_token_is_won_by_ear_alone(build, screen, think_seconds):
    exhibit = build(ALWAYS + screen, think_seconds=think_seconds)
    exhibit.start()
    words = heard(exhibit)
    assert words.startswith("Take any number of lamps from one row. The last lamp wins")
    while rows := re.findall(r"Row \d (?:has (\d)|is empty)", words):
        heaps = [int(count or 0) for count in rows]
        total = reduce(xor, heaps)
        row, heap = next((row, heap) for row, heap in enumerate(heaps, 1) if heap ^ total < heap)
        for count in range(1, heap - (heap ^ total) + 1):
            exhibit.press(f"row{row}")
            assert heard(exhibit) == f"Take {count} from row {row}? Press GO."
        exhibit.press("go")
        exhibit.wait(4)
        words = heard(exhibit)
        assert words.count("I took") == ("You win!" not in words)
    assert "Nim Champ: 1 Next player: hold GO. New game: press GO. See why: press 1." in words


def test_the_same_move_twice_is_said_twice(build):
    exhibit = build(ALWAYS, name="simple", start="12", first="visitor", think_seconds=0)
    exhibit.start()
    for left in (8, 4):
        heard(exhibit)
        exhibit.take(1, 1)
        assert f"I took 3. The heap has {left}." in heard(exhibit)


@pytest.mark.parametrize(
    ("name", "start", "words"),
    [
        ("nim", "3,0,5", "Row 1 has 3. Row 2 is empty. Row 3 has 5."),
        ("simple", "21", "The heap has 21."),
        ("grundy", "7,5", "Row 1 has 7. Row 2 has 5."),
        ("nimbi", "x.x/.xx", "Row 1: a, c Row 2: b, c"),
        ("guess", "deal", "minus 10: press 4. My number is from 0 to 100."),
    ],
)
def test_each_kind_of_board_is_read_out(build, name, start, words):
    exhibit = build(ALWAYS, name=name, start=start, first="visitor")
    exhibit.start()
    assert words in heard(exhibit)


@pytest.mark.parametrize("name", GAMES)
def test_every_marking_and_reply_is_said(build, name):
    start = {"nimbi": "xxxx/xxxx"}.get(name, "deal")
    exhibit = build(ALWAYS, name=name, start=start, first="visitor")
    exhibit.start()
    heard(exhibit)
    exhibit.press("row1")
    assert heard(exhibit) == exhibit.prompt
    exhibit.press("go")
    exhibit.let_the_machine_move()
    assert heard(exhibit).count(exhibit.news) == 1


def test_a_refusal_is_followed_by_all_that_it_may_have_cut_short(build):
    exhibit = build(ALWAYS, start="3,0,5", first="visitor")
    exhibit.start()
    for _ in range(2):
        heard(exhibit)
        exhibit.press("row2")
        words = heard(exhibit)
        assert words.startswith("Row 2 is empty. Choose another. Row 1 has 3.")
        assert words.endswith("The last lamp wins")
    exhibit.wait(5)
    assert heard(exhibit) == ""


def test_a_press_cuts_the_old_sentences_short(build):
    exhibit = build(ALWAYS, start="3,4,5")
    exhibit.start()
    assert exhibit.voice.ends_at() > exhibit.clock.now() + 10
    exhibit.press("row1")
    assert exhibit.voice.ends_at() < exhibit.clock.now() + 3
    exhibit.press("less")
    heard(exhibit)
    exhibit.hold_go()
    words = heard(exhibit)
    menu = words[words.index("Help") :]
    assert exhibit.voice.ends_at() < exhibit.clock.now() + len(menu) / LETTERS_PER_SECOND


def test_the_time_out_waits_for_speech_and_its_warning_is_said_once(build):
    exhibit = build(ALWAYS + "[exhibit]\nidle_seconds = 2\nwarning_seconds = 1", start="3,4,5")
    exhibit.start()
    heard(exhibit)
    exhibit.wait(exhibit.voice.ends_at() - exhibit.clock.now() + 1.9)
    assert (exhibit.phase, heard(exhibit)) == ("visitor", "")
    exhibit.wait(2)
    assert (exhibit.phase, heard(exhibit)) == ("visitor", "Still there? I start over in 1 second.")
    exhibit.wait(1)
    assert exhibit.phase == "attract"
    exhibit.wait(120)
    assert heard(exhibit) == ""


def test_the_lesson_names_the_marked_move_and_waits_until_a_mistake_is_explained(build):
    exhibit = build(ALWAYS, think_seconds=0)
    exhibit.ask("lesson")
    assert heard(exhibit).startswith("Part 1 of 3")
    exhibit.press("row1")
    assert heard(exhibit) == f"Take 1 from row 1. {exhibit.prompt}"
    exhibit.press("go")
    assert heard(exhibit) == "That move lets me win."
    exhibit.choose("go")
    assert heard(exhibit) == "I took 1 from row 1. Then I would win, so try again."
    exhibit.wait(exhibit.voice.ends_at() - exhibit.clock.now() - 0.1)
    assert exhibit.phase == "machine"
    exhibit.let_the_machine_move()
    assert heard(exhibit) == "Row 1 has 2. Take all that are left."


def test_the_split_the_cover_and_its_gaps_can_be_heard(build):
    exhibit, said = build(ALWAYS, think_seconds=0), ""
    exhibit.ask("lesson")
    for _ in lesson_pupils.turns(exhibit):
        lesson_pupils.knows_the_method(exhibit, Random(1))
        said += f" {heard(exhibit)}"
    for words in (
        "7 left to split. Choose a bundle of 4, the biggest possible.",
        "Row 1 has 5. Its bundles are 4, 1. Row 2 has 2. Row 3 has 1. no twin: 4, 2",
        "Row 1 is covered. The gaps are 2, 1.",
        "Cover its row",
    ):
        assert words.lower() in said.lower()


def test_with_no_screen_see_why_keeps_every_page_and_the_menus_can_be_worked(build):
    exhibit = build(ALWAYS + NO_SCREEN, start="3,4,5")
    exhibit.start()
    exhibit.play_badly()
    words = press_as_told(exhibit, heard(exhibit), "See why")
    assert "That move let me win." in words
    words = press_as_told(exhibit, words, "Next")
    assert "Row 1 has 3. Its bundles are 2, 1. Row 2 has 4." in words and "no twin: 2" in words
    assert "take 2 from row 1" in press_as_told(exhibit, words, "Next")
    exhibit.choose("go")
    heard(exhibit)
    exhibit.ask("more_games")
    words = press_as_told(exhibit, heard(exhibit), "Level")
    assert words.startswith("Level: Two friends")
    exhibit.choose("row2")
    assert heard(exhibit).startswith("Level: Novice")
    exhibit.choose("row2")
    assert heard(exhibit) == "Level: Intermediate"


def test_a_hold_switches_speech_on_from_attract_and_the_next_visitor_has_none(build):
    exhibit = build(OFFERED, start="3,4,5")
    hold_row1(exhibit)
    assert "Row 3 has 5." in heard(exhibit)
    assert exhibit.heaps == [3, 4, 5, 0]
    exhibit.wait(120)
    heard(exhibit)
    exhibit.start()
    exhibit.press("row1")
    assert (exhibit.phase, heard(exhibit)) == ("visitor", "")


def test_a_hold_keeps_the_marking_and_a_second_one_switches_speech_off(build):
    exhibit = build(OFFERED, start="3,4,5")
    exhibit.start()
    exhibit.press("row3", "row3")
    hold_row1(exhibit)
    assert "Row 3 has 5. You are ahead Take 2 from row 3? Press GO." in heard(exhibit)
    hold_row1(exhibit)
    assert exhibit.voice.ends_at() <= exhibit.clock.now()
    heard(exhibit)
    exhibit.press("go")
    exhibit.wait(5)
    assert heard(exhibit) == ""
    assert exhibit.match.turns[0].result == (3, 4, 3)


def test_a_hold_in_help_takes_no_hint_but_a_short_press_does(build):
    exhibit = build(OFFERED)
    exhibit.start()
    exhibit.hold_go()
    hold_row1(exhibit)
    assert "Give me a hint: press 1." in heard(exhibit)
    assert exhibit.phase == "choices" and exhibit.match.token_at_stake
    exhibit.choose("row1")
    assert "Hint:" in heard(exhibit)


def test_a_cabinet_with_one_row_button_and_no_screen_can_switch_it_on(build):
    exhibit = build(OFFERED + NO_SCREEN + ONE_BUTTON, name="simple", start="7")
    hold_row1(exhibit)
    assert "The heap has 7." in heard(exhibit)


@pytest.mark.parametrize(
    ("sound", "speaks"),
    [("", False), (OFFERED, True), (ALWAYS, True), (ALWAYS + "enabled = false", False)],
)
def test_replay_gives_what_was_said_since_the_last_show(sound, speaks, monkeypatch):
    monkeypatch.setenv("PATH", "")
    Path("config.toml").write_text(sound)
    Path("visit.txt").write_text("show\nask speech\nwait 3\nshow\nshow")
    shown = nimatron("replay", "visit.txt", "--json", "--seed", "1").out.splitlines()
    before, during, after = (json.loads(line)["said"] for line in shown)
    assert before == after == []
    assert ("Take any number of lamps from one row." in during) if speaks else during == []


@pytest.mark.parametrize("sound", ["", OFFERED, ALWAYS])
def test_the_label_and_attract_name_the_button_only_where_it_works(build, sound):
    Path("config.toml").write_text(sound)
    assert nimatron("paper").status == 0
    for words in (Path("nimatron-paper.html").read_text("utf-8"), " ".join(build(sound).words())):
        assert ("hold button 1" in words) == (sound == OFFERED)
