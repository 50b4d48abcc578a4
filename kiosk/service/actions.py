"""The service screen's slow work. Each action runs on another thread and returns lines of text."""

import os
from pathlib import Path

from kiosk.config.settings import Settings
from kiosk.report import wording
from kiosk.report.period import Period
from kiosk.report.summary import summarise
from kiosk.service.stick import save_to_stick
from kiosk.system.doctor import DoctorContext, Health, examine
from kiosk.system.machine import Machine
from kiosk.theme.theme import all_problems

NO_RECORDS = "The records are off in the settings."


def health(machine: Machine, settings: Settings, records: Path | None) -> list[str]:
    """The doctor's findings, the worst first."""
    findings = examine(DoctorContext(machine, settings, records))
    return [
        f"{found.topic} ({found.verdict}): {found.seen} {found.remedy}".strip()
        for verdict in reversed(Health)
        for found in findings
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
    saved = save_to_stick(machine, records, settings.exhibit.name, period, style)
    return [*(f"Saved {path.name}" for path in saved), "It is safe to remove the stick."]


def shut_down(machine: Machine) -> list[str]:
    # systemd sets this for the installed exhibit. Without it, this may be somebody's laptop.
    if "STATE_DIRECTORY" not in os.environ:
        return ["Only an installed exhibit shuts its computer down."]
    machine.run("systemctl", "--no-ask-password", "poweroff")
    return ["Shutting down. Wait half a minute, then switch the power off."]
