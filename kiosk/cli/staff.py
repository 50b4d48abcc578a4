"""`nimatron selftest`, `doctor`, `wiring`, `install`, `uninstall` and `protect`."""

import json
import os
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

import click

from kiosk.cli.options import config_option, json_option
from kiosk.config.load import load, load_in_use
from kiosk.config.settings import Settings
from kiosk.errors import Fault
from kiosk.records.place import records_path
from kiosk.service.selftest import Terminal, self_test
from kiosk.system import install as installer
from kiosk.system import protect as protection
from kiosk.system.doctor import Answer, DoctorContext, Health, examine
from kiosk.system.machine import Machine
from kiosk.system.wiring import header

root_option = click.option(
    "--root",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Only change the files, under DIR, and run nothing.",
)


@click.command()
@config_option
def selftest(config_path: Path | None) -> None:
    """Test each lamp and button. The exhibit is paused meanwhile."""
    problems = self_test(_settings_with_notice(config_path), Machine(), Terminal())
    click.echo("\n".join(["", *(problems or ["Everything works."])]))
    sys.exit(1 if problems else 0)


@click.command()
@config_option
@json_option
def doctor(config_path: Path | None, as_json: bool) -> None:
    """Check the computer, and say what to do about each fault."""
    settings, broken = _settings_in_use(config_path)
    records = records_path(settings.records.path, simulator=False)
    context = DoctorContext(Machine(), settings, records if settings.records.enabled else None)
    findings = {"Settings": _about_settings(settings, broken)} | examine(context)
    for topic, found in findings.items():
        as_data = {"topic": topic} | found._asdict()
        click.echo(json.dumps(as_data) if as_json else _as_row(topic, found))
    sys.exit(1 if any(found.verdict is Health.FAULT for found in findings.values()) else 0)


@click.command()
@config_option
@click.option(
    "--panel",
    type=click.Path(path_type=Path),
    metavar="FILE.svg",
    help="Write the front panel at true size, for a laser cutter or a printer.",
)
def wiring(config_path: Path | None, panel: Path | None) -> None:
    """Print the 40-pin header with each pin's job."""
    if panel:
        from kiosk.cli.panel import write_panel  # imports pygame

        write_panel(panel, load(config_path))
    else:
        click.echo(header(_settings_with_notice(config_path)))


@click.command()
@click.option(
    "--config",
    "config_path",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=f"The settings that the service reads. Left out: {installer.BOOT_SETTINGS}.",
)
@root_option
def install(config_path: Path | None, root: Path | None) -> None:
    """Set up nimatron.service, which starts the exhibit at boot."""
    program = Path(sysconfig.get_path("scripts"), "nimatron")
    if root:
        _tell(installer.write_files(Machine(root), program, config_path))
    else:
        _tell(installer.set_up(_this_machine("make install"), program, config_path))


@click.command()
@root_option
def uninstall(root: Path | None) -> None:
    """Remove the service. The settings and the records stay."""
    if root:
        _tell(installer.remove_files(Machine(root)))
    else:
        _tell(installer.stop_and_remove(_this_machine("make uninstall")))


@click.command()
@config_option
@click.option("--off", is_flag=True, help="Make the system writable again, as for an upgrade.")
@root_option
def protect(config_path: Path | None, off: bool, root: Path | None) -> None:
    """Make the system read-only from the next boot. Settings and records are still saved."""
    machine = Machine(root) if root else _this_machine("nimatron protect")
    if not (off or root):
        protection.check_ready(machine, load(config_path).records.path)
    if off:
        _tell(protection.switch_off(machine))
    else:
        _tell(protection.switch_on(machine, files_only=bool(root)))


def _settings_in_use(path: Path | None) -> tuple[Settings, str | None]:
    settings, trouble = load_in_use(path)
    return settings, trouble and "\n".join([trouble, *settings.warnings])


def _settings_with_notice(path: Path | None) -> Settings:
    settings, broken = _settings_in_use(path)
    if broken:
        click.echo(broken, err=True)
    return settings


def _about_settings(settings: Settings, broken: str | None) -> Answer:
    if broken:
        return Answer(Health.FAULT, f"{settings.source} cannot be used.", broken)
    seen = f"They come from {settings.source or 'the defaults'}."
    verdict = Health.WARNING if settings.warnings else Health.OK
    return Answer(verdict, seen, "\n".join(settings.warnings))


def _as_row(topic: str, found: Answer) -> str:
    verdict = found.verdict if found.verdict is Health.OK else found.verdict.upper()
    lead = f"{verdict:<8} {topic:<9} "
    return lead + f"\n{' ' * len(lead)}".join([found.seen, *found.remedy.splitlines()])


def _this_machine(command: str) -> Machine:
    if sys.platform != "linux":
        raise Fault("The service is for a Raspberry Pi. To play here, run `nimatron`.")
    if os.geteuid() != 0:
        raise Fault(f"This needs root: sudo {command}")
    return Machine()


def _tell(steps: Iterable[str]) -> None:
    for step in steps:
        click.echo(step, err=True)
