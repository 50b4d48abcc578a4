"""Checks of the card, and of the place where the records are kept."""

import shutil
from pathlib import Path

from kiosk.system.boot_files import CMDLINE
from kiosk.system.doctor.answers import Answer, DoctorContext, fault, ok, warning
from kiosk.system.machine import STATE, UNIT, USER
from kiosk.system.protect import overlay_is_active, overlay_options

USE_LASTING_VOLUME = 'Keep them on a permanent volume: see "Protect the card" in docs/install.md.'
# The systemd unit makes these folders read-only. Outside the service they look writable.
READ_ONLY_TO_SERVICE = ("/boot", "/etc", "/home", "/root", "/usr")
LOW_DISK_MB = 100


def check_disk(context: DoctorContext) -> Answer:
    if context.records is None:
        return ok("The records are off, so no disk space is needed.")
    free = shutil.disk_usage(context.machine.nearest_existing(context.records)).free // 1_000_000
    seen = f"{free:,} MB are free for the records."
    if free >= LOW_DISK_MB:
        return ok(seen)
    return (warning if free else fault)(seen, "Delete other files, or use a larger card.")


def check_records(context: DoctorContext) -> Answer:
    machine, _, records = context
    if records is None:
        return ok("The records are off in the settings.")
    if machine.path(UNIT).exists() and any(map(records.is_relative_to, READ_ONLY_TO_SERVICE)):
        return fault(
            f"The service may not write to {records}, so no game is being saved.",
            "Leave out [records] path, or give a full path such as /mnt/records/nimatron.db.",
        )
    _, kind, options = machine.mount_of(records)
    if kind in ("overlay", "tmpfs"):
        return fault(
            f"{records} is kept in memory, and will be lost at the next boot.", USE_LASTING_VOLUME
        )
    if "ro" in options:
        return fault(
            f"{records} is on a read-only volume.", f"The card may be worn. {USE_LASTING_VOLUME}"
        )
    # SQLite makes files beside the database, so the folder must be writable too.
    for place in (machine.nearest_existing(records.parent), machine.nearest_existing(records)):
        if not machine.may_write(place):
            return fault(
                f"This user may not write to {place}, so no game is being saved.",
                f"Check that the records' volume is plugged in, and that {USER} owns the folder.",
            )
    return ok(f"{records} is kept after a reboot.")


def check_card(context: DoctorContext) -> Answer:
    """The overlay can fail to start with no message, so compare boot options with mounts."""
    machine = context.machine
    asked_at_boot = bool(overlay_options(machine.read("/proc/cmdline")))
    asked_now = bool(overlay_options(machine.read(CMDLINE)))
    if not overlay_is_active(machine):
        if asked_at_boot and asked_now:
            return fault(
                "The card should be protected, but the read-only overlay did not start.",
                "Check that config.txt has auto_initramfs=1. Then run "
                "`sudo update-initramfs -u -k all`, and reboot.",
            )
        if asked_now:
            return warning("The card is not protected until the next boot.", "Reboot.")
        return ok("The card is not protected. `nimatron protect` makes the system read-only.")
    if not asked_at_boot:
        return ok("The system is on an overlay that `nimatron protect` did not set up.")
    if machine.mount_of(Path(STATE)).kind == "overlay":
        return fault(
            f"The system is read-only, and {STATE} is not on a permanent volume. Settings "
            "that are changed on the screen will be lost.",
            "`journalctl -u nimatron-records -b` may show why. Run `nimatron protect --off`, "
            "reboot, and run `nimatron protect`.",
        )
    if not asked_now:
        return warning(
            "The card is protected only until the next boot.", "Reboot, or run `nimatron protect`."
        )
    return ok("The card is protected: the system is read-only.")
