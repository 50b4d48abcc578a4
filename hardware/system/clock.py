"""Whether the date and time can be trusted. A Pi forgets them when it is switched off."""

import sys
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

ROOT = Path("/")
EARLIEST = 1_735_689_600  # 2025; a clock chip with no battery starts in 1970 or 2000
SYSTEMS_THAT_KEEP_TIME = ("win32", "darwin")  # their computers have a clock with a battery
LARGEST_DRIFT_SECONDS = 15 * 60  # between the chip and the system, over months with no restart


def system_time() -> datetime | None:
    return datetime.now() if clock_is_right() else None


def clock_is_right(root: Path = ROOT) -> bool:
    """Whether the time is known to be right, from the network, a clock chip or the staff.

    Reading a chip takes about a millisecond, so do not call this for every frame.
    """
    if root == ROOT and sys.platform in SYSTEMS_THAT_KEEP_TIME:
        return True
    return bool(set_by_network(root)) or set_by_staff(root) or chip_agrees(root)


def set_by_staff(root: Path = ROOT) -> bool:
    """Since the power came on. `set-clock.service` makes this file."""
    return (root / "run/nimatron-clock-set").exists()


def set_by_network(root: Path = ROOT) -> bool | None:
    """Whether the network has set the time; `None` where systemd-timesyncd does not run."""
    folder = root / "run/systemd/timesync"
    with suppress(OSError):
        if folder.is_dir():
            return (folder / "synchronized").exists()
    return None


def chip_agrees(root: Path) -> bool:
    try:
        chip = int((root / "sys/class/rtc/rtc0/since_epoch").read_bytes())
    except (OSError, ValueError):  # no chip, or the chip reports that its time is invalid
        return False
    return chip >= EARLIEST and abs(chip - time.time()) <= LARGEST_DRIFT_SECONDS
