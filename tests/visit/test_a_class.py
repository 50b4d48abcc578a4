"""A teacher's positions, Nim on a large board, and a vote before the answer."""

import re
from functools import reduce
from operator import xor
from random import Random

import pytest

from kiosk.errors import BadInput
from kiosk.games.registry import GAMES
from kiosk.model.events import Asked, Tapped
from tests import pupil
from tests.visitor import CLASSROOM, SCREEN_ONLY


def nim_sum(text):
    return reduce(xor, pupil.heaps(text))


def test_the_list_of_positions_is_stepped_through_and_waits_for_the_class(build):
    cabinet = build(CLASSROOM, positions=["3 5", [1, 2, 3], "1,3,5,7,9"])
    seen = []
    for _ in range(4):
        cabinet.ask("next_position")
        cabinet.wait(10)
        seen.append(cabinet.position)
    assert seen == ["3,5", "1,2,3", "1,3,5,7,9", "3,5"]


def test_the_list_belongs_to_its_game_and_to_a_presenter(build):
    presenter, visitor = (build(toml, positions=["3,5"]) for toml in (CLASSROOM, ""))
    for cabinet in (presenter, visitor):
        cabinet.start()
        cabinet.ask("more_games")
        cabinet.choose("row1", "row1", "go")
        cabinet.ask("next_position")
    assert (presenter.game.name, presenter.position) == ("nim", "3,5")
    assert visitor.game.name == "fort-boyard"


def test_with_no_list_the_key_says_so(build):
    cabinet = build(CLASSROOM)
    cabinet.start()
    cabinet.ask("next_position")
    assert cabinet.prompt == "The settings have no list of positions."


@pytest.mark.parametrize(
    ("toml", "position", "limit"),
    [
        (SCREEN_ONLY, "1,1,1,1,1,1,1", "6 rows of 15"),
        (SCREEN_ONLY, "16", "6 rows of 15"),
        (SCREEN_ONLY + "row_lengths = [8, 8, 8, 8]", "9", "has 8"),
        (SCREEN_ONLY + "[buttons]\nrows = [17, 27]", "1,2,3", "for 2"),
        ("", "1,2,3,4,5", "for 4"),
        ("", "3,x", "not a whole number"),
        ("", "0,0", "no move"),
    ],
)
def test_a_position_that_cannot_be_played_is_refused_with_the_limit(build, toml, position, limit):
    for setting in ({"start": position}, {"positions": ["1", position]}):
        with pytest.raises(BadInput, match=limit):
            build(toml, **setting)


def test_rows_5_and_6_are_worked_by_their_keys_and_by_touch(build):
    cabinet = build(SCREEN_ONLY, start="1,3,5,7,9,15", first="visitor")
    cabinet.start()
    cabinet.press("row5", "row5")
    assert cabinet.prompt == "Take 2 from row 5? Press GO."
    cabinet.press("row6")
    assert cabinet.prompt == "Take 1 from row 6? Press GO."
    cabinet.send(Tapped(frozenset([(5, 12)])))
    assert cabinet.prompt == "Take 3 from row 6? Press GO."
    assert "keyboard or a touch screen" in cabinet.settings.warnings[0]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_with_no_fifth_row_says_so(build, name):
    cabinet = build(SCREEN_ONLY, name=name, first="visitor")
    cabinet.start()
    cabinet.press("row5")
    assert cabinet.prompt == "There is no row 5."


@pytest.mark.parametrize("name", GAMES)
def test_the_deals_do_not_depend_on_the_room(build, name):
    cabinets = [build(toml, seed=5, name=name, first="visitor") for toml in ("", SCREEN_ONLY)]
    for cabinet in cabinets:
        cabinet.start()
    assert cabinets[0].position == cabinets[1].position


@pytest.mark.parametrize("start", ["1,3,5,7,9", "15,14,13,11,15,15", "8,9,10,12,2,1"])
def test_a_pupil_is_told_of_eights_and_wins_by_the_coach(build, start):
    cabinet, random = build(SCREEN_ONLY, start=start), Random(1)
    cabinet.start()
    cabinet.play_badly()
    cabinet.choose("row1", "go")
    assert "Rows split into bundles of 8, 4, 2, 1" in cabinet.words()
    while cabinet.phase == "why":
        cabinet.choose("go")
    assert cabinet.picture.body.sizes == (8, 4, 2, 1)
    while cabinet.phase == "visitor":
        allowed = pupil.moves_that_obey("nim", cabinet.position, cabinet.prompt)
        assert not any(map(nim_sum, allowed))
        cabinet.mark(tuple(pupil.heaps(random.choice(sorted(allowed)))))
        cabinet.press("go")
        cabinet.let_the_machine_move()
    assert cabinet.prompt.startswith("You win!")


def test_the_coach_points_at_a_lone_eight(build):
    cabinet = build(SCREEN_ONLY, start="1,3,5,7,9")
    cabinet.start()
    cabinet.take(1, 1)
    cabinet.play_badly()
    cabinet.choose("row1")
    while cabinet.phase == "why":
        cabinet.choose("go")
    cabinet.choose("row2")
    assert cabinet.picture.preview is False
    cabinet.press("go")
    assert cabinet.prompt == "A bundle of 8 has no twin."


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("aid", [{}, {"show_columns": True}, {"show_hints": True}])
def test_while_the_answer_is_hidden_a_winning_and_a_losing_move_look_alike(build, aid, large):
    def screen(start, *keys):
        cabinet = build(CLASSROOM + '\n[sound]\nspeech = "always"', positions=[start], **aid)
        for key in ("next_position", *["large_binary"] * large, *keys):
            cabinet.send(Asked(key))
        cabinet.voice.take_said()
        cabinet.press("row1")
        words = re.sub(r"\d", "#", " ".join([*cabinet.words(), *cabinet.voice.take_said()]))
        return words, cabinet.gauge, cabinet.preview, cabinet.picture.controls

    # Taking 1 from row 1 wins in the first, and in the second no move wins.
    wins, loses = "3,4,6", "2,4,6"
    assert screen(wins, "hide_answer") == screen(loses, "hide_answer")
    assert screen(wins, "hide_answer")[1:3] == (None, None)
    assert not re.search("nim-sum.{0,2}#", screen(wins, "hide_answer")[0])
    assert screen(wins, "hide_answer", "hide_answer") == screen(wins) != screen(loses)


def test_hiding_silences_the_coach_and_takes_back_a_hint(build):
    cabinet = build(CLASSROOM)
    cabinet.ask("lesson")
    cabinet.ask("hint")
    cabinet.ask("hide_answer")
    assert (cabinet.prompt, cabinet.preview) == (GAMES["nim"].picker.how_to_pick.message, None)
    cabinet.press("row1", "row1")
    assert (cabinet.prompt, cabinet.preview) == ("Take 2 from row 1? Press GO.", None)
    cabinet.ask("hide_answer")
    assert cabinet.preview is True


def test_the_large_binary_follows_the_marking_and_counts_as_help(build):
    cabinet = build(start="3,5,7")
    cabinet.start()
    cabinet.ask("large_binary")
    assert "".join(word for word in cabinet.words() if word in "01") == "1" + "011101111" + "001"
    cabinet.press("row2")
    assert "nim-sum 0" in cabinet.words()
    cabinet.play_well()
    assert [(game.result, game.champion) for game in cabinet.games] == [("visitor", None)]
