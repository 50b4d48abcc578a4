"""The exhibit keeps playing, and tells staff and not visitors."""

import logging
import socket
import sys
from pathlib import Path
from threading import Thread

import pytest

from hardware.panel import Button
from hardware.system.watchdog import Watchdog
from kiosk.app.clocks import RealClock
from kiosk.app.faults import fault_log
from kiosk.games.nim.engine import NimRules
from kiosk.games.rows import RowPicker
from kiosk.model.events import Order, Tapped
from kiosk.replay.journal import Journal
from kiosk.service.screen import ServiceScreen
from tests.commands import nimatron


def explode(*_):
    raise ZeroDivisionError("boom")


class BrokenView:
    deadline = float("inf")

    def __init__(self, phases):
        self.phases, self.shown = phases, []

    def step(self, now):
        return []

    def show(self, picture, now):
        self.shown.append(picture.phase)
        if picture.phase in self.phases:
            explode()


@pytest.mark.parametrize("part", [(RowPicker, "press_row"), (NimRules, "winning_moves")])
def test_an_error_in_a_game_is_logged_and_attract_comes_back(build, monkeypatch, caplog, part):
    cabinet = build(crashes=1)
    cabinet.start()
    with monkeypatch.context() as broken:
        broken.setattr(*part, explode)
        cabinet.press("row1")
        if cabinet.phase == "visitor":
            cabinet.press("go")
    assert (cabinet.phase, cabinet.signs) == ("attract", [])
    assert "ZeroDivisionError" in caplog.text
    cabinet.start()
    cabinet.play_well()
    assert cabinet.signs == ["you_win"]


def test_the_log_holds_the_visit_as_a_script_that_replays_it(build, caplog, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cabinet = build(crashes=1, seed=None)
    cabinet.start()
    cabinet.wait(70)
    cabinet.start()
    cabinet.take(1, 1)
    cabinet.hold_go()
    cabinet.choose("row3", "go")
    cabinet.send(Tapped(frozenset([(cabinet.heaps.index(max(cabinet.heaps)), 0)])))
    before = cabinet.state()
    cabinet.devices.view = BrokenView({"visitor"})
    cabinet.wait(0.6)
    script = caplog.records[0].getMessage().partition("\n")[2]
    (replayed,) = nimatron("replay", "-", "--json", stdin=script).objects
    assert [replayed[key] for key in ("position", "prompt", "language")] == [
        before["position"],
        before["prompt"],
        "da",
    ]


def test_a_visit_that_killed_the_process_reaches_the_log_at_the_next_start(
    cabinet, tmp_path, caplog
):
    cabinet.loop.journal = Journal(tmp_path / "visit.txt")
    cabinet.press("go", "row2")
    Journal(tmp_path / "visit.txt")
    assert "seed 1\nkeydown go\n" in caplog.text
    assert "keydown row2" in caplog.text
    caplog.clear()
    Journal(tmp_path / "visit.txt")
    assert not caplog.text


def test_a_view_that_always_fails_is_paused_so_that_the_lamps_can_play(build):
    cabinet = build(crashes=2, think_seconds=0)
    cabinet.devices.view = BrokenView({"attract", "visitor", "over"})
    cabinet.start()
    cabinet.play_well()
    assert cabinet.signs == ["you_win"]


def test_a_failed_spi_write_is_told_once_and_the_lamps_catch_up(cabinet, caplog):
    cabinet.start()
    cabinet.cabinet.spi_fails = True
    cabinet.take(1, 3)
    cabinet.wait(10)
    assert (cabinet.position, cabinet.heaps, len(caplog.records)) == ("0,5,5", [3, 5, 7, 0], 1)
    assert not cabinet.picture.alert
    cabinet.cabinet.spi_fails = False
    cabinet.wait(3)
    assert cabinet.heaps == [0, 5, 5, 0]


@pytest.mark.parametrize("driver", ["shift_register", "max7219"])
def test_a_scrambled_chip_is_right_again_within_seconds(build, driver):
    cabinet = build(f'[lamps]\ndriver = "{driver}"', start="3,5,7")
    cabinet.start()
    cabinet.cabinet.scramble()
    assert cabinet.heaps != [3, 5, 7, 0]
    cabinet.wait(3)
    assert (cabinet.heaps, cabinet.signs) == ([3, 5, 7, 0], ["your_move"])


def test_a_lost_edge_heals(cabinet):
    cabinet.start()
    cabinet.contact(Button.ROW3, True)
    cabinet.wait(0.1)
    cabinet.cabinet.up(Button.ROW3, lose_edge=True)
    cabinet.wait(2)
    cabinet.press("row3")
    assert cabinet.heaps == [3, 5, 5, 0]


def test_a_button_stuck_for_days_is_told_once_and_the_rest_still_play(build, caplog):
    cabinet = build(start="3,5,7")
    cabinet.contact(Button.ROW4, True)
    for _ in range(3):
        cabinet.wait(70)
        cabinet.clock.jump(86_400)
    cabinet.start()
    cabinet.play_well()
    assert [game.result for game in cabinet.games] == ["abandoned", "visitor"]
    assert [record.getMessage()[:24] for record in caplog.records] == ["The row4 button is stuck"]


def test_a_leap_of_the_clock_ends_the_visit_and_makes_no_move(cabinet):
    cabinet.press("go", "row1")
    cabinet.clock.jump(365 * 86_400)
    cabinet.wait(0)
    (game,) = cabinet.games
    assert (cabinet.phase, game.moves) == ("attract", ())
    assert game.seconds < 1


@pytest.fixture
def systemd(cabinet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    if sys.platform != "linux":
        pytest.skip("systemd runs only on Linux")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("notify")
        listener.setblocking(False)
        cabinet.devices.watchdog = Watchdog({"NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "9000000"})
        cabinet.devices.watchdog.ready()
        assert listener.recv(99) == b"READY=1"

        def pings():
            try:
                return (listener.recv(99) == b"WATCHDOG=1") + pings()
            except BlockingIOError:
                return 0

        yield pings


def test_the_watchdog_is_pinged_only_by_a_loop_that_turns_and_can_read_its_buttons(
    cabinet, systemd
):
    cabinet.wait(10)
    assert systemd() == 4
    cabinet.clock.jump(60)  # as if the loop hung
    assert systemd() == 0
    cabinet.wait(0)
    assert systemd() == 1
    cabinet.devices.buttons.close()
    cabinet.wait(30)
    assert systemd() == 0


def test_slow_thinking_holds_up_neither_the_presses_nor_the_watchdog(cabinet, systemd):
    cabinet.start()
    waiting, think = [], cabinet.clock.think
    cabinet.clock.think = waiting.append
    cabinet.press("row1", "go")
    cabinet.wait(12)
    cabinet.press("row2")
    assert (cabinet.phase, cabinet.picture.alert) == ("machine", True)
    assert systemd() >= 4
    think(*waiting)
    cabinet.let_the_machine_move()
    assert cabinet.phase == "visitor"


def test_the_key_switch_and_the_chord_open_the_service_screen(build):
    cabinet = build("[buttons]\nkey_switch = 16")
    cabinet.loop.service = lambda now: ServiceScreen(cabinet.settings, None, list, list, now)
    cabinet.start()
    for turned, phase in ((True, "service"), (False, "attract")):
        cabinet.cabinet.turn_key(turned)
        cabinet.wait(0.1)
        assert cabinet.phase == phase
    cabinet.send(Order.SERVICE)
    assert cabinet.phase == "service"
    cabinet.press("go")
    assert cabinet.phase == "attract"


def test_a_fault_is_told_once_and_to_listeners_who_come_late(capsys):
    told = []
    with fault_log() as faults:
        for _ in range(3):
            logging.getLogger("kiosk").warning("The %s is loose.", Path("plug"))
        faults.subscribe(told.append)
        logging.getLogger("kiosk").error("It broke.\npress go")
    assert told == faults.faults() == ["The plug is loose.", "It broke."]
    assert capsys.readouterr().err == "The plug is loose.\nIt broke.\npress go\n"


def test_the_real_clock_wakes_even_when_a_deadline_falls_just_after_an_event():
    clock = RealClock()
    clock.now = lambda: 0

    def turn():
        for _ in range(10_000):
            clock.post(Order.STOP)
            clock.wait(until=0)
            clock.wait(until=1e-9)

    loop = Thread(target=turn, daemon=True)
    loop.start()
    loop.join(timeout=60)
    assert not loop.is_alive()


def test_an_error_in_every_picture_is_tried_again_only_after_a_pause(build, monkeypatch):
    cabinet = build(crashes=5)  # the press, its release, and one try every three seconds

    def fail(*_):
        cabinet.loop.stopped = cabinet.loop.crashes > 50  # so that a busy loop ends the test
        raise RuntimeError("no picture")

    monkeypatch.setattr(type(cabinet.loop.visit), "picture", fail)
    cabinet.press("go")
    cabinet.wait(10)
    assert not cabinet.loop.stopped
