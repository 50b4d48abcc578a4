"""A presenter sets up a position, in each kind of game."""

import pytest

from kiosk.model.events import Tapped


def set_up(build, name, start):
    cabinet = build("[exhibit]\npresenter = true", name=name, start=start, first="visitor")
    cabinet.start()
    cabinet.ask("set_up")
    cabinet.wait(1)
    return cabinet


@pytest.mark.parametrize(
    ("name", "start", "taps", "position"),
    [
        ("simple", "10", [(1, 4)], "13"),
        ("simple", "10", [(0, 5)], "5"),
        ("grundy", "5", [(0, 6), (1, 0)], "7,3"),
        ("grundy", "7", [(0, 4)], "4"),
        ("nimbi", "xxx", [(0, 1), (1, 3)], "x.x./...x"),
    ],
)
def test_a_tap_switches_a_lamp_and_go_plays_from_there(build, name, start, taps, position):
    cabinet = set_up(build, name, start)
    for cell in taps:
        cabinet.send(Tapped(frozenset([cell])))
    cabinet.choose("go")
    assert (cabinet.phase, cabinet.position) == ("visitor", position)


def test_a_position_with_no_move_is_not_played(build):
    cabinet = set_up(build, "nim", "2")
    cabinet.choose("less", "go")
    assert (cabinet.phase, cabinet.heaps) == ("set_up", [0, 0, 0, 0])
    assert cabinet.prompt.startswith("There is no move to make")
