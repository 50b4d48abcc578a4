"""The current visit as a replay script, which is logged if the program fails."""

import logging
from contextlib import suppress
from pathlib import Path

from kiosk.replay.script import write_step

MAX_LINES = 10_000

log = logging.getLogger(__name__)


class Journal:
    """With a `backup` file, a visit that crashed the process is logged at the next start."""

    def __init__(self, backup: Path | None = None) -> None:
        self._backup = backup
        self._lines: list[str] = []
        self._seed: int | None = None
        self._time = 0.0
        with suppress(OSError):
            if backup and (script := backup.read_text(errors="replace")):
                log.error(
                    "The program stopped unexpectedly. Its last visit is in the log.\n%s", script
                )
                backup.unlink()

    def note(self, event: object, now: float, seed: int) -> None:
        """Add the event to the script. A new seed means a new visitor, and a new script."""
        if (line := write_step(event)) is None:
            return
        if seed != self._seed:
            self.close()
            self._lines, self._seed, self._time = [], seed, now
            self._add(
                "# Save these lines, and play them with: nimatron replay FILE", f"seed {seed}"
            )
        if (pause := round(now - self._time, 3)) > 0:
            self._time += pause
            self._add(f"wait {pause}")
        self._add(line)

    def _add(self, *lines: str) -> None:
        if len(self._lines) < MAX_LINES:
            self._lines += lines
            with suppress(OSError):
                if self._backup:
                    with self._backup.open("a") as file:
                        file.writelines(f"{line}\n" for line in lines)

    def script(self, now: float) -> str:
        if not self._lines:
            return "# Nobody had played yet."
        last_wait = min(now - self._time + 0.1, 3600)
        return "\n".join([*self._lines, f"wait {last_wait:.1f}", "show"])

    def close(self) -> None:
        with suppress(OSError):
            if self._backup:
                self._backup.unlink()
