"""`nimatron doctor`: what is wrong with the computer, and what to do about it.

The checks only read. They claim no pin, so they can run beside the exhibit, or inside it.
"""

from collections.abc import Callable
from typing import NamedTuple

from kiosk.system.doctor import computer, devices, storage
from kiosk.system.doctor.answers import Answer, DoctorContext, Health

__all__ = ["Diagnosis", "DoctorContext", "Health", "examine"]

CHECKS: dict[str, Callable[[DoctorContext], Answer]] = {
    "Service": computer.check_service,
    "Pins": devices.check_pins,
    "SPI": devices.check_spi,
    "Groups": computer.check_groups,
    "Display": devices.check_display,
    "Sound": devices.check_sound,
    "Clock": computer.check_clock,
    "Power": computer.check_power,
    "Heat": computer.check_heat,
    "Disk": storage.check_disk,
    "Records": storage.check_records,
    "Card": storage.check_card,
    "Boot": devices.check_boot_settings,
}


class Diagnosis(NamedTuple):
    topic: str
    verdict: Health
    seen: str
    remedy: str


def examine(context: DoctorContext) -> list[Diagnosis]:
    return [Diagnosis(topic, *check(context)) for topic, check in CHECKS.items()]
