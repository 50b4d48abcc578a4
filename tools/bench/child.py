"""One program on the main thread and the probe on another. Prints its figures as JSON."""

import json
import os
import resource
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from tools.bench import baselines
from tools.bench.probe import Probe, now, peak_megabytes, wait_for
from tools.bench.visitor import Visitor

SEED = 1940
LAUNCH_SECONDS = 120
SETTLE_SECONDS = 1.0
IDLE_SECONDS = 3.0  # between the launch and the first visitor
CALM_GAP_SECONDS = (0.5, 1.5)
VSYNC_SECONDS = 0.017
FIRST_SOUND_SECONDS = 3.0  # it loads the mixer, once in the program's life


def cpu_seconds() -> float:
    """With the programs that it starts, such as espeak-ng."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def cpu_percent(during: Callable[[], None]) -> float:
    began, used = now(), cpu_seconds()
    during()
    return 100 * (cpu_seconds() - used) / (now() - began)


def measure(probe: Probe, program: str, setup: str, task: str, amount: int) -> dict[str, Any]:
    if task == "launch":
        time.sleep(SETTLE_SECONDS)  # asleep, to take nothing from the launch
    last_pin, has_screen = f"GPIO{baselines.ROW_PINS[-1]}", setup != "lamps only"
    if not wait_for(lambda: probe.frames if has_screen else last_pin in probe.pins, LAUNCH_SECONDS):
        raise TimeoutError("The program did not start.")
    if task == "launch":
        return {"first_frame": probe.frames[0]}
    time.sleep(IDLE_SECONDS)
    visitor = Visitor(probe, in_lesson=setup == "everything")
    if setup == "vsync":
        probe.present_seconds = VSYNC_SECONDS
    if task == "presses":
        if program == "ours":
            visitor.play(until=lambda: len(probe.presses) >= amount)
        while len(probe.presses) < amount:
            probe.press(probe.random.choice(baselines.ROW_PINS))  # polling may miss one
        return {**probe.delays(), "megabytes": peak_megabytes()}
    if task == "playing":
        probe.gap_seconds, end = CALM_GAP_SECONDS, now() + amount
        return {"percent": cpu_percent(lambda: visitor.play(until=lambda: now() > end))}
    if task != "attract":
        visitor.begin()
        time.sleep(FIRST_SOUND_SECONDS)
        visitor.mark(keep=task == "marked")
        time.sleep(SETTLE_SECONDS)
    percent = cpu_percent(lambda: time.sleep(amount))
    if task != "attract" and not visitor.is_to_move():
        raise RuntimeError("The exhibit stopped waiting for the move.")
    if task == "attract" and program == "ours":
        return {"percent": percent, "percent_later": cpu_percent(lambda: time.sleep(amount))}
    return {"percent": percent}


def report(*job: Any) -> None:
    try:
        print(json.dumps(measure(*job)), flush=True)
    except Exception:
        sys.excepthook(*sys.exc_info())
        os._exit(1)
    os._exit(0)


def main(program: str, setup: str, task: str, amount: str, size: str, config: str) -> None:
    if program == "movement":
        from tools.bench import movements

        width, height = map(int, size.split("x"))
        print(json.dumps(movements.measure(task, int(amount), (width, height))))
        return
    job = (Probe(SEED), program, setup, task, int(amount))
    threading.Thread(target=report, args=job, name="probe", daemon=True).start()
    if program == "floor":
        baselines.floor()
    elif program == "usual":
        baselines.usual(*map(int, size.split("x")))
    else:
        from kiosk.cli import main as nimatron

        if setup == "asleep":
            from unittest.mock import patch  # only here, since it would slow the launch

            patch("hardware.system.clock.clock_is_right", lambda: True).start()
        sys.argv = ["nimatron", "run", "--config", config, "--seed", str(SEED)]
        nimatron()


if __name__ == "__main__":
    main(*sys.argv[1:])
