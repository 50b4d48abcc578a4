"""The service screen and the opening hours, where they depend on the system."""

import json
import subprocess
import time

from tools.vm.build import CACHE
from tools.vm.exhibit import CALM, GO, ROW1, ROW2, ROW3, ROW4
from tools.vm.guest import wait_for


def test_the_report_goes_to_a_stick(pi):
    stick = CACHE / "stick.img"
    stick.unlink(missing_ok=True)
    subprocess.run(["mkfs.vfat", "-C", stick, "16384"], check=True, capture_output=True)
    pi.win_a_game()
    pi.plug_in(stick)
    wait_for(lambda: "vfat" in pi.run("lsblk --output FSTYPE /dev/sda || true"), "the stick")
    pi.choose(ROW2, ROW3, ROW1)
    listing = ["mdir", "-b", "-i", stick]
    wait_for(lambda: b".csv" in subprocess.run(listing, capture_output=True).stdout, "the report")
    wait_for(lambda: "/dev/sda" not in pi.run("cat /proc/mounts"), "the stick to be unmounted")
    assert b".html" in subprocess.check_output(listing)


def test_shut_down_ends_the_system(pi):
    pi.choose(ROW4)
    time.sleep(2)
    pi.keys("1")
    wait_for(lambda: not pi.is_on, "the guest to shut down")


def test_a_setting_made_on_the_screen_survives_a_power_cut_on_a_protected_card(protected_pi):
    def level():
        return json.loads(pi.run("nimatron check --json"))["game"]["level"]

    pi = protected_pi
    assert level() == "expert"
    pi.choose(ROW3, ROW2, ROW2, ROW1, GO)  # Settings, Game, Level, its next value, Save
    wait_for(lambda: level() != "expert", "the change")
    pi.screenshot("setting-saved")
    chosen = level()
    pi.cut_power()
    pi.boot(bare=True)
    assert level() == chosen


def test_outside_the_hours_the_monitor_and_the_lamps_are_off_until_a_press(pi):
    def monitor():
        return pi.run("cat /sys/class/drm/card*-*/dpms")

    short_visit = "[exhibit]\nidle_seconds = 20\nwarning_seconds = 1\n"
    pi.start_with(CALM + short_visit + '[hours]\nopen = "closed"')
    for wake in (lambda: pi.press(GO), lambda: pi.keys("ret"), lambda: pi.click(0.5, 0.5)):
        wait_for(lambda: monitor() == "Off", "the monitor to go off")
        assert pi.rows() == [0, 0, 0, 0]
        wake()
        wait_for(lambda: monitor() == "On", "the monitor to come on")
        pi.wait_for_picture()


def test_the_exhibits_user_may_set_the_clock_back_and_may_start_no_other_unit(pi):
    start = "sudo -u nimatron systemctl --no-ask-password start"
    now = int(pi.run("date +%s"))
    pi.run(f"{start} nimatron-set-clock@{now - 86400}.service")
    assert int(pi.run("date +%s")) < now - 80000
    pi.run("test -e /run/nimatron-clock-set")
    pi.run(f"! {start} getty@tty5.service")
    pi.run(f"{start} nimatron-set-clock@{now + 60}.service")
