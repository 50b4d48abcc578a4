"""Checks of what is plugged in: the pins, the lamps, the monitor and the speaker."""

from importlib.util import find_spec
from pathlib import Path

from hardware.audio.sound_cards import cards_to_try
from hardware.gpio.core_clock import MODEL, board_section, is_fixed
from hardware.gpio.header import SPI_JOBS
from hardware.gpio.pin_holders import pin_holders, pins_of_process
from hardware.lamps import boot_settings, driver_of
from hardware.panel import HardwareFault
from kiosk.errors import Fault
from kiosk.system.boot_files import CONFIG_TXT
from kiosk.system.doctor.answers import REINSTALL, Answer, DoctorContext, fault, ok, warning
from kiosk.system.machine import Machine
from kiosk.system.wiring import needs_spi, takes_spi_pins

LGPIO_USER = "lg"  # the name under which any program that uses lgpio holds a pin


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
    if not needs_spi(context.settings):
        return ok("The lamps do not need SPI.")
    if not devices:
        return fault(
            "SPI is off, and the lamps need it.",
            "Add dtparam=spi=on to config.txt on the boot partition, then reboot.",
        )
    return _no_permission(context.machine, devices, "spi") or ok("SPI is on.")


def check_boot_settings(context: DoctorContext) -> Answer:
    machine = context.machine
    sections = ("all", board_section(machine.read(MODEL)))
    needed = [
        line for name in sections for line in boot_settings(context.settings.lamps).get(name, ())
    ]
    if missing := [line for line in needed if line not in machine.read(CONFIG_TXT).split()]:
        return fault(f"The lamps need {', '.join(missing)} in config.txt.", REINSTALL)
    if driver_of(context.settings.lamps).needs_fixed_clock and not is_fixed(machine.read(MODEL)):
        return fault("The Pi's core clock is not fixed, so the strip stays dark.", REINSTALL)
    return ok(
        "config.txt has the lamps' lines."
        if needed
        else "The lamps need no special lines in config.txt."
    )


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
