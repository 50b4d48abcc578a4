import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kiosk.model.picture import Token
from kiosk.model.record import Result, VisitEnded, VisitStarted
from kiosk.records import database, place, store
from kiosk.report.summary import summarise


@pytest.fixture
def visit(played):
    """A visit that earns so many tokens. Gives their numbers."""

    def visit(recorder, tokens=1):
        numbers = []
        recorder.add(VisitStarted())
        for _ in range(tokens):
            recorder.flush()
            numbers.append(recorder.draw_token_number())
            recorder.add(played(result=Result.VISITOR, champion=numbers[-1]))
        recorder.flush()
        recorder.add(VisitEnded(60))
        recorder.flush()
        return numbers

    return visit


def test_one_exhibit_counts_on_with_no_gaps(start, visit):
    numbers = []
    for tokens in (2, 0, 1):
        recorder = start()
        numbers += visit(recorder, tokens) + visit(recorder, 0)
        recorder.add(VisitStarted())
        recorder.flush()
        recorder.close()
    assert (numbers, start().score.champions) == ([1, 2, 3], 3)


@pytest.mark.parametrize(("drawn", "following"), [(False, 2), (True, 3)])
def test_a_power_cut_skips_only_a_number_that_may_have_been_shown(
    drawn, following, start, visit, path, tmp_path
):
    recorder = start()
    visit(recorder)
    if drawn:
        recorder.add(VisitStarted())
        recorder.flush()
    card = shutil.copytree(path.parent, tmp_path / "card")
    assert recorder.draw_token_number() == (2 if drawn else 0)
    again = start(card / path.name)
    assert (visit(again), again.score.champions) == ([following], 2)


def test_the_screen_shows_the_number_that_the_records_gave(build, start, path):
    path.with_name("nimatron.db-token").write_text("41")
    cabinet = build(start="3,5,7")
    cabinet.devices.records = recorder = start()
    cabinet.start()
    recorder.flush()
    cabinet.play_well()
    assert cabinet.picture.body == Token(42)
    cabinet.wait(200)
    recorder.flush()
    assert cabinet.loop.visit.score.champions == recorder.score.champions == 1
    assert (summarise([path]).visits, summarise([path]).learnt_to_win) == (1, 1)


def test_two_exhibits_share_the_numbers_and_report_no_power_cut(start, visit, path):
    def a_day(_):
        recorder = start()
        numbers = [number for _ in range(3) for number in visit(recorder)]
        recorder.close()
        assert recorder.trouble is None
        return numbers

    with ThreadPoolExecutor(2) as pool:
        numbers = [number for day in pool.map(a_day, range(5)) for number in day]
    assert len(set(numbers) - {0}) == 15
    summary = summarise([path])
    assert (summary.starts, summary.unclean_stops, summary.faults) == (5, 0, [])
    assert start().score.champions == 15


def test_a_power_cut_is_reported_by_each_of_two_exhibits(start, path, tmp_path):
    start(), start()
    card = shutil.copytree(path.parent, tmp_path / "card") / path.name
    start(card), start(card)
    assert summarise([card]).unclean_stops == 2


def test_a_read_only_folder_gives_no_numbers(start, record, visit, monkeypatch):
    recorder = start()
    assert visit(recorder) == [1]
    recorder.close()
    with monkeypatch.context() as read_only:

        def refuse(path, options, timeout):
            if "mode=rw" in options:
                raise sqlite3.OperationalError("attempt to write a readonly database")
            return connect(path, options, timeout)

        connect = database.connect
        read_only.setattr(database, "connect", refuse)
        read_only.setattr(store, "connect", refuse)
        recorder = start()
        assert visit(recorder, 2) == [0, 0]
        recorder.close()
    assert visit(start()) == [2]


@pytest.mark.parametrize("lost", ["nimatron.db", "nimatron.db-token"])
def test_the_numbers_carry_on_when_one_of_their_two_files_is_lost(lost, start, visit, path):
    visit(recorder := start(), 2)
    recorder.close()
    path.with_name(lost).unlink()
    assert visit(start()) == [3]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")
def test_no_number_is_given_until_a_late_volume_is_mounted(start, visit, path, monkeypatch):
    folder, root = path.parent.with_name("the records"), path.parent
    visit(recorder := start(folder / path.name), 2)
    recorder.close()
    folder.rename(root / "volume")
    line = "LABEL=records {} ext4 nofail 0 2\n".format(str(folder).replace(" ", r"\040"))
    for name, text in (("FSTAB", f"# a comment\n\n{line}"), ("MOUNTS", "/dev/sda2 / ext4\n")):
        monkeypatch.setattr(place, name, root / name)
        (root / name).write_text(text)

    recorder = start(folder / path.name)
    assert visit(recorder) == [0]
    assert "is not mounted" in recorder.trouble
    folder.rename(root / "hidden")
    (root / "volume").rename(folder)
    (root / "MOUNTS").write_text(line)
    assert (visit(recorder), recorder.score.champions) == ([3], 4)
