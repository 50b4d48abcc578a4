"""The recipe for a lamp driver, followed step by step in a copy of the source."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMANDS = """
import sys
from tests.commands import nimatron
for command in sys.argv[1:]:
    outcome = nimatron(*command.split(), stdin="press go\\nwait 1\\nshow")
    print(outcome.out + outcome.err, end="\\f")
"""


def test_the_recipes_driver_plays_and_is_installed_with_spi_on(tmp_path):
    recipe = (ROOT / "docs/recipes.md").read_text("utf-8").split("## Add a lamp driver")[1]
    new_file, registry = re.findall(r"`(hardware/\S+\.py)`:", recipe)
    source, line = re.findall(r"```python\n(.*?)```", recipe, re.DOTALL)[:2]
    shutil.copytree(ROOT / "hardware", tmp_path / "hardware")
    (tmp_path / new_file).write_text(source)
    opening = "DRIVERS: dict[str, type[Driver]] = {\n"
    (tmp_path / registry).write_text((ROOT / registry).read_text().replace(opening, opening + line))

    name = line.split('"')[1]
    (tmp_path / "my.toml").write_text(f'[lamps]\ndriver = "{name}"\n[game]\nstart = "1,2,4"')
    boot = tmp_path / "pi/boot/firmware/config.txt"
    boot.parent.mkdir(parents=True)
    boot.write_text("")
    commands = ("replay - --json", "wiring", "install --root pi")
    printed = subprocess.check_output(
        [sys.executable, "-c", COMMANDS, *(f"{command} --config my.toml" for command in commands)],
        cwd=tmp_path,  # so the copy of hardware/ is imported
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        text=True,
    )
    replay, wiring, install, _ = printed.split("\f")
    assert json.loads(replay)["lamps"] == ["x.......", "xx......", "xxxx....", "........"]
    assert re.search(r"SPI data line +GPIO 10", wiring)
    assert "dtparam=spi=on" in boot.read_text().splitlines(), install
