import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from kiosk.model.record import LessonProgress, Result, VisitStarted
from kiosk.records import rescue
from kiosk.report.summary import summarise
from tests.commands import nimatron

PAGE = 4096
FORMAT_1 = Path(__file__).with_name("format-1.sqlite")
GAMES = "SELECT uid, games.* FROM games JOIN runs ON run = id ORDER BY run, number"


@pytest.fixture
def good(record, played, path):
    """The bytes of a file with every kind of page. One game is too long for a page."""
    for run in range(2):
        games = [played(start=f"game {run}.{number}", seconds=number / 2) for number in range(45)]
        token = played(result=Result.VISITOR, champion=40 + run, moves=("1,0",) * 2000 * run)
        record(VisitStarted(), LessonProgress("nim", "normal", "en", 3, 2, 1), *games, token)
    return path.read_bytes()


@pytest.fixture
def new(tmp_path):
    return tmp_path / "new.db"


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


@pytest.mark.parametrize("format_1", [False, True])
def test_a_whole_file_is_copied_exactly(format_1, good, path, new, sql):
    if format_1:
        shutil.copy(FORMAT_1, path)
    outcome = nimatron("rescue", path, new)
    assert outcome[:2] == (0, f"Rescued {len(sql(GAMES))} games into {new}.\n")
    assert sql(GAMES, new) == [(*game, None) if format_1 else game for game in sql(GAMES)]
    assert summarise([new]) == summarise([path])
    score = "SELECT machine_wins, visitor_wins, helped_wins FROM score"
    assert sql(score, new) == sql(score)


def test_any_lost_page_costs_only_the_games_on_it(good, path, new, sql):
    games = sql(GAMES)
    for page in range(len(good) // PAGE):
        path.write_bytes(damaged := zeroed(good, page))
        assert nimatron("rescue", path, new).status == 0
        lost = set(games) - set(rescued := sql(GAMES, new))
        gone = good[page * PAGE : (page + 1) * PAGE]
        assert all(game[10].encode() in gone or game[11][:40].encode() in gone for game in lost)
        assert len(lost) <= gone.count(b"expert") + (b"1,0 " * 10 in gone)
        assert rescued == [game for game in games if game not in lost]
        assert summarise([new]).games == len(rescued)
        assert path.read_bytes() == damaged
        new.unlink()


def test_whatever_is_rescued_from_garbled_bytes_can_be_reported(good, path, new, tmp_path):
    random, in_use = Random(3), [index for index, byte in enumerate(good) if byte]
    for _ in range(6):
        garbled = bytearray(good)
        for index in random.sample(in_use, 30):
            garbled[index] = random.randrange(256)
        path.write_bytes(good[:100] + garbled[100:])
        assert nimatron("rescue", path, new).status == 0
        assert summarise([new]).games > 10
        new.unlink()


def test_the_wal_is_read_and_deleted_games_stay_deleted(good, path, new, tmp_path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("DELETE FROM games WHERE run = 1")
        copy = shutil.copytree(path.parent, tmp_path / "copy") / path.name
    assert nimatron("rescue", copy, new).status == 0
    assert sql(GAMES, new) == sql(GAMES)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path, new, sql: path.unlink(), "no file"),
        (lambda path, new, sql: path.write_bytes(b""), "no Nimatron records"),
        (lambda path, new, sql: path.write_bytes(Random(1).randbytes(99_999)), "no Nimatron"),
        (lambda path, new, sql: sql("PRAGMA user_version = 99"), "newer release"),
        (lambda path, new, sql: new.write_bytes(b"precious"), "exists already"),
    ],
)
def test_a_rescue_that_is_refused_changes_nothing(spoil, words, path, new, sql):
    shutil.copy(FORMAT_1, path)
    spoil(path, new, sql)
    before = {file: file.read_bytes() for file in new.parent.rglob("*") if file.is_file()}
    outcome = nimatron("rescue", path, new)
    assert (outcome.status, words in outcome.err, outcome.err.count("\n")) == (2, True, 1)
    assert {file: file.read_bytes() for file in new.parent.rglob("*") if file.is_file()} == before


def test_the_exhibit_heals_whichever_page_is_lost(good, start, played, path, new, sql):
    for page in range(len(good) // PAGE):
        if good[page * PAGE :].startswith(bytes(4)):
            continue  # the end of the long game, where SQLite cannot tell zeros from text
        folder = path.parent / str(page)
        folder.mkdir()
        (file := folder / path.name).write_bytes(damaged := zeroed(good, page))
        nimatron("rescue", file, new)
        recorder = start(file)
        recorder.add(played())
        recorder.add(VisitStarted())
        recorder.flush()
        assert recorder.draw_token_number() == 42
        recorder.close()
        assert sql("PRAGMA integrity_check", file) == [("ok",)]
        healed, rescued = sql(GAMES, file), sql(GAMES, new)
        assert [game[2:] for game in healed[:-1]] == [game[2:] for game in rescued]
        assert len(rescued) - 2 < recorder.score.machine_wins <= 91
        assert (folder / "nimatron.damaged-1.db").read_bytes() == damaged
        assert summarise([file]).unclean_stops == 0
        new.unlink()


def test_healing_that_is_cut_short_goes_on_at_the_next_start(good, record, path, sql, monkeypatch):
    games = sql(GAMES)
    path.write_bytes(zeroed(good, 0))
    with monkeypatch.context() as cut:
        cut.setattr(rescue, "COUNT_SCORE", "the power is cut")
        record()
    assert "is not counted" in summarise([path]).notes[0]
    assert record().score.machine_wins == 90
    assert [game[2:] for game in sql(GAMES)] == [game[2:] for game in games]
    assert "are counted" in summarise([path]).notes[0]
    assert record().trouble is None


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits")
@pytest.mark.parametrize("command", [["report", "--html"], ["report", "--csv"], ["rescue"]])
def test_a_full_disk_leaves_every_file_as_it_was(command, tmp_path):
    target = tmp_path / "out"
    before = {} if command == ["rescue"] else {target: "last month"}
    for file, text in before.items():
        file.write_text(text)
    full = "import resource as r, kiosk.cli as c; r.setrlimit(r.RLIMIT_FSIZE, (99, 99)); c.main()"
    arguments = [command[0], FORMAT_1, *command[1:], target]
    result = subprocess.run([sys.executable, "-B", "-c", full, *arguments], capture_output=True)
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    assert str(target).encode() in result.stderr
    assert {file: file.read_text() for file in tmp_path.iterdir()} == before
