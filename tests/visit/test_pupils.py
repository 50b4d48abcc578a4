"""A badge is earned by knowing, and not by obeying, guessing or a wrong rule."""

from random import Random

import pytest

from tests import lesson_pupils as pupils
from tests.visitor import Exhibit

SEEDS = range(200)


def lessons(mark):
    """For each seed: the badges, whether a token was won, and the number of presses."""
    # No pins are read here, and no pause of the machine's matters, so 200 lessons are quick.
    with Exhibit('[lamps]\ndriver = "none"', think_seconds=0) as cabinet:
        for seed in SEEDS:
            cabinet.notebook.clear()
            cabinet.cues.clear()
            cabinet.ask("lesson")
            pupils.take_lesson(cabinet, mark, Random(seed))
            presses = sum(cue in ("press", "refuse") for cue in cabinet.cues)
            won = any(game.champion is not None for game in cabinet.games)
            yield cabinet.state()["badges"], won, presses
            cabinet.wait(70)  # each visit has a seed of its own


def test_one_who_marks_until_the_screen_says_yes_earns_no_badge():
    assert sum(badges == 0 for badges, _, _ in lessons(pupils.marks_until_yes)) >= 0.95 * len(SEEDS)


def test_one_who_takes_every_hint_earns_no_badge():
    assert {badges for badges, _, _ in lessons(pupils.takes_every_hint)} == {0}


def test_one_who_knows_only_twin_rows_earns_the_first_badge_and_no_token():
    results = list(lessons(pupils.knows_twin_rows))
    assert all(badges >= 1 for badges, _, _ in results)
    assert sum(not won for _, won, _ in results) >= 0.95 * len(SEEDS)


@pytest.mark.parametrize("rule", ["longest_row", "nim_sum"])
def test_a_wrong_rule_earns_no_token(rule):
    results = list(lessons(getattr(pupils, rule)))
    assert all(badges >= 2 for badges, _, _ in results)
    assert sum(not won for _, won, _ in results) >= 0.9 * len(SEEDS)


def test_one_who_knows_the_method_earns_all_three_within_110_presses():
    results = list(lessons(pupils.knows_the_method))
    assert {(badges, won) for badges, won, _ in results} == {(3, True)}
    assert max(presses for _, _, presses in results) <= 110
