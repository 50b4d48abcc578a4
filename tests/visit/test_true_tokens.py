"""A token is shown only where it can be won, is given once for a start, and is in the score."""

from datetime import datetime

import pytest

from kiosk.model.picture import Token
from kiosk.model.record import LessonProgress
from kiosk.records.recorder import Recorder
from tests import brute


def has_medal(cabinet):
    return bool(cabinet.picture.status and cabinet.picture.status.token)


@pytest.mark.parametrize("first", ["visitor", "machine", "auto"])
@pytest.mark.parametrize(("name", "start"), [("marienbad", "1,3,5,7"), ("nim", "3,5,7")])
def test_a_token_is_offered_only_to_the_side_that_can_win(build, name, start, first):
    cabinet = build(name=name, start=start, first=first, ending="normal")
    opener_wins = bool(brute.winning_moves("nim", start, "normal"))
    can_win = first == "auto" or opener_wins == (first == "visitor")
    assert has_medal(cabinet) == can_win
    cabinet.choose("go")
    assert has_medal(cabinet) == can_win


@pytest.mark.parametrize("name", ["nim", "wythoff", "simple", "squayles"])
def test_the_medal_goes_with_the_first_losing_move(build, name):
    cabinet = build(name=name)
    cabinet.start()
    assert has_medal(cabinet)
    rules, position = cabinet.game.rules, cabinet.match.position
    cabinet.mark(next(m for m in rules.moves(position) if not rules.is_safe(m, cabinet.ending)))
    assert has_medal(cabinet)  # marking a move must not reveal whether it wins
    cabinet.press("go")
    assert (cabinet.phase, has_medal(cabinet)) == ("machine", False)
    cabinet.let_the_machine_move()
    assert not has_medal(cabinet)


def test_one_start_earns_one_token_in_a_visit(build):
    cabinet = build("[lamps]\ntoken = 12", name="simple", think_seconds=0)
    for again in (False, True, True):
        cabinet.start()
        assert has_medal(cabinet) != again
        cabinet.play_well()
        assert isinstance(cabinet.picture.body, Token) != again
        assert cabinet.picture.token_withheld == again == ("already won" in cabinet.prompt)
    assert cabinet.state()["tokens"] == 1
    cabinet.wait(70)
    cabinet.start()
    cabinet.play_well()
    assert cabinet.state()["tokens"] == 2


def test_todays_champions_need_the_date_and_start_again_at_midnight(cabinet):
    def win():
        cabinet.wait(70)
        cabinet.start()
        cabinet.play_well()
        return cabinet.loop.visit.score.today

    assert win() is None
    cabinet.set_clock(datetime(2027, 3, 1, 23, 30))
    assert [win(), win()] == [("2027-03-01", 1), ("2027-03-01", 2)]
    cabinet.wait(1800)
    assert (win(), cabinet.loop.visit.score.champions) == (("2027-03-02", 1), 4)


def test_todays_champions_go_on_after_a_restart(build, tmp_path):
    noon = datetime(2027, 3, 1, 12)
    for champions in (1, 2):
        cabinet = build(start="3,5,7")
        cabinet.devices.records = records = Recorder(tmp_path / "games.db", "Hall", noon.timestamp)
        records.flush()
        cabinet.set_clock(noon)
        cabinet.start()
        cabinet.play_well()
        records.close()
        cabinet.wait(5)
        assert cabinet.loop.visit.score.today == ("2027-03-01", champions)


def test_a_presenters_lesson_is_not_a_visitors(build):
    cabinet = build("[exhibit]\npresenter = true")
    cabinet.ask("lesson")
    assert cabinet.lesson
    assert not [each for each in cabinet.notebook if isinstance(each, LessonProgress)]
