"""The installed exhibit on the kernel's own GPIO, SPI, display, input and sound drivers."""

import time

from hardware.panel import Sign
from tools.vm.exhibit import BARE, GO, LESS, MORE, ROW1, ROW2, ROW3, ROW4, SETTINGS, SHORT_GAME
from tools.vm.guest import PINS, wait_for


def test_it_starts_at_boot_and_doctor_finds_no_fault(pi):
    assert pi.service("ActiveState") == "active"
    pi.wait_for_picture()
    pi.screenshot("attract")
    assert pi.run("systemctl --failed --no-legend") == ""
    assert [row for row in pi.doctor().values() if row["verdict"] == "fault"] == []


def test_a_game_on_the_pins_reaches_the_lamps_the_speaker_and_the_records(pi):
    pi.start_with(SHORT_GAME + "[screen]\nenabled = false\n")
    pi.win_a_game()
    pi.run("sleep 6")  # longer than any sound
    assert pi.doctor()["Sound"]["seen"] == 'Sound goes to the card "Intel".'
    assert pi.run("cat /proc/asound/card0/pcm0p/sub0/status") != "closed"
    pi.run("systemctl stop nimatron")
    assert pi.service("Result") == "success"
    assert pi.wins() == 1


def test_a_press_counts_even_if_the_exhibit_is_held_up_meanwhile(pi):
    process = pi.service("MainPID")
    pi.run(f"kill -STOP {process}")
    pi.press(GO)
    pi.run(f"kill -CONT {process}")
    pi.wait_for_sign(Sign.YOUR_MOVE)
    pi.wait_for_rows(2, 1, 1, 0)


def test_the_keyboard_and_the_pointer_play_too(pi):
    pi.wait_for_picture()
    pi.click(0.5, 0.5)
    pi.wait_for_rows(2, 1, 1, 0)
    pi.wait_for_sign(Sign.YOUR_MOVE)
    pi.keys("1", "1", "ret")
    wait_for(lambda: pi.rows() in ([0, 1, 0, 0], [0, 0, 1, 0]), "the machine's reply")


def test_direct_lamps_follow_the_game(pi):
    pi.start_with(SHORT_GAME + BARE + '[lamps]\ndriver = "direct"\npins = [[4, 5], [6], [12]]')
    pi.press(GO)
    wait_for(lambda: [pi.run(f"cat {PINS}")[pin] for pin in (4, 5, 6, 12)] == ["H"] * 4, "lamps")
    pi.run("systemctl stop nimatron")
    assert "H" not in pi.run(f"cut -c5-7,13 {PINS}")


def test_selftest_borrows_the_pins_and_gives_them_back(pi):
    pi.run("(yes '' | nimatron selftest; echo status $?) > /tmp/selftest 2>&1 &")
    wait_for(lambda: "buttons" in pi.run("cat /tmp/selftest"), "the test of the buttons")
    pi.press(ROW1, ROW2, ROW3, ROW4, LESS, MORE, GO)
    wait_for(lambda: "status" in pi.run("cat /tmp/selftest"), "the end of the selftest")
    assert pi.run("cat /tmp/selftest").endswith("status 0")
    wait_for(lambda: pi.service("ActiveState") == "active", "the exhibit")


def test_a_killed_or_frozen_exhibit_starts_again(pi):
    pi.start_with(SHORT_GAME + BARE)
    for signal in ("KILL", "STOP"):
        old = pi.service("MainPID")
        pi.run(f"kill -{signal} {old}")
        wait_for(lambda old=old: pi.service("MainPID") not in (old, "0"), "a restart")
        wait_for(lambda: pi.service("ActiveState") == "active", "the exhibit")
    pi.start_game()


def test_broken_settings_fall_back_to_the_last_good_ones(pi):
    pi.wait_until_settings_are_good()
    pi.start_with("[game]\nlevl = 1\n")  # the wiring is the same, so the lamps play on
    pi.wait_for_picture()
    assert f"{SETTINGS}:2" in pi.doctor()["Settings"]["remedy"]
    pi.start_game()
    pi.choose(ROW2, ROW2)  # the list of faults
    time.sleep(3)
    pi.screenshot("broken-settings")
