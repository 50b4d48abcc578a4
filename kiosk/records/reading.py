"""Several records files read as one, in which each run and each game comes once."""

import heapq
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from kiosk.errors import BadInput, Fault
from kiosk.records.database import Damaged, NotOurs, detecting_damage, snapshot
from kiosk.records.place import damaged_paths, spare_path
from kiosk.records.schema import FaultRow, RunRow

LOCK_TIMEOUT = 2.0  # seconds to wait for another program's lock
MAX_FILES = 50  # all are open at once, and a process may open only so many


@dataclass
class Run:
    """One start of the program. Every copy of its file may know a part of it."""

    row: RunRow
    faults: dict[str, FaultRow] = field(default_factory=dict)
    copies: list[tuple[Path, sqlite3.Connection, int]] = field(default_factory=list)

    def games(self, columns: str) -> Iterator[tuple[Any, ...]]:
        """These SQL expressions for each game, in order."""
        if len(self.copies) == 1:
            return _select(columns, *self.copies[0])
        streams = [_select(f"number, saw_why, {columns}", *copy) for copy in self.copies]
        merged = groupby(heapq.merge(*streams, key=itemgetter(0)), itemgetter(0))
        # An older copy may have been made between a game and its explanation.
        return (max(same, key=itemgetter(1))[2:] for _, same in merged)


@dataclass
class Records:
    runs: list[Run]
    notes: list[str]  # what the reader should know was left out


@contextmanager
def open_records(paths: Sequence[Path], *, named: bool = False) -> Iterator[Records]:
    """Read each path as the exhibit would: it may have no file yet, or a spare file beside it.

    Files that the user has `named` must be there and be readable, and no others are read.
    """
    if len(paths) > MAX_FILES:
        raise BadInput(f"A report takes at most {MAX_FILES} files, not {len(paths)}.")
    runs: dict[str, Run] = {}
    notes: list[str] = []
    with ExitStack() as stack:
        files = paths if named else [file for path in paths for file in _files_at(path, notes)]
        for path in files:
            with _explaining_errors(path):
                _gather(path, stack.enter_context(snapshot(path, LOCK_TIMEOUT)), runs)
        try:
            yield Records(list(runs.values()), notes)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            # SQLite keeps no checksum: a damaged value shows only when it is used.
            raise _damaged(" or ".join(map(str, files)), f"a bad value: {error}") from error


def _files_at(path: Path, notes: list[str]) -> list[Path]:
    home = path.resolve()
    spare = spare_path(home)
    files = [file for file in (home, spare) if file.exists()]
    if not files:
        notes.append(f"There are no records yet at {path}.")
    if files == [home, spare]:
        with _explaining_errors(home):
            try:
                with snapshot(home, LOCK_TIMEOUT):
                    pass
            except NotOurs as reason:
                notes.append(f"{home} {reason}, so only the games in {spare.name} are counted.")
                files = [spare]
    notes += [
        f"{file} was set aside as damaged, and is not counted." for file in damaged_paths(home)
    ]
    return files


def _gather(path: Path, database: sqlite3.Connection, runs: dict[str, Run]) -> None:
    by_id = {}
    for run_id, *values in database.execute(
        f"SELECT id, {', '.join(RunRow._fields)} FROM runs ORDER BY id"
    ):
        row = RunRow._make(values)
        by_id[run_id] = run = runs.setdefault(row.uid, Run(row))
        run.copies.append((path, database, run_id))
    for run_id, *values in database.execute(
        f"SELECT run, {', '.join(FaultRow._fields)} FROM faults WHERE run IN (SELECT id FROM runs)"
    ):
        fault, known = FaultRow._make(values), by_id[run_id].faults
        known[fault.text] = max(fault, known.get(fault.text, fault))


def _select(
    columns: str, path: Path, database: sqlite3.Connection, run_id: int
) -> Iterator[tuple[Any, ...]]:
    with _explaining_errors(path):
        query = f"SELECT {columns} FROM games WHERE run = ? ORDER BY number"
        # If the reader stopped early, `yield from cursor` would close it after its database.
        yield from iter(database.execute(query, [run_id]).fetchone, None)


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong into one sentence that names the file."""
    try:
        with detecting_damage():
            yield
    except Damaged as damage:
        raise _damaged(str(path), str(damage)) from damage
    except NotOurs as reason:
        spare = spare_path(path)
        hint = f" This release has put its games in {spare}." if spare.exists() else ""
        raise BadInput(f"{path} {reason}.{hint}") from reason
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise Fault(
            f"{path} cannot be read ({error}). See that you may read it, and that no other "
            "program has locked it."
        ) from error


def _damaged(name: str, how: str) -> BadInput:
    return BadInput(
        f"{name} is damaged, or is not a records file ({how}). Use a copy made earlier, "
        "or see “Rescuing a damaged file” in docs/records.md."
    )
