"""Reads several records files as one. A run or a game that is in several files counts once."""

import heapq
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from kiosk.errors import BadInput, Fault
from kiosk.model.staff_code import without_code
from kiosk.records.database import LOCK_TIMEOUT, Damaged, NotOurs, detecting_damage, snapshot
from kiosk.records.place import damaged_paths, spare_paths
from kiosk.records.schema import GAMES, TABLES, FaultRow, RunRow, Table, version_of

MAX_FILES = 50  # all are open at once, and a process may open only so many


class Copy(NamedTuple):
    """The part of a run that one file holds."""

    path: Path
    database: sqlite3.Connection
    version: int
    run_id: int


@dataclass
class Run:
    """One start of the program. Each copy of its file may hold a part of it."""

    row: RunRow
    faults: dict[str, FaultRow] = field(default_factory=dict)
    copies: list[Copy] = field(default_factory=list)

    def rows(
        self, table: Table, columns: str, between: tuple[str, str] = ("", "~")
    ) -> Iterator[tuple[Any, ...]]:
        """These SQL expressions for each row whose time is `between` two texts, in order."""
        copies = self._copies_with(table)
        if len(copies) == 1:
            return _select(table, columns, between, copies[0])
        # An older copy may have been made before the row was complete.
        columns, width = ", ".join(("number", *table.progress, columns)), 1 + len(table.progress)
        streams = [_select(table, columns, between, copy) for copy in copies]
        merged = groupby(heapq.merge(*streams, key=itemgetter(0)), itemgetter(0))
        return (max(same, key=itemgetter(slice(width)))[width:] for _, same in merged)

    def has_row(self, table: Table, columns: str, values: tuple[Any, ...]) -> bool:
        """The first of the columns is the row's number."""
        query = f"SELECT {columns} FROM {table.name} WHERE run = ? AND number = ?"
        for copy in self._copies_with(table):
            with _explaining_errors(copy.path):
                if values in copy.database.execute(query, [copy.run_id, values[0]]):
                    return True
        return False

    def _copies_with(self, table: Table) -> list[Copy]:
        return [copy for copy in self.copies if table is GAMES or copy.version >= 2]


@dataclass
class Records:
    runs: list[Run]
    notes: list[str]  # messages for the user about what was left out


@contextmanager
def open_records(paths: Sequence[Path], *, named: bool = False) -> Iterator[Records]:
    """Read each path as the exhibit would: it may have no file yet, or a spare file beside it.

    Files that the user has `named` must be there and be readable, and no others are read.
    """
    if len(paths) > MAX_FILES:
        raise BadInput(f"A report takes at most {MAX_FILES} files, not {len(paths)}.")
    runs: dict[str, Run] = {}
    notes: list[str] = []
    rescued: set[str] = set()
    with ExitStack() as stack:
        files = paths if named else [file for path in paths for file in _files_at(path, notes)]
        for path in files:
            with _explaining_errors(path):
                _gather(path, stack.enter_context(snapshot(path, LOCK_TIMEOUT)), runs, rescued)
        _join_lost_runs(runs)
        notes += [
            f"{file} was set aside as damaged. The games that could still be read are counted."
            if file.name in rescued
            else f"{file} was set aside as damaged, and is not counted. See `nimatron rescue`."
            for path in paths
            for file in ([] if named else damaged_paths(path.resolve()))
        ]
        try:
            yield Records(list(runs.values()), notes)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            # SQLite keeps no checksum: a damaged value shows only when it is used.
            raise _damaged(" or ".join(map(str, files)), f"a bad value: {error}") from error


def has_games(path: Path) -> bool:
    with open_records([path]) as records:
        return any(any(run.rows(GAMES, "1")) for run in records.runs)


def _join_lost_runs(runs: dict[str, Run]) -> None:
    """A rescue gives a new uid to a run whose own is lost. Another file may still have that run."""
    for uid, run in list(runs.items()):
        if run.row.is_made_up and (same := _run_with_same_row(run, runs)):
            same.copies += runs.pop(uid).copies


def _run_with_same_row(lost: Run, runs: dict[str, Run]) -> Run | None:
    files = {copy.path for copy in lost.copies}
    others = [run for run in runs.values() if files.isdisjoint(copy.path for copy in run.copies)]
    for table in TABLES:
        fixed = ", ".join(name for name in table.row._fields[:-1] if name not in table.progress)
        first = next(lost.rows(table, fixed), None)
        for run in others:
            if first and run.has_row(table, fixed, first):
                return run
    return None


def _files_at(path: Path, notes: list[str]) -> list[Path]:
    home = path.resolve()
    spares = [spare for spare in spare_paths(home) if spare.exists()]
    if not home.exists():
        if not spares:
            notes.append(f"There are no records yet at {path}.")
        return spares
    with _explaining_errors(home):
        try:
            with snapshot(home, LOCK_TIMEOUT):
                return [home, *spares]
        except NotOurs as reason:
            if not spares:
                raise
            names = " and ".join(spare.name for spare in spares)
            notes.append(f"{home} {reason}, so only the games in {names} are counted.")
            return spares


def _gather(
    path: Path, database: sqlite3.Connection, runs: dict[str, Run], rescued: set[str]
) -> None:
    by_id, version = {}, version_of(database)
    columns = ", ".join(RunRow._fields if version >= 2 else RunRow._fields[:6])
    for run_id, *values in database.execute(f"SELECT id, {columns} FROM runs ORDER BY id"):
        row = RunRow(*values)
        by_id[run_id] = run = runs.setdefault(row.uid, Run(row))
        run.copies.append(Copy(path, database, version, run_id))
    for run_id, *values in database.execute(
        f"SELECT run, {', '.join(FaultRow._fields)} FROM faults WHERE run IN (SELECT id FROM runs)"
    ):
        fault, known = FaultRow._make(values), by_id[run_id].faults
        fault = fault._replace(text=without_code(fault.text))  # older releases stored the code
        known[fault.text] = max(fault, known.get(fault.text, fault))
    if version >= 2:
        rescued.update(row[0] for row in database.execute("SELECT file FROM rescues WHERE games"))


def _select(
    table: Table, columns: str, between: tuple[str, str], copy: Copy
) -> Iterator[tuple[Any, ...]]:
    query = f"""SELECT {columns} FROM {table.source(copy.version)}
                WHERE run = ? AND {table.time} BETWEEN ? AND ? ORDER BY number"""
    with _explaining_errors(copy.path):
        cursor = copy.database.execute(query, [copy.run_id, *between])
        while rows := cursor.fetchmany(200):
            yield from rows


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong into one sentence that names the file."""
    try:
        with detecting_damage():
            yield
    except Damaged as damage:
        raise _damaged(str(path), str(damage)) from damage
    except NotOurs as reason:
        spare = spare_paths(path)[-1]
        hint = f" This release has put its games in {spare}." if spare.exists() else ""
        raise BadInput(f"{path} {reason}.{hint}") from reason
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise Fault(
            f"{path} cannot be read ({error}). Check that you may read it, and that no other "
            "program has locked it."
        ) from error


def _damaged(name: str, how: str) -> BadInput:
    return BadInput(
        f"{name} is damaged, or is not a records file ({how}). To copy the games that can "
        "still be read into a new file, use: nimatron rescue DAMAGED NEW"
    )
