import logging
import subprocess
import sys
import time
from pathlib import Path

import pytest

from kiosk.model.record import Kind, Result, SawWhy, Score
from kiosk.records import recorder as recording
from kiosk.records import store
from kiosk.records.place import records_path

KILLED = """
import sys
from pathlib import Path
from kiosk.records.recorder import Recorder
from kiosk.model.record import *

recorder = Recorder(Path(sys.argv[1]), "Hall 1")
recorder.add(VisitStarted())
while True:
    assert recorder.flush()
    token = recorder.draw_token_number()
    recorder.add(Played("nim", Kind.MATCH, "novice", "normal", True, "1", ("0",), "en",
                        False, False, 1.0, Result.VISITOR, 1, False, token))
    assert recorder.flush()
    print(token, flush=True)
"""


def test_a_game_is_stored_whole(record, played, sql):
    record(played(language="da", used_hint=True, round=2, after_why=True))
    assert sql(
        "SELECT game, kind, level, ending, visitor_opened, start, moves, language, used_hint,"
        " used_columns, seconds, result, round, after_why, champion, saw_why FROM games"
    ) == [("nim", "match", "expert", "normal", 1, "1,2", "1,0 0,0", "da", 1, 0, 12.5, "machine",
           2, 1, None, 0)]  # fmt: skip


def test_the_writer_saves_a_game_unasked_and_safely(start, played, sql, monkeypatch):
    statements = []
    connect = store.connect

    def spied_on(*arguments):
        database = connect(*arguments)
        database.set_trace_callback(statements.append)
        return database

    monkeypatch.setattr(store, "connect", spied_on)
    recorder = start()
    recorder.add(played())
    with recorder._changed:  # `flush` would prod the writer
        assert recorder._changed.wait_for(lambda: recorder.score.machine_wins == 1, 30)
    assert sql("SELECT count(*) FROM games") == [(1,)]
    assert sql("PRAGMA journal_mode") == [("wal",)]
    assert "PRAGMA synchronous = FULL" in statements


def test_seeing_why_marks_the_last_game_even_once_it_is_saved(start, played, sql):
    recorder = start()
    for event in (SawWhy(), played(), played(), SawWhy(), played()):
        recorder.add(event)
        recorder.flush()
    assert sql("SELECT saw_why FROM games") == [(0,), (1,), (0,)]
    assert recorder.score.machine_wins == 3


def test_the_score_counts_finished_matches_and_carries_on(record, start, played):
    record(played(), played(result=Result.VISITOR, champion=1), played(result=Result.ABANDONED))
    record(
        played(result=Result.VISITOR, used_hint=True),
        played(result=Result.VISITOR, used_columns=True),
        played(used_hint=True),
        *(played(kind=kind, result=Result.VISITOR) for kind in Kind if kind != Kind.MATCH),
    )
    assert start().score == Score(machine_wins=2, visitor_wins=3, helped_wins=2, champions=1)


def test_a_killed_exhibit_keeps_every_saved_game_and_repeats_no_token(path, record, sql):
    record()
    saved = []
    for games in (1, 2, 5):
        command = [sys.executable, "-c", KILLED, path]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as exhibit:
            saved += [int(exhibit.stdout.readline()) for _ in range(games)]
            exhibit.kill()
            saved += map(int, exhibit.stdout)
    assert record().trouble is None
    tokens = [token for (token,) in sql("SELECT champion FROM games")]
    assert set(saved) <= set(tokens)
    assert tokens == sorted(set(tokens))
    assert sql("PRAGMA integrity_check") == [("ok",)]
    assert sql("SELECT visitor_wins FROM score") == [(len(tokens),)]
    assert sql("SELECT after_clean_stop FROM runs") == [(None,), (1,), (0,), (0,), (0,)]


def test_the_main_file_alone_is_a_whole_copy(start, played, path, tmp_path, sql):
    recorder = start()
    recorder.add(played())
    recorder.flush()
    (copy := tmp_path / "copy.db").write_bytes(path.read_bytes())
    assert sql("SELECT count(*) FROM games", copy) == [(1,)]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs to set the time zone")
def test_a_clock_that_jumps_does_not_change_the_order(start, played, sql, monkeypatch):
    now, synced = 1_750_000_000, False
    try:
        with monkeypatch.context() as zone:
            zone.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
            time.tzset()
            recorder = start(clock=lambda: now, clock_synced=lambda: synced)
            recorder.add(played())
            now, synced = 0, True
            recorder.add(played())
            recorder.close()
    finally:
        time.tzset()
    assert sql("SELECT number, ended, clock_synced FROM games ORDER BY run, number") == [
        (1, "2025-06-15T17:06:40+02:00", 0),
        (2, "1970-01-01T01:00:00+01:00", 1),
    ]


def test_a_repeated_fault_is_one_row(start, sql):
    recorder = start()
    for text in ["Lamp 3 is dead."] * 500 + ["A file name that is not UTF-8: \udcff"]:
        recorder.note_fault(text)
    assert recorder.flush()
    assert sql("SELECT text, times FROM faults") == [
        ("Lamp 3 is dead.", 500),
        ("A file name that is not UTF-8: ?", 1),
    ]


def test_only_the_latest_faults_are_kept(start, sql, monkeypatch):
    monkeypatch.setattr(store, "FAULTS_KEPT", 150)
    for run in range(3):
        recorder = start()
        for number in range(300):
            recorder.note_fault(f"{run}.{number} " + "x" * 9000)
        recorder.close()
    assert sql("SELECT count(*), max(length(text)) FROM faults") == [(150, 500)]
    assert sql("SELECT count(*) FROM faults WHERE text LIKE '2.299 %'") == [(1,)]


def test_its_own_warning_comes_back_through_the_log_without_harm(start, path, sql, monkeypatch):
    recorder = start()
    handler, told = logging.Handler(), []
    handler.emit = lambda entry: (told.append(entry), recorder.note_fault(entry.getMessage()))
    monkeypatch.setattr(recording.log, "handlers", [handler])
    path.write_bytes(b"")
    assert recorder.flush()
    assert len(told) == 1
    assert sql("SELECT text, times FROM faults") == [(told[0].getMessage(), 1)]


def test_a_closed_recorder_neither_raises_nor_hangs(record, played, sql):
    recorder = record()
    recorder.add(played())
    recorder.note_fault("Too late.")
    recorder.flush()
    recorder.close()
    assert sql("SELECT count(*) FROM games") == [(0,)]


@pytest.mark.parametrize("configured", [None, Path("/media/stick/games.db"), Path("/media/games")])
def test_the_simulator_has_records_of_its_own(configured):
    exhibit = records_path(configured, simulator=False)
    assert exhibit != records_path(configured, simulator=True)
    assert exhibit == configured or exhibit.name == "nimatron.db"
