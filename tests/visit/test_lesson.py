"""Teach me: three parts, each with a check and a badge, and help that fades and comes back."""

import re
from itertools import pairwise
from random import Random

import pytest

from hardware.panel import Button
from kiosk.model.board import Board, Bundles, WorkedExample
from kiosk.model.events import Asked, Tapped, Touched
from kiosk.model.picture import Badge, Medals, Token
from kiosk.model.record import LessonProgress, VisitEnded, VisitStarted
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from tests import brute, pupil
from tests import lesson_pupils as pupils
from tests.commands import nimatron
from tests.examples import example
from tests.visitor import ENDINGS

PARTS = {"nim": 3, "marienbad": 3, "fort-boyard": 1, "simple": 1, "wythoff": 1}


def heading(cabinet):
    return cabinet.picture.heading and cabinet.languages["en"].read(cabinet.picture.heading)


def badges(cabinet):
    return cabinet.state()["badges"]


def progress(cabinet):
    return [(r.part, r.badges) for r in cabinet.notebook if isinstance(r, LessonProgress)]


def mark_right(cabinet, random=None):
    if cabinet.lesson["task"] == "split":
        pupils.press_move(cabinet, *pupils.right_moves(cabinet)[0])
    else:
        good = brute.winning_moves(cabinet.game.name, cabinet.position, cabinet.ending)
        cabinet.mark(cabinet.game.rules.read(min(good)))


def mark_wrong(cabinet):
    wrong = [move for move in pupils.all_moves(cabinet) if move not in pupils.right_moves(cabinet)]
    pupils.press_move(cabinet, *wrong[0])


def slip(cabinet):
    mark_wrong(cabinet)
    cabinet.press("go")
    cabinet.let_the_machine_move()


def learn(cabinet, until=lambda cabinet: False):
    if not cabinet.lesson:
        cabinet.ask("lesson")
    pupils.take_lesson(cabinet, mark_right, None, until)


def learn_to(cabinet, title, with_badges=0):
    learn(cabinet, lambda c: heading(c) == title and badges(c) >= with_badges)
    assert cabinet.phase == "visitor"


def finish_deal(cabinet):
    match = cabinet.match
    learn(cabinet, lambda cabinet: cabinet.match is not match and cabinet.phase == "visitor")


def every_picture(cabinet):
    seen = []
    cabinet.loop.on_picture.append(seen.append)
    return seen


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("name", PARTS)
def test_each_part_earns_a_badge_and_the_last_is_the_token(build, name, ending):
    cabinet, parts = build(name=name, ending=ending, level="novice"), PARTS[name]
    seen = every_picture(cabinet)
    learn(cabinet)
    medals = dict.fromkeys(p.body for p in seen if isinstance(p.body, Badge | Token))
    assert [type(medal) for medal in medals] == [*[Badge] * (parts - 1), Token]
    assert progress(cabinet) == [(min(done + 1, parts), done) for done in range(parts + 1)]
    assert {(game.kind, game.level, game.result) for game in cabinet.games} == {
        ("lesson", "expert", "visitor")
    }


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("name", PARTS)
def test_it_says_one_sentence_at_a_time_of_at_most_eight_words(build, name, ending):
    cabinet, random = build(name=name, ending=ending), Random(2)
    seen, read = every_picture(cabinet), cabinet.languages["en"].read

    def sometimes_wrong(cabinet, random):
        if cabinet.picture.lamps.marked:
            return
        if cabinet.lesson["help"] == "full" and random.random() < 0.6:
            cabinet.mark(cabinet.game.rules.random_move(cabinet.match.position, random))
        else:
            mark_right(cabinet)

    cabinet.ask("lesson")
    pupils.take_lesson(cabinet, sometimes_wrong, random)
    shown = [picture for picture in seen if picture.lesson and not picture.celebration]
    assert len({picture.prompt for picture in shown}) > 10
    for picture in shown:
        assert not picture.news and (picture.phase == "over" or not picture.footer)
        sentence = read(picture.prompt)
        assert len(sentence.split()) <= 8 and not re.search(r"[.!?] ", sentence), sentence


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    ("toml", "parts"),
    [
        (example("breadboard"), 3),
        (example("breadboard").replace("enabled = false", "enabled = true"), 3),
        ("[lamps]\nrow_lengths = [1, 3, 5, 7]", 3),
        ("[lamps]\nrow_lengths = [4, 4]", 2),
        ("[buttons]\nrows = [17]", 1),
    ],
)
def test_the_lesson_fits_a_small_cabinet(build, toml, parts, ending):
    cabinet = build(toml, ending=ending)
    cabinet.ask("lesson")
    for _ in pupils.turns(cabinet):
        heaps = pupil.heaps(cabinet.position)
        assert cabinet.heaps[: len(heaps)] == heaps
        mark_right(cabinet)
    assert progress(cabinet)[-1] == (parts, parts)


@pytest.mark.parametrize("toml", ["", example("breadboard")])
def test_a_check_is_dealt_no_position_that_was_on_the_board_before(build, toml):
    for seed in range(8):
        cabinet, faced, checks = build(toml, seed=seed, think_seconds=0), [], 0
        cabinet.ask("lesson")
        for _ in pupils.turns(cabinet):
            rows = (cabinet.lesson["task"], sorted(pupil.rows(cabinet.position)))
            if heading(cabinet).startswith("Win the") and not cabinet.match.turns:
                # The breadboard has too few deals for twins and for single bundles.
                assert rows not in faced or (toml and badges(cabinet) < 2)
                checks += 1
            faced.append(rows)
            mark_right(cabinet)
        assert checks == 5


def test_a_check_that_is_failed_three_times_is_a_new_deal_each_time(cabinet):
    random, faced, checks = Random(1), [], 0
    cabinet.ask("lesson")
    for _ in pupils.turns(cabinet):
        rows = sorted(pupil.rows(cabinet.position))
        if heading(cabinet) == "Win the token" and not cabinet.match.turns:
            assert rows not in faced
            checks += 1
        faced.append(rows)
        pupils.nim_sum(cabinet, random)
    assert checks == 3


def test_the_visitor_splits_a_row_and_a_wrong_bundle_is_put_back(cabinet):
    learn_to(cabinet, "Split the row")
    assert (cabinet.position, cabinet.lesson["task"]) == ("7", "split")
    for count, fault in ((2, "A bigger bundle fits."), (3, "A bundle has 4, 2 or 1.")):
        cabinet.choose(*["row1"] * count, "go")
        assert (cabinet.prompt, cabinet.position) == (fault, "7")
        cabinet.let_the_machine_move()
    for count, left in ((4, "3"), (2, "1"), (1, "0")):
        cabinet.choose(*["row1"] * count, "go")
        assert (cabinet.position, cabinet.picture.body.heaps) == (left, (7 - int(left),))
    assert cabinet.prompt == "7 splits into 4 + 2 + 1."
    assert all(game.start != "7" for game in cabinet.games)  # a split is no game


def test_a_press_covers_the_row_and_the_answer_comes_only_after_go(cabinet):
    learn_to(cabinet, "Cover and fill")
    assert cabinet.position == "5,2,1"
    for marked in (1, 2, 3):
        cabinet.press("row1")
        body = cabinet.picture.body
        assert (body.gaps, body.plain, body.marked) == ((2, 1), (0, 5), (0, marked))
        assert (cabinet.preview, cabinet.prompt) == (
            None,
            "Take lamps until the rest fit the gaps.",
        )
    cabinet.press("row2")
    assert cabinet.prompt == "This row is too short for the gaps."
    cabinet.press("row1", "row1", "go")
    body = cabinet.picture.body
    assert (body.heaps, body.lone, body.marked) == ((3, 2, 1), {}, (0, 2))


def test_a_slip_in_a_check_brings_back_one_level_of_help_and_another_deal(cabinet):
    learn_to(cabinet, "Win the token")
    first, step = cabinet.position, cabinet.lesson["step"]
    assert (cabinet.lesson["help"], type(cabinet.picture.body)) == ("none", Board)
    slip(cabinet)
    assert (cabinet.position, cabinet.lesson["help"]) == (first, "shapes")
    assert (heading(cabinet), cabinet.picture.body.coloured) == ("With some help", False)
    deals = []
    for _ in range(2):
        finish_deal(cabinet)
        deals.append((cabinet.lesson["step"], cabinet.lesson["help"]))
        assert sorted(cabinet.position) != sorted(first)
    assert (deals, badges(cabinet)) == ([(step, "shapes"), (step, "none")], 2)


def test_a_second_slip_brings_a_preview_and_a_third_the_move(cabinet):
    learn_to(cabinet, "Win the token")
    previews = []
    for _ in range(3):
        mark_wrong(cabinet)
        previews.append((cabinet.lesson["help"], cabinet.preview))
        cabinet.press("go")
        cabinet.let_the_machine_move()
    assert previews == [("none", None), ("shapes", None), ("full", False)]
    assert cabinet.preview and cabinet.prompt.startswith("Hint: take")


@pytest.mark.parametrize("help", ["hint", "large_binary"])
def test_help_in_the_last_check_earns_nothing_and_the_check_is_dealt_again(cabinet, help):
    learn(cabinet, lambda cabinet: cabinet.match.for_token)
    step = cabinet.lesson["step"]
    cabinet.ask(help)
    if help == "large_binary":
        cabinet.ask(help)
    finish_deal(cabinet)
    assert (cabinet.lesson["step"], progress(cabinet)[-1]) == (step, (3, 2))
    assert cabinet.games[-1].champion is None
    learn(cabinet)
    assert (progress(cabinet)[-1], cabinet.games[-1].champion) == ((3, 3), 1)


def test_one_who_is_right_at_once_skips_the_practice(build):
    titles = []
    for slips in (False, True):
        cabinet = build()
        seen = every_picture(cabinet)
        learn_to(cabinet, "Twin rows")
        if slips:
            slip(cabinet)
        learn_to(cabinet, "Split the row")
        titles.append({picture.heading.message for picture in seen if picture.heading})
    assert titles[1] - titles[0] == {"Now on your own"}


@pytest.mark.parametrize(("button", "goes_on"), [("go", False), ("row1", True)])
def test_three_failed_checks_bring_the_offer_of_a_rest_with_the_badges(cabinet, button, goes_on):
    failed = 0
    cabinet.ask("lesson")
    for _ in pupils.turns(cabinet, lambda cabinet: isinstance(cabinet.picture.body, Medals)):
        if heading(cabinet) == "Win the badge" and badges(cabinet) == 1:
            failed += 1
            mark_wrong(cabinet)
        else:
            mark_right(cabinet)
    assert (failed, cabinet.picture.body.earned) == (3, 1)
    cabinet.choose(button)
    assert (bool(cabinet.lesson), badges(cabinet)) == (goes_on, 1)


def test_every_board_that_waits_for_the_visitor_can_be_played(cabinet):
    seen = every_picture(cabinet)
    learn(cabinet)
    waiting = [picture for picture in seen if picture.lesson and picture.phase == "over"]
    assert any(isinstance(picture.body, WorkedExample) for picture in waiting)
    for picture in waiting:
        assert not isinstance(picture.body, Bundles)
        assert not (isinstance(picture.body, Board) and picture.body.lit)


def test_no_row_button_leaves_the_lesson_or_changes_the_level(cabinet):
    learn(cabinet, lambda cabinet: cabinet.phase == "over")
    cabinet.choose("row2", "row2", "row3", "row4", "row1")
    assert (cabinet.phase, cabinet.lesson["step"]) == ("over", 1)
    cabinet.choose("go", "row2", "go", "row2", "row2")  # the last two fall on the coach's answer
    assert (cabinet.phase, cabinet.picture.alert) == ("machine", False)
    cabinet.ask("leave_lesson")
    assert cabinet.match.level == "expert"


def test_a_press_in_a_second_row_is_told_one_row_only(cabinet):
    learn_to(cabinet, "Twin rows")
    cabinet.press("row1", "row2")
    assert cabinet.prompt == "Take from one row only."


def test_why_twins_win_is_said_once(cabinet):
    seen = every_picture(cabinet)
    learn(cabinet)
    said = [b.prompt.message for a, b in pairwise(seen) if a.prompt != b.prompt]
    assert said.count("Any move breaks twins, and you fix them.") == 1


@pytest.mark.parametrize("way", ["touch", "help"])
def test_within_a_visit_the_lesson_goes_on_from_where_it_was_left(cabinet, way):
    learn_to(cabinet, "Cover and fill")
    step = cabinet.lesson["step"]
    if way == "touch":
        cabinet.ask("leave_lesson")
    else:
        cabinet.hold_go()
        cabinet.choose("row2")
    assert (cabinet.phase, cabinet.lesson, badges(cabinet)) == ("visitor", None, 2)
    cabinet.ask("lesson")
    assert (cabinet.lesson["step"], progress(cabinet)) == (step, [(1, 0), (2, 1), (3, 2)])
    cabinet.wait(70)
    cabinet.ask("lesson")
    assert (cabinet.lesson["step"], badges(cabinet)) == (1, 0)


def test_one_who_has_finished_is_offered_practice_and_not_step_1(cabinet):
    learn(cabinet)
    cabinet.play_badly()
    assert "Practise" in cabinet.words()
    assert not any("teach" in words.lower() for words in cabinet.words())
    cabinet.choose("row4")
    assert cabinet.lesson["step"] == cabinet.lesson["of"]


def test_with_the_answer_hidden_a_losing_move_stands_and_earns_nothing(cabinet):
    learn_to(cabinet, "A third row")
    step, seen = cabinet.lesson["step"], every_picture(cabinet)
    cabinet.ask("hide_answer")
    cabinet.play_badly()
    assert (cabinet.signs, cabinet.prompt) == (["machine_wins"], "I win this time.")
    assert not any(re.search("twin|lets me", picture.prompt.message) for picture in seen)
    cabinet.choose("go")
    assert cabinet.lesson["step"] == step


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
        assert (cabinet.phase, cabinet.lesson["step"]) == ("visitor", 1)
        cabinet.wait(70)


def test_a_game_with_no_ladder_offers_nims_and_says_so(build):
    cabinet = build(name="grundy")
    cabinet.start()
    cabinet.play_badly()
    assert "Learn Nim" in cabinet.words()
    cabinet.choose("row4")
    assert (cabinet.game.name, cabinet.lesson["step"]) == ("nim", 1)


def test_all_three_badges_can_be_earned_by_touch_alone(build):
    cabinet = build('[buttons]\nenabled = false\n[lamps]\ndriver = "none"')
    look = Look("", cabinet.languages)

    def targets():
        return [event for _, event in lay_out(cabinet.picture, (800, 480), look).targets]

    def touch(event):
        cabinet.wait(1)
        assert event in targets()
        cabinet.send(event)

    touch(Touched(Button.GO))
    touch(Asked("lesson"))
    while not isinstance(cabinet.picture.body, Token):
        if cabinet.phase == "visitor":
            row, count = pupils.right_moves(cabinet)[0]
            lamp = Tapped(frozenset([(row, pupils.left_by(cabinet, row, count)[row])]))
            if lamp not in targets():  # a touch on a bundle covers its row, and so frees its lamps
                touch(next(t for t in targets() if type(t) is Tapped and min(t.cells)[0] == row))
            touch(lamp)
        touch(Touched(Button.GO))
        cabinet.let_the_machine_move()
    assert badges(cabinet) == 3


def test_all_three_badges_can_be_earned_in_the_terminal(build):
    cabinet, lines = build(seed=1, think_seconds=0), []
    cabinet.send(Asked("lesson"))
    while not isinstance(cabinet.picture.body, Token):
        if cabinet.phase == "visitor":
            row, count = pupils.right_moves(cabinet)[0]
            lines += [f"{row + 1}"] * (heading(cabinet) == "Cover and fill") + [
                f"{row + 1} {count}"
            ]
            pupils.press_move(cabinet, row, count)
        else:
            lines.append("")
        cabinet.choose("go")
        cabinet.let_the_machine_move()
    out = nimatron("--terminal", "--lesson", "--seed", 1, stdin="\n".join(lines) + "\n").out
    order = [
        "Part 1 of 3",
        "Any move breaks",
        "7 splits into",
        "(__)",
        "Cover its row",
        "Nim Champ",
    ]
    assert sorted(order, key=out.index) == order


def test_the_terminal_answers_a_slip_and_puts_it_back():
    out = nimatron("--terminal", "--lesson", stdin="1 1\n").out
    order = ["That move lets me win.", "I took 1 from row 1.", "Then I would win", "Take all that"]
    assert sorted(order, key=out.index) == order


def test_a_visit_is_recorded_from_its_first_press_to_its_last(cabinet):
    cabinet.wait(100)
    cabinet.press("go")
    cabinet.wait(30)
    cabinet.press("row1")
    cabinet.wait(200)
    started, _, ended = cabinet.notebook
    assert (started, ended) == (VisitStarted(), VisitEnded(pytest.approx(30.1)))


def test_the_last_check_is_a_deal_and_not_the_staffs_start(build):
    cabinet = build(start="1,2", show_hints=True)
    learn(cabinet)
    assert sum(pupil.heaps(cabinet.games[-1].start)) >= 10
    assert cabinet.games[-1].champion == 1
