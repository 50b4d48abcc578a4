"""What the relays show and the machine says, checked against a plain search."""

from itertools import pairwise
from random import Random

import pytest

from kiosk.views.terminal import describe
from tests import brute
from tests.visitor import CLASSROOM, SCREEN_ONLY, Exhibit

STEP = 0.02


def watch(cabinet):
    """The state at each change of the machine's turn, with the lamps that are lit in each row."""
    seen, before = [], None
    while (picture := cabinet.picture).phase == "machine":
        if picture != before:
            rows = [row for row, _ in picture.body.lit]
            heaps = [rows.count(row) for row in range(len(picture.body.sockets))]
            seen.append({**cabinet.state(), "heaps": heaps, "picture": picture})
        before = picture
        cabinet.wait(STEP)
    return seen


def number(bits):
    return int("".join(map(str, bits)), 2)


def wins(heaps, ending):
    return brute.mover_wins("nim", ",".join(map(str, heaps)), ending)


def check_turn(seen, ending):
    """Returns what the machine said."""
    start, end = seen[0]["heaps"], seen[-1]["heaps"]
    for state in seen:
        relays, heaps = state["relays"], state["heaps"]
        closed, total = list(map(number, relays["rows"])), 0
        for row, heap in zip(closed, heaps, strict=True):
            assert row & ~heap == 0
            total ^= row
        assert number(relays["odd"]) == total
        assert (closed != heaps) == (state["prompt"] == "I split each row into bundles.")
        ringed = [0] * len(heaps)
        for ring in state["picture"].body.rings:
            assert ring.cells <= state["picture"].body.lit
            ringed[min(ring.cells)[0]] |= len(ring.cells)
        assert ringed == closed
        bundles = state["picture"].status.relays.bundles
        if any(map(bundles.label, bundles.sizes)):
            assert bool(bundles.lone) == wins(heaps, ending)
        if state["news"] == "Twins do not help now":
            assert ending == "misere" and sum(heap > 1 for heap in heaps) <= 1
        is_true = {
            "I split each row into bundles.": heaps == start,
            "I have no winning move.": not wins(start, ending),
            "This time I choose by chance.": wins(start, ending) and wins(end, ending),
            "I take until all are twins.": total and not any(seen[-1]["relays"]["odd"]),
            "All twins!": heaps == end and not total and not wins(end, ending),
            "I take all that are left.": not any(end) and ending == "normal",
            "I leave an odd number of 1s.": max(end) == 1 and sum(end) % 2 and ending == "misere",
        }
        assert is_true[state["prompt"]], (start, heaps, state["prompt"])
    return {state["prompt"] for state in seen}


@pytest.mark.parametrize("level", ["novice", "expert"])
@pytest.mark.parametrize("ending", ["normal", "misere"])
def test_all_that_is_shown_and_said_is_true(ending, level):
    said, random = set(), Random(1)
    for seed, start in enumerate(["3,5,7", "1,2,3", "8,2,1", "1,1,4", "2,2", "1,1,1,1,2,9", "6"]):
        game = {"start": start, "first": "machine", "ending": ending, "level": level}
        with Exhibit(SCREEN_ONLY, seed, think_seconds=0.6, **game) as cabinet:
            cabinet.press("go")
            while cabinet.phase == "machine":
                said |= check_turn(watch(cabinet), ending)
                if cabinet.phase == "visitor":
                    assert cabinet.state()["relays"] is None
                    cabinet.mark(cabinet.game.rules.random_move(cabinet.match.position, random))
                    cabinet.press("go")
    assert ("This time I choose by chance." in said) == (level == "novice")
    assert "I have no winning move." in said
    if level == "expert":
        assert "All twins!" in said
        assert ("I leave an odd number of 1s." in said) == (ending == "misere")


@pytest.mark.parametrize("pause", [0.3, 1.2, 5])
@pytest.mark.parametrize("start", ["1,7", "7,7,7,7,7,15"])
def test_they_close_within_the_pause_and_no_lamp_flashes(build, start, pause):
    cabinet = build(SCREEN_ONLY, start=start, first="machine", think_seconds=pause)
    cabinet.wait(1)
    began = cabinet.clock.now()
    cabinet.press("go")
    seen = watch(cabinet)
    counted = next(state for state in seen if state["picture"].counted_relays)
    assert counted["time"] - began <= pause + STEP
    lamps = [lambda state: state["heaps"]]
    lamps += [lambda state, at=at: state["relays"]["odd"][-at] for at in (1, 2, 3)]
    for lamp in lamps:
        changes = [now["time"] for was, now in pairwise(seen) if lamp(was) != lamp(now)]
        assert all(b - a >= 0.25 - STEP for a, b in pairwise(changes))
    taken = sum(seen[0]["heaps"]) - sum(seen[-1]["heaps"])
    assert cabinet.cues.count("relay") == sum(map(sum, counted["relays"]["rows"])) + taken


@pytest.mark.parametrize(
    ("toml", "game", "step"),
    [
        ("", {"show_nim_sum": False}, None),
        ("", {"name": "grundy", "start": "7"}, None),
        ("[screen]\nenabled = false", {}, None),
        (CLASSROOM, {}, "hide_answer"),
        (CLASSROOM, {}, "large_binary"),
        ("", {}, "lesson"),
    ],
)
def test_where_they_show_nothing(build, toml, game, step):
    cabinet, machines_turns = build(toml, **{"start": "3,5,7", **game}), 0
    cabinet.start()
    if step:
        cabinet.ask(step)
    assert "They work when it is my move." not in cabinet.words()
    while not machines_turns:
        if cabinet.phase == "visitor":
            cabinet.mark(next(cabinet.game.rules.moves(cabinet.match.position)))
        cabinet.choose("go")
        while cabinet.phase == "machine":
            assert cabinet.state()["relays"] is None
            machines_turns += 1
            cabinet.wait(0.2)


def test_opened_relays_follow_the_mark_and_cost_the_token(build):
    cabinet = build(start="3,5")
    cabinet.start()
    cabinet.ask("columns")
    assert cabinet.state()["relays"] == {"rows": [[0, 1, 1], [1, 0, 1]], "odd": [1, 1, 0]}
    cabinet.press("row2", "row2")
    assert cabinet.state()["relays"] == {"rows": [[0, 1, 1], [0, 1, 1]], "odd": [0, 0, 0]}
    assert "This move wins" in cabinet.words()
    cabinet.press("less", "less")
    cabinet.play_well()
    assert cabinet.games[0].champion is None


@pytest.mark.parametrize("is_open", [False, True])
def test_beside_a_marked_move_the_gauge_says_that_it_came_before(build, is_open):
    cabinet = build(start="3,5,7", show_columns=is_open)
    cabinet.start()
    gauge, remark = cabinet.gauge, "Before this move: nim-sum 1"
    assert remark not in cabinet.words()
    cabinet.press("row1", "row1")
    assert remark in cabinet.words()
    assert cabinet.gauge == gauge == {"ahead": "visitor", "nim_sum": 1}


def test_the_terminal_and_the_voice_tell_of_them(build):
    cabinet = build('[sound]\nspeech = "always"', start="3,5", first="machine")
    cabinet.press("go")
    seen = [state["picture"] for state in watch(cabinet)]
    counted = next(picture for picture in seen if picture.counted_relays)
    lines = [" ".join(line.split()) for line in describe(counted, seen[0], cabinet.languages["en"])]
    assert lines[2:6] == [
        "3 = . [2] [1]",
        "5 = [4] . [1]",
        "XOR odd odd even",
        "no twin no twin twins",
    ]
    heard = " ".join(cabinet.voice.take_said()).lower()
    assert heard.index("no twin: 4, 2") < heard.index("take until") < heard.index("all twins!")


def test_of_three_alike_the_machine_takes_the_one_that_it_shows_with_no_twin():
    rows = set()
    for seed in range(12):
        with Exhibit(SCREEN_ONLY, seed, start="3,5,7", first="machine") as cabinet:
            cabinet.press("go")
            seen = watch(cabinet)
        counted = next(state["picture"] for state in seen if state["picture"].counted_relays)
        (row,) = (row for row in range(3) if seen[0]["heaps"][row] != seen[-1]["heaps"][row])
        bundles = counted.counted_relays.bundles
        assert bundles.lone == {1: row}
        assert bundles.twins(1) == [tuple(other for other in range(3) if other != row)]
        rows.add(row)
    assert rows == {0, 1, 2}


@pytest.mark.parametrize("row", [1, 2, 3])
def test_of_three_alike_see_why_takes_the_one_that_it_shows_with_no_twin(build, row):
    cabinet = build(start="3,5,7")
    cabinet.start()
    cabinet.take(row, 2)
    cabinet.play_badly()
    cabinet.choose("row1", "go")
    assert cabinet.picture.body.lone == {1: row - 1}
    cabinet.choose("go")
    assert cabinet.picture.body.marked == (row - 1, 1)


def test_of_three_alike_a_hint_takes_the_one_that_the_open_relays_show_with_no_twin(build):
    cabinet = build(start="3,5,7", show_columns=True)
    cabinet.start()
    lone = cabinet.picture.counted_relays.bundles.lone
    cabinet.ask("hint")
    assert {row for row, _ in cabinet.picture.body.marked} == {lone[1]}


@pytest.mark.parametrize("pause", [0, 1])
def test_they_promise_to_work_only_if_the_machine_has_a_pause_for_it(build, pause):
    cabinet = build(start="3,5,7", think_seconds=pause)
    cabinet.start()
    assert ("They work when it is my move." in cabinet.words()) == bool(pause)
