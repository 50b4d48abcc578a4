"""What is wrong with the machine, and what to do about it.

The checks only look. They claim no pin, so they can run beside the exhibit, or inside it.
"""

import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from kiosk.config.settings import Settings
from kiosk.errors import Fault
from kiosk.staff.machine import GROUPS, UNIT, USER, Machine, text_of
from kiosk.staff.wiring import needs_spi, takes_spi_pins

REINSTALL = "Run `sudo make install` again, then reboot."
LASTING = 'Keep them on a volume that lasts: see "Protect the card" in docs/install.md.'
# The unit makes these read-only, which a doctor outside the service would not notice.
GUARDED = ("/boot", "/etc", "/home", "/root", "/usr")
LOW_DISK_MB = 100
HOT_CELSIUS = 80  # where the Pi begins to slow itself
EARLIEST_YEAR = "2025"  # a clock chip with no battery wakes long before this
UNDER_VOLTAGE_SINCE_BOOT = 1 << 16


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "fault"


class Answer(NamedTuple):
    verdict: Verdict
    seen: str
    remedy: str = ""


class Finding(NamedTuple):
    topic: str
    verdict: Verdict
    seen: str
    remedy: str


class DoctorContext(NamedTuple):
    machine: Machine
    settings: Settings
    records: Path | None  # none when they are switched off


def examine(patient: DoctorContext) -> list[Finding]:
    return [Finding(topic, *check(patient)) for topic, check in CHECKS.items()]


def _ok(seen: str) -> Answer:
    return Answer(Verdict.OK, seen)


def _warning(seen: str, remedy: str) -> Answer:
    return Answer(Verdict.WARNING, seen, remedy)


def _fault(seen: str, remedy: str) -> Answer:
    return Answer(Verdict.FAULT, seen, remedy)


def _barred(machine: Machine, devices: list[Path], group: str) -> Answer | None:
    if any(map(machine.may_write, devices)):
        return None
    return _fault(f"This user may not use {devices[0].name}: that needs group {group}.", REINSTALL)


def _service(patient: DoctorContext) -> Answer:
    try:
        state = patient.machine.service_state()
    except Fault as error:
        return _warning(str(error), "Reboot.")
    if state == "not installed":
        return _warning("The exhibit does not start at boot.", "On a Pi: sudo make install")
    if state == "active":
        return _ok("The exhibit is running.")
    return _fault(
        f"The exhibit is not running ({state}).",
        "Reboot. If it stays so, `journalctl -u nimatron -b` tells why.",
    )


def _pins(patient: DoctorContext) -> Answer:
    machine = patient.machine
    if not patient.settings.pin_jobs:
        return _ok("The settings use no pin.")
    if not (chips := machine.find("/dev/gpiochip*")):
        return _fault(
            "This machine has no GPIO pins.",
            'Use a Raspberry Pi, or set [buttons] enabled = false and [lamps] driver = "none".',
        )
    if not find_spec("lgpio"):
        return _fault("The library that drives the pins, lgpio, is missing.", REINSTALL)
    return _barred(machine, chips, "gpio") or _ok("The pins can be used.")


def _spi(patient: DoctorContext) -> Answer:
    devices = patient.machine.find("/dev/spidev0.0")
    if devices and takes_spi_pins(patient.settings):
        return _fault(
            "SPI is on, but the settings give one of its pins (GPIO 7 to 11) another job.",
            "Take dtparam=spi=on out of config.txt on the boot partition, then reboot.",
        )
    if not needs_spi(patient.settings):
        return _ok("The lamps do not need SPI.")
    if not devices:
        return _fault(
            "SPI is off, and the lamps need it.",
            "Add dtparam=spi=on to config.txt on the boot partition, then reboot.",
        )
    return _barred(patient.machine, devices, "spi") or _ok("SPI is on.")


def _groups(patient: DoctorContext) -> Answer:
    if not patient.machine.path(UNIT).exists():
        return _ok("There is no service, so no user to check.")
    entries = [line.split(":") for line in patient.machine.read("/etc/group").splitlines()]
    joined = {entry[0] for entry in entries if USER in entry[-1].split(",")}
    if missing := [group for group in GROUPS if group not in joined]:
        return _fault(f"User {USER} is not in {', '.join(missing)}.", REINSTALL)
    return _ok(f"User {USER} is in every group that it needs.")


def _display(patient: DoctorContext) -> Answer:
    machine = patient.machine
    if not patient.settings.screen.enabled:
        return _ok("The screen is off in the settings.")
    if not (cards := machine.find("/dev/dri/card*")):
        return _fault(
            "There is no graphics driver.",
            "On a Pi, config.txt needs the line dtoverlay=vc4-kms-v3d.",
        )
    sockets = machine.find("/sys/class/drm/card*-*/status")
    used = [s.parent.name.split("-", 1)[1] for s in sockets if text_of(s) == "connected"]
    if not used:
        return _fault("No monitor is found.", "Switch it on, and push its cable in at both ends.")
    return _barred(machine, cards, "video") or _ok(f"A monitor is on {', '.join(used)}.")


def _sound(patient: DoctorContext) -> Answer:
    if not patient.settings.sound.enabled:
        return _ok("Sound is off in the settings.")
    if not (outputs := patient.machine.find("/dev/snd/pcm*p")):
        return _warning(
            "There is no sound output, so the exhibit is silent.",
            "Plug in a USB speaker, or set [sound] enabled = false.",
        )
    return _barred(patient.machine, outputs, "audio") or _ok("There is a sound output.")


def _clock(patient: DoctorContext) -> Answer:
    now = f"{datetime.now():%Y-%m-%d %H:%M}"
    if patient.machine.path("/run/systemd/timesync/synchronized").exists():
        return _ok(f"It is {now}, by the network.")
    if patient.machine.read("/sys/class/rtc/rtc0/date") >= EARLIEST_YEAR:
        return _ok(f"It is {now}, by the clock chip.")
    return _warning(
        f"It says {now}, but nothing keeps it right, so the report's dates may be wrong.",
        "Connect a network, or fit a clock with a battery.",
    )


def _power(patient: DoctorContext) -> Answer:
    remedy = "Use the official supply, and give the lamps a supply of their own."
    alarms = [
        text_of(name.with_name("in0_lcrit_alarm"))
        for name in patient.machine.find("/sys/class/hwmon/*/name")
        if text_of(name) == "rpi_volt"
    ]
    if not alarms:
        return _ok("This machine does not measure its supply.")
    if "1" in alarms:
        return _fault("The voltage is too low now.", remedy)
    # The kernel's alarm lasts a moment; only the firmware remembers.
    with suppress(Fault, ValueError):
        flags = patient.machine.run("vcgencmd", "get_throttled").partition("=")[2]
        if int(flags, 16) & UNDER_VOLTAGE_SINCE_BOOT:
            return _warning("The voltage has been too low since the last boot.", remedy)
    return _ok("The voltage is good.")


def _heat(patient: DoctorContext) -> Answer:
    reading = patient.machine.read("/sys/class/thermal/thermal_zone0/temp")
    if not reading.isdecimal():
        return _ok("This machine does not measure its temperature.")
    celsius = int(reading) // 1000
    seen = f"The processor is at {celsius} °C."
    return _ok(seen) if celsius < HOT_CELSIUS else _warning(seen, "Clear the vents, or fit a fan.")


def _disk(patient: DoctorContext) -> Answer:
    if patient.records is None:
        return _ok("No room is needed.")
    free = shutil.disk_usage(_nearest(patient.machine, patient.records)).free // 1_000_000
    seen = f"{free:,} MB are free for the records."
    if free >= LOW_DISK_MB:
        return _ok(seen)
    return (_warning if free else _fault)(seen, "Delete other files, or use a larger card.")


def _records(patient: DoctorContext) -> Answer:
    machine, _, records = patient
    if records is None:
        return _ok("The records are off in the settings.")
    if machine.path(UNIT).exists() and any(map(records.is_relative_to, GUARDED)):
        return _fault(
            f"The service may not write to {records}, so no game is being saved.",
            "Leave out [records] path, or give a whole path such as /mnt/records/nimatron.db.",
        )
    kind, options = _mount_of(machine, records)
    if kind in ("overlay", "tmpfs"):
        return _fault(f"{records} is kept in memory, and will be lost at the next boot.", LASTING)
    if "ro" in options:
        return _fault(f"{records} is on a read-only volume.", f"The card may be worn. {LASTING}")
    # SQLite makes files beside the database, so the folder counts as much as the file.
    for place in (_nearest(machine, records.parent), _nearest(machine, records)):
        if not machine.may_write(place):
            return _fault(
                f"This user may not write to {place}, so no game is being saved.",
                f"Check that the records' volume is plugged in, and that {USER} owns the folder.",
            )
    return _ok(f"{records} will outlive a reboot.")


def _nearest(machine: Machine, place: Path) -> Path:
    """The place itself, or the closest folder above it that exists and can be seen."""
    for path in map(machine.path, (place, *place.parents)):
        with suppress(OSError):
            if path.exists():
                return path
    return machine.root


def _mount_of(machine: Machine, place: Path) -> tuple[str, list[str]]:
    """The kind and the options of the file system that holds a place."""
    real = _nearest(machine, place).resolve()
    found: tuple[str, list[str]] = ("", [])
    deepest = 0
    for line in machine.read("/proc/mounts").split("\n"):
        match line.split(" "):
            case [_, escaped, kind, options, *_]:
                folder = re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), escaped)
                point = machine.path(folder)
                # Of two mounts on one folder, the later hides the earlier.
                if real.is_relative_to(point) and len(point.parts) >= deepest:
                    found, deepest = (kind, options.split(",")), len(point.parts)
    return found


CHECKS: dict[str, Callable[[DoctorContext], Answer]] = {
    "Service": _service,
    "Pins": _pins,
    "SPI": _spi,
    "Groups": _groups,
    "Display": _display,
    "Sound": _sound,
    "Clock": _clock,
    "Power": _power,
    "Heat": _heat,
    "Disk": _disk,
    "Records": _records,
}
