"""A USB stick for the report, which Raspberry Pi OS Lite does not mount by itself."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kiosk.errors import Fault
from kiosk.system.machine import Machine

Volume = dict[str, Any]  # as lsblk describes it

# udisks mounts here. A disk mounted anywhere else holds the system or the records.
STICK_FOLDERS = ("/media/", "/run/media/")


@contextmanager
def mounted_stick(machine: Machine, records: Path) -> Iterator[Path]:
    """The stick's folder. Afterwards the stick can be removed. Raises `Fault`."""
    volume = _stick(machine, records)
    device = ("--block-device", volume["path"], "--no-user-interaction")
    if not volume["mountpoint"]:
        machine.run("udisksctl", "mount", *device)
    try:
        folders = {v["path"]: v["mountpoint"] for d in _disks(machine) for v in _volumes(d)}
        if not (folder := folders.get(volume["path"])):
            raise Fault("The stick was removed. Plug it in, and try again.")
        yield machine.path(folder)
    except OSError as error:
        raise Fault(f"Cannot write to the stick: {error.strerror}. Try another.") from error
    finally:
        # Unmounting returns only when all that was written has reached the stick.
        machine.run("udisksctl", "unmount", *device)


def _stick(machine: Machine, records: Path) -> Volume:
    """The largest volume on an unused USB disk. A Mac adds a small hidden volume before it."""
    usable = [
        volume
        for disk in _disks(machine)
        if disk["tran"] == "usb" and all(_is_unused(part, records) for part in _volumes(disk))
        for volume in _volumes(disk)
        if volume["fstype"]
    ]
    if not usable:
        raise Fault("No USB stick was found. Plug one in, wait five seconds, and try again.")
    return max(usable, key=lambda volume: volume["size"])


def _is_unused(volume: Volume, records: Path) -> bool:
    folder = volume["mountpoint"]
    return not folder or (folder.startswith(STICK_FOLDERS) and not records.is_relative_to(folder))


def _disks(machine: Machine) -> list[Volume]:
    columns = "NAME,PATH,TRAN,FSTYPE,SIZE,MOUNTPOINT"
    listing = json.loads(machine.run("lsblk", "--json", "--bytes", "--output", columns))
    return list(listing["blockdevices"])


def _volumes(disk: Volume) -> Iterator[Volume]:
    yield disk
    for child in disk.get("children", ()):
        yield from _volumes(child)
