"""The input and the result of a check."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from kiosk.config.settings import Settings
from kiosk.system.machine import Machine

REINSTALL = "Run `sudo make install` again, then reboot."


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


def ok(seen: str) -> Answer:
    return Answer(Health.OK, seen)


def warning(seen: str, remedy: str) -> Answer:
    return Answer(Health.WARNING, seen, remedy)


def fault(seen: str, remedy: str) -> Answer:
    return Answer(Health.FAULT, seen, remedy)
