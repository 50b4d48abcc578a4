"""Visits and lessons, and the way from format 1 to them."""

import shutil
import sqlite3
from datetime import date, datetime
from pathlib import Path

import pytest

from kiosk.model.record import (
    Kind,
    LessonProgress,
    Result,
    Score,
    VisitEnded,
    VisitStarted,
)
from kiosk.records import store
from kiosk.report.period import Period
from kiosk.report.summary import summarise

FORMAT_1 = Path(__file__).with_name("format-1.sqlite")
FORMAT_2 = Path(__file__).with_name("format-2.sqlite")


def lesson(part, badges, game="nim", parts=3):
    return LessonProgress(game, "normal", "en", parts, part, badges)


LESSON = lesson(1, 0)


def at(moment):
    return datetime.fromisoformat(moment).timestamp


def test_the_stored_sample_of_format_2_is_reported_and_carried_on(report, record, played, path):
    shutil.copy(FORMAT_2, path)
    figures = report(path, "--json").json
    assert (figures["games"], figures["visits"], figures["learnt_to_win"]) == (2, 3, 1)
    assert figures["lessons"] == {"started": 2, "finished": 1}
    recorder = record(played())
    assert (recorder.trouble, recorder.score) == (None, Score(3, visitor_wins=1, champions=1))


def test_a_migration_keeps_every_row_and_every_figure(record, path, sql):
    shutil.copy(FORMAT_1, path)
    before = summarise([path])
    assert path.read_bytes() == FORMAT_1.read_bytes()
    rows = [sql(f"SELECT * FROM {table}") for table in ("games", "faults")]
    record()
    assert sql("PRAGMA user_version") == [(3,)]
    assert sql("SELECT * FROM games") == [(*game, None) for game in rows[0]]
    assert sql("SELECT * FROM faults") == rows[1]
    after = summarise([path, FORMAT_1])
    assert after.starts == before.starts + 1
    after.starts, after.unclean_stops = before.starts, before.unclean_stops
    assert after == before


@pytest.mark.parametrize("last_words", ["CREATE TABLE lessons", "user_version = 3", "INTO runs"])
def test_a_migration_cut_short_loses_nothing(last_words, record, path, tmp_path, sql, monkeypatch):
    """The files are copied as they are at that moment, as a power cut would leave them."""
    shutil.copy(FORMAT_1, path)
    cut, connect = tmp_path / "cut", store.connect

    def copy_files(statement):
        if last_words in statement and not cut.exists():
            shutil.copytree(path.parent, cut)

    def watched(*arguments):
        database = connect(*arguments)
        database.execute("PRAGMA cache_size = 1")  # so that unfinished work reaches the disk
        database.set_trace_callback(copy_files)
        return database

    monkeypatch.setattr(store, "connect", watched)
    record()
    assert summarise([cut / path.name]).games == 4
    assert record(path=cut / path.name).trouble is None
    assert sql("SELECT * FROM games", cut / path.name) == sql("SELECT * FROM games")


def test_a_visit_and_a_lesson_count_though_the_power_is_cut(start, played, path):
    now = 1e9
    recorder = start(clock=lambda: now)
    for event in (VisitStarted(), played(), LESSON, lesson(2, 1)):
        recorder.add(event)
        now += 20
    recorder.flush()
    summary = summarise([path])
    assert (summary.visits, summary.stays.total_seconds) == (1, 60)
    assert summary.by_lesson[0].left_at_step == [0, 1, 0]


def test_the_report_answers_a_funder_first(report, record, played, path, tmp_path):
    won = played(kind=Kind.LESSON, result=Result.VISITOR)
    token = played(kind=Kind.LESSON, result=Result.VISITOR, champion=1)
    record(
        *(VisitStarted(), played(), LESSON, VisitEnded(30)),
        *(VisitStarted(), LESSON, LESSON, won, lesson(2, 1), VisitEnded(80)),
        *(VisitStarted(), LESSON, token, lesson(3, 3), VisitEnded(700)),
        *(VisitStarted(), played(result=Result.VISITOR, champion=0), VisitEnded(100)),
        *(VisitStarted(), VisitEnded(0)),
        *(VisitStarted(), played(kind=Kind.PRESENTER), VisitEnded(9000)),
    )
    figures = report(path, "--json", "--html", tmp_path / "page.html").json
    assert (figures["visits"], figures["learnt_to_win"], figures["games"]) == (4, 2, 2)
    assert figures["lessons"] == {"started": 3, "finished": 1}
    assert figures["by_lesson"][0]["left_at_step"] == [1, 1, 0]
    assert figures["stays"]["by_minute"] == [1, 2, *[0] * 8, 1]
    first = [
        "Visitors played 2 games against the machine, and 2 more in lessons.",
        "They earned 2 Nim Champ tokens and 4 lesson badges.",
        "The exhibit had 4 visits.",
        "A typical visit lasted 1 min 30 s.",
        "In 1 visit (25%) the visitor learnt to win: "
        "they passed a lesson’s last check with no help.",
    ]
    text, page = report(path).out, (tmp_path / "page.html").read_text("utf-8")
    assert text.splitlines()[2:7] == first
    assert all(words in page and words in text for words in (*first, "presses Next player"))


def test_visits_are_worked_out_from_games_where_none_were_recorded(start, played, path):
    now = 0
    recorder = start(clock=lambda: now)
    for now, game in [  # noqa: B007
        (1000, played(seconds=40)),
        (1060, played(round=2, result=Result.VISITOR, champion=1)),
        (1e9, played(round=3, seconds=10)),  # the network set the clock
        (1e9 + 500, played(seconds=20)),
        (1e9 + 900, played(kind=Kind.PRESENTER)),
    ]:
        recorder.add(game)
    recorder.flush()
    summary = summarise([path])
    assert (summary.visits, summary.visits_estimated, summary.learnt_to_win) == (2, 2, 1)
    assert summary.stays.total_seconds == 40 + 60 + 10 + 20


@pytest.mark.parametrize(
    ("days", "counted"),
    [
        (["--from", "2026-03-01", "--to", "2026-03-31"], 2),
        (["--from", "2026-03-31", "--to", "2026-03-31"], 1),
        (["--from", "2026-3-1"], 3),
        (["--to", "2026-02-28"], 1),
        (["--from", "2027-01-01"], 0),
    ],
)
def test_both_days_of_a_period_are_included(days, counted, report, record, played, path, tmp_path):
    for moment in ("02-28 23:59:59", "03-01 00:00", "03-31 23:59:59", "04-01 00:00"):
        record(VisitStarted(), played(), LESSON, VisitEnded(5), clock=at(f"2026-{moment}"))
    sheet, page = tmp_path / "games.csv", tmp_path / "page.html"
    figures = report(path, *days, "--json", "--csv", sheet, "--html", page).json
    found = [figures["games"], figures["visits"], figures["starts"], figures["lessons"]["started"]]
    assert [*found, len(sheet.read_bytes().splitlines()) - 1] == [counted] * 5


@pytest.mark.parametrize(
    "days",
    [
        ["--from", "1/3/2026"],
        ["--to", "2026-02-30"],
        ["--to", ""],
        ["--from", "2026-03-02", "--to", "2026-03-01"],
    ],
)
def test_a_bad_period_is_refused_in_one_line(days, report):
    result = report(FORMAT_2, *days)
    assert (result.status, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert days[0] in result.err


def test_last_month_may_be_in_last_year_or_a_leap_year():
    assert Period.last_month(date(2027, 1, 31)) == (date(2026, 12, 1), date(2026, 12, 31))
    assert Period.last_month(date(2028, 3, 1)) == (date(2028, 2, 1), date(2028, 2, 29))


@pytest.mark.parametrize("chip", [True, False])
def test_the_page_trusts_a_clock_chip(chip, report, record, played, path, tmp_path):
    record(played(), clock_synced=lambda: False, clock_right=chip)
    figures = report(path, "--json", "--html", tmp_path / "page.html").json
    assert (figures["clock_not_synced"], figures["clock_unsure"]) == (1, not chip)
    assert ("may be wrong" in (tmp_path / "page.html").read_text("utf-8")) != chip


def test_games_that_the_first_release_put_in_its_spare_file_still_count(record, played, path):
    sqlite3.connect(path).execute("CREATE TABLE theirs (x)").connection.close()
    shutil.copy(FORMAT_1, path.with_name("nimatron.v1.db"))
    assert record(played()).score.machine_wins == 2
    assert summarise([path]).games == 5
