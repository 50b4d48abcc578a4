"""Starts each measurement in a process of its own."""

import json
import os
import re
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, NamedTuple

from tools.bench.probe import now
from tools.bench.throttle import throttle

ROOT = Path(__file__).parents[2]
THEME = ROOT / "examples" / "themes" / "daylight"
STAGGER_SECONDS = 0.5
FAULT = re.compile("Traceback|without|is left out")

COMMON = 'buttons.settle_ms = 0\nrecords.path = "bench.db"\n'
SETTINGS = {
    # On every pin that the buttons leave free.
    "lamps only": """
        screen.enabled = false
        lamps.driver = "direct"
        lamps.pins = [[2, 3, 4], [5, 6, 7, 8, 9], [10, 11, 12, 13, 14, 15, 16]]
        lamps.signs = { your_move = 18, machine_move = 19, you_win = 20, machine_wins = 21 }
    """,
    "asleep": 'hours.open = "closed"',
    "still": "screen.reduced_motion = true",
    "everything": f"""
        screen.rotate = 90
        exhibit.language = "ar"
        sound.speech = "always"
        lamps.driver = "ws2812"
        {(THEME / "config.toml").read_text()}
    """,
}

Figures = dict[str, Any]


class Job(NamedTuple):
    program: str  # ours, floor, usual or movement
    setup: str  # plain, lamps only, everything, asleep, still, vsync or throttled
    task: str  # launch, presses, attract, waiting, marked, playing, or a movement's name
    amount: int = 0  # presses, seconds or rounds
    size: str = "1920x1080"


def video_driver() -> str | None:
    """`None` leaves it to SDL, where there is a desktop."""
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return os.environ.get("SDL_VIDEODRIVER") or (None if has_desktop else "dummy")


def environment() -> dict[str, str]:
    changed = {
        "GPIOZERO_PIN_FACTORY": "mock",
        "SDL_AUDIODRIVER": "dummy",
        "SDL_VIDEODRIVER": video_driver(),
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
        "PYTHONDONTWRITEBYTECODE": None,
    }
    return {name: value for name, value in (os.environ | changed).items() if value is not None}


def run(job: Job) -> Figures:
    with TemporaryDirectory() as folder:
        config = Path(shutil.copytree(THEME, Path(folder, "exhibit")), "config.toml")
        config.write_text(f'{COMMON}screen.size = "{job.size}"\n{SETTINGS.get(job.setup, "")}')
        command = [sys.executable, "-m", "tools.bench.child", *map(str, job), str(config)]
        environ, spawned = environment(), now()
        with Popen(command, cwd=ROOT, env=environ, stdout=PIPE, stderr=PIPE, text=True) as child:
            if job.setup == "throttled":
                Thread(target=throttle, args=(child,), daemon=True).start()
            try:
                output, errors = child.communicate()
            finally:
                child.kill()  # after Ctrl+C, a throttled one might stay stopped
    for line in errors.splitlines():
        # It is warned for wiring so many pins, and the probe ends it in the middle of a game.
        if not (line.startswith(str(config)) and "Warning:" in line) and "suddenly" not in line:
            print(line, file=sys.stderr)
    # The loop logs a fault and plays on, but its figures would then mean nothing.
    if child.returncode or not output or FAULT.search(errors):
        sys.exit(f"{job} failed, with exit status {child.returncode}.")
    return {"spawned": spawned, **json.loads(output)}


def run_together(jobs: list[Job]) -> dict[Job, Figures]:
    """For programs that mostly sleep. A real display takes one program at a time."""
    with ThreadPoolExecutor(len(jobs) if video_driver() == "dummy" else 1) as pool:
        futures = {}
        for job in jobs:
            futures[job] = pool.submit(run, job)
            time.sleep(STAGGER_SECONDS)
        return {job: future.result() for job, future in futures.items()}
