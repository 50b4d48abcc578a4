"""Writing to the records file, which may have been damaged, moved or replaced."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import chain, count
from pathlib import Path

from kiosk.model.record import Score
from kiosk.records import place, tokens
from kiosk.records.database import (
    LOCK_TIMEOUT,
    Damaged,
    NotOurs,
    check_pages,
    connect,
    creating,
    detecting_damage,
    lock,
    snapshot,
    transaction,
)
from kiosk.records.rescue import Rescue
from kiosk.records.schema import (
    RAISE_SCORE,
    SAVE_FAULT,
    TABLES,
    VISITS,
    FaultRow,
    Row,
    RunRow,
    Table,
    migrate,
)

READER_TIMEOUT = 0.1  # seconds to wait for a program that reads, or for any program at start-up
CHECK_FIRST_BYTES = 25_000_000  # a bigger file takes too long, and is checked while it is in use
FAULTS_KEPT = 1000
ROWS_THAT_CHANGE = 50  # the latest of a table: a visit may go back to any of its lessons
MAX_SET_ASIDE = 5  # in one run, so that a faulty card does not fill up with damaged files

Rows = Mapping[Table, Sequence[Row]]

# The run before this one is the last in the same slot. One in another slot may still be running.
SAVE_RUN = """
    INSERT INTO runs (uid, exhibit, started, clock_synced, stopped, clock_right, slot,
                      after_clean_stop)
    VALUES (:uid, :exhibit, :started, :clock_synced, :stopped, :clock_right, :slot,
            (SELECT stopped IS NOT NULL FROM runs WHERE slot = :slot ORDER BY id DESC LIMIT 1))
    ON CONFLICT (uid) DO UPDATE SET stopped = :stopped WHERE stopped IS NOT :stopped"""
CHAMPIONS_BY_DAY = """
    SELECT substr(ended, 1, 10), count(*) FROM games
    WHERE champion IS NOT NULL AND ended >= ? GROUP BY 1"""


class Store:
    """The constructor only reads the score. All other methods are for one thread, and may block."""

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self._home = Path(os.path.realpath(path))
        self._tell = tell
        self._database: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None  # of the file that was last opened
        self._slot_lock: sqlite3.Connection | None = None
        self._slot = 1
        self._last_token = 0  # the highest that the file has recorded
        self._reserved_in: tuple[int, int] | None = None
        self._set_aside: list[str] = []
        self._new_rescues: list[str] = []
        self._rescues: Iterator[bool] | None = None
        self.path = self._home  # may change to the spare file beside it
        self.saved = dict.fromkeys(TABLES, 0)  # the last number committed, to whichever file
        self.score = Score()
        self.champions_by_day: dict[str, int] = {}  # from the day of the latest visit on
        with suppress(Damaged, NotOurs, OSError, sqlite3.Error):  # the first write will say why
            self._choose_file()

    def write(self, run: RunRow, rows: Rows, faults: Sequence[FaultRow]) -> None:
        """Commit whatever of this run the file lacks. A write that failed is simply done again."""
        try:
            try:
                self._commit(run, rows, faults)
            except Damaged as damage:
                self.set_aside(damage)
                self._commit(run, rows, faults)
        except Exception:
            self._close()  # after a disk was read-only, the file must be opened again
            raise

    def set_aside(self, damage: Damaged) -> None:
        if len(self._set_aside) == MAX_SET_ASIDE:
            raise damage
        # Move the file before closing it, because closing would merge the -wal into the damaged
        # file. But Windows cannot move an open file.
        if os.name == "nt":
            self._close()
        with closing(lock(place.lock_path(self._home), LOCK_TIMEOUT)):
            name = place.next_damaged_path(self.path)
            # Another exhibit on this file may have replaced it already.
            replaced = _identity(self.path) != self._identity
            present = [] if replaced else place.parts_present(self.path)
            for ending in present:
                place.part(self.path, ending).rename(place.part(name, ending))
        self._close()
        if present:
            self._set_aside.append(name.name)
            self._new_rescues.append(name.name)
            self._tell(
                f"The records file was damaged ({damage}). It is kept as {name}, and a new one "
                "has been started. If this happens again, replace the memory card."
            )

    def rescue_some(self) -> bool:
        """Copy back a few games from a file that was set aside. False if there is no more to do."""
        if self._rescues and next(self._rescues, False):
            return True
        self._rescues = None
        return False

    def reserve_token(self) -> int:
        """A new token number, or 0 while the last one that was given cannot be known."""
        if volume := place.missing_volume(self._home):
            self._tell(
                f"{volume} is not mounted, so tokens have no number and games may be lost. "
                "Check that the disk for the records is plugged in."
            )
            return 0
        if self._rescues and not place.token_path(self._home).exists():
            return 0
        try:
            self._reserved_in = self._identity
            return tokens.reserve(self._home, self._last_token)
        except (OSError, sqlite3.Error):
            self._tell(
                f"{place.token_path(self._home)} cannot be written, so tokens have no number."
            )
            return 0

    def can_give(self, token: int) -> bool:
        """Whether a reserved number is still valid. The file may have been replaced since."""
        return self._reserved_in == self._identity and token > self._last_token

    def give_back_token(self, token: int) -> None:
        if self.can_give(token):
            with suppress(OSError, sqlite3.Error):  # a failure only skips one number
                tokens.give_back(self._home, token)

    def finish(self) -> None:
        self._close()
        if self._slot_lock:
            self._slot_lock.close()

    def _close(self) -> None:
        if self._database:
            self._database.close()
        self._database = self._rescues = None

    def _commit(self, run: RunRow, rows: Rows, faults: Sequence[FaultRow]) -> None:
        with detecting_damage():
            self._close_if_replaced(run)
            reopened = not self._database
            database = self._database or self._open()
            with transaction(database):
                if reopened:
                    migrate(database)
                database.execute(SAVE_RUN, run._replace(slot=self._slot)._asdict())
                (run_id,) = database.execute("SELECT id FROM runs WHERE uid = ?", [run.uid])
                # A file that was just opened may lack any of the old rows, though our score counts
                # them. Otherwise only the rows that may have changed are written again.
                new = {}
                for table, held in rows.items():
                    old = max(0, self.saved[table] - held[0].number + 1) if held else 0
                    first = 0 if reopened else max(0, old - ROWS_THAT_CHANGE)
                    again, new[table] = held[first:old], held[old:]
                    database.executemany(table.save_statement(), [run_id + row for row in again])
                database.execute(RAISE_SCORE, self.score.totals)
                for table, held in new.items():
                    database.executemany(table.save_statement(), [run_id + row for row in held])
                database.executemany(SAVE_FAULT, [run_id + fault for fault in faults])
                database.execute(
                    "DELETE FROM faults WHERE id <= (SELECT max(id) FROM faults) - ?", [FAULTS_KEPT]
                )
                for name in self._new_rescues:
                    database.execute("REPLACE INTO rescues VALUES (?, NULL)", [name])
                score, last_token = _read_score(database)
                # Only since the latest visit began, so that a save takes no longer in a long run.
                since = rows[VISITS][-1]._asdict()["started"] if rows[VISITS] else run.started
                by_day = dict(database.execute(CHAMPIONS_BY_DAY, [since[:10]]))
            self.champions_by_day = by_day
            self.score, self._last_token, self._new_rescues = score, last_token, []
            self.saved |= {table: held[-1].number for table, held in rows.items() if held}
            # People copy the main file and forget the -wal, so move all changes into the main file.
            database.execute(f"PRAGMA busy_timeout = {READER_TIMEOUT * 1000:.0f}")
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            database.execute(f"PRAGMA busy_timeout = {LOCK_TIMEOUT * 1000:.0f}")

    def _close_if_replaced(self, run: RunRow) -> None:
        """The file may have been removed or copied over, or a volume mounted over it."""
        found, ours = _identity(self.path), self._identity
        if not (self._database and ours):
            return
        self._database.execute("PRAGMA shrink_memory")  # cached pages would hide any change
        if found == ours and _last_numbers(self._database, run) == self.saved:
            return
        self._close()
        if found is None or found[0] == ours[0]:  # on the same volume
            self._tell(
                f"{self.path} was removed or replaced while the exhibit ran. The games since the "
                "last start are written again, but older ones may be missing from the report. "
                "Stop the exhibit before you restore a backup."
            )

    def _open(self) -> sqlite3.Connection:
        self._home.parent.mkdir(parents=True, exist_ok=True)
        with closing(lock(place.lock_path(self._home), LOCK_TIMEOUT)):
            if reason := self._choose_file():
                self._tell(
                    f"{self._home} {reason}, so it is left as it is and games go to "
                    f"{self.path.name} beside it. Upgrade Nimatron, or change [records] path."
                )
            if not self.path.exists():
                used_before = place.lock_path(self._home, 1).exists()
                if used_before and not (self._slot_lock or self._new_rescues or reason):
                    self._tell(
                        f"{self.path} was missing, so the records start again from zero. If that "
                        "is a mistake, stop the exhibit and restore a backup."
                    )
                with creating(self.path):
                    self._reserved_in = None  # the new file may get the inode of the old
            elif not self._slot_lock and self.path.stat().st_size < CHECK_FIRST_BYTES:
                # A write could make a damaged file worse.
                with snapshot(self.path, READER_TIMEOUT) as database:
                    check_pages(database)
            self._identity = _identity(self.path)
            self._take_slot()
            self._database = connect(self.path, "mode=rw", LOCK_TIMEOUT)
            self._database.execute("PRAGMA synchronous = FULL")
            self._database.execute("PRAGMA journal_mode = WAL")
        self._rescues = self._rescue_all(self._database)
        return self._database

    def _take_slot(self) -> None:
        """Lock the lowest slot number that no running exhibit has, until this exhibit stops."""
        if self._slot_lock:
            self._slot_lock.close()
        for slot in chain([self._slot], count(1)):
            try:
                self._slot_lock, self._slot = lock(place.lock_path(self._home, slot), 0), slot
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise

    def _choose_file(self) -> NotOurs | None:
        """Set `path`. If it is the spare file, return why the usual file cannot be used."""
        try:
            self._select_file(self._home)
        except NotOurs as reason:
            *earlier, spare = place.spare_paths(self._home)
            for path in earlier:  # continue from the score in these files
                with suppress(Damaged, NotOurs):
                    self._select_file(path)
            self._select_file(spare)
            return reason
        return None

    def _select_file(self, path: Path) -> None:
        self.path, self._identity = path, _identity(path)
        if self._identity:
            with snapshot(path, READER_TIMEOUT) as database, detecting_damage():
                score, _ = _read_score(database)
                self.score = self.score.raised_to(score)
        elif (wal := place.part(path, "-wal")).exists() and wal.stat().st_size:
            raise Damaged("only its -wal was left")  # that -wal would damage a new file

    def _rescue_all(self, database: sqlite3.Connection) -> Iterator[bool]:
        """A rescue that a power cut or an error stops is done again at the next start."""
        unfinished = "SELECT file FROM rescues WHERE games IS NULL"
        try:
            while row := database.execute(unfinished).fetchone():
                damaged = self.path.parent / Path(row[0]).name
                rescue = Rescue(damaged)
                if shutil.disk_usage(damaged.parent).free < 2 * rescue.size:
                    self._tell(f"The disk has no room to copy the games back from {damaged}.")
                    return
                for _ in rescue.copy_into(database):
                    yield True
                database.execute("REPLACE INTO rescues VALUES (?, ?)", [row[0], rescue.games])
                if rescue.games:
                    self._tell(f"Games copied back from {damaged}: {rescue.games:,}.")
                yield True
        except Exception as error:  # new games must still be saved
            self._tell(f"The games of a damaged records file could not be copied back ({error}).")


def _read_score(database: sqlite3.Connection) -> tuple[Score, int]:
    """The score, and the highest token number. Format 1 has that number in `champions`."""
    row = list(database.execute("SELECT * FROM score").fetchone() or [])
    if len(row) < 4 or not all(isinstance(total, int) for total in row):
        raise Damaged("its score is lost")
    return Score(row[0], row[1], row[2], row[3]), row[-1]


def _last_numbers(database: sqlite3.Connection, run: RunRow) -> dict[Table, int] | None:
    """The number of the run's last row in each table. `None` if the file lacks the run."""
    if not (run_id := database.execute("SELECT id FROM runs WHERE uid = ?", [run.uid]).fetchone()):
        return None
    last = "SELECT ifnull(max(number), 0) FROM {} WHERE run = ?"
    return {
        table: database.execute(last.format(table.name), run_id).fetchone()[0] for table in TABLES
    }


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino
