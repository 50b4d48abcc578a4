"""What counts as help, as a finished game and as an abandoned one."""

import pytest

from kiosk.model.events import Asked
from kiosk.model.record import Score


@pytest.mark.parametrize("closes_again", [False, True])
def test_opening_the_columns_by_their_key_is_help(cabinet, closes_again):
    cabinet.start()
    for _ in range(1 + closes_again):
        cabinet.ask("columns")
    cabinet.play_well()
    assert [(game.used_columns, game.champion) for game in cabinet.games] == [(True, None)]
    assert cabinet.loop.visit.score == Score(visitor_wins=1, helped_wins=1)


def test_columns_are_no_help_in_a_game_that_has_none(build):
    cabinet = build(name="simple", show_columns=True)
    cabinet.start()
    cabinet.play_well()
    assert [(game.used_columns, game.champion) for game in cabinet.games] == [(False, 1)]


def test_a_game_that_is_taken_back_and_finished_again_is_recorded_once(build):
    cabinet = build("[exhibit]\npresenter = true", start="2")
    cabinet.start()
    cabinet.take(1, 1)
    for _ in range(2):
        cabinet.ask("undo")
        cabinet.take(1, 2)
        assert cabinet.signs == ["you_win"]
    cabinet.ask("undo")
    cabinet.wait(1)
    cabinet.loop.leave()
    assert [(game.result, game.moves) for game in cabinet.games] == [("machine", ("1", "0"))]


def test_a_result_that_is_shown_again_is_recorded_once(cabinet):
    cabinet.start()
    cabinet.play_well()
    cabinet.choose("row3", "go")
    cabinet.wait(70)
    assert (len(cabinet.games), cabinet.cues.count("champion")) == (1, 1)


@pytest.mark.parametrize("first", ["visitor", "machine"])
@pytest.mark.parametrize("moved", [False, True])
def test_a_swapped_game_is_abandoned_only_once_the_visitor_has_moved(build, first, moved):
    cabinet = build(start="7,7,7,6", first=first)
    cabinet.start()
    if moved:
        cabinet.take(4, 1) if cabinet.heaps[3] else cabinet.take(1, 1)
    cabinet.wait(1)
    cabinet.send(Asked("more_games"))
    cabinet.choose("row1", "go")
    assert [game.result for game in cabinet.games] == ["abandoned"] * moved
