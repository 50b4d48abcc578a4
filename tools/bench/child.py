"""One program on the main thread and the probe on another. Prints its figures as JSON."""

import json
import os
import sys
import threading
import time
from typing import Any

from tools.bench import baselines
from tools.bench.probe import Probe, now, peak_megabytes, wait_for
from tools.bench.visitor import Visitor

SEED = 1940
LAUNCH_SECONDS = 30
SETTLE_SECONDS = 1.0
VSYNC_SECONDS = 0.017
FIRST_SOUND_SECONDS = 3.0  # it loads the mixer, once in the program's life


def measure(probe: Probe, program: str, has_screen: bool, task: str, amount: int) -> dict[str, Any]:
    if task == "launch":
        time.sleep(SETTLE_SECONDS)  # asleep, to take nothing from the launch
    last_pin = f"GPIO{baselines.ROW_PINS[-1]}"
    if not wait_for(lambda: probe.frames if has_screen else last_pin in probe.pins, LAUNCH_SECONDS):
        raise TimeoutError("The program did not start.")
    if task == "launch":
        return {"first_frame": probe.frames[0]}
    time.sleep(SETTLE_SECONDS)
    visitor = Visitor(probe)
    if task == "vsync":
        probe.present_seconds = VSYNC_SECONDS
    if task in ("presses", "vsync"):
        if program == "ours":
            visitor.play(amount)
        while len(probe.presses) < amount:
            probe.press(probe.random.choice(baselines.ROW_PINS))  # polling may miss one
        return {**probe.delays(), "megabytes": peak_megabytes()}
    if in_game := task in ("waiting", "marked"):
        visitor.begin()
        time.sleep(FIRST_SOUND_SECONDS)
        visitor.mark(keep=task == "marked")
        time.sleep(SETTLE_SECONDS)
    began, used = now(), time.process_time()
    time.sleep(amount)
    percent = 100 * (time.process_time() - used) / (now() - began)
    if in_game and not visitor.is_to_move():
        raise RuntimeError("The exhibit stopped waiting for the move.")
    return {"percent": percent}


def report(*job: Any) -> None:
    try:
        print(json.dumps(measure(*job)), flush=True)
    except Exception:
        sys.excepthook(*sys.exc_info())
        os._exit(1)
    os._exit(0)


def main(program: str, size: str, task: str, amount: str, config: str) -> None:
    job = (Probe(SEED), program, bool(size), task, int(amount))
    threading.Thread(target=report, args=job, name="probe", daemon=True).start()
    if program == "floor":
        baselines.floor()
    elif program == "usual":
        baselines.usual(*map(int, size.split("x")))
    else:
        from kiosk.cli import main as nimatron

        if task == "asleep":
            from unittest.mock import patch  # only here, since it would slow the launch

            patch("kiosk.app.opening.clock_is_right", lambda: True).start()
        sys.argv = ["nimatron", "run", "--config", config, "--seed", str(SEED)]
        nimatron()


if __name__ == "__main__":
    main(*sys.argv[1:])
