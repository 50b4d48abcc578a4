"""Opening a records file, and reading it without changing it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from kiosk.records.place import part, parts_present
from kiosk.records.schema import APPLICATION_ID, VERSION, migrate, version_of

LOCK_TIMEOUT = 2.0  # seconds to wait for another program's lock
PAGE_SIZES = [2**power for power in range(9, 17)]
WAL_HEADER = 32  # bytes
WAL_MAGIC = (bytes.fromhex("377f0682"), bytes.fromhex("377f0683"))


class Damaged(Exception):
    """A damaged records file. The message describes the damage."""


class NotOurs(Exception):
    """An undamaged file of another program or a newer release. The message says which."""


class TooNew(NotOurs):
    """A file of a newer release."""


def connect(path: Path, options: str, timeout: float) -> sqlite3.Connection:
    # With Path.as_uri, the server of a Windows share would become the URI's host, which SQLite
    # refuses.
    address = quote(os.fsencode(path.absolute().as_posix().removeprefix("/")))
    return sqlite3.connect(
        f"file:///{address}?{options}", uri=True, timeout=timeout, isolation_level=None
    )


@contextmanager
def creating(path: Path) -> Iterator[sqlite3.Connection]:
    """A new records file. It appears whole when the block ends, or not at all."""
    draft = part(path, f"-draft{os.urandom(4).hex()}")
    try:
        with closing(connect(draft, "mode=rwc", 0)) as database:
            database.execute("PRAGMA journal_mode = OFF")
            with transaction(database):
                migrate(database)
            yield database
            database.execute("PRAGMA journal_mode = WAL")
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def lock(path: Path, timeout: float) -> sqlite3.Connection:
    """Lock an empty file until the result is closed or the process ends.

    SQLite does the locking, because Python has no call for it that works on every system.
    """
    holder = connect(path, "mode=rwc", timeout)
    try:
        holder.execute("PRAGMA journal_mode = OFF")
        holder.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        holder.close()
        raise
    return holder


@contextmanager
def detecting_damage() -> Iterator[None]:
    """Raise `Damaged` for a bad file, but not for a temporary error (a lock, a full disk)."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise Damaged("its text cannot be read") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        # A missing table or column gives the plain SQLITE_ERROR.
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise Damaged(str(error)) from error
        raise


@contextmanager
def snapshot(path: Path, timeout: float) -> Iterator[sqlite3.Connection]:
    """The file as it is now, even while an exhibit writes to it or on a read-only medium."""
    path = path.resolve()
    if path.is_dir():
        raise NotOurs("is a folder, not a records file")
    if path.stat().st_size < min(PAGE_SIZES):
        # Checked here because SQLite would delete the -wal of an empty file.
        raise Damaged("it is empty or cut short")
    with ExitStack() as stack:
        # A plain read-only connection would create the -wal and -shm, or write to the -shm.
        present = parts_present(path)
        if "-wal" not in present:
            options = "immutable=1"
        elif _has_broken_header(part(path, "-wal")):
            # If SQLite cannot write the -shm, it retries "mode=ro" for ten seconds and then fails.
            options = "mode=ro" if os.access(part(path, "-shm"), os.W_OK) else "immutable=1"
        elif "-shm" in present:
            options = "mode=ro&readonly_shm=1"
        else:
            copy = Path(stack.enter_context(TemporaryDirectory()), path.name)
            for ending in present:
                shutil.copyfile(part(path, ending), part(copy, ending))
            path, options = copy, "mode=ro"
        with detecting_damage():
            database = stack.enter_context(closing(connect(path, options, timeout)))
            database.execute("BEGIN")
            _check_format(database)
        yield database


def check_pages(database: sqlite3.Connection) -> None:
    with detecting_damage():
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged("it fails SQLite's check")


def _has_broken_header(wal: Path) -> bool:
    """Whether the -wal has only a header, or has a bad header."""
    with wal.open("rb") as file:
        head = file.read(WAL_HEADER + 1)
    if len(head) <= WAL_HEADER:
        return len(head) == WAL_HEADER
    return head[:4] not in WAL_MAGIC or int.from_bytes(head[8:12]) not in PAGE_SIZES


def _check_format(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise NotOurs("is another program's database")
    version = version_of(database)
    if version < 1:
        raise Damaged("its format number is lost")
    if version > VERSION:
        raise TooNew(
            f"is from a newer release of Nimatron (format {version}; this one knows {VERSION})"
        )
