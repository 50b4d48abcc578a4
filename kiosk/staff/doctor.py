"""`nimatron doctor`: what is wrong with the computer, and what to do about it.

The checks only read. They claim no pin, so they can run beside the exhibit, or inside it.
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
USE_LASTING_VOLUME = 'Keep them on a volume that lasts: see "Protect the card" in docs/install.md.'
# The unit makes these read-only, which a doctor outside the service would not notice.
READ_ONLY_TO_SERVICE = ("/boot", "/etc", "/home", "/root", "/usr")
LOW_DISK_MB = 100
HOT_CELSIUS = 80  # where the Pi begins to slow itself
EARLIEST_YEAR = "2025"  # a clock chip with no battery starts with an earlier year
UNDER_VOLTAGE_SINCE_BOOT = 1 << 16


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "fault"


class Answer(NamedTuple):
    verdict: Verdict
    seen: str
    remedy: str = ""


class Diagnosis(NamedTuple):
    topic: str
    verdict: Verdict
    seen: str
    remedy: str


class DoctorContext(NamedTuple):
    machine: Machine
    settings: Settings
    records: Path | None  # none when they are switched off


def examine(context: DoctorContext) -> list[Diagnosis]:
    return [Diagnosis(topic, *check(context)) for topic, check in CHECKS.items()]


def _ok(seen: str) -> Answer:
    return Answer(Verdict.OK, seen)


def _warning(seen: str, remedy: str) -> Answer:
    return Answer(Verdict.WARNING, seen, remedy)


def _fault(seen: str, remedy: str) -> Answer:
    return Answer(Verdict.FAULT, seen, remedy)


def _no_permission(machine: Machine, devices: list[Path], group: str) -> Answer | None:
    if any(map(machine.may_write, devices)):
        return None
    return _fault(f"This user may not use {devices[0].name}: that needs group {group}.", REINSTALL)


def _service(context: DoctorContext) -> Answer:
    try:
        state = context.machine.service_state()
    except Fault as error:
        return _warning(str(error), "Reboot.")
    if state == "not installed":
        return _warning("The exhibit does not start at boot.", "On a Pi: sudo make install")
    if state == "active":
        return _ok("The exhibit is running.")
    return _fault(
        f"The exhibit is not running ({state}).",
        "Reboot. If that does not help, `journalctl -u nimatron -b` shows why.",
    )


def _pins(context: DoctorContext) -> Answer:
    machine = context.machine
    if not context.settings.pin_jobs:
        return _ok("The settings use no pin.")
    if not (chips := machine.find("/dev/gpiochip*")):
        return _fault(
            "This machine has no GPIO pins.",
            'Use a Raspberry Pi, or set [buttons] enabled = false and [lamps] driver = "none".',
        )
    if not find_spec("lgpio"):
        return _fault("The library that drives the pins, lgpio, is missing.", REINSTALL)
    return _no_permission(machine, chips, "gpio") or _ok("The pins can be used.")


def _spi(context: DoctorContext) -> Answer:
    devices = context.machine.find("/dev/spidev0.0")
    if devices and takes_spi_pins(context.settings):
        return _fault(
            "SPI is on, but the settings give one of its pins (GPIO 7 to 11) another job.",
            "Take dtparam=spi=on out of config.txt on the boot partition, then reboot.",
        )
    if not needs_spi(context.settings):
        return _ok("The lamps do not need SPI.")
    if not devices:
        return _fault(
            "SPI is off, and the lamps need it.",
            "Add dtparam=spi=on to config.txt on the boot partition, then reboot.",
        )
    return _no_permission(context.machine, devices, "spi") or _ok("SPI is on.")


def _groups(context: DoctorContext) -> Answer:
    if not context.machine.path(UNIT).exists():
        return _ok("There is no service, so no user to check.")
    entries = [line.split(":") for line in context.machine.read("/etc/group").splitlines()]
    joined = {entry[0] for entry in entries if USER in entry[-1].split(",")}
    if missing := [group for group in GROUPS if group not in joined]:
        return _fault(f"User {USER} is not in {', '.join(missing)}.", REINSTALL)
    return _ok(f"User {USER} is in every group that it needs.")


def _display(context: DoctorContext) -> Answer:
    machine = context.machine
    if not context.settings.screen.enabled:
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
    return _no_permission(machine, cards, "video") or _ok(f"A monitor is on {', '.join(used)}.")


def _sound(context: DoctorContext) -> Answer:
    if not context.settings.sound.enabled:
        return _ok("Sound is off in the settings.")
    if not (outputs := context.machine.find("/dev/snd/pcm*p")):
        return _warning(
            "There is no sound output, so the exhibit is silent.",
            "Plug in a USB speaker, or set [sound] enabled = false.",
        )
    return _no_permission(context.machine, outputs, "audio") or _ok("There is a sound output.")


def _clock(context: DoctorContext) -> Answer:
    now = f"{datetime.now():%Y-%m-%d %H:%M}"
    if context.machine.path("/run/systemd/timesync/synchronized").exists():
        return _ok(f"It is {now}, by the network.")
    if context.machine.read("/sys/class/rtc/rtc0/date") >= EARLIEST_YEAR:
        return _ok(f"It is {now}, by the clock chip.")
    return _warning(
        f"It says {now}, but no network or clock chip sets it, so the report's dates may be wrong.",
        "Connect a network, or fit a clock with a battery.",
    )


def _power(context: DoctorContext) -> Answer:
    remedy = "Use the official supply, and give the lamps a supply of their own."
    alarms = [
        text_of(name.with_name("in0_lcrit_alarm"))
        for name in context.machine.find("/sys/class/hwmon/*/name")
        if text_of(name) == "rpi_volt"
    ]
    if not alarms:
        return _ok("This machine does not measure its supply.")
    if "1" in alarms:
        return _fault("The voltage is too low now.", remedy)
    # The kernel's alarm lasts a moment; only the firmware remembers.
    with suppress(Fault, ValueError):
        flags = context.machine.run("vcgencmd", "get_throttled").partition("=")[2]
        if int(flags, 16) & UNDER_VOLTAGE_SINCE_BOOT:
            return _warning("The voltage has been too low since the last boot.", remedy)
    return _ok("The voltage is good.")


def _heat(context: DoctorContext) -> Answer:
    reading = context.machine.read("/sys/class/thermal/thermal_zone0/temp")
    if not reading.isdecimal():
        return _ok("This machine does not measure its temperature.")
    celsius = int(reading) // 1000
    seen = f"The processor is at {celsius} °C."
    return _ok(seen) if celsius < HOT_CELSIUS else _warning(seen, "Clear the vents, or fit a fan.")


def _disk(context: DoctorContext) -> Answer:
    if context.records is None:
        return _ok("The records are off, so no disk space is needed.")
    free = shutil.disk_usage(_nearest_existing(context.machine, context.records)).free // 1_000_000
    seen = f"{free:,} MB are free for the records."
    if free >= LOW_DISK_MB:
        return _ok(seen)
    return (_warning if free else _fault)(seen, "Delete other files, or use a larger card.")


def _records(context: DoctorContext) -> Answer:
    machine, _, records = context
    if records is None:
        return _ok("The records are off in the settings.")
    if machine.path(UNIT).exists() and any(map(records.is_relative_to, READ_ONLY_TO_SERVICE)):
        return _fault(
            f"The service may not write to {records}, so no game is being saved.",
            "Leave out [records] path, or give a whole path such as /mnt/records/nimatron.db.",
        )
    kind, options = _mount_of(machine, records)
    if kind in ("overlay", "tmpfs"):
        return _fault(
            f"{records} is kept in memory, and will be lost at the next boot.", USE_LASTING_VOLUME
        )
    if "ro" in options:
        return _fault(
            f"{records} is on a read-only volume.", f"The card may be worn. {USE_LASTING_VOLUME}"
        )
    # SQLite makes files beside the database, so the folder must be writable too.
    for place in (_nearest_existing(machine, records.parent), _nearest_existing(machine, records)):
        if not machine.may_write(place):
            return _fault(
                f"This user may not write to {place}, so no game is being saved.",
                f"Check that the records' volume is plugged in, and that {USER} owns the folder.",
            )
    return _ok(f"{records} is kept after a reboot.")


def _nearest_existing(machine: Machine, place: Path) -> Path:
    """The place itself, or the closest folder above it that exists and can be seen."""
    for path in map(machine.path, (place, *place.parents)):
        with suppress(OSError):
            if path.exists():
                return path
    return machine.root


def _mount_of(machine: Machine, place: Path) -> tuple[str, list[str]]:
    """The kind and the options of the file system that holds a place."""
    real = _nearest_existing(machine, place).resolve()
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
