"""The computer that runs the exhibit: its files and its commands. Tests put a fake in its place."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath

from kiosk.errors import Fault

SERVICE = "nimatron.service"
USER = "nimatron"
GROUPS = ("gpio", "spi", "video", "render", "input", "audio")
UNIT = PurePosixPath("/etc/systemd/system") / SERVICE
COMMAND_SECONDS = 120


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

    @property
    def has_systemd(self) -> bool:
        """Whether systemd is running, which it is not in a chroot."""
        return self.path("/run/systemd/system").is_dir()

    def run(self, *command: str) -> str:
        """A command's output. Raises `Fault` with its error message."""
        try:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=COMMAND_SECONDS,
            )
        except OSError as error:
            raise Fault(f"Cannot run {command[0]}: {error.strerror}.") from error
        except subprocess.TimeoutExpired as error:
            raise Fault(f"{command[0]} did not finish in {COMMAND_SECONDS} s.") from error
        if done.returncode:
            message = done.stderr.strip() or f"exit status {done.returncode}"
            raise Fault(f"`{' '.join(command)}` failed: {message}")
        return done.stdout

    def service_state(self) -> str:
        """systemd's word for it: "active", "activating", "inactive", "failed" and so on."""
        if not (self.has_systemd and self.path(UNIT).exists()):
            return "not installed"
        return self.run("systemctl", "show", "--property=ActiveState", "--value", SERVICE).strip()


def text_of(path: Path) -> str:
    """A small system file's text; empty if this machine has none, or it cannot be read."""
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""
