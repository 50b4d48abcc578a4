"""The format of the records file. docs/records.md says what each column means."""

import sqlite3
from typing import NamedTuple

APPLICATION_ID = int.from_bytes(b"Nima")

# Times are local, with their offset: 2026-03-01T14:05:09+01:00. The clock may be wrong or
# jump, so order comes from `runs.id` and `number` alone.
FORMAT_1 = f"""
PRAGMA application_id = {APPLICATION_ID};

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    exhibit TEXT NOT NULL,
    started TEXT NOT NULL,
    clock_synced INTEGER,
    stopped TEXT,
    after_clean_stop INTEGER
);

CREATE TABLE games (
    run INTEGER NOT NULL REFERENCES runs,
    number INTEGER NOT NULL,
    ended TEXT NOT NULL,
    clock_synced INTEGER,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    level TEXT NOT NULL,
    ending TEXT NOT NULL,
    visitor_opened INTEGER NOT NULL,
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    language TEXT NOT NULL,
    used_hint INTEGER NOT NULL,
    used_columns INTEGER NOT NULL,
    seconds REAL NOT NULL,
    result TEXT NOT NULL,
    round INTEGER NOT NULL,
    after_why INTEGER NOT NULL,
    champion INTEGER,
    saw_why INTEGER NOT NULL,
    PRIMARY KEY (run, number)
) WITHOUT ROWID;

CREATE TABLE faults (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    text TEXT NOT NULL,
    times INTEGER NOT NULL,
    latest TEXT NOT NULL,
    UNIQUE (run, text)
);

-- One row of running totals, so that the exhibit need not count its games when it starts.
CREATE TABLE score (
    machine_wins INTEGER NOT NULL,
    visitor_wins INTEGER NOT NULL,
    helped_wins INTEGER NOT NULL,
    champions INTEGER NOT NULL
);

INSERT INTO score VALUES (0, 0, 0, 0);

CREATE TRIGGER keep_score AFTER INSERT ON games WHEN new.kind = 'match' BEGIN
    UPDATE score SET
        machine_wins = machine_wins + (new.result = 'machine'),
        visitor_wins = visitor_wins + (new.result = 'visitor'),
        helped_wins = helped_wins
            + (new.result = 'visitor' AND (new.used_hint OR new.used_columns));
END;
"""

# No game is rewritten, so this takes the same short time for a file of any size.
FORMAT_2 = """
ALTER TABLE runs ADD COLUMN clock_right INTEGER;

ALTER TABLE runs ADD COLUMN slot INTEGER NOT NULL DEFAULT 1;

CREATE TABLE visits (
    run INTEGER NOT NULL REFERENCES runs,
    number INTEGER NOT NULL,
    started TEXT NOT NULL,
    seconds REAL NOT NULL,
    learnt INTEGER NOT NULL,
    ignored INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    PRIMARY KEY (run, number)
) WITHOUT ROWID;

CREATE TABLE lessons (
    run INTEGER NOT NULL REFERENCES runs,
    number INTEGER NOT NULL,
    started TEXT NOT NULL,
    game TEXT NOT NULL,
    ending TEXT NOT NULL,
    language TEXT NOT NULL,
    steps INTEGER NOT NULL,
    step INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    PRIMARY KEY (run, number)
) WITHOUT ROWID;

CREATE TABLE rescues (
    file TEXT NOT NULL PRIMARY KEY,
    games INTEGER
);

ALTER TABLE score ADD COLUMN last_token INTEGER NOT NULL DEFAULT 0;

UPDATE score SET last_token = champions;

CREATE TRIGGER count_tokens AFTER INSERT ON games WHEN new.champion IS NOT NULL BEGIN
    UPDATE score SET champions = champions + 1, last_token = max(last_token, new.champion);
END;
"""

# The new columns are null in older rows, which cannot show them.
FORMAT_3 = """
ALTER TABLE games ADD COLUMN for_token INTEGER;

ALTER TABLE visits ADD COLUMN passed INTEGER;

ALTER TABLE lessons ADD COLUMN badges INTEGER;

CREATE INDEX champions ON games (ended) WHERE champion IS NOT NULL;

DROP TRIGGER keep_score;

CREATE TRIGGER keep_score AFTER INSERT ON games
WHEN new.kind = 'match' OR new.for_token OR new.champion IS NOT NULL BEGIN
    UPDATE score SET
        machine_wins = machine_wins + (new.result = 'machine'),
        visitor_wins = visitor_wins + (new.result = 'visitor'),
        helped_wins = helped_wins
            + (new.result = 'visitor' AND (new.used_hint OR new.used_columns));
END;

UPDATE score SET visitor_wins = visitor_wins
    + (SELECT count(*) FROM games WHERE champion IS NOT NULL AND kind != 'match');
"""

# Each one changes the one before it. Never edit a released one.
FORMATS = (FORMAT_1, FORMAT_2, FORMAT_3)
VERSION = len(FORMATS)


def version_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate(database: sqlite3.Connection) -> None:
    """Bring an empty or older database to `VERSION`, inside the caller's transaction."""
    if steps := FORMATS[version_of(database) :]:
        # One at a time, because `executescript` would commit the transaction.
        for statement in "\n".join(steps).split(";\n\n"):
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {VERSION}")


class RunRow(NamedTuple):
    """One start of the program."""

    uid: str  # random, so it is the same in copies of a file and different between exhibits
    exhibit: str
    started: str
    clock_synced: bool | None
    stopped: str | None = None
    after_clean_stop: bool | None = None  # filled in when the row is saved
    clock_right: bool | None = None
    slot: int = 1  # programs that use one file at the same time have different slots

    @property
    def is_made_up(self) -> bool:
        """A rescue writes such a row in place of one that is lost."""
        unknown = (self.clock_synced, self.after_clean_stop, self.clock_right)
        return self.started == self.stopped and unknown == (None, None, None)


class GameRow(NamedTuple):
    number: int
    ended: str
    clock_synced: bool | None
    game: str
    kind: str
    level: str
    ending: str
    visitor_opened: bool
    start: str
    moves: str
    language: str
    used_hint: bool
    used_columns: bool
    seconds: float
    result: str
    round: int
    after_why: bool
    champion: int | None
    saw_why: bool = False
    for_token: bool | None = None


class FaultRow(NamedTuple):
    text: str
    times: int
    latest: str


class VisitRow(NamedTuple):
    number: int
    started: str
    seconds: float = 0.0
    learnt: bool = False  # a lesson was finished, or a token was earned
    ignored: bool = False  # a presenter's visit, or one that ended with no game
    closed: bool = False  # it ended while the exhibit was still on
    passed: bool | None = None  # a lesson's last check was passed with no help


class LessonRow(NamedTuple):
    """Where `badges` is set, each step is a part that ends in a check."""

    number: int
    started: str
    game: str
    ending: str
    language: str
    steps: int
    step: int = 1
    finished: bool = False
    badges: int | None = None


Row = GameRow | VisitRow | LessonRow


class Table(NamedTuple):
    """A table whose rows are numbered within a run."""

    name: str
    row: type[Row]
    time: str  # the column that gives a row its date
    progress: tuple[str, ...]  # the columns that can change later; a later copy has greater values

    def source(self, version: int) -> str:
        """SQL for the table with all its columns. Format 3 added the last one to each."""
        if version >= 3:
            return self.name
        return f"(SELECT *, NULL AS {self.row._fields[-1]} FROM {self.name})"

    def save_statement(self) -> str:
        """It can be repeated without harm, and never replaces a row by an older copy."""
        fields, old = self.row._fields, ", ".join(self.progress)
        new = ", ".join(f"excluded.{column}" for column in self.progress)
        return f"""
            INSERT INTO {self.name} (run, {", ".join(fields)}) VALUES (?{", ?" * len(fields)})
            ON CONFLICT (run, number) DO UPDATE SET ({old}) = ({new}) WHERE ({new}) > ({old})"""


GAMES = Table("games", GameRow, "ended", ("saw_why",))
VISITS = Table("visits", VisitRow, "started", ("closed", "learnt", "ignored", "seconds", "passed"))
LESSONS = Table("lessons", LessonRow, "started", ("finished", "step", "badges"))
TABLES = (GAMES, VISITS, LESSONS)

SAVE_FAULT = """
    INSERT INTO faults (run, text, times, latest) VALUES (?, ?, ?, ?)
    ON CONFLICT (run, text) DO UPDATE SET times = excluded.times, latest = excluded.latest
    WHERE excluded.times > times"""
RAISE_SCORE = """
    UPDATE score SET machine_wins = max(machine_wins, ?), visitor_wins = max(visitor_wins, ?),
                     helped_wins = max(helped_wins, ?), champions = max(champions, ?)"""
