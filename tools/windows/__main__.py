"""Follows the README's Windows commands under Wine: plays in a window, and runs the tests.

Run it with: make test-windows. Arguments go to pytest, and then the window is left out.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from PIL import ImageGrab

from tools.windows import wine

NIMATRON = r".venv\Scripts\nimatron.exe"
SHORT_GAME = '[game]\nstart = "1,2,2"\nthink_seconds = 0\n'
KEYS = ["Return", *["1", "Return", "2", "Return", "3", "Return"] * 4]
INSTALL_SECONDS = 900
LONGEST_STILL_SECONDS = 6  # Wine has no sound device here, and SDL may wait 8 s for one


def users_files() -> dict[Path, int]:
    folders = [*wine.DRIVE.glob("users/*/AppData/*/nimatron"), *wine.DRIVE.glob("users/*/Doc*")]
    return {file: file.stat().st_mtime_ns for folder in folders for file in folder.rglob("*")}


def play_in_a_window() -> float:
    """Returns the longest time for which the picture stood still while keys were pressed."""
    with ExitStack() as stack:
        screen = ("-screen", "0", "1280x720x24")
        xvfb = subprocess.Popen(["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE)
        stack.callback(xvfb.terminate)
        assert xvfb.stdout
        display = f":{int(xvfb.stdout.readline())}"
        environment = os.environ | {"DISPLAY": display}
        stack.callback(subprocess.Popen(["openbox"], env=environment).terminate)
        stack.callback(wine.switch_off)

        def xdotool(*words: str) -> bool:
            return subprocess.run(["xdotool", *words], env=environment, check=False).returncode == 0

        wine.switch_off()  # a running Wine keeps the display with which it started
        game, began = wine.start("cmd", "/c", r".\make run", DISPLAY=display), time.monotonic()
        while not xdotool("search", "--onlyvisible", "--name", "^Nimatron$", "windowactivate"):
            if game.poll() is not None or time.monotonic() > began + INSTALL_SECONDS:
                wine.switch_off()
                sys.exit(f"No window opened.\n{game.communicate()[0].decode(errors='replace')}")
            time.sleep(1)
        time.sleep(10)  # for the first picture
        picture, changed, longest = None, time.monotonic(), 0.0
        for key in KEYS:
            xdotool("key", key, "sleep", "0.8")
            longest = max(longest, time.monotonic() - changed)
            if (now := ImageGrab.grab(xdisplay=display)) != picture:
                picture, changed = now, time.monotonic()
        now.save(wine.CACHE / "window.png")
        xdotool("key", "alt+F4")
        print(game.communicate(timeout=60)[0].decode(errors="replace"))
        if game.returncode:
            sys.exit(f"The game ended with {game.returncode}.")
    return longest


def play() -> None:
    for folder in wine.DRIVE.glob("users/*/AppData/Local/nimatron"):
        shutil.rmtree(folder)
    usual = (config := wine.CLONE / "config.toml").read_bytes()
    config.write_text(SHORT_GAME)
    longest = play_in_a_window()
    config.write_bytes(usual)
    report = json.loads(wine.output(NIMATRON, "report", "--simulator", "--json"))
    finished = report["visitor_wins"] + report["machine_wins"]
    print(f"Games finished in the window: {finished}. Longest still picture: {longest:.1f} s.")
    if not finished or longest > LONGEST_STILL_SECONDS:
        sys.exit(f"The window did not follow the keys. See {wine.CACHE / 'window.png'}.")


def run_tests(arguments: list[str]) -> int:
    before = users_files()
    options = {name: value for name, value in os.environ.items() if name.startswith("PYTEST_")}
    options["PYTEST_ADDOPTS"] = f"{options.get('PYTEST_ADDOPTS', '')} {shlex.join(arguments)}"
    tests = wine.start("cmd", "/c", r".\make test", **options)
    assert tests.stdout
    while printed := os.read(tests.stdout.fileno(), 4096):
        os.write(sys.stdout.fileno(), printed)
    if changed := before.items() ^ users_files().items():
        sys.exit(f"The tests touched the user's files: {sorted({str(f) for f, _ in changed})}")
    return tests.wait()


if __name__ == "__main__":
    if lacking := wine.lacking():
        sys.exit(f"The test on Windows needs: {'; '.join(lacking)}")
    sys.stdout.reconfigure(line_buffering=True)
    try:
        wine.build()
        if not sys.argv[1:]:
            play()
        sys.exit(run_tests(sys.argv[1:]))
    finally:
        wine.switch_off()
