"""Builds the guest's card: Debian 13, laid out like Raspberry Pi OS Lite. Needs root.

Packages come from this machine's own apt and pip settings. Each step is kept between runs, and
is made again only when the files that it was made from have changed.
"""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

PROJECT = Path(__file__).parents[2]
GUEST_FILES = Path(__file__).with_name("guest")
PACKAGE_LIST = PROJECT / "tools/packages.txt"
CACHE = user_cache_path("nimatron", appauthor=False) / "vm"
TREE = CACHE / "tree"
CARD = CACHE / "card.img"

MIB = 1024 * 1024
BOOT_OFFSET, BOOT_SIZE, ROOT_SIZE = 8 * MIB, 512 * MIB, 4096 * MIB
CMDLINE = (
    "console=ttyS0,115200 console=tty1 root=/dev/vda2 rootfstype=ext4 fsck.repair=yes rootwait"
)
CONFIG = "dtparam=audio=on\nauto_initramfs=1\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n\n[all]\n"
BASE_PACKAGES = (
    "systemd-sysv udev kmod linux-image-amd64 initramfs-tools busybox zstd login dosfstools "
    "e2fsprogs kbd procps make python3 gpiod"
)
HOST_PACKAGES = {
    "qemu-system-x86_64": "qemu-system-x86",
    "mmdebstrap": "mmdebstrap",
    "mke2fs": "e2fsprogs",
    "mkfs.vfat": "dosfstools",
    "mcopy": "mtools",
    "sfdisk": "fdisk",
    "git": "git",
}


def missing_host_packages() -> list[str]:
    return [package for program, package in HOST_PACKAGES.items() if not shutil.which(program)]


def build_card() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    compiled = [GUEST_FILES / "virtual_pi.c", GUEST_FILES / "compile.sh"]
    configured = [*compiled, GUEST_FILES / "configure.sh", GUEST_FILES / "agent.py", PACKAGE_LIST]
    when_changed(compiled, _make_tree)
    when_changed(configured, _make_card)


def when_changed(sources: list[Path], step: Callable[[], None], variant: str = "") -> None:
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest() + variant
    stamp = CACHE / f"{step.__name__.lstrip('_')}.done"
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"{step.__doc__} The log is {CACHE / 'build.log'}.", file=sys.stderr, flush=True)
        stamp.unlink(missing_ok=True)
        step()
        stamp.write_text(digest)


def run(*command: object, stdin: str = "") -> None:
    with (CACHE / "build.log").open("a") as log:
        words = [str(word) for word in command]
        done = subprocess.run(words, input=stdin, text=True, stdout=log, stderr=log)
    if done.returncode:
        sys.exit(f"{words[0]} failed. See the end of {log.name}.")


def copy_card(source: Path, copy: Path) -> None:
    run("cp", "--sparse=always", source, copy)


def boot_partition(card: Path) -> str:
    """The FAT partition, as mtools names it."""
    return f"{card}@@{BOOT_OFFSET}"


def _make_tree() -> None:
    """Installing Debian 13."""
    shutil.rmtree(TREE, ignore_errors=True)
    run(
        "mmdebstrap",
        "--variant=apt",
        f"--include={BASE_PACKAGES}",
        "--dpkgopt=force-unsafe-io",
        "--dpkgopt=path-exclude=/usr/share/doc/*",
        '--aptopt=APT::Install-Recommends "false"',
        "trixie",
        TREE,
        f"deb {debian_mirror()} trixie main",
    )
    shutil.copytree(GUEST_FILES, TREE / "opt/guest")
    source_only = ("--no-deps", "--no-binary=lgpio", "lgpio==0.2.2.0")
    run(sys.executable, "-m", "pip", "download", "--dest", TREE / "opt/guest", *source_only)
    _in_tree("apt-get", "update")
    _in_tree("sh", "/opt/guest/compile.sh")


def _make_card() -> None:
    """Writing the card's image."""
    shutil.rmtree(TREE / "boot/firmware", ignore_errors=True)
    shutil.copytree(GUEST_FILES, TREE / "opt/guest", dirs_exist_ok=True)
    packages = re.sub("#.*", "", PACKAGE_LIST.read_text()).split()
    _in_tree("sh", "/opt/guest/configure.sh", *(p for p in packages if p != "python3-lgpio"))

    root_offset = BOOT_OFFSET + BOOT_SIZE
    with CARD.open("wb") as card:
        card.truncate(root_offset + ROOT_SIZE)
    run("sfdisk", CARD, stdin=f"{BOOT_OFFSET // 512},{BOOT_SIZE // 512},c\n{root_offset // 512},\n")
    run("mkfs.vfat", "-F32", "-nbootfs", f"--offset={BOOT_OFFSET // 512}", CARD, BOOT_SIZE // 1024)
    with tempfile.TemporaryDirectory() as name:
        boot = Path(name)
        (boot / "cmdline.txt").write_text(CMDLINE + "\n")
        (boot / "config.txt").write_text(CONFIG)
        shutil.copy(next(TREE.glob("boot/vmlinuz-*")), boot / "kernel")
        shutil.copy(TREE / "boot/initramfs", boot / "initramfs8")
        run("mcopy", "-i", boot_partition(CARD), *boot.iterdir(), "::")
    size = f"{ROOT_SIZE // 1024}k"
    run("mke2fs", "-Ft", "ext4", "-E", f"offset={root_offset},nodiscard", "-d", TREE, CARD, size)


def _in_tree(*command: str) -> None:
    """Run with the tree as the root. The mounts are private, and end with the command."""
    script = 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"'
    quiet = ("env", "DEBIAN_FRONTEND=noninteractive", "LC_ALL=C.UTF-8")
    run("unshare", "--mount", "sh", "-c", script, TREE, *quiet, *command)


def debian_mirror() -> str:
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    if mirrors := subprocess.run(query, capture_output=True, text=True).stdout.split():
        return mirrors[0]
    sys.exit("apt knows no Debian mirror. Use a Debian machine, and run `apt-get update` first.")
