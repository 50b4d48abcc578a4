import gc

import pytest

from hardware.panel import Button
from kiosk.games.registry import GAMES
from kiosk.games.solvers.subsets import Subsets
from kiosk.model.events import Asked, Picked, Tapped, Touched
from kiosk.model.picture import Token
from kiosk.model.record import SawWhy, Score
from tests import pupil
from tests.visitor import BREADBOARD


def menu(cabinet):
    read = cabinet.languages["en"].read
    return {
        read(line.label): read(line.values[line.chosen]) if line.values else None
        for line in cabinet.picture.body.lines
    }


def test_holding_go_opens_the_choices_and_go_comes_back_to_the_same_game(cabinet):
    cabinet.start()
    assert "Hold GO" in cabinet.languages["en"].read(cabinet.picture.footer)
    cabinet.hold_go()
    assert list(menu(cabinet)) == ["Give me a hint", "Teach me", "Language", "More choices"]
    cabinet.choose("row4")
    assert list(menu(cabinet))[:3] == ["More games", "See inside my mind", "Easier to use"]
    cabinet.choose("row1", "go")
    assert (cabinet.phase, cabinet.position, cabinet.games) == ("visitor", "3,5,7", [])


def test_the_buttons_choose_game_level_ending_opener_and_heap_until_the_idle_reset(cabinet):
    cabinet.start()
    cabinet.hold_go()
    cabinet.choose(
        "row3", "row4", *["row1"] * 4, "row2", "row2", "row3", "row4", "row4", *["more"] * 15, "go"
    )
    for _ in range(2):
        assert (cabinet.phase, cabinet.position, cabinet.language) == ("machine", "30", "da")
        cabinet.let_the_machine_move()
        cabinet.play_badly()
        played = cabinet.games[-1]
        assert (played.game, played.level, played.ending) == ("simple", "novice", "misere")
        cabinet.choose("go")
    cabinet.wait(75)
    cabinet.start()
    assert (cabinet.position, cabinet.language) == ("3,5,7", "en")


def test_the_heap_runs_from_10_to_30(build):
    cabinet = build(name="simple")
    cabinet.start()
    cabinet.send(Asked("more_games"))
    sizes = set()
    for _ in range(25):
        cabinet.press("less")
        sizes.add(int(cabinet.news.split()[4].rstrip(".")))
    assert sizes == set(range(10, 31))


def test_the_staffs_start_and_ending_belong_to_their_game_alone(build):
    cabinet = build(start="2,3", ending="misere", games=["nim", "simple"])
    cabinet.start()
    for position, ending in (("15", "The last move wins"), ("2,3", "The last move loses")):
        cabinet.send(Asked("more_games"))
        cabinet.choose("row1")
        assert menu(cabinet)["Ending"] == ending
        cabinet.choose("go")
        assert cabinet.position == position


def test_three_row_buttons_and_go_reach_every_choice(build):
    cabinet = build(BREADBOARD)
    cabinet.start()
    cabinet.hold_go()
    cabinet.choose("row3", "row2")
    lines = menu(cabinet)
    cabinet.choose("row3")
    assert {*lines, *menu(cabinet)} == {"Game", "Level", "Ending", "Who starts", "More choices"}


def test_the_relays_follow_the_marked_lamps(cabinet):
    cabinet.start()
    assert cabinet.gauge["nim_sum"] == 3 ^ 5 ^ 7
    cabinet.hold_go()
    cabinet.choose("row4", "row2", "go", "row3", "row3")
    assert cabinet.picture.status.relays.heaps == (3, 5, 5)


def test_the_nim_sum_can_be_hidden(build):
    cabinet = build(show_nim_sum=False)
    cabinet.start()
    assert cabinet.gauge is None


def test_hints_alone_win_the_game_which_is_praised_and_counted_apart(cabinet):
    cabinet.start()
    while cabinet.phase == "visitor":
        cabinet.hold_go()
        cabinet.choose("row1", "go")
        cabinet.let_the_machine_move()
    assert "with no help?" in cabinet.prompt
    assert cabinet.picture.status.score == Score(visitor_wins=1, helped_wins=1)
    assert [(game.used_hint, game.champion) for game in cabinet.games] == [(True, None)]


@pytest.mark.parametrize(
    "eased", [{"show_columns": True}, {"show_hints": True}, {"level": "intermediate"}]
)
def test_only_an_unaided_win_against_expert_earns_a_token(build, eased):
    cabinet = build(**eased)
    cabinet.start()
    cabinet.play_well()
    assert (cabinet.signs, cabinet.games[0].champion) == (["you_win"], None)


def test_tokens_are_numbered_on_from_the_records_with_a_flourish(cabinet):
    cabinet.notebook.score = Score(machine_wins=9, visitor_wins=41, champions=41)
    for number in (42, 43):
        cabinet.wait(70)
        cabinet.start()
        cabinet.play_well()
        assert (cabinet.picture.body, cabinet.cues[-1]) == (Token(number), "champion")
        frames = set()
        for _ in range(50):
            cabinet.wait(0.2)
            frames.add(tuple(cabinet.lamps))
        assert len(frames) > 8
        assert cabinet.heaps == [0, 0, 0, 0]
    assert cabinet.picture.status.score == Score(machine_wins=9, visitor_wins=43, champions=43)


def test_a_retry_earns_no_token_and_the_records_know_who_saw_why(cabinet):
    cabinet.start()
    cabinet.play_badly()
    cabinet.choose(*["row1"] * 4)
    cabinet.play_well()
    _, first, why, retry = cabinet.notebook
    assert (first.result, first.after_why, first.moves[-1], why) == (
        "machine",
        False,
        "0,0,0",
        SawWhy(),
    )
    assert (retry.kind, retry.after_why, retry.round, retry.champion) == ("retry", True, 2, None)


@pytest.mark.parametrize(
    ("start", "first", "then"), [("1,2,3", "visitor", "machine"), ("3,5,7", "machine", "visitor")]
)
def test_a_visitor_who_never_had_a_win_is_told_so_and_offered_the_other_side(
    build, start, first, then
):
    cabinet = build(start=start, first=first)
    cabinet.start()
    cabinet.play_badly()
    cabinet.choose("row1")
    assert "never had a winning move" in cabinet.prompt
    while cabinet.phase == "why":
        cabinet.choose("go")
    assert (cabinet.phase, cabinet.position) == (then, start)


def test_under_misere_the_explanation_says_where_the_rule_changes(build):
    cabinet = build(start="1,1,4", ending="misere")
    cabinet.start()
    cabinet.take(3, 4)
    cabinet.play_badly()
    cabinet.choose("row1", "row1")
    assert "odd number" in cabinet.prompt
    cabinet.choose("row1")
    assert "The way to win: take 3 from row 3" in cabinet.words()


def test_a_double_press_or_tap_never_skips_a_screen(cabinet):
    cabinet.send(Touched(Button.GO))
    cabinet.wait(0.2)
    cabinet.send(Tapped(frozenset([(0, 0)])))
    assert cabinet.heaps == [3, 5, 7, 0]
    cabinet.play_badly()
    cabinet.wait(1)
    cabinet.press("row1", "row1")
    assert cabinet.picture.pages.step == 1
    cabinet.wait(1)
    cabinet.send(Touched(Button.GO))
    cabinet.wait(0.3)
    cabinet.send(Touched(Button.ROW2))
    assert cabinet.picture.pages.step == 2
    cabinet.choose("row2")
    cabinet.wait(1)
    cabinet.send(Asked("more_games"))
    cabinet.send(Picked(Button.ROW1, 4))
    assert menu(cabinet)["Game"] == "Nim"


def test_a_solvers_tables_are_given_up_when_the_visitor_has_gone(build):
    def tables():
        return sum(isinstance(each, Subsets) and each.lit == 0x0F0D0F for each in gc.get_objects())

    cabinet = build(name="nimbi", start="xxxx/x.xx/xxxx")
    GAMES["nimbi"].rules.free_memory()  # or a larger table from another test might serve
    cabinet.start()
    assert tables()
    while cabinet.phase != "attract":
        cabinet.wait(0.5)
    assert not tables()


def test_less_turns_back_a_page_of_see_why_except_on_the_first(cabinet):
    def page():
        offers_back = "less" in [control.button for control in cabinet.picture.controls]
        return cabinet.picture.pages.step, offers_back

    cabinet.start()
    cabinet.play_badly()
    cabinet.choose("row1", "less")
    assert page() == (1, False)
    cabinet.choose("go")
    assert page() == (2, True)
    cabinet.choose("less")
    assert page() == (1, False)


@pytest.mark.parametrize(("start", "best"), [("2,5", "2,2"), ("5", "0")])
def test_the_second_page_of_see_why_is_an_idea_that_leads_to_the_winning_move(build, start, best):
    cabinet = build(start=start)
    cabinet.start()
    cabinet.play_badly()
    cabinet.choose("row1", "go")
    assert cabinet.picture.pages == (2, 3)
    assert set(pupil.moves_that_obey("nim", start, cabinet.prompt)) == {best}


@pytest.mark.parametrize(
    ("toml", "label"),
    [("", "Language"), ('languages = ["en"]', "Help"), ("presenter = true", "Presenter")],
)
def test_button_3_of_the_result_is_named_for_what_it_leads_to(build, toml, label):
    cabinet = build(f"[exhibit]\n{toml}", start="2")
    cabinet.start()
    cabinet.play_badly()
    assert {c.button: c.label.message for c in cabinet.picture.controls}["row3"] == label
