"""`kiosk.testing`, as a maker uses it from a folder of their own."""

import os
import subprocess
import sys

import pytest

from hardware.lamps import DRIVERS
from kiosk.errors import BadInput
from kiosk.games.registry import GAMES
from kiosk.testing import Exhibit
from tests.test_docs import ROOT, blocks

FAILING = """
def test_open():
    exhibit = Exhibit('[game]\\nstart = "3,5,7"')
    exhibit.start()
    assert exhibit.state()["phase"] == "over"

def test_closed():
    with Exhibit('[game]\\nstart = "2,6"') as exhibit:
        exhibit.start()
        assert exhibit.heaps == []

def test_with_no_exhibit():
    assert not Exhibit
"""


def test_the_page_passes_and_a_failed_assertion_shows_the_lamps(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "".join(blocks("docs/mock-tests.md", "python")) + FAILING
    )
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-rN", "-p", "kiosk.pytest_plugin"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert "3 failed, 5 passed" in done.stdout
    assert "row 2  x x x x x . ." in done.stdout
    assert "row 2  x x x x x x ." in done.stdout
    assert done.stdout.count("The lamps:") == 2


def test_settings_come_from_a_file_and_a_mistake_in_them_is_named(tmp_path):
    (path := tmp_path / "mine.toml").write_text('[game]\nstart = "2,6"', encoding="utf-16")
    with Exhibit(path) as exhibit:
        exhibit.start()
        assert exhibit.heaps == [2, 6, 0, 0]
    with pytest.raises(BadInput, match="level"):
        Exhibit('[game]\nlevel = "wizard"')


def recipe(name):
    [code] = [block for block in blocks("docs/recipes.md", "python") if f"\n{name}" in block]
    exec(code, names := {})
    return names


def test_a_game_and_a_driver_of_ones_own_need_no_line_in_our_lists():
    before = {*GAMES, *DRIVERS}
    game, driver = recipe("ONE_OR_TWO")["ONE_OR_TWO"], recipe("class SignsFirst")["SignsFirst"]
    with Exhibit('[game]\nstart = "4"', game=game, driver=driver) as exhibit:
        exhibit.start()
        exhibit.take(1, 1)
        assert isinstance(exhibit.devices.lamps, driver)
        exhibit.take(1, exhibit.heaps[0])
        assert exhibit.state()["phase"] == "over"
        assert exhibit.loop.visit.options.usual.game is game
    assert {*GAMES, *DRIVERS} == before


def test_an_error_that_the_exhibit_would_survive_fails_the_test(monkeypatch):
    with Exhibit() as exhibit:
        monkeypatch.setattr("kiosk.visit.flow.deal_game", None)
        with pytest.raises(AssertionError, match="caught an error"):
            exhibit.start()
