import pytest

from kiosk.model.events import Asked, Tapped


@pytest.fixture
def presenter(build):
    cabinet = build("[exhibit]\npresenter = true", start="3,5,7")
    cabinet.start()
    return cabinet


def tools(cabinet, *buttons):
    cabinet.hold_go()
    cabinet.choose("row1", *buttons)


@pytest.mark.parametrize("action", ["presenter", "undo", "set_up", "reasoning"])
def test_the_tools_are_off_by_default(cabinet, action):
    cabinet.start()
    cabinet.take(1, 1)
    before = cabinet.position
    cabinet.send(Asked(action))
    assert (cabinet.phase, cabinet.position) == ("visitor", before)


def test_there_is_no_time_out(presenter):
    presenter.wait(600)
    assert (presenter.phase, presenter.picture.alert) == ("visitor", False)


def test_undo_takes_back_a_move_and_its_reply(presenter):
    presenter.take(1, 2)
    tools(presenter, "row1")
    assert (presenter.phase, presenter.position) == ("visitor", "3,5,7")
    tools(presenter, "row1")
    assert "no move to take back" in presenter.prompt


def test_any_position_can_be_set_by_buttons_and_by_touch(presenter):
    tools(presenter, "row2", "row4", "row4", "more", "row1", "less")
    presenter.send(Tapped(frozenset([(2, 7)])))
    presenter.choose("go")
    assert (presenter.phase, presenter.heaps) == ("visitor", [0, 5, 8, 2])


def test_the_machine_can_show_its_reasoning_before_each_move(presenter):
    tools(presenter, "row4", "go")
    presenter.press("row1", "row1", "row1", "go")
    assert (presenter.phase, presenter.position) == ("why", "0,5,7")
    presenter.choose("go", "go")
    assert "The way to win: take 2 from row 3" in presenter.words()
    presenter.choose("row1")
    presenter.let_the_machine_move()
    assert (presenter.phase, presenter.position) == ("visitor", "0,5,5")


def test_two_people_take_turns_and_the_score_is_left_alone(presenter):
    tools(presenter, "row4", "row4", "go")
    presenter.take(1, 3)
    presenter.wait(10)
    assert (presenter.phase, presenter.position, presenter.signs) == (
        "visitor",
        "0,5,7",
        ["machine_move"],
    )
    presenter.take(2, 5)
    presenter.take(3, 7)
    assert presenter.prompt == "Player 1 wins!"
    assert [(game.kind, game.champion) for game in presenter.games] == [("presenter", None)]
    assert (presenter.picture.status.score, presenter.loop.visit.score.visitor_wins) == (None, 0)
