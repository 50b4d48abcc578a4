import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from random import Random

import pytest

from kiosk.errors import BadInput
from kiosk.model.record import Kind, Result, SawWhy, Score
from kiosk.records.place import records_path
from kiosk.records.schema import VERSION
from kiosk.report.export import save_report
from kiosk.report.summary import Comparison, Share, summarise

SAMPLE = Path(__file__).with_name("format-1.sqlite")
TOTALS = ("games", "visitor_wins", "machine_wins", "abandoned", "helped_wins")


@pytest.fixture
def config(path, tmp_path):
    file = tmp_path / "config.toml"
    file.write_text(f"[records]\npath = '{path}'\n")
    return file


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_stored_sample_of_format_1_is_reported_and_carried_on(
    report, record, played, path, sql
):
    shutil.copy(SAMPLE, path)
    figures = report(path, "--json").json
    assert [figures[key] for key in TOTALS] == [4, 2, 1, 1, 1]
    assert (figures["starts"], figures["unclean_stops"], len(figures["faults"])) == (2, 1, 1)
    recorder = record(played())
    assert recorder.trouble is None
    assert recorder.score == Score(machine_wins=2, visitor_wins=2, helped_wins=1, champions=1)
    assert sql("SELECT count(*) FROM games") == [(6,)]


def test_the_format_does_not_change_without_its_version(record, path, tmp_path, sql):
    record()
    sample = shutil.copy(SAMPLE.with_name(f"format-{VERSION}.sqlite"), tmp_path)
    for question in ("PRAGMA user_version", "SELECT sql FROM sqlite_master ORDER BY name"):
        assert sql(question) == sql(question, sample)


def test_the_figures_agree_with_a_plain_count(report, record, played, path):
    random = Random(1)
    games = [
        played(
            game=random.choice(["nim", "wythoff"]),
            level=random.choice(["novice", "expert"]),
            kind=random.choice([*Kind, Kind.MATCH]),
            result=random.choice(list(Result)),
            used_hint=random.random() < 0.2,
            used_columns=random.random() < 0.2,
        )
        for _ in range(400)
    ]
    record(*games)

    def tally(**wanted):
        some = [g for g in games if all(getattr(g, key) == wanted[key] for key in wanted)]
        ends = [[g for g in some if g.result == result] for result in Result]
        helped = [g for g in ends[0] if g.used_hint or g.used_columns]
        return dict(zip(TOTALS, map(len, (some, *ends, helped)), strict=True))

    figures = report(path, "--json").json
    assert {key: figures[key] for key in TOTALS} == tally(kind="match")
    assert figures["by_game"]["nim"]["novice"] == tally(kind="match", game="nim", level="novice")
    assert figures["apart"] == {k: tally(kind=k) for k in Kind if k != "match"}
    assert sum(figures["by_day"].values()) == sum(figures["by_hour"]) == figures["games"]


def test_days_and_hours_are_the_exhibits_own(record, played, path):
    for moment in ("2025-03-01 23:59", "2025-03-02 00:01", "2025-03-02 23:00"):
        record(played(), clock=datetime.fromisoformat(moment).timestamp)
    summary = summarise([path])
    assert summary.by_day == {"2025-03-01": 1, "2025-03-02": 2}
    assert summary.by_hour == [1, *[0] * 22, 2]


def test_giving_up_is_counted_by_the_visitors_own_moves(record, played, path):
    left = [(True, 0), (False, 1), (True, 1), (True, 2), (False, 3), (True, 4)]
    record(
        played(),
        *(played(result=Result.ABANDONED, visitor_opened=v, moves=("1",) * n) for v, n in left),
    )
    assert summarise([path]).abandoned_after_moves == {0: 2, 1: 3, 2: 1}


def test_doing_better_compares_only_later_games_without_help(record, played, path):
    won = {"result": Result.VISITOR}
    record(
        played(),
        SawWhy(),
        played(round=2, after_why=True, **won),
        played(round=3, after_why=True),
        played(round=4, after_why=True, used_hint=True, **won),
        played(round=5, after_why=True, result=Result.ABANDONED),
        played(**won),
        played(round=2),
        played(round=3, level="novice", **won),
    )
    summary = summarise([path])
    assert (summary.why_after_loss, summary.why_after_win) == (Share(1, 3), Share(0, 4))
    assert summary.later_wins["nim"] == {
        "novice": Comparison(without_why=Share(1, 1), after_why=Share(0, 0)),
        "expert": Comparison(without_why=Share(0, 1), after_why=Share(1, 2)),
    }


@pytest.mark.parametrize(
    ("without", "after", "verdict"),
    [
        (Share(0, 29), Share(500, 500), "too few games to say"),
        (Share(10, 50), Share(15, 50), "no clear difference"),
        (Share(100, 500), Share(150, 500), "won more often"),
        (Share(150, 500), Share(100, 500), "won less often"),
    ],
)
def test_a_difference_is_named_only_when_the_counts_bear_it(without, after, verdict):
    assert Comparison(without, after).verdict() == verdict


def test_each_end_of_the_interval_is_where_the_score_test_just_rejects():
    for bound in Share(81, 263).interval():
        assert abs(81 / 263 - bound) / (bound * (1 - bound) / 263) ** 0.5 == pytest.approx(1.96)


@pytest.mark.parametrize("order", [1, -1])
def test_an_older_copy_adds_nothing(order, start, played, path, tmp_path):
    recorder = start()
    recorder.add(played())
    recorder.note_fault("A button is stuck.")
    recorder.flush()
    older = Path(shutil.copy(path, tmp_path))
    for event in (SawWhy(), played()):
        recorder.add(event)
    recorder.note_fault("A button is stuck.")
    recorder.close()
    both = summarise([older, path, path][::order])
    assert both == summarise([path])
    assert (both.games, both.why_after_loss.count, both.faults[0]["times"]) == (2, 1, 2)


def test_cloned_cards_share_their_past_and_add_what_came_after(record, played, path, tmp_path):
    same_moment = {"clock": lambda: 1e9}
    record(played(), **same_moment)
    clone = Path(shutil.copy(path, tmp_path))
    record(played(), **same_moment)
    record(played(), played(), path=clone, name="Hall 2", **same_moment)
    summary = summarise([path, clone])
    assert {name: t.games for name, t in summary.by_exhibit.items()} == {"Hall 1": 2, "Hall 2": 2}
    assert (summary.games, summary.starts) == (4, 3)


def test_a_running_exhibit_is_read_and_plays_on(report, start, played, path):
    recorder = start()
    for games in (1, 2):
        recorder.add(played())
        assert recorder.flush()
        assert report(path, "--json").json["games"] == games


@pytest.mark.parametrize(("endings", "games"), [([], 2), (["-wal"], 1), (["-wal", "-shm"], 1)])
def test_reading_changes_no_file_and_makes_none(
    endings, games, report, record, played, path, tmp_path
):
    original = tmp_path / "original.db"
    record(played(), played(), path=original)
    with closing(sqlite3.connect(original, isolation_level=None)) as database:
        database.execute("DELETE FROM games WHERE number = 2")  # only the -wal knows
        for ending in ["", *endings]:
            shutil.copy(f"{original}{ending}", f"{path}{ending}")
    before = contents(path.parent)
    assert report(path, "--json").json["games"] == games
    assert contents(path.parent) == before


def test_no_records_yet_is_a_report_of_no_games(report, config, path):
    result = report("--config", config, "--json")
    assert (result.status, result.json["games"]) == (0, 0)
    assert "no records yet" in result.err
    assert not contents(path.parent)


def test_the_settings_lead_to_the_exhibits_file_or_the_simulators(
    report, record, played, config, path
):
    record(played())
    record(played(), played(), path=records_path(path, simulator=True))
    assert report("--config", config, "--json").json["games"] == 1
    assert report("--config", config, "--json", "--simulator").json["games"] == 2


def test_games_beside_a_newer_file_are_found(report, record, played, config, path, sql):
    record(played())
    sql("PRAGMA user_version = 99")
    record(played(), played())
    result = report("--config", config, "--json")
    assert result.json["games"] == 2
    assert "newer release" in result.err
    assert report(path).status == 2
    assert "nimatron.v3.db" in report(path).err


def test_a_file_that_was_set_aside_is_mentioned(report, record, config, path):
    path.touch()
    record()
    assert "nimatron.damaged-1.db was set aside" in report("--config", config).err


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path, sql: path.unlink(), "cannot be read"),
        (lambda path, sql: (path.unlink(), path.mkdir()), "folder"),
        (lambda path, sql: path.write_bytes(b""), "damaged"),
        (lambda path, sql: path.write_bytes(b"junk" * 999), "damaged"),
        (lambda path, sql: sql("DROP TABLE games"), "damaged"),
        (lambda path, sql: sql("UPDATE games SET ended = 'teatime'"), "damaged"),
        (lambda path, sql: sql("UPDATE games SET seconds = 'long'"), "damaged"),
        (lambda path, sql: sql("PRAGMA user_version = 99"), "newer release"),
        (lambda path, sql: sql("PRAGMA application_id = 5"), "another program"),
    ],
)
def test_a_bad_file_is_named_in_one_line(spoil, words, report, record, played, path, sql):
    record(played())
    spoil(path, sql)
    result = report(path, "--json")
    assert (result.status, result.out) == (2, "")
    (line,) = result.err.splitlines()
    assert str(path) in line
    assert words in line


def test_any_spoilt_byte_gives_a_report_or_a_message(path, tmp_path):
    good, random, refused = SAMPLE.read_bytes(), Random(2), 0
    in_use = [index for index, byte in enumerate(good) if byte]
    for index in random.sample(in_use, 20):
        path.write_bytes(good[:index] + random.randbytes(1) + good[index + 1 :])
        try:
            assert all(file.stat().st_size for file in save_report([path], tmp_path, "report"))
        except BadInput:
            refused += 1
    assert 0 < refused < 20


def test_too_many_files_are_refused(report, path):
    assert "at most 50 files" in report(*[path] * 51).err
