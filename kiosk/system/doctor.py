"""`nimatron doctor`: what is wrong with the computer, and what to do about it.

The checks only read. They claim no pin, so they can run beside the exhibit, or inside it.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from hardware.audio.sound_cards import cards_to_try
from hardware.gpio.core_clock import MODEL, board_section, is_fixed
from hardware.gpio.header import SPI_JOBS
from hardware.gpio.pin_holders import pin_holders, pins_of_process
from hardware.lamps import driver_of
from hardware.panel import HardwareFault
from hardware.system.clock import chip_agrees, clock_is_right, set_by_network, set_by_staff
from kiosk.config.settings import Settings
from kiosk.errors import Fault
from kiosk.system.boot_files import CMDLINE, CONFIG_TXT
from kiosk.system.machine import GROUPS, STATE, UNIT, USER, Machine, text_of
from kiosk.system.protect import overlay_is_active, overlay_options
from kiosk.system.wiring import takes_spi_pins

REINSTALL = "Run `sudo make install` again, then reboot."
HOT_CELSIUS = 80  # where the Pi begins to slow itself
UNDER_VOLTAGE_SINCE_BOOT = 1 << 16
BATTERY_FITTED_MICROVOLTS = 1_000_000
LGPIO_USER = "lg"  # the name under which any program that uses lgpio holds a pin
USE_LASTING_VOLUME = 'Keep them on a permanent volume: see "Protect the card" in docs/install.md.'
# The systemd unit makes these folders read-only. Outside the service they look writable.
READ_ONLY_TO_SERVICE = ("/boot", "/etc", "/home", "/root", "/usr")
LOW_DISK_MB = 100


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "fault"


class Answer(NamedTuple):
    verdict: Health
    seen: str
    remedy: str = ""


class DoctorContext(NamedTuple):
    machine: Machine
    settings: Settings
    records: Path | None  # `None` when the records are switched off


ok = partial(Answer, Health.OK)
warning = partial(Answer, Health.WARNING)
fault = partial(Answer, Health.FAULT)


def check_service(context: DoctorContext) -> Answer:
    try:
        state = context.machine.service_state()
    except Fault as error:
        return warning(str(error), "Reboot.")
    if state == "not installed":
        return warning("The exhibit does not start at boot.", "On a Pi: sudo make install")
    if state == "active":
        return ok("The exhibit is running.")
    return fault(
        f"The exhibit is not running ({state}).",
        "Reboot. If that does not help, `journalctl -u nimatron -b` shows why.",
    )


def check_groups(context: DoctorContext) -> Answer:
    if not context.machine.path(UNIT).exists():
        return ok("There is no service, so no user to check.")
    entries = [line.split(":") for line in context.machine.read("/etc/group").splitlines()]
    joined = {entry[0] for entry in entries if USER in entry[-1].split(",")}
    if missing := [group for group in GROUPS if group not in joined]:
        return fault(f"User {USER} is not in {', '.join(missing)}.", REINSTALL)
    return ok(f"User {USER} is in every group that it needs.")


def check_clock(context: DoctorContext) -> Answer:
    machine, now = context.machine, f"{datetime.now():%Y-%m-%d %H:%M}"
    # Only a Pi 5's clock has these two files.
    battery = machine.read("/sys/class/rtc/rtc0/battery_voltage")
    charging = machine.read("/sys/class/rtc/rtc0/charging_voltage")
    note = ""
    if battery.isdecimal() and int(battery) > BATTERY_FITTED_MICROVOLTS and charging == "0":
        note = ' Its battery is not being charged: see "Clock" in docs/install.md.'
    by_network = set_by_network(machine.root)
    if set_by_staff(machine.root) and not (by_network or chip_agrees(machine.root)):
        return warning(
            f"It is {now}, as staff set it. It forgets the time when the power is off.",
            f"Fit a clock with a battery.{note}",
        )
    if clock_is_right(machine.root):
        source = "the network" if by_network else "the clock chip"
        return ok(f"It is {now}, by {source}.{note}")
    return warning(
        f"It says {now}, but no network or clock chip sets it, so the report's dates may be wrong.",
        f"Set it on the service screen, connect a network, or fit a clock with a battery.{note}",
    )


def check_power(context: DoctorContext) -> Answer:
    remedy = "Use the official supply, and give the lamps a supply of their own."
    alarms = [
        text_of(name.with_name("in0_lcrit_alarm"))
        for name in context.machine.find("/sys/class/hwmon/*/name")
        if text_of(name) == "rpi_volt"
    ]
    if not alarms:
        return ok("This machine does not measure its supply.")
    if "1" in alarms:
        return fault("The voltage is too low now.", remedy)
    # The kernel's low-voltage alarm clears at once. Only the firmware keeps a record of it.
    with suppress(Fault, ValueError):
        flags = context.machine.run("vcgencmd", "get_throttled").partition("=")[2]
        if int(flags, 16) & UNDER_VOLTAGE_SINCE_BOOT:
            return warning("The voltage has been too low since the last boot.", remedy)
    return ok("The voltage is good.")


def check_heat(context: DoctorContext) -> Answer:
    reading = context.machine.read("/sys/class/thermal/thermal_zone0/temp")
    if not reading.isdecimal():
        return ok("This machine does not measure its temperature.")
    celsius = int(reading) // 1000
    seen = f"The processor is at {celsius} °C."
    return ok(seen) if celsius < HOT_CELSIUS else warning(seen, "Clear the vents, or fit a fan.")


def check_pins(context: DoctorContext) -> Answer:
    machine = context.machine
    if not context.settings.pin_jobs:
        return ok("The settings use no pin.")
    if not (chips := machine.find("/dev/gpiochip*")):
        return fault(
            "This machine has no GPIO pins.",
            'Use a Raspberry Pi, or set [buttons] enabled = false and [lamps] driver = "none".',
        )
    if not find_spec("lgpio"):
        return fault("The library that drives the pins, lgpio, is missing.", REINSTALL)
    if held := _held_by_others(context, chips):
        return fault(
            " ".join(held),
            "Choose another pin in the settings, stop that program, or remove its dtoverlay "
            "line from config.txt.",
        )
    return _no_permission(machine, chips, "gpio") or ok("The pins can be used.")


def _held_by_others(context: DoctorContext, chips: list[Path]) -> list[str]:
    """A sentence for each pin in the settings that the exhibit cannot get."""
    machine, jobs = context.machine, context.settings.pin_jobs
    spi_is_on = bool(machine.find("/dev/spidev0.0"))  # `check_spi` deals with its pins
    held = {
        pin: user
        for pin, user in pin_holders(chips).items()
        if pin in jobs and not (spi_is_on and pin in SPI_JOBS)
    }
    if not held:
        return []
    try:
        exhibit = machine.service_property("MainPID") if machine.has_systemd else "0"
        processes = [machine.path(f"/proc/{pid}") for pid in ("self", exhibit) if pid != "0"]
        ours = {pin for process in processes for pin in pins_of_process(process)}
    except (Fault, OSError):  # this user may not look into the exhibit's process
        ours = {pin for pin, user in held.items() if user == LGPIO_USER}
    names = {"": "a kernel driver", LGPIO_USER: "another program that uses lgpio"}
    return [
        f"GPIO {pin} ({jobs[pin]}) is held by {names.get(user, repr(user))}."
        for pin, user in held.items()
        if pin not in ours
    ]


def check_spi(context: DoctorContext) -> Answer:
    devices = context.machine.find("/dev/spidev0.0")
    if devices and takes_spi_pins(context.settings):
        return fault(
            "SPI is on, but the settings give one of its pins (GPIO 7 to 11) another job.",
            "Take dtparam=spi=on out of config.txt on the boot partition, then reboot.",
        )
    if not driver_of(context.settings.lamps).uses_spi:
        return ok("The lamps do not need SPI.")
    if not devices:
        return fault(
            "SPI is off, and the lamps need it.",
            "Add dtparam=spi=on to config.txt on the boot partition, then reboot.",
        )
    return _no_permission(context.machine, devices, "spi") or ok("SPI is on.")


def check_boot_settings(context: DoctorContext) -> Answer:
    machine, driver = context.machine, driver_of(context.settings.lamps)
    sections = ("all", board_section(machine.read(MODEL)))
    needed = [line for name in sections for line in driver.boot_settings.get(name, ())]
    if missing := [line for line in needed if line not in machine.read(CONFIG_TXT).split()]:
        return fault(f"The lamps need {', '.join(missing)} in config.txt.", REINSTALL)
    if driver.needs_fixed_clock and not is_fixed(machine.read(MODEL)):
        return fault("The Pi's core clock is not fixed, so the strip stays dark.", REINSTALL)
    if needed:
        return ok("config.txt has the lamps' lines.")
    return ok("The lamps need no special lines in config.txt.")


def check_display(context: DoctorContext) -> Answer:
    machine = context.machine
    if not context.settings.screen.enabled:
        return ok("The screen is off in the settings.")
    if not (cards := machine.find("/dev/dri/card*")):
        return fault(
            "There is no graphics driver.",
            "On a Pi, config.txt needs the line dtoverlay=vc4-kms-v3d.",
        )
    if not (monitors := machine.monitors()):
        return fault("No monitor is found.", "Switch it on, and push its cable in at both ends.")
    if refused := _no_permission(machine, cards, "video"):
        return refused
    for monitor in monitors:
        option = monitor.full_hd_option(context.settings.screen.size)
        if option and f"video={monitor.socket}:" not in machine.read("/proc/cmdline"):
            return warning(
                "The monitor is {}x{}, which a Pi draws slowly.".format(*monitor.sizes[0]),
                f"Add {option} to the end of the line in cmdline.txt, then reboot.",
            )
    return ok(f"A monitor is on {', '.join(monitor.socket for monitor in monitors)}.")


def check_sound(context: DoctorContext) -> Answer:
    if not context.settings.sound.enabled:
        return ok("Sound is off in the settings.")
    if not (outputs := context.machine.find("/dev/snd/pcm*p")):
        return warning(
            "There is no sound output, so the exhibit is silent.",
            "Plug in a USB speaker, or set [sound] enabled = false.",
        )
    try:
        cards = cards_to_try(context.settings.sound.card)
    except HardwareFault as error:
        return warning("The chosen sound card is missing, so the exhibit is silent.", str(error))
    chosen = f'the card "{cards[0]}"' if cards else "the system's default card"
    return _no_permission(context.machine, outputs, "audio") or ok(f"Sound goes to {chosen}.")


def _no_permission(machine: Machine, devices: list[Path], group: str) -> Answer | None:
    if any(map(machine.may_write, devices)):
        return None
    return fault(f"This user may not use {devices[0].name}: that needs group {group}.", REINSTALL)


def check_disk(context: DoctorContext) -> Answer:
    if context.records is None:
        return ok("The records are off, so no disk space is needed.")
    free = shutil.disk_usage(context.machine.nearest_existing(context.records)).free // 1_000_000
    seen = f"{free:,} MB are free for the records."
    if free >= LOW_DISK_MB:
        return ok(seen)
    return (warning if free else fault)(seen, "Delete other files, or use a larger card.")


def check_records(context: DoctorContext) -> Answer:
    machine, _, records = context
    if records is None:
        return ok("The records are off in the settings.")
    if machine.path(UNIT).exists() and any(map(records.is_relative_to, READ_ONLY_TO_SERVICE)):
        return fault(
            f"The service may not write to {records}, so no game is being saved.",
            "Leave out [records] path, or give a full path such as /mnt/records/nimatron.db.",
        )
    _, kind, options = machine.mount_of(records)
    if kind in ("overlay", "tmpfs"):
        return fault(
            f"{records} is kept in memory, and will be lost at the next boot.", USE_LASTING_VOLUME
        )
    if "ro" in options:
        return fault(
            f"{records} is on a read-only volume.", f"The card may be worn. {USE_LASTING_VOLUME}"
        )
    # SQLite makes files beside the database, so the folder must be writable too.
    for place in (machine.nearest_existing(records.parent), machine.nearest_existing(records)):
        if not machine.may_write(place):
            return fault(
                f"This user may not write to {place}, so no game is being saved.",
                f"Check that the records' volume is plugged in, and that {USER} owns the folder.",
            )
    return ok(f"{records} is kept after a reboot.")


def check_card(context: DoctorContext) -> Answer:
    """The overlay can fail to start with no message, so compare boot options with mounts."""
    machine = context.machine
    asked_at_boot = bool(overlay_options(machine.read("/proc/cmdline")))
    asked_now = bool(overlay_options(machine.read(CMDLINE)))
    if not overlay_is_active(machine):
        if asked_at_boot and asked_now:
            return fault(
                "The card should be protected, but the read-only overlay did not start.",
                "Check that config.txt has auto_initramfs=1. Then run "
                "`sudo update-initramfs -u -k all`, and reboot.",
            )
        if asked_now:
            return warning("The card is not protected until the next boot.", "Reboot.")
        return ok("The card is not protected. `nimatron protect` makes the system read-only.")
    if not asked_at_boot:
        return ok("The system is on an overlay that `nimatron protect` did not set up.")
    if machine.mount_of(Path(STATE)).kind == "overlay":
        return fault(
            f"The system is read-only, and {STATE} is not on a permanent volume. Settings "
            "that are changed on the screen will be lost.",
            "`journalctl -u nimatron-records -b` may show why. Run `nimatron protect --off`, "
            "reboot, and run `nimatron protect`.",
        )
    if not asked_now:
        return warning(
            "The card is protected only until the next boot.", "Reboot, or run `nimatron protect`."
        )
    return ok("The card is protected: the system is read-only.")


CHECKS: dict[str, Callable[[DoctorContext], Answer]] = {
    "Service": check_service,
    "Pins": check_pins,
    "SPI": check_spi,
    "Groups": check_groups,
    "Display": check_display,
    "Sound": check_sound,
    "Clock": check_clock,
    "Power": check_power,
    "Heat": check_heat,
    "Disk": check_disk,
    "Records": check_records,
    "Card": check_card,
    "Boot": check_boot_settings,
}


def examine(context: DoctorContext) -> dict[str, Answer]:
    """The answer for each topic."""
    return {topic: check(context) for topic, check in CHECKS.items()}
