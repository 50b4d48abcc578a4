"""Make a Pi start the exhibit at boot, and undo that. Both can be run any number of times."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath, PurePosixPath

from hardware.lamps import driver_of
from kiosk.config.load import load
from kiosk.config.reference import reference
from kiosk.config.settings import Settings
from kiosk.errors import Fault
from kiosk.system import boot_files, protect
from kiosk.system.boot_files import BOOT, CMDLINE, CONFIG_TXT, HIDDEN_CONSOLE, VISIBLE_CONSOLE
from kiosk.system.machine import GROUPS, SERVICE, STATE, UNIT, USER, Machine
from kiosk.system.system_files import edit, remove_templates, start_at_boot, write, write_templates
from kiosk.system.wiring import takes_spi_pins

BOOT_SETTINGS = BOOT / "nimatron/config.toml"
WRAPPER = PurePosixPath("/usr/local/bin/nimatron")
SYSUSERS = PurePosixPath("/etc/sysusers.d/nimatron.conf")
LOCK_CONSOLE = PurePosixPath("/usr/local/sbin/nimatron-lock-console")
TEMPLATES = {
    UNIT: "nimatron.service",
    WRAPPER: "nimatron.sh",
    SYSUSERS: "sysusers.conf",
    LOCK_CONSOLE: "lock-console.py.in",
    UNIT.with_name("nimatron-set-clock@.service"): "set-clock.service",
    PurePosixPath("/etc/polkit-1/rules.d/50-nimatron.rules"): "polkit.rules",
    PurePosixPath("/etc/sysctl.d/99-nimatron.conf"): "sysctl.conf",
    PurePosixPath("/etc/systemd/logind.conf.d/50-nimatron.conf"): "logind.conf",
    PurePosixPath("/etc/systemd/system.conf.d/50-nimatron.conf"): "system.conf",
    PurePosixPath("/etc/systemd/system/ctrl-alt-del.target"): "ctrl-alt-del.target",
    PurePosixPath("/etc/udev/rules.d/90-nimatron.rules"): "udev.rules",
}

NO_BLANKING = "consoleblank=0"
NO_BOOT_TEXT = ("quiet", "loglevel=1", "logo.nologo")
# Without these, a Pi keeps driving the output pins of a process that has died.
RELEASE_PINS = ("pinctrl_bcm2835.persist_gpio_outputs=n", "pinctrl_rp1.persist_gpio_outputs=n")
NO_DRIVER = '# No lamp is driven until you replace "none" with your driver.\ndriver = "none"'


def write_files(machine: Machine, program: PurePath, config: Path | None) -> Iterator[str]:
    """Write everything under the machine's root, run nothing, and tell what was done."""
    if program == WRAPPER:
        raise Fault(f"The install would overwrite {WRAPPER}. Install Nimatron in a venv.")
    on_boot = machine.path(BOOT_SETTINGS)
    if config is None and not on_boot.exists():
        write(on_boot, re.sub(r"(?m)^driver = \S+", NO_DRIVER, reference()))
        (on_boot.parent / "translations").mkdir(exist_ok=True)
        yield f"Wrote {on_boot}"
    settings = load(config or on_boot)

    earlier = _options_added_earlier(machine)
    owners_cmdline = boot_files.without_options(machine.read(CMDLINE), earlier)
    added = _options_to_add(machine, settings, owners_cmdline, earlier)
    config_name = str(config.absolute() if config else BOOT_SETTINGS)
    yield from write_templates(
        machine,
        TEMPLATES,
        command=f"{_unit_program(str(program))} run --config {_unit_argument(config_name)}",
        program=shlex.quote(str(program)),
        config=shlex.quote(config_name),
        memberships="\n".join(f"m {USER} {group}" for group in GROUPS),
        lock_console=str(LOCK_CONSOLE),
        options=" ".join(added),
    )
    start_at_boot(machine, UNIT, True)

    def with_our_options(text: str) -> str:
        if added == earlier and not boot_files.missing_options(text, added):
            return text
        return boot_files.with_options(boot_files.without_options(text, earlier), added)

    sections = {"all": [] if takes_spi_pins(settings) else ["dtparam=spi=on"]}
    for name, lines in driver_of(settings.lamps).boot_settings.items():
        sections.setdefault(name, []).extend(lines)
    yield from edit(machine.path(CONFIG_TXT), lambda text: boot_files.with_block(text, sections))
    yield from edit(machine.path(CMDLINE), with_our_options)
    if settings.lamps.driver == "none":
        yield f"No lamp is driven yet. If you have lamps, set [lamps] driver in {config_name}."


def set_up(machine: Machine, program: PurePath, config: Path | None) -> Iterator[str]:
    """Write the files, make the user, and restart the exhibit if it is running."""
    _refuse_if_protected(machine)
    yield from write_files(machine, program, config)
    machine.run("systemd-sysusers", str(SYSUSERS))
    # systemd would make it at the first start, but `doctor` may be run before that.
    machine.run("install", "-d", "-o", USER, "-g", USER, str(STATE))
    for flag, needed in (("-x", program), ("-r", config.absolute() if config else BOOT_SETTINGS)):
        try:
            machine.run("runuser", "-u", USER, "--", "test", flag, str(needed))
        except Fault:
            start_at_boot(machine, UNIT, False)
            raise Fault(
                f"The exhibit will not start, as its user may not use {needed}. "
                "Move that out of the home folder, or use `sudo make install`."
            ) from None
    if machine.has_systemd:
        machine.run("systemctl", "daemon-reload")
        # Restart only. A first start would take over the console of the person who is installing,
        # so that waits for the next boot.
        machine.run("systemctl", "try-restart", SERVICE)
    yield "Installed. The exhibit starts at every boot; to boot now: sudo reboot"


def remove_files(machine: Machine) -> Iterator[str]:
    """Undo `write_files` and `protect`, except for the settings."""
    _refuse_if_protected(machine)
    start_at_boot(machine, UNIT, False)
    if not machine.path(UNIT).exists():
        yield "Nimatron is not installed here."
        return
    if machine.path(protect.VOLUME_UNIT).exists():
        yield from protect.switch_off(machine)
    added = _options_added_earlier(machine)
    yield from edit(machine.path(CONFIG_TXT), boot_files.without_block)
    yield from edit(machine.path(CMDLINE), lambda text: boot_files.without_options(text, added))
    yield from remove_templates(machine, TEMPLATES)
    yield f"Kept the settings, the records in {STATE} and the user that owns them."


def stop_and_remove(machine: Machine) -> Iterator[str]:
    """Stop the exhibit, remove its files, and bring back the login prompt."""
    _refuse_if_protected(machine)
    known_to_systemd = machine.service_state() != "not installed"
    if known_to_systemd:
        machine.run("systemctl", "stop", SERVICE)
        with suppress(Fault):  # a reboot unlocks it too
            machine.run(str(LOCK_CONSOLE), "--off")
    yield from remove_files(machine)
    if known_to_systemd:
        machine.run("systemctl", "daemon-reload")
        machine.run("systemctl", "start", "getty@tty1.service")


def _refuse_if_protected(machine: Machine) -> None:
    if protect.overlay_is_active(machine) or machine.path(protect.VOLUME).exists():
        raise Fault("The card is protected. First run `nimatron protect --off`, and reboot.")


def _options_added_earlier(machine: Machine) -> list[str]:
    """The kernel options that an earlier install added. The unit lists them for uninstall."""
    unit = machine.read(UNIT)
    if listed := re.search(r"^# Added to cmdline\.txt:(.*)", unit, re.MULTILINE):
        return listed[1].split()
    return [NO_BLANKING] if "`nimatron install`" in unit else []  # release 1.0 kept no list


def _options_to_add(
    machine: Machine, settings: Settings, cmdline: str, earlier: list[str]
) -> list[str]:
    present = boot_files.kernel_options(cmdline)
    hidden = [HIDDEN_CONSOLE] if VISIBLE_CONSOLE in present else []
    video = [option for option in earlier if option.startswith("video=")]
    # With the monitor switched off, the earlier choice stays. With no systemd this is an image,
    # and /sys shows the monitors of the computer that builds it.
    if machine.has_systemd and (monitors := machine.monitors()):
        video = [
            option
            for monitor in monitors
            if (option := monitor.full_hd_option(settings.screen.size))
            and not any(word.startswith(f"video={monitor.socket}:") for word in present)
        ]
    always = [*NO_BOOT_TEXT, NO_BLANKING, *RELEASE_PINS]
    return [*hidden, *video, *boot_files.missing_options(cmdline, always)]


def _unit_word(text: str) -> str:
    """One word of a unit's command line, by the rules of systemd.syntax(7)."""
    text = re.sub(r'[\\"]', r"\\\g<0>", text).replace("%", "%%")
    # Control characters, and the bytes of a file name that are not UTF-8.
    text = re.sub("[\x00-\x1f\x7f\udc80-\udcff]", lambda c: f"\\x{ord(c[0]) & 0xFF:02x}", text)
    return text if re.fullmatch(r"[\w/.-]+", text, re.ASCII) else f'"{text}"'


def _unit_argument(text: str) -> str:
    return _unit_word(text.replace("$", "$$"))


def _unit_program(path: str) -> str:
    """The program's path, escaped. systemd allows fewer characters in it than in an argument."""
    if re.fullmatch(r"[\w/.% -]+", path):
        return _unit_word(path)
    return " ".join(map(_unit_argument, ("/bin/sh", "-c", 'exec "$0" "$@"', path)))
