"""Copies all that can still be read from a damaged records file into a good one."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from datetime import datetime
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, get_type_hints

from kiosk.model.record import Kind, Result
from kiosk.records.database import transaction
from kiosk.records.pages import Pages, Values
from kiosk.records.place import part, parts_present
from kiosk.records.schema import (
    GAMES,
    RAISE_SCORE,
    SAVE_FAULT,
    TABLES,
    FaultRow,
    RunRow,
    Table,
)

PAGES_AT_ONCE = 100  # about 2,500 games, after which the exhibit can save a new one
UNKNOWN_EXHIBIT = "Nimatron"
TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d\d:\d\d")
UID = re.compile(r"[0-9a-f]{32}")

SCORE = "machine_wins, visitor_wins, helped_wins, champions"
COUNT_SCORE = """
    SELECT count(*) FILTER (WHERE result = 'machine'),
           count(*) FILTER (WHERE result = 'visitor'),
           count(*) FILTER (WHERE result = 'visitor' AND (used_hint OR used_columns)),
           count(champion)
    FROM games WHERE kind = 'match' OR for_token OR champion IS NOT NULL"""

Check = Callable[[Any], object]


def _is_time(value: Any) -> object:
    try:
        return TIME.match(value) and datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return False


def _is_id(value: Any) -> bool:
    return type(value) is int and abs(value) < 10**11


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 10**11


# The valid values of a column, found by its name or otherwise by its type. The checks show which
# table a row is from, and reject damaged values, which would stop the report.
CHECKS: dict[object, Check] = {
    str: lambda value: type(value) is str and "\0" not in value,
    bool: lambda value: value in (0, 1),
    bool | None: lambda value: value in (0, 1, None),
    int: _is_count,
    int | None: lambda value: value is None or _is_count(value),
    float: lambda value: type(value) in (int, float) and 0 <= value < 1e9,
    "uid": lambda value: type(value) is str and UID.fullmatch(value),
    "kind": set(Kind).__contains__,
    "result": set(Result).__contains__,
    "stopped": lambda value: value is None or _is_time(value),
    **dict.fromkeys(("step", "steps"), range(100).__contains__),
    "badges": lambda value: value is None or value in range(100),
    **dict.fromkeys(("started", "ended", "latest"), _is_time),
}
COLUMNS = {
    row: [CHECKS.get(name) or CHECKS[hint] for name, hint in get_type_hints(row).items()]
    for row in (RunRow, FaultRow, *(table.row for table in TABLES))
}


def _fits(row: type, values: Values) -> bool:
    return all(check(value) for check, value in zip(COLUMNS[row], values, strict=False))


def _table_of(values: Values) -> Table | None:
    """The table of a row that begins with the id of its run."""
    for table in TABLES:
        missing = 1 + len(table.row._fields) - len(values)  # 1 in a row from before format 3
        if missing in (0, 1) and _is_id(values[0]) and _fits(table.row, values[1:]):
            return table
    return None


def _open(path: Path) -> BinaryIO:
    return path.open("rb") if path.exists() else BytesIO()


class Rescue:
    """It only reads the damaged file, and can be repeated: nothing is copied twice."""

    def __init__(self, damaged: Path) -> None:
        self._damaged = damaged
        self.size = sum(part(damaged, ending).stat().st_size for ending in parts_present(damaged))
        self.games = 0
        self._runs: dict[int, RunRow] = {}  # by their ids in the damaged file
        self._uids: dict[int, str] = {}  # from the index, which survives a lost page of `runs`
        self._faults: list[Values] = []
        self._rescues: list[Values] = []
        self._last_token = 0
        self._new_ids: dict[int, int] = {}
        self._shift = 0

    def copy_into(self, database: sqlite3.Connection) -> Iterator[None]:
        """Yields between transactions, so that the caller can use the database meanwhile."""
        with _open(self._damaged) as file, _open(part(self._damaged, "-wal")) as wal:
            pages = Pages(file, wal)
            chunks = [
                pages.numbers[start : start + PAGES_AT_ONCE]
                for start in range(0, len(pages.numbers), PAGES_AT_ONCE)
            ]
            for chunk in chunks:
                for number in chunk:
                    self._read_small_tables(pages.rows(number))
                yield
            with transaction(database):
                self._copy_runs(database)
            for chunk in chunks:
                rows = [row for number in chunk for row in pages.rows(number)]
                with transaction(database):
                    self._copy_rows(database, rows)
                yield
        with transaction(database):
            database.execute(RAISE_SCORE, database.execute(COUNT_SCORE).fetchone())

    def _read_small_tables(self, rows: Iterator[Values]) -> None:
        for row in rows:
            match row:
                case _ if _table_of(row):
                    return  # a page holds rows of only one table
                case (run, None, *values) if _is_id(run) and len(values) in (6, 8):
                    if _fits(RunRow, row[2:]):  # format 1 lacks the last two columns
                        self._runs[run] = RunRow(*values)
                case (str(uid), run) if _is_id(run) and UID.fullmatch(uid):
                    self._uids[run] = uid
                case (_, None, int(), _, _, _) if _fits(FaultRow, row[3:]):
                    self._faults.append(row[2:])
                case (_, str(), games) if games is None or _is_count(games):
                    self._rescues.append(row[1:])
                case (1, *score) if len(score) in (4, 5) and all(map(_is_count, score)):
                    self._last_token = score[-1]

    def _copy_runs(self, database: sqlite3.Connection) -> None:
        # The rescued runs are older than those in the database, so they get lower ids.
        known = sorted({*self._runs, *self._uids})
        (lowest,) = database.execute("SELECT min(id) FROM runs").fetchone()
        if lowest is not None:
            self._shift = lowest - 1 - max(known, default=0)
        for old_id, run in sorted(self._runs.items()):
            self._add_run(database, old_id, run)
        for run_id, *fault in sorted(self._faults, key=lambda fault: fault[-1]):
            if run_id in self._new_ids:
                database.execute(SAVE_FAULT, [self._new_ids[run_id], *fault])
        database.executemany("INSERT OR IGNORE INTO rescues VALUES (?, ?)", self._rescues)
        database.execute("UPDATE score SET last_token = max(last_token, ?)", [self._last_token])

    def _add_run(self, database: sqlite3.Connection, old_id: int, run: RunRow) -> None:
        # If the id is taken, the run goes before all others.
        database.execute(
            f"""INSERT INTO runs (id, {", ".join(run._fields)}) VALUES (
                    coalesce((SELECT min(id) - 1 FROM runs
                              WHERE EXISTS (SELECT 1 FROM runs WHERE id = :id)), :id),
                    :{", :".join(run._fields)})
                ON CONFLICT (uid) DO NOTHING""",
            {"id": old_id + self._shift} | run._asdict(),
        )
        (new_id,) = database.execute("SELECT id FROM runs WHERE uid = ?", [run.uid]).fetchone()
        self._new_ids[old_id] = new_id

    def _copy_rows(self, database: sqlite3.Connection, rows: list[Values]) -> None:
        found: dict[Table, list[Values]] = {table: [] for table in TABLES}
        for row in rows:
            if table := _table_of(row):
                if row[0] not in self._new_ids:
                    self._replace_lost_run(database, table, row)
                found[table].append((self._new_ids[row[0]], *table.row(*row[1:])))
        self.games += len(found[GAMES])
        # The triggers would add these games to a score that may count them already.
        score = database.execute(f"SELECT {SCORE} FROM score").fetchone()
        for table, values in found.items():
            database.executemany(table.save_statement(), values)
        database.execute(f"UPDATE score SET ({SCORE}) = (?, ?, ?, ?)", score)

    def _replace_lost_run(self, database: sqlite3.Connection, table: Table, row: Values) -> None:
        old_id, number, time = row[:3]
        uid = self._uids.get(old_id)
        if uid is None:  # the same row may already be stored, with the id of its run
            same = database.execute(
                f"""SELECT uid FROM runs JOIN {table.name} AS rows ON rows.run = runs.id
                    WHERE number = ? AND rows.{table.time} = ?""",
                [number, time],
            ).fetchone()
            uid = same[0] if same else sha256(repr(row[:3]).encode()).hexdigest()[:32]
        (name,) = database.execute(
            "SELECT exhibit FROM runs ORDER BY abs(id - ?) LIMIT 1", [old_id + self._shift]
        ).fetchone() or [UNKNOWN_EXHIBIT]
        # It is marked as stopped, so that the next start does not report a power cut.
        self._add_run(database, old_id, RunRow(uid, name, time, None, stopped=time))
