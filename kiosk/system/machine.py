"""The computer that runs the exhibit: its files and its commands. Tests replace it with a fake."""

import os
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from kiosk.errors import Fault

SERVICE = "nimatron.service"
USER = "nimatron"
GROUPS = ("gpio", "spi", "video", "render", "input", "audio")
UNIT = PurePosixPath("/etc/systemd/system") / SERVICE
STATE = PurePosixPath("/var/lib/nimatron")
COMMAND_SECONDS = 120
FULL_HD = (1920, 1080)


class Mount(NamedTuple):
    source: str
    kind: str
    options: list[str]


class Monitor(NamedTuple):
    socket: str
    sizes: list[tuple[int, int]]  # the native resolution is first

    def full_hd_option(self, wanted_size: tuple[int, int] | None) -> str | None:
        """The kernel option that runs a 4K monitor at 1080p, where a Pi draws much faster.

        Any other monitor gets none, because the option would force a mode that it may not have.
        """
        if FULL_HD not in self.sizes or max(wanted_size or FULL_HD) > FULL_HD[0]:
            return None
        width, height = self.sizes[0]
        if width > FULL_HD[0] and width * 9 == height * 16:
            return f"video={self.socket}:1920x1080@60"
        return None


@dataclass
class Machine:
    root: Path = Path("/")

    def path(self, place: PurePath | str) -> Path:
        """Where an absolute path lies under the root."""
        return self.root / str(place).lstrip("/")

    def find(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern.lstrip("/")))

    def read(self, place: PurePath | str) -> str:
        return text_of(self.path(place))

    def may_write(self, path: Path) -> bool:
        return os.access(path, os.R_OK | os.W_OK)

    def nearest_existing(self, place: Path) -> Path:
        """The place itself, or the closest folder above it that exists and can be seen."""
        for path in map(self.path, (place, *place.parents)):
            with suppress(OSError):
                if path.exists():
                    return path
        return self.root

    def mount_of(self, place: Path) -> Mount:
        """The file system that holds a place."""
        real = self.nearest_existing(place).resolve()
        found, deepest = Mount("", "", []), 0
        for line in self.read("/proc/mounts").split("\n"):
            match line.split(" "):
                case [source, escaped, kind, options, *_]:
                    folder = re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), escaped)
                    point = self.path(folder)
                    # Of two mounts on one folder, the later hides the earlier.
                    if real.is_relative_to(point) and len(point.parts) >= deepest:
                        found, deepest = Mount(source, kind, options.split(",")), len(point.parts)
        return found

    def monitors(self) -> list[Monitor]:
        found = []
        for socket in self.find("/sys/class/drm/card*-*"):
            if text_of(socket / "status") == "connected":
                modes = re.findall(r"^(\d+)x(\d+)$", text_of(socket / "modes"), re.MULTILINE)
                sizes = [(int(width), int(height)) for width, height in modes]
                found.append(Monitor(socket.name.split("-", 1)[1], sizes))
        return found

    @property
    def has_systemd(self) -> bool:
        """Whether systemd is running, which it is not in a chroot."""
        return self.path("/run/systemd/system").is_dir()

    def run(self, *command: str, seconds: int = COMMAND_SECONDS) -> str:
        """A command's output. Raises `Fault` with its error message."""
        try:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=seconds,
            )
        except OSError as error:
            raise Fault(f"Cannot run {command[0]}: {error.strerror}.") from error
        except subprocess.TimeoutExpired as error:
            raise Fault(f"{command[0]} did not finish in {seconds} s.") from error
        if done.returncode:
            message = done.stderr.strip() or f"exit status {done.returncode}"
            raise Fault(f"`{' '.join(command)}` failed: {message}")
        return done.stdout

    def service_state(self) -> str:
        """The state in systemd's words: "active", "activating", "inactive", "failed" and so on."""
        if not (self.has_systemd and self.path(UNIT).exists()):
            return "not installed"
        return self.service_property("ActiveState")

    def service_property(self, name: str) -> str:
        return self.run("systemctl", "show", f"--property={name}", "--value", SERVICE).strip()


def text_of(path: Path) -> str:
    """A small system file's text; empty if this machine has none, or it cannot be read."""
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""
