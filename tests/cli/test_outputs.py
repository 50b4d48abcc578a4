"""No command writes over something that Nimatron reads."""

import shutil
from pathlib import Path

import pytest

from tests.commands import nimatron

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
    try:
        Path("page.html").symlink_to("config.toml")
    except OSError:
        pytest.skip("needs symbolic links")
    assert refused(folder, "paper", "page.html")


def test_a_rescue_does_not_take_the_name_of_a_working_file(folder):
    assert refused(folder, "rescue", "kept", "kept-wal")


def test_an_earlier_report_is_replaced(folder):
    Path("games.txt").write_text("last month")
    assert nimatron("report", "--csv", "games.txt").status == 0
    assert len(Path("games.txt").read_bytes().splitlines()) > 2
