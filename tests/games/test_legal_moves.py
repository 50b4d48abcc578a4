"""A game whose picker offers more moves than its rules have."""

from dataclasses import replace

import pytest

from kiosk.games.nim.engine import NIM, NimRules
from kiosk.games.registry import GAMES
from kiosk.games.rows import take
from kiosk.model.events import Tapped, Typed
from kiosk.model.text import say
from tests.commands import nimatron

NOT_ALLOWED = "That move is not allowed. Take 2 or 4."


class TwoOrFour(NimRules):
    def moves(self, position):
        for row, heap in enumerate(position):
            yield from (take(position, count, row) for count in (2, 4) if count <= heap)

    def winning_moves(self, position, ending):
        return self.moves(position)


@pytest.fixture
def cabinet(build, monkeypatch):
    monkeypatch.setitem(GAMES, "nim", replace(NIM, rules=TwoOrFour(), summary=say("Take 2 or 4.")))
    cabinet = build(start="1,5,7", first="visitor")
    cabinet.start()
    return cabinet


@pytest.mark.parametrize(
    ("presses", "left"),
    [
        ("row3", "1,5,5"),
        ("row3 row3", "1,5,3"),
        ("row3 row3 row3", "1,5,5"),
        ("row3 more", "1,5,3"),
        ("row3 more more", "1,5,3"),
        ("row3 more less", "1,5,5"),
        ("row3 less", "1,5,7"),
        ("row1", "1,5,7"),
    ],
)
def test_the_buttons_pass_over_illegal_moves(cabinet, presses, left):
    cabinet.press(*presses.split(), "go")
    assert cabinet.position == left


@pytest.mark.parametrize("presses", ["row1", "row3 more more"])
def test_a_button_with_no_legal_move_left_states_the_rule(cabinet, presses):
    cabinet.press(*presses.split())
    assert cabinet.prompt == NOT_ALLOWED


@pytest.mark.parametrize("event", [Tapped(frozenset({(2, 4)})), Typed("3 3")])
def test_an_illegal_tap_or_typed_move_is_refused(cabinet, event):
    cabinet.send(event)
    assert cabinet.prompt == NOT_ALLOWED
    cabinet.press("go")
    assert (cabinet.phase, cabinet.position) == ("visitor", "1,5,7")


def test_a_replay_script_cannot_play_an_illegal_move(cabinet, tmp_path):
    (settings := tmp_path / "my.toml").write_text('[game]\nstart = "1,5,7"\nfirst = "visitor"')
    script = "press go\nwait 1\ntap 3 5\nshow\npress go\npress row3\npress go\nshow"
    refused, played = nimatron("replay", "-", "--json", "--config", settings, stdin=script).objects
    assert (refused["position"], refused["prompt"]) == ("1,5,7", NOT_ALLOWED)
    assert played["position"] == "1,5,5"
