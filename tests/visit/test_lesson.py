"""Teach me: a ladder of short games, each won, and the last with no help."""

from random import Random

import pytest

from hardware.panel import Button
from kiosk.model.events import Asked, Tapped, Touched
from kiosk.model.picture import Token
from kiosk.model.record import LessonProgress, Score, VisitEnded, VisitStarted
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from tests import brute, pupil
from tests.commands import nimatron
from tests.examples import example
from tests.visitor import ENDINGS

LADDERS = {"nim": 8, "marienbad": 8, "fort-boyard": 4, "simple": 4, "wythoff": 4}


def by_the_screen(cabinet, random):
    """Does what the prompt says. Where it gives no advice, the pupil uses what it was taught."""
    name, text, rules = cabinet.game.name, cabinet.position, cabinet.game.rules
    advises = cabinet.picture.status is None and cabinet.prompt != "Now choose a row."
    good = brute.winning_moves(name, text, cabinet.ending)
    allowed = pupil.moves_that_obey(name, text, cabinet.prompt) if advises else good
    return rules.read(random.choice(sorted(allowed)))


def climb(cabinet, until=None):
    """Gives the start of each step."""
    starts, random = [], Random(1)
    while cabinet.lesson and cabinet.lesson["step"] != until:
        assert cabinet.lesson["step"] == len(starts) + 1
        starts.append(cabinet.position)
        cabinet.let_the_machine_move()
        cabinet.play(lambda _: by_the_screen(cabinet, random))
        assert (cabinet.phase, cabinet.signs) == ("over", ["you_win"])
        cabinet.choose("go")
    return starts


def lesson_records(cabinet):
    return [each for each in cabinet.notebook if isinstance(each, LessonProgress)]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("name", LADDERS)
def test_a_pupil_wins_every_step_and_the_token_which_alone_is_scored(build, name, ending):
    cabinet, steps = build(name=name, ending=ending, level="novice"), LADDERS[name]
    cabinet.send(Asked("lesson"))
    assert len(climb(cabinet)) == steps
    assert [(game.kind, game.level) for game in cabinet.games] == [("lesson", "expert")] * steps
    assert [game.champion for game in cabinet.games] == [*[None] * (steps - 1), 1]
    assert lesson_records(cabinet) == [
        LessonProgress(name, ending, "en", parts=1, part=1, badges=badges) for badges in (0, 1)
    ]
    assert cabinet.loop.visit.score == Score(visitor_wins=1, champions=1)
    assert sum(len(game.moves) for game in cabinet.games) < 70


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    "toml",
    [
        example("breadboard"),
        "[lamps]\nrow_lengths = [1, 3, 5, 7]",
        "[lamps]\nrow_lengths = [4, 4]",
        "[buttons]\nrows = [17]",
    ],
)
def test_the_ladder_fits_a_small_cabinet(build, toml, ending):
    cabinet = build(toml, ending=ending)
    cabinet.send(Asked("lesson"))
    room = cabinet.settings.cabinet.rows
    while cabinet.lesson:
        cabinet.let_the_machine_move()
        heaps = pupil.heaps(cabinet.position)
        assert cabinet.heaps[: len(heaps)] == heaps
        assert len(heaps) <= len(room)
        cabinet.play_well()
        cabinet.choose("go")
    assert len(cabinet.games) >= min(7, len(room) * 2)
    assert lesson_records(cabinet)[-1].finished


def test_it_is_offered_after_a_loss_in_help_and_by_touch(cabinet):
    def by_touch():
        targets = lay_out(cabinet.picture, (800, 480), Look("", cabinet.languages)).targets
        assert Asked("lesson") in [event for _, event in targets]
        cabinet.ask("lesson")

    for reach in (
        lambda: (cabinet.play_badly(), cabinet.choose("row4")),
        lambda: (cabinet.hold_go(), cabinet.choose("row2")),
        by_touch,
    ):
        cabinet.start()
        reach()
        assert (cabinet.phase, cabinet.lesson) == ("visitor", {"step": 1, "of": 8})
        cabinet.wait(70)


def test_a_game_with_no_ladder_offers_nims_and_says_so(build):
    cabinet = build(name="grundy")
    cabinet.start()
    cabinet.play_badly()
    assert "Learn Nim" in cabinet.words()
    cabinet.choose("row4")
    assert (cabinet.game.name, cabinet.lesson["of"]) == ("nim", 8)


def test_the_whole_ladder_can_be_climbed_by_touch_alone(build):
    cabinet = build('[buttons]\nenabled = false\n[lamps]\ndriver = "none"')
    look = Look("", cabinet.languages)

    def touch(event):
        cabinet.wait(1)
        assert event in [each for _, each in lay_out(cabinet.picture, (800, 480), look).targets]
        cabinet.send(event)

    touch(Touched(Button.GO))
    touch(Asked("lesson"))
    while not isinstance(cabinet.picture.body, Token):
        if cabinet.phase == "visitor":
            move = min(brute.winning_moves("nim", cabinet.position, "normal"))
            row = pupil.first_row(cabinet.position, move) - 1
            touch(Tapped(frozenset([(row, pupil.heaps(move)[row])])))
        touch(Touched(Button.GO))
        cabinet.let_the_machine_move()
    assert lesson_records(cabinet)[-1].finished


def test_it_works_in_the_terminal_where_a_mistake_is_put_back_too():
    typed = "?\n2\n1 1\n1 3\n\n2 2\n"
    out = nimatron("--terminal", "--seed", 1, stdin=typed).out
    assert out.index("Step 1 of 8") < out.index("I put it back") < out.index("Step 2 of 8")
    assert "Make the two rows twins" in out
    assert out.index("I took 2 from row 1.") < out.index("Then I would win.") < out.index("I put")


@pytest.mark.parametrize("step", [1, 4, 8])
@pytest.mark.parametrize("way", ["touch", "help", "walk away"])
def test_a_visitor_can_leave_at_any_step_and_the_records_know_where(build, step, way):
    cabinet = build(think_seconds=0)
    cabinet.send(Asked("lesson"))
    climb(cabinet, until=step)
    if way == "touch":
        cabinet.ask("leave_lesson")
    elif way == "help":
        cabinet.hold_go()
        cabinet.choose("row2")
    else:
        cabinet.wait(70)
    assert (cabinet.phase, cabinet.lesson) == ("attract" if way == "walk away" else "visitor", None)
    assert [(record.part, record.badges) for record in lesson_records(cabinet)] == [(1, 0)]
    assert not any(getattr(record, "finished", False) for record in cabinet.notebook)


def test_between_steps_button_4_leaves_and_the_menus_come_back(cabinet):
    cabinet.send(Asked("lesson"))
    cabinet.play_well()
    cabinet.choose("row2", "go", "row3", "go")
    assert (cabinet.phase, cabinet.lesson["step"]) == ("over", 1)
    cabinet.choose("row4")
    assert (cabinet.position, cabinet.lesson) == ("3,5,7", None)


def test_the_last_step_gives_no_help_can_be_lost_and_is_dealt_again(build):
    cabinet = build(think_seconds=0, show_hints=True)
    cabinet.send(Asked("lesson"))
    climb(cabinet, until=8)
    cabinet.press("row1")
    assert (cabinet.preview, cabinet.news) == (None, None)
    cabinet.play_badly()
    assert cabinet.signs == ["machine_wins"]
    cabinet.choose(*["row1"] * 4)
    cabinet.play_well()  # the coached retry does not finish the lesson
    assert not lesson_records(cabinet)[-1].finished
    cabinet.choose("go")
    assert cabinet.lesson == {"step": 8, "of": 8}
    cabinet.play_well()
    assert (cabinet.picture.body, lesson_records(cabinet)[-1].finished) == (Token(1), True)


def test_a_visit_is_recorded_from_its_first_press_to_its_last(cabinet):
    cabinet.wait(100)
    cabinet.press("go")
    cabinet.wait(30)
    cabinet.press("row1")
    cabinet.wait(200)
    started, _, ended = cabinet.notebook
    assert (started, ended) == (VisitStarted(), VisitEnded(pytest.approx(30.1)))


def test_the_last_step_is_a_deal_and_not_the_staffs_start(build):
    cabinet = build(start="1,2")
    cabinet.ask("lesson")
    assert sum(pupil.heaps(climb(cabinet)[-1])) >= 10


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_quiet_coach_gives_advice_only_where_misere_changes_the_rule(build, ending):
    cabinet, advised, endgames = build(ending=ending), [], []
    cabinet.ask("lesson")
    climb(cabinet, until=7)

    def watch(position):
        advised.append(cabinet.prompt != "Now choose a row.")
        endgames.append(ending == "misere" and sum(heap > 1 for heap in position) <= 1)
        return by_the_screen(cabinet, Random(1))

    cabinet.let_the_machine_move()
    cabinet.play(watch)
    assert advised == endgames
    assert not all(advised)
