"""Power cuts, the read-only card, uninstall, and the script that `make image` runs."""

import subprocess
import time
from random import Random

import pytest

from hardware.panel import Sign
from tools.vm.build import CACHE, PROJECT, TREE
from tools.vm.build import CMDLINE as OWNERS_CMDLINE
from tools.vm.build import CONFIG as OWNERS_CONFIG
from tools.vm.deploy import CLONE
from tools.vm.exhibit import BARE, CMDLINE, FEWER_WAKES, GO, ROW1, SETTINGS, SHORT_GAME
from tools.vm.guest import wait_for

TOKENS = """python3 -c "
import sqlite3
records = sqlite3.connect('file:/var/lib/nimatron/nimatron/nimatron.db?mode=ro', uri=True)
print(*records.execute('PRAGMA integrity_check').fetchone())
print(*(number for number, in records.execute('SELECT champion FROM games') if number))
" """
SYSTEM_FILES = """
    find /etc /opt /usr/local -path /opt/guest -prune -o ! -type d -printf '%m %U %G %l %p\\n'
    find /etc /usr/local -type f -exec md5sum {} +
"""
MAY_DIFFER = {
    *("/etc/passwd", "/etc/shadow", "/etc/group", "/etc/gshadow"),  # the user is kept
    *("/etc/machine-id", "/etc/.updated", "/etc/ld.so.cache"),  # the first boot writes these
    *("/etc/apt/sources.list", FEWER_WAKES),  # deploy.py writes these
}


def test_protect_keeps_the_records_and_nothing_else_until_it_is_switched_off(protected_pi):
    pi = protected_pi
    doctor = pi.doctor()
    assert doctor["Card"]["seen"].startswith("The card is protected:")
    assert [row for row in doctor.values() if row["verdict"] == "fault"] == []
    assert "Mechanism=zram" in pi.run("cat /etc/rpi/swap.conf.d/*.conf")
    assert "protect --off" in pi.attempt(f"make -C {CLONE} install")["err"]
    pi.win_a_game()
    pi.write("/etc/scribble", "forgotten at the next boot")
    pi.write(SETTINGS, SHORT_GAME + BARE)
    pi.cut_power()
    pi.boot(bare=True)
    assert pi.attempt("test -e /etc/scribble")["status"] == 1
    assert pi.wins() == 2

    pi.run("nimatron protect --off")
    pi.reboot(bare=True)
    assert pi.run("findmnt --noheadings --output SOURCE --target /var/lib/nimatron") == "/dev/vda2"
    assert "records.img" not in pi.run("ls /boot/firmware/nimatron")
    pi.win_a_game()
    assert pi.wins() == 3


def test_a_ruined_records_volume_does_not_stop_the_exhibit(pi):
    pi.write(SETTINGS, SHORT_GAME + BARE)
    pi.run("nimatron protect")
    assert pi.doctor()["Card"]["verdict"] == "warning"  # it is not in force yet
    pi.run("head -c 1M /dev/zero > /boot/firmware/nimatron/records.img")
    pi.reboot(bare=True)
    pi.win_a_game()
    doctor = pi.doctor()
    assert doctor["Card"]["verdict"] == doctor["Records"]["verdict"] == "fault"


@pytest.mark.parametrize(("protected", "cuts"), [(False, 12), (True, 13)])
def test_power_cuts_lose_no_finished_game(pi, protected, cuts):
    """Every second cut comes during a boot. The others come in a game, or just after a win."""
    random = Random(cuts)
    pi.start_with(SHORT_GAME + BARE)
    if protected:  # so one cut may come while the records move to their volume
        pi.run("nimatron protect")
    pi.win_a_game()
    safe = shown = pi.wins()
    for cut in range(cuts):
        if cut % 4 == 0:
            pi.start_game()
            pi.finish_game()
            shown += 1
            time.sleep(random.random())
        elif cut % 4 == 2:
            pi.win_a_game()
            safe, shown = safe + 1, shown + 1
            pi.press(GO, ROW1)
        else:
            time.sleep(random.uniform(0.3, 1) * (pi.boot_seconds or 60))
        pi.cut_power()
        pi.switch_on(bare=True)
        if cut % 2 or cut == cuts - 1:
            pi.wait_for_boot()
    assert ("overlayroot / " in pi.run("cat /proc/mounts")) == protected
    saved = pi.wins()
    print(f"\n{cuts} cuts: {shown} wins shown, {safe} for two seconds or more, {saved} saved")
    assert safe <= saved <= shown
    integrity, numbers = pi.run(TOKENS).splitlines()
    assert integrity == "ok"
    assert len(set(numbers.split())) == len(numbers.split()) >= safe
    assert "damaged" not in pi.run("ls /var/lib/nimatron/nimatron")


def test_a_power_cut_just_after_a_boot_file_is_changed_leaves_it_whole(pi):
    pi.run("nimatron protect")
    changed = pi.run(f"cat {CMDLINE}")
    assert "overlayroot" in changed
    pi.cut_power()
    pi.switch_on()
    assert (CACHE / "cmdline.txt").read_text().strip() == changed


def test_uninstall_gives_the_card_back_and_the_image_script_installs_again(pi):
    pi.run(f"make -C {CLONE} uninstall")
    assert pi.run(f"cat {CMDLINE}") == OWNERS_CMDLINE
    assert pi.run("cat /boot/firmware/config.txt") == OWNERS_CONFIG.strip()
    before = subprocess.check_output(["chroot", TREE, "sh", "-c", SYSTEM_FILES], text=True)
    differences = set(before.splitlines()) ^ set(pi.run(SYSTEM_FILES).splitlines())
    assert {line.split()[-1].rstrip("-") for line in differences} <= MAY_DIFFER
    wait_for(lambda: "login:" in pi.console_text(), "a login prompt")
    pi.keys("p", "i")
    wait_for(lambda: "login: pi" in pi.console_text(), "the typed name")

    # sdm runs the script in a container with no systemd. An empty /run looks the same.
    script = subprocess.check_output(["sh", PROJECT / "tools/image.sh", "--script"], text=True)
    pi.run("rm -r /boot/firmware/nimatron /var/lib/nimatron; userdel nimatron")
    pi.write("/tmp/install-nimatron", script)
    pi.write(CMDLINE, f"{OWNERS_CMDLINE}\nquiet\n")  # a Pi does not read the second line
    pi.run("unshare --mount sh -c 'mount -t tmpfs none /run; sh /tmp/install-nimatron'")
    pi.reboot()
    pi.wait_for_picture()
    assert {"quiet", "consoleblank=0"} <= set(pi.run("cat /proc/cmdline").split())
    pi.press(GO)
    assert pi.spi_transfers() == []  # a first boot drives nothing
    pi.start_with("#")
    pi.press(GO)
    wait_for(lambda: any(Sign.YOUR_MOVE in frame.signs for frame in pi.frames()), "a game")
