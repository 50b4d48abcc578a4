"""Forty people queue at a real window, and the report must count them. It needs Xvfb and xdotool.

Run it with: python -m tools.afternoon

The afternoon is first played on mock pins. Its presses and touches are then repeated as keys and
clicks, at the same pace, in a simulator with the same seed.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.afternoon import EXPECTED, GAME, SEED, SIZE, figures, play_afternoon

NIMATRON = (sys.executable, "-c", "from kiosk.cli import main; main()")
START_SECONDS = 15
SETTINGS = '[records]\npath = "day.db"\n[game]\nstart = "{start}"\nthink_seconds = {think_seconds}'


def in_a_window(steps: list[list[str]], folder: Path) -> dict[str, int]:
    (config := folder / "config.toml").write_text(SETTINGS.format(**GAME), encoding="utf-8")
    with ExitStack() as stack:
        screen = ("-screen", "0", f"{SIZE[0]}x{SIZE[1]}x24")
        xvfb = subprocess.Popen(["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE)
        stack.callback(xvfb.terminate)
        assert xvfb.stdout
        environment = os.environ | {
            "DISPLAY": f":{int(xvfb.stdout.readline())}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
        }

        def xdotool(*words: str) -> None:
            subprocess.run(["xdotool", *words], env=environment, check=True, timeout=120)

        options = ("--config", str(config), "--seed", str(SEED), "--fullscreen")
        simulator = subprocess.Popen([*NIMATRON, "simulate", *options], env=environment)
        stack.callback(simulator.terminate)
        time.sleep(START_SECONDS)
        xdotool("search", "--sync", "--onlyvisible", "--pid", str(simulator.pid), "windowfocus")
        for number, words in enumerate(steps, 1):
            print(f"Visit {number} of {len(steps)}", file=sys.stderr)
            xdotool(*words)
        xdotool("sleep", "1", "key", "ctrl+alt+q")
        simulator.wait(30)
    command = [*NIMATRON, "report", "--json", "--config", str(config)]
    return figures(json.loads(subprocess.check_output(command)))


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        found = in_a_window(play_afternoon(Path(name)).visits, Path(name))
    for figure, wanted in EXPECTED.items():
        print(f"{figure}: {found[figure]}, and {wanted} are right")
    sys.exit(found != EXPECTED)
