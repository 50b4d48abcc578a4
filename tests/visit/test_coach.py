"""Try again from here is coached to the end, in every game."""

import pytest

from kiosk.games.registry import GAMES
from kiosk.model.board import Bundles
from tests.visitor import ENDINGS

STARTS = {"nimbi": "xxxx/xx.x/xxxx", "squayles": "xxxx/xxxx/xxxx", "nim": "3,5,7"}


def retry(build, toml="", name="nim", **game):
    cabinet = build(toml, name=name, **{"start": STARTS.get(name, "deal"), **game})
    cabinet.start()
    cabinet.play_badly()
    cabinet.choose("row1")
    while cabinet.phase == "why":
        cabinet.choose("go")
    return cabinet


def moves(cabinet, winning):
    rules, position = cabinet.game.rules, cabinet.match.position
    return [m for m in rules.moves(position) if rules.is_safe(m, cabinet.ending) == winning]


def make(cabinet, move):
    cabinet.mark(move)
    cabinet.press("go")
    cabinet.let_the_machine_move()


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("name", GAMES)
def test_every_mistake_is_put_back_and_any_winning_move_is_taken(build, name, ending):
    cabinet, mistakes = retry(build, name=name, ending=ending, seed=2), 0
    while cabinet.phase == "visitor":
        before = cabinet.position
        for wrong in moves(cabinet, winning=False)[:1]:
            make(cabinet, wrong)
            assert (cabinet.phase, cabinet.position) == ("visitor", before)
            mistakes += 1
        cabinet.mark(moves(cabinet, winning=True)[-1 if name != "guess" else 0])
        assert cabinet.preview is True
        cabinet.press("go")
        cabinet.let_the_machine_move()
    assert mistakes
    assert (cabinet.signs, cabinet.games[-1].kind) == (["you_win"], "retry")
    assert "This machine has won" not in cabinet.words()


def test_the_machine_shows_its_answer_to_a_mistake_and_go_cuts_the_pause_short(build):
    cabinet = retry(build)
    cabinet.press("row1", "row1", "row1", "go")
    assert (cabinet.phase, cabinet.prompt) == ("machine", "That does not leave only twins.")
    cabinet.choose("go")
    while not cabinet.picture.is_feedback:
        cabinet.wait(0.5)
    assert (cabinet.prompt, cabinet.heaps) == ("Then I would win, so try again.", [0, 5, 5, 0])
    cabinet.press("go")
    assert (cabinet.phase, cabinet.heaps) == ("visitor", [3, 5, 7, 0])
    cabinet.play_well()
    assert "0,5,7" not in cabinet.games[-1].moves[:1]


@pytest.mark.parametrize("toml", ["", "[screen]\nenabled = false"])
def test_the_second_mistake_shows_the_row_that_was_tried_and_the_third_the_move(build, toml):
    cabinet = retry(build, toml)
    for _ in range(2):
        make(cabinet, (3, 5, 0))
    assert cabinet.prompt == "A winning move starts in row 3."
    make(cabinet, (3, 5, 0))
    assert cabinet.picture.lamps.marked == {(2, 6)}
    cabinet.press("go")
    assert cabinet.position == "3,5,6"


def test_the_coach_covers_the_row_and_says_how_the_rest_fit_its_gaps(build):
    cabinet = retry(build, start="2,3,6")
    assert isinstance(cabinet.picture.body, Bundles)
    assert cabinet.picture.body.lone == {4: 2, 2: 2, 1: 1}
    said = []
    for _ in range(6):
        cabinet.press("row3")
        assert cabinet.picture.body.gaps == (1,)
        said.append(cabinet.prompt)
    assert said == [
        *["Take lamps until the rest fit the gaps."] * 4,
        "That is right, so press GO.",
        "Too few are left to fill the gaps.",
    ]


def test_a_game_of_one_heap_has_no_row_to_point_at_so_the_move_is_named(build):
    cabinet = retry(build, name="simple", start="15")
    for _ in range(2):
        make(cabinet, 14)
    assert cabinet.prompt == "Hint: take 3."
