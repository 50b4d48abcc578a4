"""Installs the working tree in the guest, as the install guide says."""

import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

from tools.vm.build import CACHE, CARD, PROJECT, boot_partition, copy_card, run, when_changed
from tools.vm.exhibit import CALM, FEWER_WAKES, SHORT_GAME, Exhibit
from tools.vm.guest import ACCEL, SHARE, Guest

WHEELS = CACHE / "wheels"
DEPENDENCIES = ("pyproject.toml", "constraints.txt")
SOURCE = ("kiosk", "hardware", "tools/pi.sh", "tools/packages.txt", "Makefile", *DEPENDENCIES)
HARNESS = [Path(__file__).with_name(name) for name in ("guest.py", "exhibit.py")]
CLONE = "/srv/share/nimatron"


def install_tree() -> None:
    """Only when the source or the card has changed."""
    when_changed([PROJECT / name for name in DEPENDENCIES], _fetch_wheels)
    when_changed([CACHE / "make_card.done", *source_files()], _install)
    when_changed([CACHE / "install.done", *HARNESS], _first_boot, ACCEL)


def save_protected() -> None:
    when_changed([CACHE / "first_boot.done"], _protect)


def source_files() -> list[Path]:
    git = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *SOURCE]
    names = subprocess.check_output(git, cwd=PROJECT, text=True).split("\0")
    return [PROJECT / name for name in sorted(names) if (PROJECT / name).is_file()]


def _fetch_wheels() -> None:
    """Fetching the Python packages."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"]]
    wanted = ["pygame-ce", *(name for name in wanted if not name.startswith("pygame"))]
    platforms = [f"--platform=manylinux{glibc}_x86_64" for glibc in ("2014", "_2_17", "_2_28")]
    guest = ("--python-version=3.13", "--only-binary=:all:", *platforms)
    pinned = ("--constraint", PROJECT / "constraints.txt")
    run(sys.executable, "-m", "pip", "download", "--dest", WHEELS, *guest, *pinned, *wanted)
    # On x86-64 the project asks for pygame. This empty wheel gives it pygame-ce, as a Pi gets.
    with zipfile.ZipFile(WHEELS / "pygame-2.99-py3-none-any.whl", "w") as wheel:
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: pygame\nVersion: 2.99\n"
            "Requires-Dist: pygame-ce",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any",
            "RECORD": "",
        }.items():
            wheel.writestr(f"pygame-2.99.dist-info/{name}", text)


def _install() -> None:
    """Running `make install` in the guest."""
    with tarfile.open(SHARE, "w") as share:
        share.add(WHEELS, "wheels")
        for path in (*source_files(), PROJECT / "README.md"):
            share.add(path, Path("nimatron", path.relative_to(PROJECT)))
    draft = CARD.with_suffix(".new")  # an install that is cut short must not damage the kept card
    copy_card(CARD, draft)
    guest = Guest(draft)
    try:
        guest.boot(bare=True)
        guest.run(f"""
            if [ -e /etc/systemd/system/nimatron.service ]; then systemctl stop nimatron; fi
            cp /etc/apt/offline.list /etc/apt/sources.list
            rm -rf /srv/share; mkdir /srv/share; tar -xf /dev/vdb -C /srv/share
            cd {CLONE}; make install
            printf '[Service]\\nTimerSlackNSec=20ms\\n' | install -Dm644 /dev/stdin {FEWER_WAKES}
        """)
        guest.shut_down()
    finally:
        guest.cut_power()
    draft.replace(CARD)


def _first_boot() -> None:
    """Booting the installed card, and saving the running guest."""
    guest = Exhibit(CACHE / "copy.img")
    copy_card(CARD, guest.card)
    settings = SHORT_GAME + CALM
    run("mcopy", "-oi", boot_partition(guest.card), "-", "::nimatron/config.toml", stdin=settings)
    try:
        guest.boot()
        guest.wait_until_idle()
        guest.save("booted")
    finally:
        guest.cut_power()


def _protect() -> None:
    """Protecting the card after one game, and saving the rebooted guest."""
    guest = Exhibit(CACHE / "copy.img")
    try:
        guest.restore("booted")
        guest.win_a_game()
        guest.run("nimatron protect")
        guest.reboot()
        guest.wait_until_idle()
        guest.save("protected")
    finally:
        guest.cut_power()
