"""A badge is earned by knowing, and not by obeying, guessing or a wrong rule."""

from random import Random

import pytest

from hardware.panel import Button, Pressed, Released
from kiosk.model.events import Asked, Think, Thought
from kiosk.model.picture import Token
from kiosk.visit.visit import Visit
from tests import lesson_pupils as pupils
from tests.visitor import Exhibit

SEEDS = range(200)


class BareVisit:
    """A visit on a virtual clock, with no pins and no debounce, which makes it ten times quicker.

    test_lesson.py takes the same lesson through the mock pins.
    """

    ending = "normal"

    def __init__(self, options, seed):
        self._visit, self._now, self._picture = Visit(options, seed, 0), 0, None
        self.presses, self.won_token = 0, False

    def _send(self, event):
        self._picture = None
        for effect in self._visit.step(event, self._now):
            if isinstance(effect, Think):
                self._send(Thought(effect, effect.work()))

    def press(self, *buttons):
        for button in map(Button, buttons):
            self.presses += 1
            self._send(Pressed(button))
            self._send(Released(button))

    def choose(self, button):
        self._now += 1.1
        self.press(button)

    def ask(self, shortcut):
        self._now += 1.1
        self.presses += 1
        self._send(Asked(shortcut))

    def let_the_machine_move(self):
        while self.picture.phase == "machine":
            self._now += 6
            self._send(None)
        self.won_token |= isinstance(self.picture.body, Token)

    @property
    def picture(self):
        self._picture = self._picture or self._visit.picture(self._now)
        return self._picture

    position = property(lambda self: self.picture.position)
    preview = property(lambda self: self.picture.preview)


def lessons(mark):
    """For each seed: the badges, whether a token was won, and the number of presses."""
    with Exhibit(think_seconds=0) as exhibit:
        options = exhibit.loop.visit.options
    for seed in SEEDS:
        cabinet = BareVisit(options, seed)
        cabinet.ask("lesson")
        pupils.take_lesson(cabinet, mark, Random(seed))
        yield cabinet.picture.badges, cabinet.won_token, cabinet.presses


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
