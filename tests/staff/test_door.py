import pytest

from hardware.panel import Button, KeyTurned, Released
from kiosk.config.sections.staff import EXAMPLE_CODE
from kiosk.model.events import Asked, Touched
from tools.door_trial import CODE, SETTINGS, trial


def hold(cabinet, seconds=8.1):
    cabinet.send(Touched(Button.GO))
    cabinet.wait(seconds)
    cabinet.send(Released(Button.GO))


def enter(cabinet, digits):
    for key in (*digits, "Enter"):
        cabinet.send(Asked(key))


def test_a_long_hold_and_the_code_open_the_service_screen(build):
    cabinet = build(SETTINGS)
    hold(cabinet)
    enter(cabinet, [*CODE[:3], "9", "Delete", *CODE[3:]])
    assert cabinet.phase == "service"
    assert cabinet.games == []


def test_with_no_code_there_is_no_door(build):
    cabinet = build("[buttons]\nenabled = false")
    hold(cabinet, 30)
    assert cabinet.phase not in ("code", "service")


def test_a_short_hold_or_one_during_a_game_opens_nothing(build):
    cabinet = build(SETTINGS)
    for seconds in (7.9, 20):
        hold(cabinet, seconds)
        cabinet.wait(1)
        assert cabinet.phase not in ("code", "service")


def test_each_wrong_code_doubles_the_wait_even_if_the_pad_is_closed(build):
    cabinet = build(SETTINGS)
    hold(cabinet)
    for wait in (5, 10):
        enter(cabinet, CODE + "0")
        assert cabinet.prompt == f"Wrong code. Wait {wait} s."
        cabinet.wait(wait)
    enter(cabinet, CODE[:-1])
    cabinet.send(Asked("Cancel"))
    assert cabinet.phase == "attract"
    hold(cabinet)
    enter(cabinet, CODE)
    assert cabinet.prompt == "Wrong code. Wait 12 s."
    cabinet.wait(12)
    enter(cabinet, CODE)
    assert cabinet.phase == "service"


def test_the_pad_closes_by_itself(build):
    cabinet = build(SETTINGS)
    hold(cabinet)
    assert cabinet.phase == "code"
    cabinet.wait(21)
    assert cabinet.phase == "attract"


@pytest.mark.parametrize("typed", ['"1234"', '"12345a"', "true", '"1234567890123"'])
def test_a_weak_code_is_refused(build, typed):
    with pytest.raises(Exception, match="6 to 12 digits"):
        build(f"[service]\ncode = {typed}")


@pytest.mark.parametrize("code", [EXAMPLE_CODE, "000000", "123456", "582047"])
def test_a_code_that_is_easy_to_guess_earns_a_warning(build, code):
    warnings = build(f'[service]\ncode = "{code}"').settings.warnings
    assert len(warnings) == (code != "582047")


def test_the_key_switch_works_while_the_pad_is_open(build):
    cabinet = build(SETTINGS)
    hold(cabinet)
    cabinet.send(KeyTurned(on=True))
    assert cabinet.phase == "service"


def test_random_presses_and_touches_reach_the_pad_and_never_get_in():
    found = trial(3000)
    assert found["codes tried"] > 10
    assert found["times in"] == found["crashes"] == 0
