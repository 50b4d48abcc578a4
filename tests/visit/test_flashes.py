"""Nothing flashes more than twice a second, on the cabinet or on the screen."""

from collections import defaultdict
from itertools import pairwise

import pytest

from hardware.panel import Button
from kiosk.games.registry import GAMES
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from kiosk.views.screen.movement import Movements
from kiosk.views.screen.shapes import Light


class Watcher:
    """A view that notes each time a lamp or a sign starts to get brighter."""

    def __init__(self, cabinet):
        self.cabinet, self.movements = cabinet, Movements()
        self.look = Look("Nimatron", cabinet.languages)
        self.levels, self.rising, self.flashes, self.phases = {}, set(), defaultdict(list), set()

    @property
    def deadline(self):
        return self.movements.deadline

    def show(self, picture, now):
        self.phases.add(picture.phase)
        self.movements.aim_at(lay_out(picture, (800, 480), self.look), now)
        self.sample(now)

    def step(self, now):
        if now >= self.deadline:
            self.sample(now)
        return []

    def sample(self, now):
        frame = self.cabinet.cabinet.frame
        levels = dict.fromkeys([*frame.lit, *frame.signs], 1)
        for shape in self.movements.shapes(now):
            if isinstance(shape, Light):
                levels[Light, shape.key or shape.rect] = shape.heat
        for lamp in levels.keys() | self.levels.keys():
            change = levels.get(lamp, 0) - self.levels.get(lamp, 0)
            if change > 0 and lamp not in self.rising:
                self.flashes[lamp].append(now)
                self.rising.add(lamp)
            elif change < 0:
                self.rising.discard(lamp)
        self.levels = levels


@pytest.mark.parametrize("name", GAMES)
def test_no_lamp_flashes_more_than_twice_in_any_second(build, name):
    start = "xxxx/xx.x/xxxx" if name == "nimbi" else "deal"
    cabinet = build("[exhibit]\nidle_seconds = 10\nwarning_seconds = 3", name=name, start=start)
    cabinet.devices.view = watcher = Watcher(cabinet)
    press = cabinet.press
    # A lamp must follow a visitor's own presses at once, so these come at a calm pace.
    cabinet.press = lambda *buttons: [(cabinet.wait(0.6), press(button)) for button in buttons]
    cabinet.wait(12)
    cabinet.start()
    cabinet.play_well()
    cabinet.wait(6)
    cabinet.choose("row1", "row1", "row2")
    cabinet.let_the_machine_move()
    cabinet.hold_go()
    cabinet.choose("go", "row1")
    cabinet.wait(15)
    assert watcher.phases >= {"attract", "visitor", "over", "why", "choices"}
    assert max(map(len, watcher.flashes.values())) > 3
    for lamp, times in watcher.flashes.items():
        assert all(third - first >= 1 for first, third in zip(times, times[2:], strict=False)), lamp


def test_with_no_screen_the_sign_winks_at_a_refused_press_but_never_flickers(build):
    cabinet = build("[screen]\nenabled = false", start="3,5,7")
    cabinet.start()
    cabinet.contact(Button.ROW4, True)
    cabinet.wait(0.02)
    assert (cabinet.signs, cabinet.heaps) == ([], [3, 5, 7, 0])
    cabinet.contact(Button.ROW4, False)
    cabinet.wait(0.08)
    assert cabinet.signs == ["your_move"]
    cabinet.devices.view = watcher = Watcher(cabinet)
    cabinet.press(*["row4"] * 50)
    winks = watcher.flashes["your_move"][1:]  # the first is only the watcher's first sight of it
    assert len(winks) > 5
    assert all(later - wink >= 0.5 for wink, later in pairwise(winks))


def test_with_a_screen_the_sign_stays_lit_at_a_refusal_and_during_the_warning(cabinet):
    cabinet.start()
    cabinet.contact(Button.ROW4, True)
    for seconds in (0.02, 45.1, 0.5):
        cabinet.wait(seconds)
        assert cabinet.picture.alert
        assert cabinet.signs == ["your_move"]


def test_the_lamps_stay_dark_after_a_loss(build):
    cabinet = build(start="3,5,7", show_hints=True)
    cabinet.start()
    cabinet.play_badly()
    cabinet.wait(2)
    assert (cabinet.phase, cabinet.heaps) == ("over", [0, 0, 0, 0])
