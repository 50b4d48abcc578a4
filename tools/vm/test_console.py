"""No key leaves the exhibit, and no kernel text shows. Staff still have a way in."""

import time
from itertools import dropwhile

from tools.vm.exhibit import CMDLINE
from tools.vm.guest import wait_for

CURSOR = 0.01  # of the monitor's height. A line of text is 0.02 or more.
FIRMWARE = 0.07  # the two lines that QEMU's own firmware writes
ESCAPES = (
    *("ctrl-alt-f2", "alt-f3", "alt-right", "ctrl-alt-f6", "ctrl-c", "ctrl-z", "ctrl-backslash"),
    *("ctrl-s", "scroll_lock", "ctrl-alt-q", "alt-f4", "esc", "alt-print-b", "alt-print-r"),
    *("power", "sleep", *["ctrl-alt-delete"] * 9),
)


def try_to_escape(pi):
    process = pi.service("MainPID")
    pi.keys(*ESCAPES)
    time.sleep(5)
    assert pi.run("systemctl is-system-running || true") != "stopping"
    assert pi.run("cat /sys/class/tty/tty0/active") == "tty1"
    assert pi.run("systemctl list-units --no-legend 'getty@*' 'autovt@*'") == ""
    assert pi.console_text() == ""
    assert pi.service("MainPID") == process


def test_no_key_leaves_the_running_exhibit(pi):
    pi.wait_for_picture()
    try_to_escape(pi)
    pi.start_game()


def test_no_key_works_between_two_starts_and_kernel_text_stays_hidden(pi):
    pi.run("systemctl kill --signal=KILL nimatron; systemctl stop nimatron")
    pi.run("echo '<0>An emergency' > /dev/kmsg; echo 'A boot message' > /dev/console")
    try_to_escape(pi)
    assert pi.lit_part() == 0


def test_with_no_monitor_no_key_works_and_the_picture_comes_with_the_monitor(pi):
    pi.run("systemctl stop nimatron")
    pi.set_monitor(on=False)
    pi.run("systemctl start nimatron")
    try_to_escape(pi)
    pi.start_game()
    pi.set_monitor(on=True)
    pi.wait_for_picture()


def test_no_text_shows_during_a_boot_after_a_power_cut(pi):
    pi.cut_power()
    pi.switch_on()
    seen = []
    wait_for(lambda: seen.append(pi.lit_part()) or seen[-1] == 1, "the exhibit's picture")
    pi.wait_for_boot()
    # The firmware's text stays until the graphics driver starts. After that, only a cursor shows.
    assert max(seen[:-1]) <= FIRMWARE
    after_firmware = list(dropwhile(lambda part: part > CURSOR, seen[2:-1]))
    assert max(after_firmware) <= CURSOR


def test_staff_get_a_login_prompt_by_masking_the_service(pi):
    pi.run(f"sed -i '1s/$/ systemd.mask=nimatron.service/' {CMDLINE}")
    pi.reboot()
    wait_for(lambda: "login:" in pi.console_text(), "a login prompt")
    wait_for(lambda: "Keyboard" in pi.run("cat /proc/bus/input/devices"), "the keyboard")
    pi.keys("p", "i")
    wait_for(lambda: "login: pi" in pi.console_text(), "the typed name")
