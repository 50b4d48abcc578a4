from random import Random

import pytest

from hardware.panel import Button
from tests import brute
from tests.visitor import BREADBOARD

DRIVERS = {
    "direct": BREADBOARD
    + "signs = { your_move = 7, machine_move = 8, you_win = 9, machine_wins = 10 }",
    "shift_register": '[lamps]\ndriver = "shift_register"',
    "max7219": '[lamps]\ndriver = "max7219"',
}


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("ending", ["normal", "misere"])
def test_whole_games_can_be_played_by_the_lamps_alone(build, driver, ending):
    cabinet, random = build(DRIVERS[driver], ending=ending), Random(2)
    for careful in (True, False, True):
        cabinet.start()
        threw_it_away = False
        while cabinet.signs == ["your_move"]:
            heaps = cabinet.heaps
            assert cabinet.lamps == [("x" * heap).ljust(8, ".") for heap in heaps]
            text = ",".join(map(str, heaps))
            good = brute.winning_moves("nim", text, ending)
            move = random.choice(sorted(good if careful else brute.moves("nim", text)))
            threw_it_away |= move not in good
            for row, (before, after) in enumerate(
                zip(heaps, map(int, move.split(",")), strict=True)
            ):
                if after < before:
                    cabinet.take(row + 1, before - after)
        assert cabinet.signs == ["machine_wins" if threw_it_away else "you_win"]


def test_a_game_can_be_played_with_no_lamps_and_no_pins(build):
    cabinet = build('[buttons]\nenabled = false\n[lamps]\ndriver = "none"', start="1,2")
    cabinet.start()
    cabinet.take(2, 1)
    cabinet.play_well()
    assert cabinet.games[0].result == "visitor"
    assert cabinet.heaps == [0, 0, 0, 0]


@pytest.mark.parametrize("button", Button)
def test_any_press_starts_a_game_and_is_no_part_of_a_move(cabinet, button):
    assert (cabinet.phase, cabinet.signs) == ("attract", [])
    cabinet.contact(button, True)
    cabinet.wait(3.2)
    assert (cabinet.phase, cabinet.heaps, cabinet.signs) == ("visitor", [3, 5, 7, 0], ["your_move"])


@pytest.mark.parametrize(
    ("presses", "heaps"),
    [
        ("row2", [3, 4, 7, 0]),
        ("row1 row1 row1", [0, 5, 7, 0]),
        ("row1 row1 row1 row1", [2, 5, 7, 0]),
        ("row2 row2 row3", [3, 5, 6, 0]),
        ("row1 more more more more", [0, 5, 7, 0]),
        ("row3 more more less", [3, 5, 5, 0]),
        ("row3 less", [3, 5, 7, 0]),
        ("row3 less more", [3, 5, 7, 0]),
        ("row3 row4", [3, 5, 6, 0]),
    ],
)
def test_the_buttons_mark_the_last_lamps_of_a_row(cabinet, presses, heaps):
    cabinet.press("go", *presses.split())
    assert (cabinet.heaps, cabinet.position) == (heaps, "3,5,7")


def test_marked_lamps_go_out_at_once_and_then_blink_once_a_second(cabinet):
    cabinet.press("go", "row2", "row2")
    seen = []
    for _ in range(5):
        seen.append(cabinet.heaps[1])
        cabinet.wait(0.5)
    assert seen == [3, 5, 3, 5, 3]


@pytest.mark.parametrize(
    ("button", "why"),
    [("row4", "Row 4 is empty"), ("go", "Nothing is chosen"), ("more", "Choose a row")],
)
def test_a_refused_press_changes_nothing_and_says_why(cabinet, button, why):
    cabinet.press("go", button)
    assert (cabinet.phase, cabinet.heaps, cabinet.cues[-1]) == ("visitor", [3, 5, 7, 0], "refuse")
    assert why in cabinet.prompt
    cabinet.wait(4)
    assert why not in cabinet.prompt


def test_the_machine_pauses_and_then_puts_its_lamps_out_one_by_one(build):
    cabinet = build(start="1,7", think_seconds=2)
    cabinet.press("go", "row1", "go")
    seen = []
    while cabinet.phase == "machine":
        assert cabinet.signs == ["machine_move"]
        seen.append(cabinet.heaps[1])
        cabinet.wait(0.05)
    assert list(dict.fromkeys(seen)) == [7, 6, 5, 4, 3, 2, 1, 0]
    assert 2 <= seen.count(7) * 0.05 <= 2.2
    assert cabinet.cues.count("relay") == 3 + 7  # for 4, 2 and 1, and then for each lamp


def test_with_no_pause_the_reply_comes_all_at_once(build):
    cabinet = build(start="3,5,7", think_seconds=0)
    cabinet.press("go", "row1", "row1", "row1", "go")
    assert (cabinet.phase, cabinet.heaps) == ("visitor", [0, 5, 5, 0])


def test_presses_on_the_machines_turn_are_not_saved_up(cabinet):
    cabinet.press("go", "row1", "row1", "row1", "go", "row2", "go", "row3")
    assert "Wait" in cabinet.prompt
    cabinet.let_the_machine_move()
    cabinet.press("go")
    assert (cabinet.phase, cabinet.heaps) == ("visitor", [0, 5, 5, 0])


def test_the_result_is_deaf_for_a_second_and_then_go_starts_again(build):
    cabinet = build(start="2")
    cabinet.press("go", "row1", "row1", "go", *["go", "row1"] * 4)
    assert cabinet.phase == "over"
    cabinet.wait(0.2)
    cabinet.press("go", "go")
    assert (cabinet.phase, cabinet.position, len(cabinet.games)) == ("visitor", "2", 1)


def test_marienbad_is_opened_by_the_machine(build):
    cabinet = build(name="marienbad")
    cabinet.press("go")
    assert (cabinet.phase, cabinet.heaps) == ("machine", [1, 3, 5, 7])


def test_deals_vary_and_a_seed_repeats_them_however_long_attract_ran(build):
    def deals(seed, idle):
        cabinet, dealt = build(seed=seed), []
        for _ in range(8):
            cabinet.wait(idle)
            cabinet.press("go")
            dealt.append(cabinet.position)
            cabinet.wait(66)
        return dealt

    assert deals(4, idle=0) == deals(4, idle=9)
    assert len({*deals(4, 0), *deals(5, 0)}) > 12


def test_a_visitor_who_walks_away_is_warned_and_leaves_a_clean_machine(cabinet):
    cabinet.press("go", "row2", "row2")
    cabinet.wait(44.5)
    assert not cabinet.picture.alert
    cabinet.wait(1)
    assert "20 seconds" in cabinet.prompt
    cabinet.wait(19)
    assert cabinet.prompt.endswith("1 second.")
    cabinet.wait(1)
    assert (cabinet.phase, cabinet.signs) == ("attract", [])
    assert [(game.result, game.moves) for game in cabinet.games] == [("abandoned", ())]


def test_a_press_during_the_warning_keeps_the_game(cabinet):
    cabinet.press("go")
    cabinet.wait(60)
    cabinet.press("row1")
    cabinet.wait(40)
    assert (cabinet.phase, cabinet.picture.alert) == ("visitor", False)


def test_with_no_screen_the_warning_blinks_the_sign(build):
    cabinet = build("[screen]\nenabled = false")
    cabinet.press("go")
    cabinet.wait(45.1)
    assert cabinet.signs == ["your_move"]
    cabinet.wait(0.5)
    assert cabinet.signs == []


def test_a_bounce_is_one_press_and_a_spike_is_none(cabinet):
    cabinet.press("go")
    cabinet.cabinet.spike(Button.ROW1)
    cabinet.wait(0.1)
    for closed in (True, False):
        cabinet.contact(Button.ROW2, closed)
        for _ in range(4):
            cabinet.cabinet.spike(Button.ROW2)
            cabinet.wait(0.002)
        cabinet.wait(0.05)
    assert cabinet.heaps == [3, 4, 7, 0]


def test_a_stuck_button_neither_repeats_nor_blocks_the_others_nor_the_reset(cabinet):
    cabinet.press("go")
    cabinet.contact(Button.ROW1, True)
    cabinet.wait(5.2)
    assert cabinet.heaps == [2, 5, 7, 0]
    cabinet.take(3, 1)
    assert cabinet.news
    cabinet.wait(70)
    assert cabinet.phase == "attract"


def test_attract_plays_itself_in_silence_between_cards_and_records_nothing(cabinet):
    positions, years = set(), set()
    for _ in range(200):
        cabinet.wait(1)
        positions.add(tuple(cabinet.heaps))
        years.add(getattr(cabinet.picture.body, "year", None))
        assert (cabinet.phase, cabinet.signs) == ("attract", [])
    assert len(positions) > 15
    assert len(years - {None}) == 5
    assert cabinet.cues == cabinet.notebook == []


@pytest.mark.parametrize(
    ("game", "presses", "lamps"),
    [
        ({"name": "simple", "start": 30}, "row1 row3", "xxxxxxxx xxxxxxxx xxxxxxxx xxxx...."),
        (
            {"name": "wythoff", "start": "4,5,6"},
            "row1 row1 row2",
            "xx...... xxx..... xxxxxx.. ........",
        ),
        (
            {"name": "wythoff", "start": "4,5,6"},
            "row1 row2 row3",
            "xxxx.... xxxxx... xxxxx... ........",
        ),
        (
            {"name": "grundy", "start": "7,5"},
            "row1 row1 row1",
            "xxxx.xxx xxxxx... ........ ........",
        ),
        ({"name": "grundy", "start": "7,5"}, "row2 more", "xxxxxxx. xxx..... ........ ........"),
        (
            {"name": "nimbi", "start": "xxx/xxx"},
            "row1 row1 more more",
            "x.x..... x.x..... ........ ........",
        ),
    ],
)
def test_the_other_games_keep_close_to_nims_buttons(build, game, presses, lamps):
    cabinet = build(first="visitor", **game)
    cabinet.press("go", *presses.split())
    assert cabinet.lamps == lamps.split()
