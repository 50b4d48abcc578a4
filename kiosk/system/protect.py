"""`nimatron protect`: a read-only system, so that a power cut cannot damage it.

Debian's overlayroot sends every write to memory. The exhibit's own folder must last, so a
service puts it on a small volume in a file on the boot partition: see files/records-volume.sh.
"""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from kiosk.errors import Fault
from kiosk.system import boot_files
from kiosk.system.boot_files import BOOT, CMDLINE, CONFIG_TXT
from kiosk.system.machine import STATE, UNIT, Machine
from kiosk.system.system_files import edit, remove_templates, start_at_boot, write_templates

# Without recurse=0 the overlay would also cover the boot partition and any stick.
OVERLAY_OPTION = "overlayroot=tmpfs:recurse=0"
VOLUME = BOOT / "nimatron/records.img"
VOLUME_MB = 256
SPARE_MB = 64  # for kernel upgrades, which use the same partition
VOLUME_UNIT = UNIT.with_name("nimatron-records.service")
VOLUME_SCRIPT = PurePosixPath("/usr/local/sbin/nimatron-records-volume")
TEMPLATES = {
    VOLUME_UNIT: "nimatron-records.service",
    VOLUME_SCRIPT: "records-volume.sh",
    PurePosixPath("/etc/rpi/swap.conf.d/90-nimatron.conf"): "swap.conf",
    UNIT.parent / "dphys-swapfile.service.d/50-nimatron.conf": "dphys-swapfile.conf",
    PurePosixPath("/usr/share/initramfs-tools/modules.d/nimatron"): "initramfs-modules",
}
INITRAMFS_FILES = (BOOT / "initramfs8", BOOT / "initramfs_2712")  # the second is the Pi 5's
INITRAMFS_NEEDS = ("/overlay.ko", "scripts/init-bottom/overlayroot")
INITRAMFS_SECONDS = 1800


def overlay_is_active(machine: Machine) -> bool:
    return machine.mount_of(Path("/")).source == "overlayroot"


def overlay_options(cmdline: str) -> list[str]:
    return [
        word for word in boot_files.kernel_options(cmdline) if word.startswith("overlayroot=tmpfs")
    ]


def check_ready(machine: Machine, records: Path | None) -> None:
    """Raise `Fault` if protecting this running system would fail, or would lose records."""
    if not (machine.path(UNIT).exists() and machine.path("/etc/overlayroot.conf").exists()):
        raise Fault("Run `sudo make install` first.")
    if not re.search(r"^\s*auto_initramfs=1", machine.read(CONFIG_TXT), re.MULTILINE):
        raise Fault(f"Add the line auto_initramfs=1 at the top of {CONFIG_TXT}, and try again.")
    if records and not records.is_relative_to(STATE):
        fstab = [line.split() for line in machine.read("/etc/fstab").splitlines()]
        volumes = [row[1] for row in fstab if row[1:] and row[0][0] != "#" and row[1] != "/"]
        if not any(map(records.is_relative_to, volumes)):
            raise Fault(
                f"{records} would be lost at every boot. Leave out [records] path, or keep the "
                "records on a USB stick: see docs/install.md."
            )
    free_mb = shutil.disk_usage(machine.path(BOOT)).free // 2**20
    if not machine.path(VOLUME).exists() and free_mb < VOLUME_MB + SPARE_MB:
        raise Fault(
            f"{BOOT} has {free_mb} MB free, and needs {VOLUME_MB + SPARE_MB} MB for the records. "
            "Move your own large files off it."
        )


def switch_on(machine: Machine, *, files_only: bool = False) -> Iterator[str]:
    if not machine.path(CMDLINE).exists():
        raise Fault(f"There is no {machine.path(CMDLINE)}. Is this Raspberry Pi OS?")
    if not overlay_is_active(machine):
        yield from write_templates(
            machine, TEMPLATES, script=str(VOLUME_SCRIPT), volume=str(VOLUME), mb=str(VOLUME_MB)
        )
        if not files_only:
            yield "Building the initramfs, which starts the protection. This can take some minutes."
            _build_initramfs(machine)
        start_at_boot(machine, VOLUME_UNIT, True)
    elif not machine.path(VOLUME).exists():
        raise Fault(
            "The system is read-only already, with no volume for the records. Run "
            "`nimatron protect --off`, reboot, and run `nimatron protect` again."
        )
    # The option is added last, so that the overlay is never on without the volume.
    yield from edit(machine.path(CMDLINE), _with_overlay)
    yield "The card is protected from the next boot. Run `sudo reboot`, then `nimatron doctor`."


def _build_initramfs(machine: Machine) -> None:
    """apt can miss a kernel when it builds these, and then the overlay fails with no message."""
    machine.run("update-initramfs", "-u", "-k", "all", seconds=INITRAMFS_SECONDS)
    machine.run("sync")
    present = [file for file in INITRAMFS_FILES if machine.path(file).exists()]
    for file in present or INITRAMFS_FILES[:1]:
        contents = machine.run("lsinitramfs", str(file)) if present else ""
        if not all(needed in contents for needed in INITRAMFS_NEEDS):
            raise Fault(
                f"The card is not protected: the overlay is missing from {file}. Run "
                "`sudo apt full-upgrade` and `sudo update-initramfs -c -k all`, and try again."
            )


def switch_off(machine: Machine) -> Iterator[str]:
    yield from edit(machine.path(CMDLINE), _without_overlay)
    # If there is a volume, keep its service, which moves the records back at the next boot.
    if not machine.path(VOLUME).exists():
        start_at_boot(machine, VOLUME_UNIT, False)
        yield from remove_templates(machine, TEMPLATES)
    if overlay_is_active(machine):
        yield "The protection ends at the next boot. Run `sudo reboot`."
    else:
        yield "The card is not protected."


def _with_overlay(cmdline: str) -> str:
    if overlay_options(cmdline) == [OVERLAY_OPTION]:
        return cmdline
    return boot_files.with_options(_without_overlay(cmdline), [OVERLAY_OPTION])


def _without_overlay(cmdline: str) -> str:
    return boot_files.without_options(cmdline, overlay_options(cmdline))
