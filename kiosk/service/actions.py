"""The service screen's slow work. Each action runs on another thread and returns lines of text."""

import os
from datetime import datetime
from pathlib import Path

from platformdirs import user_documents_path

from hardware.system.clock import chip_agrees, set_by_network
from kiosk.config.settings import Settings
from kiosk.report import export, wording
from kiosk.report.period import Period
from kiosk.report.summary import summarise
from kiosk.service.stick import mounted_stick
from kiosk.system.doctor import DoctorContext, Health, examine
from kiosk.system.machine import Machine
from kiosk.theme.theme import all_problems

NO_RECORDS = "The records are off in the settings."


def health(machine: Machine, settings: Settings, records: Path | None) -> list[str]:
    """The doctor's findings, the worst first."""
    findings = examine(DoctorContext(machine, settings, records))
    return [
        f"{topic} ({found.verdict}): {found.seen} {found.remedy}".strip()
        for verdict in reversed(Health)
        for topic, found in findings.items()
        if found.verdict is verdict
    ]


def theme(settings: Settings) -> list[str]:
    """Check every picture now. The exhibit finds a damaged one only when it shows its card."""
    if not (settings.theme.logo or settings.theme.font or settings.theme.cards):
        return ["The settings name no logo, font or cards."]
    if problems := all_problems(settings.load_theme()):
        return [*problems, "The exhibit runs without these files."]
    return ["Every file can be used."]


def counts(records: Path | None, period: Period) -> list[str]:
    if records is None:
        return [NO_RECORDS]
    summary = summarise([records], period)
    return [
        wording.dates(summary),
        *wording.headlines(summary),
        *wording.about_visits(summary),
        f"Lessons finished: {summary.lessons.finished:,} of {summary.lessons.started:,}",
        f"Games: {summary.games:,}",
        f"Won by visitors: {summary.visitor_wins:,}",
        f"Won by the machine: {summary.machine_wins:,}",
        f"Left unfinished: {summary.abandoned:,}",
        f"Times started: {summary.starts:,}",
        *summary.notes,
    ]


def save_report(
    machine: Machine, settings: Settings, records: Path | None, period: Period
) -> list[str]:
    if records is None:
        return [NO_RECORDS]
    style = settings.load_theme().for_pages()
    if settings.simulated:
        (folder := user_documents_path()).mkdir(parents=True, exist_ok=True)
        saved = export.save_report([records], folder, settings.exhibit.name, period, style)
        return [f"Saved {path}" for path in saved]
    with mounted_stick(machine, records) as folder:
        saved = export.save_report([records], folder, settings.exhibit.name, period, style)
    return [*(f"Saved {path.name}" for path in saved), "It is safe to remove the stick."]


def _is_installed() -> bool:
    """systemd sets this for the installed exhibit. Without it, this may be somebody's laptop."""
    return "STATE_DIRECTORY" in os.environ


def set_clock(machine: Machine, local: datetime) -> list[str]:
    if not _is_installed():
        return ["Only an installed exhibit sets its computer's clock."]
    if set_by_network(machine.root):
        return ["Not changed: the network sets this clock. If it is wrong, check the time zone."]
    unit = f"nimatron-set-clock@{local.timestamp():.0f}.service"
    machine.run("systemctl", "--no-ask-password", "start", unit)
    forgets = "This computer has no working clock chip, so it forgets the time at every power cut."
    if chip_agrees(machine.root):
        forgets = "When the power is off, its clock chip keeps the time only if it has a battery."
    return [
        "The clock is set.",
        forgets,
        "If it has forgotten, opening hours are not in use until you set the clock again.",
    ]


def shut_down(machine: Machine) -> list[str]:
    if not _is_installed():
        return ["Only an installed exhibit shuts its computer down."]
    machine.run("systemctl", "--no-ask-password", "poweroff")
    return ["Shutting down. Wait half a minute, then switch the power off."]
