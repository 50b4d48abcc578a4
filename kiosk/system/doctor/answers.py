"""The input and the result of a check."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from kiosk.config.settings import Settings
from kiosk.system.machine import Machine

REINSTALL = "Run `sudo make install` again, then reboot."


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "fault"


class Answer(NamedTuple):
    verdict: Verdict
    seen: str
    remedy: str = ""


class DoctorContext(NamedTuple):
    machine: Machine
    settings: Settings
    records: Path | None  # `None` when the records are switched off


def ok(seen: str) -> Answer:
    return Answer(Verdict.OK, seen)


def warning(seen: str, remedy: str) -> Answer:
    return Answer(Verdict.WARNING, seen, remedy)


def fault(seen: str, remedy: str) -> Answer:
    return Answer(Verdict.FAULT, seen, remedy)
