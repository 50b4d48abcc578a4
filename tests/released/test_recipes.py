"""Code that follows the recipes of version 1.0, added to a copy of today's source."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
RECIPES = Path(__file__).with_name("recipes.md").read_text("utf-8")
MOORE, INVERTED = re.findall(r"```python\n(.*?)```", RECIPES, re.S)
CRAM = """
from kiosk.games.figures import Piece
from kiosk.games.grid_solver import GridSolver, runs
from kiosk.games.grids import GridGame, full_grid
from kiosk.games.rules import Game
from kiosk.games.words import say

class Cram(GridGame):
    name, title, start, piece = "cram", say("Cram"), full_grid(3, 4), Piece.LAMP
    shapes = runs((2,), 3, 4)
    solver = GridSolver(shapes)
    how_to_pick = how_to_type = no_such_shape = say("Take two neighbours.")
    rule = describe = lambda *_: say("Two at a time.")

assert issubclass(Cram, Game)
"""
BUZZER = """
class Buzzer(Driver):
    open = write = lambda *_: None
    pin_jobs = classmethod(lambda cls, wiring: {5: "the buzzer"})

DRIVERS |= {"inverted": InvertedShiftRegister, "buzzer": Buzzer}
"""
PLAY = """
from kiosk.games.table import GAMES
from tests.commands import nimatron
from tests.visitor import Exhibit

for name in ("moore", "cram"):
    with Exhibit(name=name) as cabinet:
        cabinet.start()
        cabinet.play_badly()
        cabinet.choose("row1", "row1")
        print(cabinet.prompt)
        while cabinet.phase == "why":
            cabinet.choose("go")
        cabinet.play_well()
        cabinet.choose("go")
        cabinet.play_well()
        print(*(played.result for played in cabinet.games), cabinet.loop.crashes)
print(nimatron("solve", "moore", "1,1,1,1", "--json").objects[0]["winning_moves"][0])
"""
LAMPS = """
from pathlib import Path
from tests.commands import nimatron
from tests.visitor import Exhibit

with Exhibit('[lamps]\\ndriver = "inverted"', start="1,2,4") as cabinet:
    cabinet.start()
    print(cabinet.cabinet.transfers[-1][1:].hex())
for driver in ("inverted", "buzzer"):
    Path("my.toml").write_text(f'[lamps]\\ndriver = "{driver}"')
    print(nimatron("wiring", "--config", "my.toml").out)
"""


def run(script, folder):
    env = {**os.environ, "PYTHONPATH": str(ROOT)}  # after `folder`, so that the copy is imported
    return subprocess.check_output([sys.executable, "-c", script], cwd=folder, env=env, text=True)


def test_a_game_of_one_class_is_played_explained_and_solved(tmp_path):
    shutil.copytree(ROOT / "kiosk", tmp_path / "kiosk", ignore=shutil.ignore_patterns("*.bin"))
    games = tmp_path / "kiosk/games"
    (games / "moore.py").write_text(MOORE, "utf-8")
    (games / "cram.py").write_text(CRAM)
    lines = '_LISTED = (("moore", "Moore"), ("cram", "Cram"),'
    (games / "registry.py").write_text(
        (games / "registry.py").read_text().replace("_LISTED = (", lines)
    )
    why, moore, _, cram, solved = run(PLAY, tmp_path).splitlines()
    assert why == "Sort the rows into 4s, 2s and 1s, and leave each size in threes."
    assert moore == cram == "machine visitor visitor 0"
    assert solved == "0,1,1,1"


def test_a_driver_lights_the_lamps_and_names_its_pins(tmp_path):
    shutil.copytree(ROOT / "hardware", tmp_path / "hardware")
    with (tmp_path / "hardware/lamps/__init__.py").open("a") as file:
        file.write(INVERTED + BUZZER)
    printed = run(LAMPS, tmp_path)
    assert printed.startswith("fff0fcfe\n")  # rows 4 to 1, with a 0 for each lit lamp
    assert re.search(r"SPI data line +GPIO 10", printed)
    assert re.search(r"the buzzer +GPIO 5", printed)
