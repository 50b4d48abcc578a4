"""Builds what the boards boot: Debian 13's kernel, and Debian 12 with the wheel installed in it.

Packages are only unpacked, from this machine's own apt and pip settings. Needs root.
"""

import lzma
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from tools.vm import build
from tools.vm.build import PROJECT, debian_mirror, run, when_changed
from tools.vm.deploy import DEPENDENCIES, source_files

GUEST_FILES = Path(__file__).with_name("guest")
FOLDER = build.CACHE / "boards"
PROGRAMS, KERNEL, ROOT, WHEELS = (FOLDER / n for n in ("programs", "kernel", "root", "wheels"))
INITRAMFS = FOLDER / "initramfs"
CONSTRAINTS = PROJECT / "constraints.txt"
VENV = "/opt/nimatron"
# Each tree's release and options. QEMU has a Pi 4 from version 9, and the kernel has
# `persist_gpio_outputs` from 6.10. lgpio has an aarch64 wheel for Debian 12's Python, but not 13's.
TREES = {
    PROGRAMS: "trixie --include=qemu-system-arm,qemu-user,device-tree-compiler",
    KERNEL: "trixie --arch=arm64 --include=linux-image-arm64",
    ROOT: "bookworm --arch=arm64 --include=bash,busybox,libstdc++6,python3-spidev,python3-venv",
}
HOST_PACKAGES = {"mmdebstrap": "mmdebstrap", "cpio": "cpio", "git": "git"}


class Model(NamedTuple):
    machine: str  # QEMU's name for it
    device_tree: str
    revision: int  # the firmware would put this in the device tree
    peripherals: int  # their address
    chip: str  # the label of its gpiochip
    absent: tuple[str, ...] = ()  # devices that QEMU lacks, and whose drivers would hang


PI_4_ABSENT = (
    "/emmc2bus/mmc@7e340000",
    "/soc/clock@7ef00000",
    "/soc/i2c@7ef04500",
    "/soc/i2c@7ef09500",
    "/soc/interrupt-controller@7ef00100",
    "/soc/mmc@7e300000",
    "/soc/serial@7e215040",
)
MODELS = {
    "pi3": Model("raspi3b", "bcm2837-rpi-3-b", 0xA02082, 0x3F000000, "pinctrl-bcm2835"),
    "pi4": Model(
        "raspi4b", "bcm2711-rpi-4-b", 0xB03115, 0xFE000000, "pinctrl-bcm2711", PI_4_ABSENT
    ),
}


def build_boards() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    when_changed([], _unpack_debian, str([*TREES.values()]))
    when_changed([PROJECT / name for name in DEPENDENCIES], _fetch_aarch64_wheels)
    unpacked = build.CACHE / "unpack_debian.done"
    when_changed([unpacked, *source_files()], _install_the_wheel)
    files = [build.CACHE / "install_the_wheel.done", Path(__file__), *sorted(GUEST_FILES.iterdir())]
    when_changed([*files, build.GUEST_FILES / "agent.py"], _make_boot_files)


def program(name: str) -> list[str]:
    """The command for one of Debian 13's programs, on its own libraries."""
    loader = next(PROGRAMS.glob("usr/lib/*-linux-gnu/ld-linux*"))
    return [str(loader), "--library-path", str(loader.parent), str(PROGRAMS / "usr/bin" / name)]


def kernel() -> Path:
    return next(KERNEL.glob("boot/vmlinuz-*"))


def _unpack_debian() -> None:
    """Unpacking QEMU, the kernel and Python."""
    for tree, wanted in TREES.items():
        release, *options = wanted.split()
        shutil.rmtree(tree, ignore_errors=True)
        source = f"deb {debian_mirror()} {release} main"
        run("mmdebstrap", "--variant=extract", *options, release, tree, source)


def _fetch_aarch64_wheels() -> None:
    """Fetching the Python packages for aarch64."""
    platforms = [f"--platform=manylinux{glibc}_aarch64" for glibc in ("2014", "_2_28", "_2_34")]
    guest = ("--python-version=3.11", "--only-binary=:all:", *platforms)
    wanted = ("--requirement", CONSTRAINTS, "lgpio==0.2.2.0")
    run(sys.executable, "-m", "pip", "download", "--dest", WHEELS, *guest, *wanted)


def _install_the_wheel() -> None:
    """Building the wheel, and installing it with the guest's own pip."""
    inbox = ROOT / "tmp/install"
    for folder in (inbox, ROOT / VENV.lstrip("/")):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(WHEELS, inbox)
    for path in (CONSTRAINTS, PROGRAMS / "usr/bin/qemu-aarch64"):
        shutil.copy(path, inbox)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", inbox, PROJECT)

    # Only the one program is emulated, which is much quicker than the whole board.
    emulated = (shutil.which("chroot"), ROOT, "/tmp/install/qemu-aarch64")
    emulated = ("env", "--ignore-environment", "HOME=/tmp/install", *emulated)
    run(
        *emulated, "/usr/bin/python3", "-m", "venv", "--system-site-packages", "--without-pip", VENV
    )
    python = (*emulated, f"{VENV}/bin/python")
    pip = Path("/", next(ROOT.glob("usr/share/python-wheels/pip-*")).relative_to(ROOT), "pip")
    offline = ("--no-index", "--find-links=/tmp/install", "-c", "/tmp/install/constraints.txt")
    run(*python, pip, "install", "--no-compile", *offline, "nimatron", "lgpio")
    # Compile only the files that a run imports.
    run(*python, "-c", "import kiosk.cli.play, kiosk.app.live, gpiozero.pins.local")
    shutil.rmtree(inbox)


def _make_boot_files() -> None:
    """Writing the device trees and the initramfs."""
    for model in MODELS.values():
        _make_device_tree(model)
    module = next(KERNEL.glob("usr/lib/modules/*/kernel/drivers/spi/spi-bcm2835.ko.xz"))
    (ROOT / module.stem).write_bytes(lzma.decompress(module.read_bytes()))
    (ROOT / "usr/local/bin").mkdir(parents=True, exist_ok=True)
    shutil.copy(GUEST_FILES / "vcgencmd", ROOT / "usr/local/bin")
    shutil.copy(GUEST_FILES / "init", ROOT)
    shutil.copy(build.GUEST_FILES / "agent.py", ROOT)
    unused = "-path ./var/cache -o -path ./var/lib -o -path ./usr/share"
    script = f'cd "$0" && find . \\( {unused} \\) -prune -o -print | cpio -o -H newc > "$1"'
    run("sh", "-c", script, ROOT, INITRAMFS)


def _make_device_tree(model: Model) -> None:
    debians = next(KERNEL.glob(f"usr/lib/linux-image-*/broadcom/{model.device_tree}.dtb"))
    source = FOLDER / f"{model.machine}.dts"
    run(*program("dtc"), "--quiet", "--out", source, debians)
    absent = ("/soc/serial@7e201000/bluetooth", *model.absent)
    changes = [
        (GUEST_FILES / "spi.dts").read_text(),
        f"/ {{ system {{ linux,revision = <{model.revision}>; }}; }};",
        *(f'&{{{path}}} {{ status = "disabled"; }};' for path in absent),
    ]
    source.write_text("\n".join([source.read_text(), *changes]))
    run(*program("dtc"), "--quiet", "--out", source.with_suffix(".dtb"), source)
