"""Follows a recipe step by step, in a copy of the source."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PLAY_A_GAME = """
import sys
from kiosk.games.registry import GAMES
from kiosk.model.cabinet import Cabinet
from tests.games.test_every_game import met_in_play, searched_mover_wins
from tests.visitor import ENDINGS, Exhibit, presses_for

game = GAMES[sys.argv[1]]
for ending in ENDINGS:
    known = {}
    for position in met_in_play(game, 2, Cabinet((4, 4, 4, 4))):
        wins = searched_mover_wins(game, position, ending, known)
        assert game.rules.is_safe(position, ending) != wins
        assert set(presses_for(game, position, Cabinet())) == set(game.rules.moves(position))
with Exhibit(name=game.name) as cabinet:
    cabinet.start()
    cabinet.play_badly()
    cabinet.choose("row1", "row1")
    for _ in range(5):
        if cabinet.phase == "why":
            cabinet.choose("go")
    print(cabinet.prompt)
    cabinet.play_well()
    print(*(played.result for played in cabinet.games), cabinet.loop.crashes)
"""
RUN_COMMANDS = """
import sys
from tests.commands import nimatron
for command in sys.argv[1:]:
    outcome = nimatron(*command.split(), stdin="press go\\nwait 1\\nshow")
    print(outcome.out + outcome.err, end="\\f")
"""


def section(page, heading):
    return page.read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]


def code_in(recipe):
    return re.findall(r"```python\n(.*?)```", recipe, re.DOTALL)


def run(script, folder, *arguments):
    """The copy in `folder` is imported, and all else comes from the real source."""
    env = {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.check_output(command, cwd=folder, env=env, text=True)


def _add_line(file, after, line):
    text = file.read_text("utf-8")
    assert after in text
    if line not in text:  # a reader may have followed the recipe in the real source
        file.write_text(text.replace(after, after + line), "utf-8")


def add_game(recipe, folder):
    new_file = re.search(r"Save it as `(\S+)`", recipe)[1]
    registry, line = re.search(r"In `(\S+)`, add the line `(.*?)`", recipe).groups()
    shutil.copytree(ROOT / "kiosk", folder / "kiosk", ignore=shutil.ignore_patterns("*.bin"))
    (folder / new_file).write_text(code_in(recipe)[0], "utf-8")
    _add_line(folder / registry, "_LISTED = (\n", line)


def check_the_game_is_played_explained_and_coached(name, folder):
    printed = run(PLAY_A_GAME, folder, name)
    assert re.fullmatch(r"A winning move starts in row \d\.\nmachine visitor 0\n", printed)


def check_the_driver_plays_and_is_installed_with_spi_on(recipe, folder):
    new_file, registry = re.findall(r"`(hardware/\S+\.py)`:", recipe)
    source, line = code_in(recipe)[:2]
    shutil.copytree(ROOT / "hardware", folder / "hardware")
    (folder / new_file).write_text(source)
    _add_line(folder / registry, "DRIVERS: dict[str, type[Driver]] = {\n", line)

    name = line.split('"')[1]
    (folder / "my.toml").write_text(f'[lamps]\ndriver = "{name}"\n[game]\nstart = "1,2,4"')
    boot = folder / "pi/boot/firmware/config.txt"
    boot.parent.mkdir(parents=True)
    boot.write_text("")
    commands = ("replay - --json", "wiring", "install --root pi")
    printed = run(RUN_COMMANDS, folder, *(f"{command} --config my.toml" for command in commands))
    replay, wiring, install, _ = printed.split("\f")
    assert json.loads(replay)["lamps"] == ["x.......", "xx......", "xxxx....", "........"]
    assert re.search(r"SPI data line +GPIO 10", wiring)
    assert "dtparam=spi=on" in boot.read_text().splitlines(), install
