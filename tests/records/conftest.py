import json
import os
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from kiosk.cli import main
from kiosk.model.record import Kind, Played, Result
from kiosk.records.recorder import Recorder

LOST_MATCH = Played(
    game="nim",
    kind=Kind.MATCH,
    level="expert",
    ending="normal",
    visitor_opened=True,
    start="1,2",
    moves=("1,0", "0,0"),
    language="en",
    used_hint=False,
    used_columns=False,
    seconds=12.5,
    result=Result.MACHINE,
    round=1,
    after_why=False,
)


@pytest.fixture
def played():
    """A match that the machine won, with any changes."""
    return lambda **changes: replace(LOST_MATCH, **changes)


@pytest.fixture
def path(tmp_path):
    folder = tmp_path / ("100% full #1" if os.name == "nt" else "100% full? #1")  # Windows bans ?
    folder.mkdir()
    return folder / "nimatron.db"


@pytest.fixture
def start(path):
    """Starts a recorder, and waits until it has recorded that."""
    recorders = []

    def start(path=path, name="Hall 1", **options):
        recorders.append(recorder := Recorder(path, name, **options))
        recorder.flush()
        return recorder

    yield start
    for recorder in recorders:
        recorder.close()


@pytest.fixture
def record(start):
    """A whole run, from its start to a clean stop."""

    def record(*events, **options):
        recorder = start(**options)
        for event in events:
            recorder.add(event)
        recorder.close()
        return recorder

    return record


@pytest.fixture
def sql(path):
    def sql(statement, path=path):
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            return database.execute(statement).fetchall()

    return sql


@pytest.fixture
def report(monkeypatch, capsys):
    """Runs `nimatron report`. Anything that would be a traceback fails the test."""

    def report(*arguments):
        monkeypatch.setattr(sys, "argv", ["nimatron", "report", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        figures = json.loads(out) if "--json" in arguments and out else None
        return SimpleNamespace(status=stop.value.code, out=out, err=err, json=figures)

    return report
