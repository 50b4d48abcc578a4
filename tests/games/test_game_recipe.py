"""The recipes for a game, followed step by step in a copy of the source."""

import json

import pytest

from tests import recipes

PAGE = recipes.ROOT / "docs/recipes.md"
SMALLEST = recipes.section(PAGE, "Add a game")
SOLVE_ALL = """
from itertools import product
from tests.commands import nimatron
lines = "\\n".join(",".join(map(str, heaps)) for heaps in product(range(8), repeat=3))
print(nimatron("solve", "one-or-two", "-", "--json", stdin=lines).out, end="")
"""
IN_FRENCH = """
from pathlib import Path
from tests.i18n import shipped
from tests.visitor import Exhibit
from tools import messages
with Exhibit('[exhibit]\\nlanguage = "fr"', name="one-or-two") as cabinet:
    cabinet.start()
    print(cabinet.languages["fr"].read(cabinet.game.rule(cabinet.ending)))
messages.SOURCE = Path("kiosk")
summaries = {"Take one or two lamps from a row.", "Take any number of lamps from one row."}
print([line for line, _ in shipped.lines() if line in summaries])
"""
TILES = """
from kiosk.i18n.language import Languages
from kiosk.model.events import Picked
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from tests.visitor import Exhibit
with Exhibit() as cabinet:
    cabinet.start()
    cabinet.ask("more_games")
    for _ in range(4):
        canvas = lay_out(cabinet.picture, (800, 480), Look("", Languages(["en"], None)))
        tiles = {event: rect for rect, event in canvas.targets if isinstance(event, Picked)}
        print(min(rect[3] for rect in tiles.values()), *(event.index for event in tiles))
        cabinet.wait(1)
        cabinet.send(next(iter(tiles)))  # the button that turns the page
"""


@pytest.fixture(scope="module")
def with_the_smallest(tmp_path_factory):
    recipes.add_game(SMALLEST, folder := tmp_path_factory.mktemp("source"))
    return folder


def test_the_smallest_game_is_short_and_is_played_explained_and_coached(with_the_smallest):
    assert len(recipes.code_in(SMALLEST)[0].splitlines()) <= 25
    recipes.check_the_game_is_played_explained_and_coached("one-or-two", with_the_smallest)


def test_the_search_agrees_with_the_xor_of_the_remainders_by_three(with_the_smallest):
    answers = list(map(json.loads, recipes.run(SOLVE_ALL, with_the_smallest).splitlines()))
    assert len(answers) == 8**3
    for answer in answers:
        a, b, c = (int(heap) % 3 for heap in answer["position"].split(","))
        assert answer["mover_wins"] == (a ^ b ^ c != 0)


def test_a_new_game_shows_in_english_and_need_not_be_translated(with_the_smallest):
    shown, required = recipes.run(IN_FRENCH, with_the_smallest).splitlines()
    assert shown.startswith("Take one or two lamps from a row.")
    assert "last lamp" not in shown
    assert required == "['Take any number of lamps from one row.']"


def test_a_game_with_its_own_parts_is_played_explained_and_coached(tmp_path):
    recipes.add_game(recipes.section(PAGE, "Add a game with its own moves and advice"), tmp_path)
    recipes.check_the_game_is_played_explained_and_coached("moore", tmp_path)


def test_a_tenth_game_is_reached_by_touch_and_shrinks_no_tile(with_the_smallest):
    lines = recipes.run(TILES, with_the_smallest).splitlines()
    pages = [list(map(int, line.split())) for line in lines]
    assert min(page[0] for page in pages) >= 64  # the least height of a target, in pixels
    assert {index for page in pages for index in page[2:]} == set(range(10))
