"""The recipe for a game, followed step by step in a copy of the source."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CHECKS = """
from kiosk.games.registry import GAMES
from kiosk.model.cabinet import Cabinet
from tests.games.test_every_game import met_in_play, searched_mover_wins
from tests.visitor import ENDINGS, Exhibit, presses_for

game = GAMES["moore"]
for ending in ENDINGS:
    known = {}
    for position in met_in_play(game, 2, Cabinet((4, 4, 4, 4))):
        wins = searched_mover_wins(game, position, ending, known)
        assert game.rules.is_safe(position, ending) != wins
        assert set(presses_for(game, position, Cabinet())) == set(game.rules.moves(position))
with Exhibit(name="moore") as cabinet:
    cabinet.start()
    cabinet.play_badly()
    cabinet.choose("row1", "row1", "row1")
    print(cabinet.prompt)
    cabinet.play_well()
    print(*(played.result for played in cabinet.games), cabinet.loop.crashes)
"""


def test_the_recipes_game_is_played_explained_and_coached(tmp_path):
    recipe = (ROOT / "docs/recipes.md").read_text("utf-8").split("## Add a lamp driver")[0]
    new_file = re.search(r"Save it as `(\S+)`", recipe)[1]
    registry, line = re.search(r"In `(\S+)`, add the line `(.*?)`", recipe).groups()
    shutil.copytree(ROOT / "kiosk", tmp_path / "kiosk", ignore=shutil.ignore_patterns("*.bin"))
    (tmp_path / new_file).write_text(re.search(r"```python\n(.*?)```", recipe, re.S)[1], "utf-8")
    listed = (ROOT / registry).read_text().replace("_LISTED = (\n", f"_LISTED = (\n{line}\n")
    (tmp_path / registry).write_text(listed)
    printed = subprocess.check_output(
        [sys.executable, "-c", CHECKS],
        cwd=tmp_path,  # so the copy of kiosk/ is imported
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        text=True,
    )
    assert re.fullmatch(r"A winning move starts in row \d\.\nmachine visitor 0\n", printed)
