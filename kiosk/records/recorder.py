"""The loop's interface to the records: the loop adds events, and a thread writes them."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from kiosk.model.record import Record, Score
from kiosk.records.database import LOCK_TIMEOUT, Damaged, check_pages, connect
from kiosk.records.run_log import ROWS_HELD, RunLog, local_time, storable
from kiosk.records.schema import GAMES, FaultRow, RunRow
from kiosk.records.store import Rows, Store

RETRY_SECONDS = 2.0
CLOSE_SECONDS = 3.0

log = logging.getLogger(__name__)


class Recorder:
    """Keeps the records of one run. Nothing here raises, and only `flush` and `close` wait.

    The run's latest rows stay in memory, saved or not. So when the disk comes back, or the file
    has to be replaced, they are all written again.
    """

    def __init__(
        self,
        path: Path,
        exhibit_name: str,
        clock: Callable[[], float] = time.time,
        *,
        clock_synced: Callable[[], bool | None] = lambda: None,
        clock_right: bool = False,
    ) -> None:
        self._clock, self._clock_synced = clock, clock_synced
        self._store = Store(path, self._notify)
        self._failure: str | None = None
        self._notice: str | None = None
        self._checked = threading.Event()

        self._changed = threading.Condition()  # guards all the attributes below
        uid, name, now = os.urandom(16).hex(), storable(exhibit_name), local_time(clock())
        self._run = RunRow(uid, name, now, clock_synced(), clock_right=clock_right)
        self._log = RunLog()
        self._token = 0  # reserved on the disk, and not yet given to a visitor
        self._damage: Damaged | None = None
        self._writes_requested = 1  # the first write records the start
        self._writes_tried = 0

        self._writer = threading.Thread(target=self._keep_writing, name="records", daemon=True)
        self._writer.start()

    @property
    def score(self) -> Score:
        """The score as it was read at the start, and later as it was last saved."""
        return self._store.score

    def champions_on(self, day: str) -> int:
        """The tokens that are saved for today. Days before the latest visit give 0."""
        return self._store.champions_by_day.get(day, 0)

    @property
    def trouble(self) -> str | None:
        """Why games are not being saved. If they are, any notice about the file from this run."""
        return self._failure or self._notice

    def add(self, event: Record) -> None:
        with self._changed:
            self._log.add(event, self._clock(), self._clock_synced())
            self._wake_writer()

    def draw_token_number(self) -> int:
        """A number that no other token has or will get, or 0 if none could be reserved."""
        with self._changed:
            number, self._token = self._token, 0
            self._wake_writer()
        return number

    def note_fault(self, text: str) -> None:
        # The writer thread records its own warnings. Ignore them when the log sends them here too.
        if threading.current_thread() is not self._writer:
            self._note(text)

    def flush(self) -> bool:
        """Wait until the writer has nothing left to try, and say whether all is saved."""
        self._wait_for_writer()
        if not self._failure and self._writer.is_alive():
            self._checked.wait()
            self._wait_for_writer()
        return not self._failure

    def close(self) -> None:
        with self._changed:
            self._run = self._run._replace(stopped=local_time(self._clock()))
            self._wake_writer()
        self._writer.join(CLOSE_SECONDS)  # a hung disk must not hang the shutdown

    def _wake_writer(self) -> None:
        self._writes_requested += 1
        self._changed.notify_all()

    def _wait_for_writer(self) -> None:
        with self._changed:
            self._wake_writer()
            self._changed.wait_for(
                lambda: self._writes_tried == self._writes_requested or self._run.stopped
            )

    def _note(self, text: str) -> None:
        with self._changed:
            self._log.add_fault(text, self._clock())
            self._wake_writer()

    # The methods below run on background threads.

    def _keep_writing(self) -> None:
        checking = False
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._writes_requested > self._writes_tried,
                    RETRY_SECONDS if self._failure else None,
                )
                asked, run = self._writes_requested, self._run
                faults = list(self._log.faults.values())
                rows: Rows = {table: list(held) for table, held in self._log.rows.items()}
                needs_token = self._log.in_visit and not run.stopped
            lost = rows[GAMES][0].number - 1 - self._store.saved[GAMES] if rows[GAMES] else 0
            saved = self._write(run, rows, faults)
            if saved and lost > 0:
                self._warn(f"Games lost while the disk could not be written: {lost}.")
            if saved and not checking and not run.stopped:
                checking = True
                threading.Thread(
                    target=self._check_for_damage, name="records check", daemon=True
                ).start()
            rescuing = saved and not run.stopped and self._store.rescue_some()
            self._update_reserved_token(needs_token)
            with self._changed:
                self._writes_tried = asked
                # New games are saved between the parts of a rescue.
                self._writes_requested += rescuing
                self._changed.notify_all()
                if run.stopped and asked == self._writes_requested:
                    break
        self._store.finish()

    def _write(self, run: RunRow, rows: Rows, faults: list[FaultRow]) -> bool:
        try:
            if self._damage:
                self._store.set_aside(self._damage)
                self._damage = None
            self._store.write(run, rows, faults)
        except Exception as error:  # after any error, this thread must keep running to try again
            cause = error.strerror if isinstance(error, OSError) else error
            before, self._failure = (
                self._failure,
                f"Games cannot be saved to {self._store.path} ({cause}). The latest {ROWS_HELD} "
                "wait in memory until the exhibit stops. Check that the disk is there, has room "
                "and can be written, and that no other program has the file open.",
            )
            if not before:
                self._warn(self._failure)
            return False
        self._failure = None
        return True

    def _update_reserved_token(self, needed: bool) -> None:
        """Reserve a number only during a visit, so that a power cut between visits skips none."""
        with self._changed:
            if self._token and needed and self._store.can_give(self._token):
                return
            unused, self._token = self._token, 0
        if unused:
            self._store.give_back_token(unused)
        if needed and not self._failure:
            number = self._store.reserve_token()
            with self._changed:
                self._token = number

    def _check_for_damage(self) -> None:
        """Look for damage in the old pages, which no write touches. It may take seconds."""
        path = self._store.path
        try:
            with suppress(OSError, sqlite3.Error):  # the writer gets these errors too
                before = path.stat()
                try:
                    with closing(connect(path, "mode=ro", LOCK_TIMEOUT)) as database:
                        check_pages(database)
                except Damaged as damage:
                    if os.path.samestat(before, path.stat()):  # it is still the same file
                        with self._changed:
                            self._damage = damage
                            self._wake_writer()
        finally:
            self._checked.set()

    def _notify(self, text: str) -> None:
        if text != self._notice:
            self._notice = text
            self._warn(text)

    def _warn(self, text: str) -> None:
        self._note(text)
        log.warning("%s", text)
