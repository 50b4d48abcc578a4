"""Writing to the records file, which may have been damaged, moved or replaced."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import astuple, replace
from pathlib import Path

from kiosk.model.record import Score
from kiosk.records import place
from kiosk.records.database import Damaged, NotOurs, connect, detecting_damage, snapshot
from kiosk.records.schema import SCHEMA, FaultRow, GameRow, RunRow

LOCK_TIMEOUT = 0.1  # seconds to wait for another program's lock
FAULTS_KEPT = 1000
MAX_SET_ASIDE = 5  # in one run: a card that damages every new file must not fill with them

# Each of these can be repeated without harm, so a write that may have failed is simply redone.
SAVE_RUN = """
    INSERT INTO runs (uid, exhibit, started, clock_synced, stopped, after_clean_stop)
    VALUES (:uid, :exhibit, :started, :clock_synced, :stopped,
            (SELECT stopped IS NOT NULL FROM runs ORDER BY id DESC LIMIT 1))
    ON CONFLICT (uid) DO UPDATE SET stopped = :stopped WHERE stopped IS NOT :stopped"""
SAVE_GAME = f"""
    INSERT INTO games (run, {", ".join(GameRow._fields)}) VALUES (?{", ?" * len(GameRow._fields)})
    ON CONFLICT (run, number) DO UPDATE SET saw_why = 1 WHERE excluded.saw_why > saw_why"""
SAVE_FAULT = """
    INSERT INTO faults (run, text, times, latest) VALUES (?, ?, ?, ?)
    ON CONFLICT (run, text) DO UPDATE SET times = excluded.times, latest = excluded.latest
    WHERE excluded.times > times"""
RAISE_SCORE = """
    UPDATE score SET machine_wins = max(machine_wins, ?), visitor_wins = max(visitor_wins, ?),
                     helped_wins = max(helped_wins, ?), champions = max(champions, ?)"""


class Store:
    """Making one only reads the score. All else belongs to one thread, and may wait on the disk."""

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self._home = Path(os.path.realpath(path))
        self._tell = tell
        self._database: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._set_aside = 0
        self.path = self._home  # or the spare beside it
        self.saved = 0  # the number of the last game that was committed, to whichever file
        self.score = Score()
        with suppress(Damaged, NotOurs, OSError, sqlite3.Error):  # the first write will say why
            self._choose_file()
        self.score = replace(self.score, champions=max(self.score.champions, self._last_token()))

    def write(self, run: RunRow, games: Sequence[GameRow], faults: Sequence[FaultRow]) -> None:
        """Commit whatever of this run the file lacks."""
        self._keep_token(max((game.champion or 0 for game in games), default=0))
        try:
            try:
                self._commit(run, games, faults)
            except Damaged as damage:
                self.set_aside(damage)
                self._commit(run, games, faults)
        except Exception:
            self.close()  # after a disk was read-only, the file must be opened again
            raise

    def set_aside(self, damage: Damaged) -> None:
        if self._set_aside == MAX_SET_ASIDE:
            raise damage
        name = place.next_damaged_path(self.path)
        # Closing would fold the -wal into the damaged file, unless the file has moved by then.
        # Windows cannot move an open file.
        if os.name == "nt":
            self.close()
        for ending in place.parts_present(self.path):
            place.part(self.path, ending).rename(place.part(name, ending))
        self.close()
        self._set_aside += 1
        self._tell(
            f"The records file was damaged ({damage}), so it is kept as {name} and a new one "
            "has been started; if this happens again, replace the memory card."
        )

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _commit(self, run: RunRow, games: Sequence[GameRow], faults: Sequence[FaultRow]) -> None:
        with detecting_damage():
            if _identity(self.path) != self._identity:
                self.close()  # the file has been removed, or a volume mounted over it
            reopened = not self._database
            database = self._database or self._open()
            database.execute("PRAGMA shrink_memory")  # cached pages would hide damage
            database.execute("BEGIN IMMEDIATE")
            database.execute(SAVE_RUN, run._asdict())
            (run_id,) = database.execute("SELECT id FROM runs WHERE uid = ?", [run.uid]).fetchone()
            # A file just opened may lack any of the old games, though our score counts them.
            # Otherwise only the last goes again, since its explanation may have been opened.
            old = [game for game in games if game.number <= self.saved]
            again = old if reopened else old[-1:]
            database.executemany(SAVE_GAME, [(run_id, *game) for game in again])
            database.execute(RAISE_SCORE, astuple(self.score))
            database.executemany(SAVE_GAME, [(run_id, *game) for game in games[len(old) :]])
            database.executemany(SAVE_FAULT, [(run_id, *fault) for fault in faults])
            database.execute(
                "DELETE FROM faults WHERE id <= (SELECT max(id) FROM faults) - ?", [FAULTS_KEPT]
            )
            score = _read_score(database)
            database.execute("COMMIT")
            self.score, self.saved = score, games[-1].number if games else 0
            # People copy the main file and leave the -wal behind, so keep the main file whole.
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def _open(self) -> sqlite3.Connection:
        if reason := self._choose_file():
            self._tell(
                f"{self._home} {reason}, so it is left as it is and games go to {self.path.name} "
                "beside it; upgrade Nimatron or change [records] path."
            )
        if not self.path.exists():
            self._create()
        self._keep_token(0)
        self._identity = _identity(self.path)
        self._database = connect(self.path, "mode=rw", LOCK_TIMEOUT)
        self._database.execute("PRAGMA synchronous = FULL")
        self._database.execute("PRAGMA journal_mode = WAL")
        return self._database

    def _choose_file(self) -> NotOurs | None:
        """Settle `path`, and give the reason if it is the spare."""
        try:
            self._look_at(self._home)
        except NotOurs as reason:
            self._look_at(place.spare_path(self._home))
            return reason
        return None

    def _look_at(self, path: Path) -> None:
        self.path = path
        if path.exists():
            with snapshot(path, LOCK_TIMEOUT) as database, detecting_damage():
                self.score = Score(*map(max, astuple(self.score), astuple(_read_score(database))))
        elif (wal := place.part(path, "-wal")).exists() and wal.stat().st_size:
            raise Damaged("only its -wal was left")  # which would damage a new file

    def _create(self) -> None:
        """The file appears whole or not at all, even on a full disk."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = place.part(self.path, f"-draft{os.urandom(4).hex()}")
        try:
            with closing(connect(draft, "mode=rwc", LOCK_TIMEOUT)) as database:
                database.executescript(f"PRAGMA journal_mode = OFF; BEGIN; {SCHEMA} COMMIT;")
                database.execute("PRAGMA journal_mode = WAL")
            if not self.path.exists():
                draft.rename(self.path)
        finally:
            draft.unlink(missing_ok=True)

    def _last_token(self) -> int:
        try:
            return int(place.token_path(self._home).read_bytes()[:12])
        except (OSError, ValueError):
            return 0

    def _keep_token(self, number: int) -> None:
        """Written in place, which works even when the disk is full or the database locked."""
        path, kept = place.token_path(self._home), self._last_token()
        number = max(number, kept, self.score.champions)
        self.score = replace(self.score, champions=number)
        with suppress(OSError):  # the database has the number too, and reports a bad disk
            if number > kept or not path.exists():
                with path.open("r+b" if path.exists() else "wb", buffering=0) as file:
                    file.write(b"%12d\n" % number)
                    os.fsync(file.fileno())


def _read_score(database: sqlite3.Connection) -> Score:
    row = database.execute(
        "SELECT machine_wins, visitor_wins, helped_wins, champions FROM score"
    ).fetchone()
    if not row or not all(isinstance(total, int) for total in row):
        raise Damaged("its score is lost")
    return Score(*row)


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino
