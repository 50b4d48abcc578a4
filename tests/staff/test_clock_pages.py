"""Staff read and set the clock on the service screen."""

import re
import shutil
import subprocess
import sys
from datetime import datetime
from importlib.resources import files

import pytest

from hardware.panel import KeyTurned
from hardware.system.clock import clock_is_right
from tests.staff.test_service_screen import SMALL, Staff, words

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the fake Pi has POSIX paths")
UNIT = (files("kiosk.system") / "files/set-clock.service").read_text()


@pytest.fixture
def staff(pi, settings_of, monkeypatch):
    monkeypatch.setenv("STATE_DIRECTORY", "/var/lib/nimatron")
    pi.remove("run/systemd/timesync/synchronized")
    return Staff(settings_of(SMALL), pi, None)


def pick(staff, **values):
    for label, value in values.items():
        staff.choose(label)
        while (
            words(
                (line := staff.labels[next(n for n in staff.labels if n.startswith(label))]).values[
                    line.chosen
                ]
            )
            != value
        ):
            staff.press(line.button)


def set_clock(staff):
    staff.choose("Settings", "Hours", "Set the clock")
    pick(staff, Year="2027", Month="March", Day="29")
    staff.choose("Next")
    assert "Monday 29 March 2027" in words(staff.picture.heading)
    pick(staff, Hour="14", Minutes="30", Plus="7")
    staff.choose("Set the clock")
    return " ".join(map(words, staff.picture.body.lines))


def test_the_clock_is_set_and_staff_learn_what_a_power_cut_does(staff, pi):
    assert "no working clock chip, so it forgets the time at every power cut" in set_clock(staff)
    unit = f"nimatron-set-clock@{int(datetime(2027, 3, 29, 14, 37).timestamp())}.service"
    assert pi.commands == [f"systemctl --no-ask-password start {unit}"]


def test_the_file_that_the_unit_makes_is_the_one_that_the_exhibit_trusts(staff, pi):
    assert not clock_is_right(pi.root)
    pi.put(re.search(r"touch (/run/\S+)", UNIT)[1])
    assert clock_is_right(pi.root)


def test_a_refusal_is_not_called_a_success(staff, pi):
    pi.failing.add("start")
    assert set_clock(staff).startswith("That did not work.")


def test_a_clock_that_the_network_sets_is_left_alone(staff, pi):
    pi.put("run/systemd/timesync/synchronized")
    assert ("Not changed" in set_clock(staff), pi.commands) == (True, [])


def test_a_laptops_clock_is_left_alone(staff, pi, monkeypatch):
    monkeypatch.delenv("STATE_DIRECTORY")
    assert ("Only an installed" in set_clock(staff), pi.commands) == (True, [])


def test_there_is_no_30_february(staff):
    staff.choose("Settings", "Hours", "Set the clock")
    pick(staff, Month="February", Day="30")
    staff.choose("Next")
    assert "no such day" in words(staff.picture.heading)


def test_every_page_shows_the_time_and_says_when_it_may_be_wrong(build):
    cabinet = build()
    cabinet.perform(KeyTurned(on=True))
    assert words(cabinet.picture.footer).endswith("(may be wrong)")
    cabinet.set_clock(datetime(2027, 3, 29, 14, 37, 30))
    cabinet.press("row1")
    cabinet.wait(100)
    assert "Mon 29 Mar 2027, 14:39" in cabinet.words()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_unit(tmp_path):
    (unit := tmp_path / "nimatron-set-clock@1806331020.service").write_text(UNIT)
    done = subprocess.run(["systemd-analyze", "verify", "--man=no", unit], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
