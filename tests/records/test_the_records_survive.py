import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from kiosk.model.record import Result, SawWhy, Score
from kiosk.records import recorder as recording
from kiosk.records import run_log, store
from kiosk.report.summary import summarise

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")

LOCKS = ("nimatron.db-lock", "nimatron.db-lock1")

NO_ROOM = """
import resource, sys
from pathlib import Path
from kiosk.records.recorder import Recorder

_, most = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, most))
recorder = Recorder(Path(sys.argv[1]), "Hall 1")
assert not any(recorder.flush() for _ in range(3))
resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
assert recorder.flush()
recorder.close()
"""


class Disk:
    """Makes SQLite itself refuse to write, which permissions cannot do for root."""

    def __init__(self, monkeypatch):
        self.fault = None
        self._connect = store.connect
        monkeypatch.setattr(store, "connect", self.connect)

    def connect(self, path, options, timeout):
        database = self._connect(path, "mode=ro" if self.fault == "readonly" else options, timeout)
        if self.fault == "full":
            database.execute("PRAGMA max_page_count = 1")  # which means: no more than now
        return database


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


def contents(folder, pattern="*"):
    return {file.name: file.read_bytes() for file in folder.glob(pattern)}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda good: b"",
        lambda good: b"?",
        lambda good: b"junk" * 2000,
        lambda good: good[:5000],
        lambda good: good[:100] + bytes(len(good) - 100),
    ],
    ids=["empty", "one byte", "junk", "cut short", "blank after the header"],
)
def test_a_damaged_file_is_set_aside_with_its_wal(spoil, record, played, path, sql):
    record(played(result=Result.VISITOR, champion=41))
    damaged = spoil(path.read_bytes())
    path.write_bytes(damaged)
    path.with_name("nimatron.db-wal").write_bytes(b"the last games")

    recorder = record(played())

    assert contents(path.parent, "*damaged*") == {
        "nimatron.damaged-1.db": damaged,
        "nimatron.damaged-1.db-wal": b"the last games",
    }
    assert sql("SELECT result FROM games")[-1] == ("machine",)
    assert "nimatron.damaged-1.db" in recorder.trouble
    assert (recorder.trouble,) in sql("SELECT text FROM faults")


def test_a_second_damaged_file_does_not_replace_the_first(record, path):
    for junk in (b"first", b"second"):
        path.write_bytes(junk)
        record()
    assert sorted(contents(path.parent, "*damaged*").values()) == [b"first", b"second"]


def test_a_wal_without_its_file_is_set_aside_too(record, path):
    path.with_name("nimatron.db-wal").write_bytes(b"orphan")
    record()
    assert contents(path.parent, "*damaged*") == {"nimatron.damaged-1.db-wal": b"orphan"}


def test_damage_in_an_old_page_of_a_big_file_is_found(
    record, start, played, path, sql, monkeypatch
):
    monkeypatch.setattr(store, "CHECK_FIRST_BYTES", 0)
    record(*[played()] * 5, played(start="the old page"), *[played()] * 300)
    damaged = bytearray(path.read_bytes())
    page = damaged.index(b"the old page") // 4096 * 4096
    damaged[page : page + 4096] = bytes(4096)
    path.write_bytes(damaged)

    assert record(played()).score.machine_wins == 307
    assert path.with_name("nimatron.damaged-1.db").exists()
    assert sql("PRAGMA integrity_check") == [("ok",)]


@posix_only
def test_damage_during_a_run_loses_none_of_its_games(record, start, played, path, sql):
    record(played())
    recorder = start()
    recorder.add(played(result=Result.VISITOR, champion=1))
    recorder.flush()
    junk = b"?" * path.stat().st_size
    path.write_bytes(junk)

    recorder.add(played())
    recorder.close()

    assert path.with_name("nimatron.damaged-1.db").read_bytes() == junk
    assert sql("SELECT number, result FROM games") == [(1, "visitor"), (2, "machine")]
    assert start().score == Score(machine_wins=2, visitor_wins=1, champions=1)


@posix_only
def test_a_card_that_spoils_every_file_is_not_filled_with_them(start, path):
    recorder = start()
    for _ in range(9):
        path.write_bytes(b"junk")
        recorder.flush()
    assert len(contents(path.parent, "*damaged*.db")) == store.MAX_SET_ASIDE
    assert "cannot be saved" in recorder.trouble


@pytest.mark.parametrize("fault", ["full", "readonly"])
def test_games_wait_for_the_disk(fault, disk, record, start, played, sql, caplog):
    record()
    disk.fault = fault
    recorder = start()
    for event in [played()] * 200 + [SawWhy()]:
        recorder.add(event)
    assert not recorder.flush()
    assert not recorder.flush()
    assert fault in recorder.trouble
    assert caplog.messages == [recorder.trouble]

    disk.fault = None
    assert recorder.flush()
    assert recorder.trouble is None
    assert sql("SELECT count(*), sum(saw_why) FROM games") == [(200, 1)]
    assert sql("SELECT text FROM faults") == [(caplog.messages[0],)]


def test_the_writer_tries_again_by_itself(disk, record, start, played, monkeypatch):
    monkeypatch.setattr(recording, "RETRY_SECONDS", 0.01)
    record()
    disk.fault = "readonly"
    recorder = start()
    recorder.add(played())
    assert not recorder.flush()
    disk.fault = None
    with recorder._changed:  # `flush` would prod the writer
        assert recorder._changed.wait_for(lambda: recorder.score.machine_wins == 1, 30)


def test_only_so_many_games_wait_and_the_loss_is_told(
    disk, record, start, played, sql, monkeypatch
):
    monkeypatch.setattr(run_log, "ROWS_HELD", 3)
    record()
    disk.fault = "readonly"
    recorder = start()
    for _ in range(10):
        recorder.add(played())
    recorder.flush()
    disk.fault = None
    assert recorder.flush()
    assert sql("SELECT number FROM games") == [(8,), (9,), (10,)]
    assert sql("SELECT times FROM faults WHERE text LIKE 'Games lost%: 7.'") == [(1,)]


@posix_only
def test_a_disk_with_no_room_for_a_new_file_is_not_littered(path):
    subprocess.run([sys.executable, "-B", "-c", NO_ROOM, path], check=True, capture_output=True)
    assert set(contents(path.parent)) == {"nimatron.db", *LOCKS}


def test_games_wait_for_a_lock_to_go(start, played, path, sql, monkeypatch):
    monkeypatch.setattr(store, "LOCK_TIMEOUT", 0.01)
    recorder = start()
    with closing(sqlite3.connect(path)) as browser:
        browser.execute("BEGIN EXCLUSIVE")
        recorder.add(played())
        assert not recorder.flush()
        assert "locked" in recorder.trouble
    assert recorder.flush()
    assert sql("SELECT count(*) FROM games") == [(1,)]
    assert not contents(path.parent, "*damaged*")


def test_a_missing_folder_is_made(record, played, tmp_path, sql):
    record(played(), path=tmp_path / "a" / "b" / "games.db")
    assert sql("SELECT count(*) FROM games", tmp_path / "a" / "b" / "games.db") == [(1,)]


@posix_only
@pytest.mark.parametrize("can_write_beneath", [True, False])
def test_a_volume_that_comes_late_gets_every_game(can_write_beneath, record, start, played, path):
    mount_point, volume = path.parent, path.parent.with_name("volume")
    record(played(), played(result=Result.VISITOR, champion=9))
    mount_point.rename(volume)
    mount_point.mkdir() if can_write_beneath else mount_point.touch()
    recorder = start()
    recorder.add(played())
    assert recorder.flush() == can_write_beneath

    mount_point.rename(mount_point.with_name("hidden"))
    volume.rename(mount_point)
    recorder.add(played())

    assert recorder.flush()
    assert summarise([path]).games == 4
    assert recorder.score == Score(machine_wins=3, visitor_wins=1, champions=1)


@posix_only
def test_a_file_removed_during_a_run_comes_back(start, played, path):
    recorder = start()
    recorder.add(played())
    recorder.flush()
    path.unlink()
    recorder.add(played())
    assert recorder.flush()
    assert summarise([path]).games == 2
    assert not contents(path.parent, "*damaged*")


@pytest.mark.parametrize("wal", [[], ["-wal"], ["-wal", "-shm"]])
@pytest.mark.parametrize(
    ("change", "whose"),
    [("user_version = 99", "newer release"), ("application_id = 0", "another program")],
)
def test_a_file_that_is_not_ours_is_left_alone(change, whose, wal, record, played, path, tmp_path):
    original = tmp_path / "original.db"
    record(played(), path=original)
    with closing(sqlite3.connect(original)) as theirs:
        theirs.execute(f"PRAGMA {change}")  # only the -wal knows of it, until this closes
        if not wal:
            theirs.close()
        for ending in ["", *wal]:
            shutil.copy(f"{original}{ending}", f"{path}{ending}")
    before = contents(path.parent)

    record(played())
    recorder = record(played())

    assert before.items() <= contents(path.parent).items()
    assert set(contents(path.parent)) - set(before) == {"nimatron.v3.db", *LOCKS}
    assert whose in recorder.trouble
    assert recorder.score.machine_wins == summarise([path]).games == 2


@pytest.mark.parametrize("writable", [True, False])
@pytest.mark.parametrize(
    "cut",
    [
        lambda wal: b"",
        lambda wal: wal[:20],
        lambda wal: wal[:32],
        lambda wal: wal[:33],
        lambda wal: wal[:-1],
        lambda wal: b"junk" * 2000,
        lambda wal: wal[:8] + b"junk" + wal[12:],
        lambda wal: wal[:24] + b"junk" + wal[28:],
    ],
    ids=["empty", "20 bytes", "header", "33 bytes", "torn", "junk", "page size", "checksum"],
)
def test_a_write_cut_off_at_any_point_leaves_the_games_before_it(
    cut, writable, record, played, path, tmp_path, monkeypatch
):
    original = tmp_path / "original.db"
    record(played(), path=original)
    with closing(sqlite3.connect(original, isolation_level=None)) as database:
        database.execute("DELETE FROM games")
        for ending in ("", "-wal", "-shm"):
            shutil.copy(f"{original}{ending}", f"{path}{ending}")
    wal = path.with_name("nimatron.db-wal")
    wal.write_bytes(cut(wal.read_bytes()))
    monkeypatch.setattr("os.access", lambda *_: writable)

    assert summarise([path]).games == 1
    recorder = record(played())
    assert (recorder.trouble, recorder.score.machine_wins) == (None, 2)
