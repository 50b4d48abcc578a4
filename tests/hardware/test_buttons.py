import math
from collections import deque

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.buttons import Buttons
from hardware.lamps import LampWiring
from hardware.mock.cabinet import MockCabinet
from hardware.panel import Button, KeyTurned, Pressed, Released

GO, ROW1 = Button.GO, Button.ROW1
PINS = {ROW1: 17, GO: 26}
KEY = 16
YEAR = 365 * 86_400


class Bench(MockCabinet):
    """The cabinet, with a loop on a virtual clock."""

    def __init__(self):
        super().__init__(PINS, KEY, LampWiring("none"))
        self.now = 0.0
        self.edges = deque()

    def start(self, settle=0.005):
        self.buttons = Buttons(self.factory, settle, lambda: self.now, self.edges.append)
        for button, pin in {**PINS, None: KEY}.items():
            self.buttons.add(button, pin)
        return self

    def wait(self, seconds):
        end, changes = self.now + seconds, []
        while self.edges:
            changes += self.buttons.step(self.edges.popleft(), self.now)
        while self.buttons.deadline <= end:
            self.now = max(self.now, self.buttons.deadline)
            changes += self.buttons.step(None, self.now)
            assert self.buttons.deadline > self.now
        self.now = end
        return changes


@pytest.fixture
def bench():
    return Bench().start()


def test_a_press_counts_once_it_has_settled_and_ends_after_20_ms_open(bench):
    bench.down(GO)
    assert bench.wait(0.0049) == []
    assert bench.wait(0.0002) == [Pressed(GO)]
    bench.up(GO)
    assert bench.wait(0.0199) == []
    assert bench.wait(0.0002) == [Released(GO)]


def test_with_no_settling_the_edge_itself_is_the_press():
    bench = Bench().start(settle=0)
    bench.down(GO)
    assert bench.buttons.step(bench.edges.pop(), bench.now) == [Pressed(GO)]


@pytest.mark.parametrize("settle", [0, 0.005])
def test_a_bouncing_contact_is_one_press(settle):
    bench = Bench().start(settle)
    bench.down(GO)
    bench.spike(GO, times=5)
    changes = bench.wait(0.05)
    bench.up(GO)
    bench.spike(GO, times=5)
    assert changes + bench.wait(2) == [Pressed(GO), Released(GO)]


def test_a_spike_is_no_press(bench):
    bench.spike(GO)
    assert bench.wait(2) == []


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 30), st.booleans()), max_size=20))
def test_any_waveform_gives_what_the_rule_says_however_busy_the_loop(spans):
    bench = Bench().start()
    changes, expected, down = [], [], False
    for index, (length, busy) in enumerate([*spans, (2000, False)]):
        closed, milliseconds = index % 2 == 0, length + 0.5
        (bench.down if closed else bench.up)(GO)
        if busy:
            bench.now += milliseconds / 1000
        else:
            changes += bench.wait(milliseconds / 1000)
        if closed != down and milliseconds > (5 if closed else 20):
            down = closed
            expected.append(Pressed(GO) if down else Released(GO))
    assert changes == expected


def test_a_busy_loop_sees_presses_in_the_order_they_were_made(bench):
    for move, button in [(bench.down, GO), (bench.down, ROW1), (bench.up, ROW1)]:
        move(button)
        bench.now += 0.03
    assert bench.wait(0) == [Pressed(GO), Pressed(ROW1), Released(ROW1)]


@pytest.mark.parametrize(("seconds", "presses"), [(0.001, []), (0.05, [Pressed(GO), Released(GO)])])
def test_a_deadline_that_overtakes_an_edge_in_the_queue_changes_nothing(bench, seconds, presses):
    bench.down(GO)
    bench.wait(0)
    bench.now += seconds
    bench.up(GO)
    bench.now += 3
    assert bench.buttons.step(None, bench.now) + bench.wait(1) == presses


def test_a_spike_whose_end_is_lost_is_no_press(bench):
    bench.down(GO)
    bench.up(GO, lose_edge=True)
    assert bench.wait(2) == []


def test_lost_edges_heal_and_the_next_press_is_prompt(bench):
    bench.down(GO)
    bench.wait(0.1)
    bench.up(GO, lose_edge=True)
    assert bench.wait(1.1) == [Released(GO)]
    bench.down(GO)
    assert bench.wait(0.006) == [Pressed(GO)]
    bench.down(ROW1, lose_edge=True)
    assert bench.wait(1.1) == [Pressed(ROW1)]


def test_a_button_closed_at_start_up_is_no_press_until_pressed_anew():
    bench = Bench()
    bench.down(GO)
    assert bench.start().wait(61) == []
    assert bench.buttons.stuck(bench.now) == [GO]
    bench.up(GO)
    assert bench.wait(0.1) == []
    bench.down(GO)
    assert bench.wait(0.1) == [Pressed(GO)]


def test_a_stuck_button_counts_once_blocks_nothing_and_is_named_after_a_minute(bench):
    bench.down(GO)
    assert bench.wait(59) == [Pressed(GO)]
    assert bench.buttons.stuck(bench.now) == []
    bench.spike(GO)
    bench.down(ROW1)
    assert bench.wait(2) == [Pressed(ROW1)]
    assert bench.buttons.stuck(bench.now) == [GO]
    bench.up(GO)
    bench.wait(0.1)
    assert bench.buttons.stuck(bench.now) == []


def test_the_key_is_reported_when_on_at_start_and_is_never_stuck():
    bench = Bench()
    bench.turn_key(True)
    assert bench.start().wait(100) == [KeyTurned(True)]
    assert bench.buttons.stuck(bench.now) == []
    bench.turn_key(False)
    assert bench.wait(0.1) == [KeyTurned(False)]


def test_a_spike_never_turns_the_key():
    bench = Bench().start(settle=0)
    bench.turn_key(True)
    changes = bench.wait(0.01)
    bench.turn_key(False)
    assert changes + bench.wait(2) == []


def test_a_jump_of_the_clock_causes_one_re_read(bench):
    assert bench.buttons.step(None, YEAR) == []
    assert bench.buttons.deadline == YEAR + 1


def test_pins_that_cannot_be_read_are_not_alive_and_staff_are_told_once(bench, monkeypatch, caplog):
    def fail():
        raise OSError("unknown handle")

    with monkeypatch.context() as patch:
        for pin in PINS.values():
            patch.setattr(bench.factory.pin(pin), "_get_state", fail)
        assert bench.wait(5) == []
        assert not bench.buttons.alive
    bench.wait(1)
    assert bench.buttons.alive
    assert caplog.text.count("unknown handle") == 1


def test_closed_buttons_post_nothing_and_free_their_pins(bench):
    bench.buttons.close()
    bench.spike(GO)
    assert not bench.edges
    assert (bench.buttons.alive, bench.buttons.deadline) == (False, math.inf)
    assert bench.start().buttons.alive


def test_with_no_pins_there_is_nothing_to_wake_for():
    assert Buttons(None, 0, lambda: 0, print).deadline == math.inf
