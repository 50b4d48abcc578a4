"""Make a Pi start the exhibit at boot, and undo that. Both can be run any number of times."""

import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path, PurePath, PurePosixPath

from kiosk import safe_write
from kiosk.config.load import load
from kiosk.config.reference import reference
from kiosk.config.settings import Settings
from kiosk.errors import Fault
from kiosk.staff.machine import GROUPS, SERVICE, UNIT, USER, Machine
from kiosk.staff.wiring import takes_spi_pins

BOOT = PurePosixPath("/boot/firmware")
BOOT_SETTINGS = BOOT / "nimatron/config.toml"
STATE = PurePosixPath("/var/lib/nimatron")
ENABLED = UNIT.parent / "multi-user.target.wants" / SERVICE
WRAPPER = PurePosixPath("/usr/local/bin/nimatron")
SYSUSERS = PurePosixPath("/etc/sysusers.d/nimatron.conf")
TEMPLATES = {
    UNIT: "nimatron.service",
    WRAPPER: "nimatron.sh",
    SYSUSERS: "sysusers.conf",
    PurePosixPath("/etc/polkit-1/rules.d/50-nimatron.rules"): "polkit.rules",
    PurePosixPath("/etc/systemd/system.conf.d/50-nimatron.conf"): "watchdog.conf",
}

# "[all]" ends whichever board's section the file was in.
SPI_LINES = "\n# Nimatron's lamps\n[all]\ndtparam=spi=on\n"
NO_BLANKING = "consoleblank=0"


def write_files(machine: Machine, program: PurePath, config: Path | None) -> Iterator[str]:
    """Write everything under the machine's root, run nothing, and tell what was done."""
    if program == WRAPPER:
        raise Fault(f"The install would overwrite {WRAPPER}. Install Nimatron in a venv.")
    on_boot = machine.path(BOOT_SETTINGS)
    if config is None and not on_boot.exists():
        _replace(on_boot, reference())
        (on_boot.parent / "translations").mkdir(exist_ok=True)
        yield f"Wrote {on_boot}"
    settings = load(config or on_boot)

    values = _values(str(program), str(config.absolute() if config else BOOT_SETTINGS))
    for place, name in TEMPLATES.items():
        template = (files("kiosk.staff") / "files" / name).read_text(encoding="utf-8")
        text = re.sub(r"@(\w+)@", lambda found: values[found[1]], template)
        _replace(machine.path(place), text, mode=0o755 if place == WRAPPER else 0o644)
        yield f"Wrote {machine.path(place)}"
    link = machine.path(ENABLED)
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(f"../{SERVICE}")

    yield from _edit(machine.path(BOOT / "config.txt"), lambda text: _with_spi(text, settings))
    yield from _edit(machine.path(BOOT / "cmdline.txt"), _with_no_blanking)


def set_up(machine: Machine, program: PurePath, config: Path | None) -> Iterator[str]:
    """Write the files, make the user, and restart the exhibit if it is running."""
    yield from write_files(machine, program, config)
    machine.run("systemd-sysusers", str(SYSUSERS))
    # systemd would make it at the first start, but `doctor` may be asked before that.
    machine.run("install", "-d", "-o", USER, "-g", USER, str(STATE))
    for flag, needed in (("-x", program), ("-r", config.absolute() if config else BOOT_SETTINGS)):
        try:
            machine.run("runuser", "-u", USER, "--", "test", flag, str(needed))
        except Fault:
            machine.path(ENABLED).unlink()
            raise Fault(
                f"The exhibit will not start, as its user may not use {needed}. "
                "Move that out of the home folder, or use `sudo make install`."
            ) from None
    if machine.has_systemd:
        machine.run("systemctl", "daemon-reload")
        # A first start would take the console from whoever is typing this, so it waits for a boot.
        machine.run("systemctl", "try-restart", SERVICE)
    yield "Installed. The exhibit starts at every boot; to boot now: sudo reboot"


def remove_files(machine: Machine) -> Iterator[str]:
    """Undo `write_files`, except for the settings."""
    was_installed = machine.path(UNIT).exists()
    machine.path(ENABLED).unlink(missing_ok=True)
    if not was_installed:
        yield "Nimatron is not installed here."
        return
    yield from _edit(machine.path(BOOT / "config.txt"), _without_spi)
    yield from _edit(machine.path(BOOT / "cmdline.txt"), _without_no_blanking)
    # The unit goes last, so that an uninstall that was cut short can be run again.
    for place in reversed(TEMPLATES):
        with suppress(FileNotFoundError):
            machine.path(place).unlink()
            yield f"Removed {machine.path(place)}"
    yield f"Kept the settings, the records in {STATE} and the user that owns them."


def take_down(machine: Machine) -> Iterator[str]:
    """Stop the exhibit, then remove its files."""
    known_to_systemd = machine.service_state() != "not installed"
    if known_to_systemd:
        machine.run("systemctl", "stop", SERVICE)
    yield from remove_files(machine)
    if known_to_systemd:
        machine.run("systemctl", "daemon-reload")
        machine.run("systemctl", "start", "getty@tty1.service")


def _values(program: str, config: str) -> dict[str, str]:
    return {
        "command": f"{_unit_program(program)} run --config {_unit_argument(config)}",
        "program": shlex.quote(program),
        "config": shlex.quote(config),
        "state": str(STATE),
        "user": USER,
        "groups": " ".join(GROUPS),
        "memberships": "\n".join(f"m {USER} {group}" for group in GROUPS),
    }


def _unit_word(text: str) -> str:
    """One word of a unit's command line, by the rules of systemd.syntax(7)."""
    text = re.sub(r'[\\"]', r"\\\g<0>", text).replace("%", "%%")
    # Control characters, and the bytes of a file name that are not UTF-8.
    text = re.sub("[\x00-\x1f\x7f\udc80-\udcff]", lambda c: f"\\x{ord(c[0]) & 0xFF:02x}", text)
    return text if re.fullmatch(r"[\w/.-]+", text, re.ASCII) else f'"{text}"'


def _unit_argument(text: str) -> str:
    return _unit_word(text.replace("$", "$$"))


def _unit_program(path: str) -> str:
    """systemd refuses some characters in a program's name that it takes in an argument."""
    if re.fullmatch(r"[\w/.% -]+", path):
        return _unit_word(path)
    return " ".join(map(_unit_argument, ("/bin/sh", "-c", 'exec "$0" "$@"', path)))


def _with_spi(text: str, settings: Settings) -> str:
    if takes_spi_pins(settings):
        return _without_spi(text)
    return text if _without_spi(text) != text else text + SPI_LINES


def _without_spi(text: str) -> str:
    # Notepad may have changed the line ends. Lines added after ours rely on our "[all]".
    ours = re.search(re.escape(SPI_LINES).replace("\\\n", r"\r?\n"), text)
    if not ours:
        return text
    before, after = text[: ours.start()], text[ours.end() :]
    return f"{before}\n[all]\n{after}" if after.strip() else before


def _with_no_blanking(text: str) -> str:
    """The kernel reads one line, and the last value that it finds there."""
    blanking = [word for word in text.split() if word.startswith("consoleblank=")]
    if blanking[-1:] == [NO_BLANKING]:
        return text
    line = text.rstrip()
    return f"{line} {NO_BLANKING}{text[len(line) :]}"


def _without_no_blanking(text: str) -> str:
    return re.sub(rf" {NO_BLANKING}(?!\S)", "", text)


def _edit(path: Path, change: Callable[[str], str]) -> Iterator[str]:
    """Change one of the firmware's files. A missing file is not created."""
    if not path.exists():
        yield f"There is no {path} to change."
        return
    old = path.read_bytes().decode("utf-8", "surrogateescape")
    if (new := change(old)) != old:
        _replace(path, new)
        yield f"Changed {path}"


def _replace(path: Path, text: str, mode: int | None = None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    safe_write.write(path, text.encode("utf-8", "surrogateescape"), mode=mode)
