"""Checks of the computer itself: the service, its user, the clock, the supply and the heat."""

from contextlib import suppress
from datetime import datetime

from hardware.system.clock import chip_agrees, clock_is_right, set_by_network, set_by_staff
from kiosk.errors import Fault
from kiosk.system.doctor.answers import REINSTALL, Answer, DoctorContext, fault, ok, warning
from kiosk.system.machine import GROUPS, UNIT, USER, text_of

HOT_CELSIUS = 80  # where the Pi begins to slow itself
UNDER_VOLTAGE_SINCE_BOOT = 1 << 16
BATTERY_FITTED_MICROVOLTS = 1_000_000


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
    if set_by_staff(machine.root) and not (
        set_by_network(machine.root) or chip_agrees(machine.root)
    ):
        return warning(
            f"It is {now}, as staff set it. It forgets the time when the power is off.",
            f"Fit a clock with a battery.{note}",
        )
    if clock_is_right(machine.root):
        source = "the network" if set_by_network(machine.root) else "the clock chip"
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
