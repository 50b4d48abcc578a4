"""A contact that closes by itself, and visitors who must not be taken for one."""

from itertools import repeat
from random import Random

import pytest

from hardware.panel import PANEL_BUTTONS

WARNING = "seems to press itself"


def press_after(cabinet, button, gaps, seconds):
    """Gives the phase after each press."""
    end, phases = cabinet.clock.now() + seconds, []
    for gap in gaps:
        if cabinet.clock.now() + gap > end:
            return phases
        cabinet.clock.jump(gap)
        cabinet.wait(0)
        cabinet.press(button)
        phases.append(cabinet.picture.phase)
    return phases


def irregular(seed, shortest, longest):
    random = Random(seed)
    return iter(lambda: random.uniform(shortest, longest), None)


@pytest.mark.parametrize("button", ["row2", "go"])
@pytest.mark.parametrize("gaps", [(40, 40), (5, 90), (1, 5)])
def test_it_is_named_in_ten_minutes_and_then_starts_and_records_nothing(
    cabinet, caplog, button, gaps
):
    press_after(cabinet, button, irregular(1, *gaps), seconds=600)
    assert caplog.text.count(f"The {button} button {WARNING}") == 1
    press_after(cabinet, button, repeat(40), seconds=120)
    records = len(cabinet.notebook)
    assert set(press_after(cabinet, button, repeat(40), seconds=2 * 3600)) == {"attract"}
    assert len(cabinet.notebook) == records


def test_the_game_that_it_kept_alive_is_not_recorded(cabinet):
    assert press_after(cabinet, "row2", repeat(40), seconds=900)[-1] == "attract"
    assert cabinet.games == []


@pytest.mark.parametrize("button", ["row2", "go"])
def test_it_still_works_for_a_visitor_but_adds_no_game_when_they_leave(cabinet, button):
    press_after(cabinet, button, repeat(40), seconds=900)
    cabinet.choose("row1")
    cabinet.wait(1)
    cabinet.play_well()
    assert cabinet.signs == ["you_win"]
    assert press_after(cabinet, button, repeat(20), seconds=130)[-1] == "attract"
    assert [game.result for game in cabinet.games] == ["visitor"]


def test_it_does_not_put_off_the_time_out(cabinet):
    press_after(cabinet, "row2", repeat(40), seconds=900)
    cabinet.start()
    assert press_after(cabinet, "row2", [40, 24, 2], seconds=70) == ["visitor"] * 2 + ["attract"]


@pytest.mark.parametrize("buttons", [PANEL_BUTTONS, ["go", "go", "row1"]])
def test_visitors_who_press_once_and_leave_raise_no_alarm(cabinet, caplog, buttons):
    random = Random(2)
    for gap, _ in zip(irregular(3, 20, 240), range(200), strict=False):
        press_after(cabinet, random.choice(buttons), [gap], seconds=gap + 1)
    assert WARNING not in caplog.text


def test_nor_do_thirty_in_a_row_who_all_press_go_or_a_child_who_hammers_it(cabinet, caplog):
    assert len(press_after(cabinet, "go", irregular(4, 70, 200), seconds=4200)) >= 30
    cabinet.press("row1")
    press_after(cabinet, "row1", repeat(0.5), seconds=200)
    assert WARNING not in caplog.text


def test_a_button_that_has_stopped_is_trusted_again(cabinet):
    press_after(cabinet, "go", repeat(40), seconds=900)
    assert press_after(cabinet, "go", [3700], seconds=4000) == ["visitor"]


@pytest.mark.parametrize(("presses_itself", "phase"), [(False, "visitor"), (True, "attract")])
def test_three_visitors_clear_a_false_alarm_but_not_a_true_one(cabinet, presses_itself, phase):
    press_after(cabinet, "go", repeat(40), seconds=900)
    for _ in range(3):
        press_after(cabinet, "go", [100] * (1 + presses_itself), seconds=300)
        cabinet.choose("row1")
    assert press_after(cabinet, "go", [100], seconds=200) == [phase]
