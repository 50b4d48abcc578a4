import json
import re
import shutil
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from kiosk.cli import nimatron, staff
from kiosk.system import doctor
from kiosk.system.doctor import DoctorContext, examine

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the fake Pi has POSIX paths")

RECORDS = Path("/var/lib/nimatron/nimatron/nimatron.db")
OVERLAY = "overlayroot / overlay rw 0 0\n"
CMDLINE = "boot/firmware/cmdline.txt"
PROTECTED = "overlayroot=tmpfs:recurse=0"
MODES = "sys/class/drm/card1-HDMI-A-1/modes"
SYNCED = "run/systemd/timesync/synchronized"


@pytest.fixture(autouse=True)
def lgpio_and_room(monkeypatch):
    monkeypatch.setattr(doctor, "find_spec", lambda name: True)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=9e9))


@pytest.fixture
def problems(pi, settings_of):
    """The findings that are not "ok"."""

    def look(text="", records=RECORDS):
        findings = examine(DoctorContext(pi, settings_of(text), records))
        return {topic: found for topic, found in findings.items() if found.verdict != "ok"}

    return look


def test_a_healthy_pi_has_nothing_wrong(problems):
    assert problems() == {}


@pytest.mark.parametrize(
    ("place", "text", "topic", "verdict", "words"),
    [
        ("etc/systemd/system/nimatron.service", None, "Service", "warning", "make install"),
        ("dev/gpiochip0", None, "Pins", "fault", "no GPIO"),
        ("dev/spidev0.0", None, "SPI", "fault", "dtparam=spi=on"),
        ("etc/group", "gpio:x:9:nimatron\nspi:x:8:nimatron2\n", "Groups", "fault", "in spi, video"),
        ("dev/dri", None, "Display", "fault", "vc4-kms-v3d"),
        ("sys/class/drm/card1-HDMI-A-1/status", "disconnected\n", "Display", "fault", "cable"),
        ("dev/snd", None, "Sound", "warning", "silent"),
        (SYNCED, None, "Clock", "warning", "battery"),
        ("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n", "Power", "fault", "supply"),
        ("sys/class/thermal/thermal_zone0/temp", "84000\n", "Heat", "warning", "84 °C"),
        ("proc/mounts", OVERLAY, "Records", "fault", "lost at the next boot"),
        (CMDLINE, f"rootwait {PROTECTED}", "Card", "warning", "next boot"),
        (MODES, "3840x2160\n1920x1080\n", "Display", "warning", "video=HDMI-A-1:1920x1080@60"),
        ("proc/mounts", "/dev/root / ext4 ro,noatime 0 0\n", "Records", "fault", "read-only"),
    ],
)
def test_each_problem_is_named_alone_with_its_remedy(
    pi, problems, place, text, topic, verdict, words
):
    pi.remove(place) if text is None else pi.put(place, text)
    ((named, found),) = problems().items()
    assert (named, found.verdict) == (topic, verdict)
    assert found.remedy
    assert words in f"{found.seen} {found.remedy}"


@pytest.mark.parametrize(
    ("place", "topic"),
    [
        ("dev/gpiochip0", "Pins"),
        ("dev/spidev0.0", "SPI"),
        ("dev/dri/card1", "Display"),
        ("dev/snd/pcmC0D0p", "Sound"),
        ("var/lib/nimatron", "Records"),
    ],
)
def test_what_the_user_may_not_write_is_named(pi, problems, place, topic):
    pi.barred.add(place)
    assert list(problems()) == [topic]
    assert Path(place).name in problems()[topic].seen


def test_a_stopped_service_a_past_brown_out_and_a_missing_lgpio_are_found(
    pi, problems, monkeypatch
):
    pi.state, pi.throttled = "failed", "0x50000"
    monkeypatch.setattr(doctor, "find_spec", lambda name: None)
    assert list(problems()) == ["Service", "Pins", "Power"]


@pytest.mark.parametrize(("free", "verdict"), [(4096, "fault"), (50_000_000, "warning")])
def test_a_full_disk_is_found(problems, monkeypatch, free, verdict):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))
    assert problems()["Disk"].verdict == verdict


@pytest.mark.parametrize(("kept", "wrong"), [(True, []), (False, ["Clock"])])
def test_a_clock_chip_counts_only_if_it_kept_the_date(pi, problems, kept, wrong):
    pi.remove(SYNCED)
    pi.put("sys/class/rtc/rtc0/since_epoch", str(int(time.time()) if kept else 60))
    assert list(problems()) == wrong


def test_under_the_overlay_only_records_on_their_own_volume_last(pi, problems):
    pi.put("proc/mounts", OVERLAY + "/dev/sda1 /mnt/our\\040records ext4 rw 0 0\n")
    pi.put("mnt/our records/.keep")
    pi.put("mnt/our records 2/.keep")
    assert problems(records=Path("/mnt/our records/nimatron.db")) == {}
    assert list(problems(records=Path("/mnt/our records 2/nimatron.db"))) == ["Records"]


@pytest.mark.parametrize(
    ("mounts", "wrong"),
    [
        (OVERLAY + "/dev/loop0 /var/lib/nimatron ext4 rw 0 0\n", []),
        (OVERLAY, ["Records", "Card"]),
        ("/dev/mmcblk0p2 / ext4 rw 0 0\n", ["Card"]),
    ],
)
def test_protection_counts_only_when_the_mounts_show_it(pi, problems, mounts, wrong):
    pi.put(CMDLINE, f"rootwait {PROTECTED}")
    pi.put("proc/cmdline", f"rootwait {PROTECTED}")
    pi.put("proc/mounts", mounts)
    assert [topic for topic, found in problems().items() if found.verdict == "fault"] == wrong


def test_a_pin_that_something_else_holds_is_named(pi, problems, monkeypatch):
    holders = {4: "unused", 8: "spi0 CS0", 17: "lg", 22: "lg", 26: "onewire"}
    monkeypatch.setattr(doctor, "pin_holders", lambda chips: holders)
    monkeypatch.setattr(pi, "service_property", {"ActiveState": "active", "MainPID": "77"}.get)
    pi.put("proc/self/fdinfo/0", "pos:\t0\n")
    pi.put("proc/77/fdinfo/5", "gpio-chip:\tgpiochip0\ngpio-line:\t17\n")
    seen = problems()["Pins"].seen
    assert re.findall(r"GPIO (\d+)", seen) == ["22", "26"]
    assert "onewire" in seen


def test_a_pi_5_battery_that_is_not_charged_is_mentioned(pi, problems):
    pi.remove(SYNCED)
    pi.put("sys/class/rtc/rtc0/battery_voltage", "2500000\n")
    pi.put("sys/class/rtc/rtc0/charging_voltage", "0\n")
    assert "not being charged" in problems()["Clock"].remedy


def test_records_beside_the_settings_on_the_boot_partition_are_refused(problems):
    (found,) = problems(records=Path("/boot/firmware/nimatron/nimatron.db")).values()
    assert "[records] path" in found.remedy


def test_spi_must_be_off_when_its_pins_have_another_job(pi, problems):
    text = '[buttons]\ngo = 8\n[lamps]\ndriver = "none"'
    assert list(problems(text)) == ["SPI"]
    pi.remove("dev/spidev0.0")
    assert problems(text) == {}


def test_what_the_settings_do_not_use_is_not_missed(pi, problems):
    pi.remove("dev")
    off = "".join(f"[{part}]\nenabled = false\n" for part in ("buttons", "sound"))
    assert list(problems(off + '[lamps]\ndriver = "none"', records=None)) == ["Display"]


def test_the_command_exits_1_on_broken_settings_and_leaves_the_good_copy(pi, tmp_path, monkeypatch):
    monkeypatch.setattr(staff, "Machine", lambda: pi)
    config, copy = tmp_path / "config.toml", tmp_path / "last-good.toml"
    copy.write_text("[buttons]\ngo = 5\n")
    runner = CliRunner(env={"STATE_DIRECTORY": str(tmp_path), "XDG_DATA_HOME": "/var/lib/nimatron"})

    config.write_text("[buttons]\ngo = 6\n")
    assert runner.invoke(nimatron, ["doctor", "--config", str(config)]).exit_code == 0

    config.write_text("[buttons]\ngoo = 6\n")
    result = runner.invoke(nimatron, ["doctor", "--json", "--config", str(config)])
    faults = [row for row in map(json.loads, result.stdout.splitlines()) if row["verdict"] != "ok"]
    assert result.exit_code == 1
    assert [row["topic"] for row in faults] == ["Settings"]
    assert "config.toml:2" in faults[0]["remedy"]

    wiring = runner.invoke(nimatron, ["wiring", "--config", str(config)])
    assert "button go   GPIO 5 29" in wiring.stdout
    assert "last good" in wiring.stderr

    config.write_text("")  # a save that was cut short, for which the exhibit uses the copy too
    result = runner.invoke(nimatron, ["doctor", "--config", str(config)])
    assert result.exit_code == 1 and "The file is empty" in result.stdout
