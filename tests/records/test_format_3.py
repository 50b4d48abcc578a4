"""Badges, games between two people and today's champions, and the way to them from format 2."""

import shutil
import sys
from datetime import datetime
from pathlib import Path

import pytest

from hardware.system import clock
from kiosk.model.record import Kind, LessonProgress, Result, Score, VisitEnded, VisitStarted
from kiosk.records.place import records_path
from kiosk.report.summary import Share, summarise
from tests.commands import nimatron

FORMAT_1, FORMAT_2, FORMAT_3 = (Path(__file__).with_name(f"format-{n}.sqlite") for n in (1, 2, 3))
PAGE = 4096


def lesson(part, badges, game="nim", parts=3):
    return LessonProgress(game, "normal", "en", parts, part, badges)


def test_the_stored_sample_of_format_3_is_reported_and_carried_on(report, record, played, path):
    shutil.copy(FORMAT_3, path)
    figures = report(path, "--json").json
    assert [figures[key] for key in ("games", "visits", "champions", "badges")] == [1, 3, 1, 4]
    assert figures["passed_last_check"] == {"count": 1, "of": 3}
    (ladder,) = figures["by_lesson"]
    assert (ladder["badges"], ladder["left_at_step"]) == ([2, 1, 1], [0, 1, 0])
    assert figures["apart"]["two_players"]["games"] == 1
    assert "and 3 more in lessons, and 1 against each other" in report(path).out
    recorder = record(played())
    assert (recorder.trouble, recorder.score) == (None, Score(2, visitor_wins=1, champions=1))


def test_format_2_keeps_every_row_and_every_figure(record, path, sql):
    shutil.copy(FORMAT_2, path)
    tables = [f"SELECT * FROM {table}" for table in ("games", "visits", "lessons")]
    before, rows = summarise([path]), list(map(sql, tables))
    record()
    assert list(map(sql, tables)) == [[(*row, None) for row in table] for table in rows]
    for after in (summarise([path]), summarise([FORMAT_2, path])):
        after.starts, after.unclean_stops = before.starts, before.unclean_stops
        assert after == before


def test_a_file_with_rows_of_two_formats_is_rescued_whole(record, played, path, tmp_path, sql):
    shutil.copy(FORMAT_2, path)
    record(VisitStarted(), played(for_token=True), lesson(3, 3), VisitEnded(9))
    assert nimatron("rescue", path, new := tmp_path / "new.db").status == 0
    for table in ("games", "visits", "lessons", "score"):
        assert sql(f"SELECT * FROM {table}", new) == sql(f"SELECT * FROM {table}")


@pytest.mark.parametrize("sample", [FORMAT_1, FORMAT_2])
def test_learning_is_never_claimed_of_older_records(sample, report, tmp_path):
    result = report(sample, "--html", tmp_path / "page.html")
    assert summarise([sample]).learnt_to_win == 1
    assert "learnt" not in (result.out + (tmp_path / "page.html").read_text("utf-8")).lower()


def test_old_steps_and_new_parts_are_never_added_together(report, record, played, path, sql):
    shutil.copy(FORMAT_2, path)
    ((steps,),) = sql("SELECT DISTINCT steps FROM lessons")
    record(VisitStarted(), played(), lesson(steps, steps, parts=steps), VisitEnded(9))
    summary = summarise([path])
    new, old = summary.by_lesson
    assert (new.started, new.badges, old.started, old.badges) == (1, [1] * steps, 2, None)
    assert (summary.passed_last_check, summary.visits) == (Share(1, 1), 4)
    assert "That leaves out 3 visits" in report(path).out


def test_a_visit_has_one_row_for_each_lesson_that_it_returns_to(start, path):
    recorder, other = start(), lesson(1, 0, "wythoff", parts=1)
    visit = [lesson(1, 0), lesson(2, 1), other, lesson(2, 1), lesson(2, 2), other]
    for event in (VisitStarted(), *visit, VisitEnded(9), VisitStarted(), lesson(1, 0)):
        recorder.add(event)
        recorder.flush()
    summary = summarise([path])
    assert [(each.badges, each.left_at_step) for each in summary.by_lesson] == [
        ([1, 1, 0], [1, 1, 0]),
        ([0], [1]),
    ]
    assert (summary.badges, summary.passed_last_check) == (2, Share(0, 2))


def test_a_visit_with_a_lesson_and_no_whole_game_counts(record, path):
    record(VisitStarted(), lesson(1, 0), VisitEnded(40))
    assert summarise([path]).visits == 1


def test_the_score_has_the_lessons_games_for_a_token_and_no_game_of_two_people(record, played):
    check = {"kind": Kind.LESSON, "for_token": True}
    recorder = record(
        played(kind=Kind.LESSON),
        played(**check),
        played(**check, result=Result.VISITOR, champion=1),
        played(kind=Kind.TWO_PLAYERS, result=Result.VISITOR),
    )
    assert recorder.score == Score(machine_wins=1, visitor_wins=1, champions=1)


def test_todays_champions_outlast_a_restart(record, start, played):
    for moment in ("03-01 23:59", "03-02 00:01", "03-02 12:00"):
        now = datetime.fromisoformat(f"2026-{moment}").timestamp
        record(played(), played(result=Result.VISITOR, champion=0), clock=now)
    recorder = start(clock=now)
    assert [recorder.champions_on(f"2026-03-0{day}") for day in (2, 3)] == [2, 0]


def test_a_long_run_counts_champions_only_from_the_day_of_its_latest_visit(start, played):
    times = [datetime(2026, 3, 1, 12)]
    recorder = start(clock=lambda: times[-1].timestamp())
    for day, hour in ((1, 13), (2, 10), (2, 11)):
        times.append(datetime(2026, 3, day, hour))
        recorder.add(VisitStarted())
        recorder.add(played(result=Result.VISITOR, champion=0))
    assert recorder.flush()
    assert [recorder.champions_on(f"2026-03-0{day}") for day in (1, 2)] == [0, 2]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("sample", [FORMAT_1, FORMAT_2, FORMAT_3])
def test_a_rescue_that_lost_its_runs_adds_nothing_to_its_backup(sample, order, path, tmp_path, sql):
    good, new = sample.read_bytes(), tmp_path / "new.db"
    path.write_bytes(good[:PAGE] + bytes(2 * PAGE) + good[3 * PAGE :])
    assert nimatron("rescue", path, new).status == 0
    assert sql("SELECT DISTINCT exhibit FROM runs", new) == [("Nimatron",)]
    assert summarise([new, sample][::order]) == summarise([sample])


def test_a_rescue_that_lost_its_runs_still_adds_to_another_exhibit(record, played, path, tmp_path):
    good, new, other = FORMAT_2.read_bytes(), tmp_path / "new.db", tmp_path / "other.db"
    path.write_bytes(good[:PAGE] + bytes(2 * PAGE) + good[3 * PAGE :])
    nimatron("rescue", path, new)
    record(VisitStarted(), played(), path=other)
    assert summarise([new, other]).games == summarise([FORMAT_2]).games + 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")
@pytest.mark.parametrize("backup", ["this run", "an earlier run", "format 2", "deleted"])
def test_records_replaced_under_a_running_exhibit(backup, record, start, played, path, sql):
    record()
    older = {"an earlier run": path.read_bytes(), "format 2": FORMAT_2.read_bytes()}
    recorder = start()
    for _ in range(60):
        recorder.add(played(start="mine"))
        recorder.flush()
        older.setdefault("this run", path.read_bytes())
    assert recorder.trouble is None
    path.unlink() if backup == "deleted" else path.write_bytes(older[backup])
    recorder.add(played(start="mine"))
    assert recorder.flush()
    assert "removed or replaced" in recorder.trouble
    recorder.close()
    assert sql("SELECT count(*) FROM games WHERE start = 'mine'") == [(61,)]
    assert (recorder.trouble,) in sql("SELECT text FROM faults")


def test_records_deleted_between_runs_are_told_once(record, path):
    assert record().trouble is None
    path.unlink()
    assert "was missing" in record().trouble
    assert record().trouble is None


def test_the_report_turns_to_the_simulator_only_when_the_exhibit_has_no_games(
    report, record, played, tmp_path
):
    exhibit, simulator = (records_path(None, simulator=each) for each in (False, True))
    (config := tmp_path / "config.toml").touch()
    record(played(), played(), path=simulator)
    for games, events in ((2, []), (2, [played()]), (1, [])):
        result = report("--config", config, "--json")
        assert result.json["games"] == games
        assert ("simulator's records" in result.err) == bool(result.json["notes"]) == (games == 2)
        record(*events, path=exhibit)


@pytest.mark.parametrize(("system", "right"), [("win32", True), ("darwin", True), ("linux", False)])
def test_a_laptops_clock_is_not_doubted(system, right, monkeypatch, tmp_path):
    with monkeypatch.context() as laptop:
        laptop.setattr(clock, "ROOT", tmp_path)  # it has no sign of a network or a clock chip
        laptop.setattr(sys, "platform", system)
        assert clock.clock_is_right(tmp_path) == right
