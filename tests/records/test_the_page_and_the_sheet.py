import csv
import re
from datetime import date, timedelta
from html.parser import HTMLParser

import pytest

from kiosk.model.record import Kind, Result
from kiosk.report import charts
from kiosk.report.export import save_report


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.source, self.tags, self.attributes, self.texts = file.read_text("utf-8"), [], [], []
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += dict(attributes)

    def handle_data(self, text):
        self.texts.append(text.strip())


def rows(file, **dialect):
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.reader(lines, **dialect))


@pytest.mark.parametrize("games", [0, 1, 3])
def test_the_page_needs_nothing_else(games, record, played, path, tmp_path):
    record(*[played(), played(result=Result.ABANDONED), played(round=2)][:games])
    page = Page(save_report([path], tmp_path, "report")[0])
    assert not {"script", "link", "img", "iframe"} & set(page.tags)
    assert not {"src", "href"} & set(page.attributes)
    assert set(re.findall(r"url\((\w*)", page.source)) == {"data"}
    assert ("Games per day" in page.texts) == ("svg" in page.tags) == (games > 0)
    assert "Faults and restarts" in page.texts


def test_the_plots_hold_the_counts(record, played, path, tmp_path):
    record(played(), played(), played(result=Result.ABANDONED), clock=lambda: 1e9)
    page = Page(save_report([path], tmp_path, "report")[0])
    assert {f"{date.fromtimestamp(1e9)}: 3 games", "After 1: 1 game"} <= set(page.texts)


def test_a_wild_date_does_not_squash_the_other_days():
    days = {str(date(2025, 5, 1) + timedelta(n)): 5 for n in range(0, 20, 2)}
    chart = charts.per_day({"1970-01-01": 1, **days, "2106-02-07": 1})
    assert [column.number for column in chart.columns] == [1, 0, *[5, 0] * 10, 1]
    assert [index for index, column in enumerate(chart.columns) if column.is_cut] == [1, 21]


@pytest.mark.parametrize(
    ("tallest", "ticks"), [(0, [0, 1]), (4, [0, 1, 2, 3, 4]), (274, [0, 100, 200, 300])]
)
def test_the_axis_has_round_numbers(tallest, ticks):
    assert list(charts.per_hour([tallest]).ticks) == ticks


def test_names_stay_text_in_the_page_and_the_terminal(report, start, played, path, tmp_path):
    name = "<script>alert(1)</script> {{ 7*7 }} & \x1b[2J\nØ"
    recorder = start(name=name)
    recorder.add(played())
    recorder.note_fault("<img src=x>\x1b]0;title\x07")
    recorder.close()
    result = report(path, "--html", tmp_path / "page.html")
    page = Page(tmp_path / "page.html")
    assert {name, "<img src=x>\x1b]0;title\x07"} <= set(page.texts)
    assert not {"script", "img"} & set(page.tags)
    assert result.out.splitlines()[0] == "<script>alert(1)</script> {{ 7*7 }} &  [2J Ø"
    assert not {"\x1b", "\x07"} & set(result.out)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "a;=1", 'a\n"=1'])
def test_a_name_is_never_a_formula(name, record, played, path, tmp_path):
    record(played(), name=name)
    _, sheet = save_report([path], tmp_path, name)
    assert rows(sheet)[1][0].replace("'", "") == name
    cells = [rows(sheet)[1][0], *(cell for row in rows(sheet, delimiter=";") for cell in row)]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]


def test_the_sheet_has_a_row_for_every_game(report, record, played, path, tmp_path, sql):
    record(played(), played(kind=Kind.GUESS, moves=()), name='Ærø, "east"')
    sql("UPDATE games SET ended = '2025-03-01T14:05:09-03:30'")
    sheet = tmp_path / "games.csv"
    assert report(path, "--csv", sheet).status == 0
    assert sheet.read_bytes().startswith(b"\xef\xbb\xbfexhibit,")
    head, *games = rows(sheet)
    first, second = (dict(zip(head, game, strict=True)) for game in games)
    assert {
        "exhibit": 'Ærø, "east"',
        "date": "2025-03-01",
        "time": "14:05:09",
        "utc_offset_minutes": "-210",
        "start": "[1,2]",
        "moves": "[1,0] [0,0]",
        "seconds": "12.5",
        "result": "machine",
    }.items() <= first.items()
    assert (second["kind"], second["moves"]) == ("guess", "")


def test_a_sheet_that_cannot_be_written_leaves_the_last_one(report, record, played, path):
    record(played(), played(kind=Kind.GUESS))
    report(path, "--csv", sheet := path.with_name("games.csv"))
    path.with_name(".games.csv.new").mkdir()  # in the way of the draft
    refused = report(path, "--csv", sheet)
    assert (refused.status, "games.csv" in refused.err, len(rows(sheet))) == (1, True, 3)


@pytest.mark.parametrize("option", ["--csv", "--html"])
@pytest.mark.parametrize(
    "name", ["nimatron.db", "nimatron.db-wal", "nimatron.db-token", "backup", "old.damaged-1.db"]
)
def test_a_database_is_never_written_over(option, name, report, record, path):
    record()
    path.with_name("backup").write_bytes(path.read_bytes())
    path.with_name("old.damaged-1.db").write_bytes(b"junk")
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    result = report(path, option, path.with_name(name))
    assert result.status == 2
    assert "looks like a database" in result.err
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_files_that_cannot_be_written_are_refused(report, record, path, tmp_path):
    record()
    assert report(path, "--csv", tmp_path / "none" / "games.csv").status == 2
    assert report(path, "--html", tmp_path).status == 2
    assert report(path, "--csv", tmp_path / "both", "--html", tmp_path / "both").status == 2


def test_saving_twice_keeps_both_reports_under_plain_names(path, tmp_path):
    saved = [file for _ in range(2) for file in save_report([path], tmp_path, "../Hall: 1?")]
    names = ["Hall-1.html", "Hall-1.csv", "Hall-1-2.html", "Hall-1-2.csv"]
    assert saved == [tmp_path / name for name in names]
    assert all(file.stat().st_size for file in saved)


def test_a_staff_code_that_is_stored_in_a_fault_is_not_shown(report, start, path, tmp_path):
    recorder = start()
    recorder.note_fault(
        "The exhibit runs on the last good settings. Fix this and restart it:\n"
        'config.toml:2: [service] code has a quote out of place. Write: code = "481516"'
    )
    recorder.close()
    shown = report(path, "--html", tmp_path / "page.html").out + report(path, "--json").out
    shown += "".join(Page(tmp_path / "page.html").texts)
    assert "quote out of place" in shown and "481516" not in shown
