"""No command writes over something that Nimatron reads."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.commands import INSTALLED, nimatron

SAMPLE = Path(__file__).parents[1] / "records/format-2.sqlite"
SETTINGS = '[theme]\nlogo = "logo.png"\ncards = "cards"\n[records]\npath = "kept"\n'
OTHERS = ["config.toml", "da.po", "screen-settings.json", "logo.png", "cards/1.txt", "cards/1.png"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cards").mkdir()
    for name in ["mine.ini", *OTHERS]:
        Path(name).write_text(SETTINGS)
    shutil.copy(SAMPLE, "kept")
    return tmp_path


def refused(folder, *arguments, stdin=""):
    def contents():
        return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}

    before, outcome = contents(), nimatron(*arguments, stdin=stdin)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1), outcome.err
    return "another name" in outcome.err and contents() == before


@pytest.mark.parametrize("name", ["mine.ini", "kept", "kept-token", *OTHERS])
@pytest.mark.parametrize("command", [["report", "--html"], ["report", SAMPLE, "--csv"]])
def test_the_report_overwrites_no_input(command, name, folder):
    assert refused(folder, *command, name, "--config", "mine.ini")


def test_broken_settings_are_not_overwritten_either(folder):
    Path("mine.ini").write_text("[game]\nlevel = 7")
    assert refused(folder, "report", SAMPLE, "--config", "mine.ini", "--csv", "mine.ini")


@pytest.mark.parametrize("name", ["logo.png", "cards/1.png"])
def test_a_screenshot_overwrites_no_picture_of_the_theme(name, folder):
    assert refused(folder, "replay", "-", stdin=f"screenshot new.png\nscreenshot {name}")


def test_a_link_to_the_settings_is_followed(folder):
    with suppress(OSError):
        Path("page.html").symlink_to("config.toml")
    if not Path("page.html").is_symlink():
        pytest.skip("needs symbolic links")
    assert refused(folder, "paper", "page.html")


def test_a_rescue_does_not_take_the_name_of_a_working_file(folder):
    assert refused(folder, "rescue", "kept", "kept-wal")


@pytest.mark.skipif(os.name != "nt", reason="only Windows cannot replace an open file")
def test_a_sheet_that_is_open_in_another_program_is_kept_and_the_cure_is_named(folder):
    Path("games.csv").write_text("last month")
    with Path("games.csv").open():
        outcome = nimatron("report", "--csv", "games.csv")
    assert outcome.status and "games.csv" in outcome.err and "open in Excel" in outcome.err
    assert [file.read_text() for file in folder.glob("*games*")] == ["last month"]


def test_a_pipe_gets_utf_8_whatever_the_computers_charset(folder):
    Path("config.toml").write_text('[exhibit]\nlanguage = "ja"')
    old = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    printed = subprocess.check_output([INSTALLED, "--terminal"], input=b"q\n", env=old).decode()
    assert "の" in printed and "??" not in printed


def test_an_earlier_report_is_replaced(folder):
    Path("games.txt").write_text("last month")
    assert nimatron("report", "--csv", "games.txt").status == 0
    assert len(Path("games.txt").read_bytes().splitlines()) > 2
