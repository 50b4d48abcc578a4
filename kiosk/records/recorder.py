"""The loop's side of the records: it hands things over, and a thread writes them."""

import logging
import os
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from kiosk.model.record import Played, Record, SawWhy, Score
from kiosk.records.database import Damaged, check_every_page
from kiosk.records.schema import FaultRow, GameRow, RunRow
from kiosk.records.store import LOCK_TIMEOUT, Store

GAMES_HELD = 2000
FAULTS_HELD = 100
LONGEST_TEXT = 500
RETRY_SECONDS = 2.0
CLOSE_SECONDS = 3.0
TIMESYNC = Path("/run/systemd/timesync")

log = logging.getLogger(__name__)


class Recorder:
    """Keeps the records of one run. Nothing here raises, and only `flush` and `close` wait.

    The run's latest games and faults stay in memory, saved or not. So when the disk comes
    back, or the file has to be replaced, they are all written again.
    """

    def __init__(
        self, path: Path, exhibit_name: str, clock: Callable[[], float] = time.time
    ) -> None:
        self._clock = clock
        self._store = Store(path, self._notify)
        self._failure: str | None = None
        self._notice: str | None = None
        self._checked = threading.Event()

        self._changed = threading.Condition()  # guards all that follows
        self._run = RunRow(os.urandom(16).hex(), _storable(exhibit_name), self._now(), _synced())
        self._games: deque[GameRow] = deque(maxlen=GAMES_HELD)
        self._faults: dict[str, FaultRow] = {}
        self._damage: Damaged | None = None
        self._asked, self._tried = 1, 0  # requests for a write; the first records the start

        self._writer = threading.Thread(target=self._keep_writing, name="records", daemon=True)
        self._writer.start()

    @property
    def score(self) -> Score:
        """As read at the start, and then as last saved."""
        return self._store.score

    @property
    def trouble(self) -> str | None:
        """Why games are not being saved, or else what happened to the file during this run."""
        return self._failure or self._notice

    def add(self, event: Record) -> None:
        with self._changed:
            if isinstance(event, Played):
                number = self._games[-1].number + 1 if self._games else 1
                row = asdict(event)
                row["moves"] = " ".join(event.moves)
                self._games.append(GameRow(number, self._now(), _synced(), **row))
            elif isinstance(event, SawWhy) and self._games:
                self._games[-1] = self._games[-1]._replace(saw_why=True)
            self._ask()

    def note_fault(self, text: str) -> None:
        # The writer notes its own warnings, which come back here through the log.
        if threading.current_thread() is not self._writer:
            self._note(text)

    def flush(self) -> bool:
        """Wait until the writer has tried all that it was given, and say whether it is saved."""
        self._wait_for_writer()
        if not self._failure and self._writer.is_alive():
            self._checked.wait()
            self._wait_for_writer()
        return not self._failure

    def close(self) -> None:
        with self._changed:
            self._run = self._run._replace(stopped=self._now())
            self._ask()
        self._writer.join(CLOSE_SECONDS)  # a hung disk must not hang the shutdown

    def _now(self) -> str:
        return datetime.fromtimestamp(self._clock(), UTC).astimezone().isoformat("T", "seconds")

    def _ask(self) -> None:
        self._asked += 1
        self._changed.notify_all()

    def _wait_for_writer(self) -> None:
        with self._changed:
            self._ask()
            self._changed.wait_for(lambda: self._tried == self._asked or self._run.stopped)

    def _note(self, text: str) -> None:
        text = _storable(text)
        with self._changed:
            before = self._faults.pop(text, None)
            self._faults[text] = FaultRow(text, before.times + 1 if before else 1, self._now())
            if len(self._faults) > FAULTS_HELD:
                del self._faults[next(iter(self._faults))]
            self._ask()

    # The rest runs off the loop.

    def _keep_writing(self) -> None:
        checking = False
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._asked > self._tried, RETRY_SECONDS if self._failure else None
                )
                asked, run = self._asked, self._run
                games, faults = list(self._games), list(self._faults.values())
            lost = games[0].number - 1 - self._store.saved if games else 0
            if self._write(run, games, faults) and lost > 0:
                self._warn(f"The records lack {lost} of the games that waited for the disk.")
            if not self._failure and not checking and not run.stopped:
                checking = True
                threading.Thread(target=self._check, name="records check", daemon=True).start()
            with self._changed:
                self._tried = asked
                self._changed.notify_all()
                if run.stopped and asked == self._asked:
                    break
        self._store.close()

    def _write(self, run: RunRow, games: list[GameRow], faults: list[FaultRow]) -> bool:
        try:
            if self._damage:
                self._store.set_aside(self._damage)
                self._damage = None
            self._store.write(run, games, faults)
        except Exception as error:  # whatever it is, this thread must live to try again
            cause = error.strerror if isinstance(error, OSError) else error
            before, self._failure = (
                self._failure,
                f"Games cannot be saved to {self._store.path} ({cause}); the latest {GAMES_HELD} "
                "wait in memory until the power goes, so see that the disk is there, has room "
                "and can be written, and that no other program has the file open.",
            )
            if not before:
                self._warn(self._failure)
            return False
        self._failure = None
        return True

    def _check(self) -> None:
        """Look for damage in the old pages, which no write touches. It may take seconds."""
        path = self._store.path
        try:
            with suppress(OSError, sqlite3.Error):  # the writer meets these itself
                before = path.stat()
                try:
                    check_every_page(path, LOCK_TIMEOUT)
                except Damaged as damage:
                    if os.path.samestat(before, path.stat()):  # not set aside in the meantime
                        with self._changed:
                            self._damage = damage
                            self._ask()
        finally:
            self._checked.set()

    def _notify(self, text: str) -> None:
        if text != self._notice:
            self._notice = text
            self._warn(text)

    def _warn(self, text: str) -> None:
        self._note(text)
        log.warning("%s", text)


def _synced() -> bool | None:
    """Whether the clock has been set from the network, where systemd-timesyncd can say."""
    with suppress(OSError):
        if TIMESYNC.is_dir():
            return (TIMESYNC / "synchronized").exists()
    return None


def _storable(text: str) -> str:
    return text[:LONGEST_TEXT].encode(errors="replace").decode()
