"""Starts each measurement in a process of its own."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tools.bench.probe import now
from tools.bench.visitor import DIRECT_ROWS, DIRECT_SIGNS

ROOT = Path(__file__).parents[2]
STAGGER_SECONDS = 0.5
CLOSED = '[hours]\nopen = "closed"\n'

Figures = dict[str, Any]


class Job(NamedTuple):
    program: str  # ours, floor or usual
    size: str  # empty for no screen
    task: str  # launch, presses, vsync, attract, waiting, marked or asleep
    amount: int = 0  # presses or seconds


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


def settings(size: str) -> str:
    common = '[buttons]\nsettle_ms = 0\n[records]\npath = "bench.db"\n'
    if size:
        return f'{common}[screen]\nsize = "{size}"\n'
    signs = ", ".join(f"{sign} = {pin}" for sign, pin in DIRECT_SIGNS.items())
    lamps = f'[lamps]\ndriver = "direct"\npins = {DIRECT_ROWS}\nsigns = {{ {signs} }}\n'
    return f"{common}{lamps}[screen]\nenabled = false\n"


def run(job: Job) -> Figures:
    with TemporaryDirectory() as folder:
        config = Path(folder, "config.toml")
        config.write_text(settings(job.size) + CLOSED * (job.task == "asleep"))
        command = [sys.executable, "-m", "tools.bench.child", *map(str, job), str(config)]
        environ, spawned = environment(), now()
        child = subprocess.run(command, cwd=ROOT, env=environ, capture_output=True, text=True)
    for line in child.stderr.splitlines():
        if not (line.startswith(str(config)) and "Warning:" in line):  # of wiring so many pins
            print(line, file=sys.stderr)
    # The loop logs an exception and plays on, but its figures would then mean nothing.
    if child.returncode or not child.stdout or "Traceback" in child.stderr:
        sys.exit(f"{job} failed.")
    return {"spawned": spawned, **json.loads(child.stdout)}


def run_together(jobs: list[Job]) -> dict[Job, Figures]:
    """For the exhibit alone, which mostly sleeps. A real display takes one program at a time."""
    with ThreadPoolExecutor(len(jobs) if video_driver() == "dummy" else 1) as pool:
        futures = {}
        for job in jobs:
            futures[job] = pool.submit(run, job)
            time.sleep(STAGGER_SECONDS)
        return {job: future.result() for job, future in futures.items()}
