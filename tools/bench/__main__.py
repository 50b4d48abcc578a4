"""Measure `nimatron run` on mock pins beside two baselines. Exits 1 if a target is missed."""

import argparse
import os
import platform
import shutil
import sys
from collections.abc import Iterator
from functools import cache
from math import ceil
from statistics import median
from typing import NamedTuple

from kiosk.games.registry import GAMES
from tools.bench.jobs import Figures, Job, run, run_together, video_driver
from tools.bench.movements import MOVEMENTS
from tools.bench.replies import slowest_reply

STATES = {
    "attract": "in attract",
    "waiting": "waiting for a move",
    "marked": "waiting, with lamps blinking",
    "playing": "in play, at a press a second",
}
PERCENTILES = {50: "median", 99: "99th percentile", 100: "slowest"}


class Effort(NamedTuple):
    presses: int
    fewer_presses: int  # where no 99th percentile is needed
    lamp_runs: int
    cpu_seconds: int  # over a whole attract cycle, and under the idle time
    steady_seconds: int  # for the usual loop, whose every frame is the same
    launches: int
    rounds: int
    size: str = "1920x1080"


FULL = Effort(500, 100, 3, 40, 6, 7, 2)
QUICK = Effort(60, 40, 1, 10, 2, 3, 1)


class Row(NamedTuple):
    """The target is a ratio to the baseline or, where there is none, a figure in `unit`."""

    measure: str
    unit: str
    ours: float
    baseline: float | None = None
    target: float | None = None
    at_least: bool = False  # the target is a minimum

    @property
    def missed(self) -> bool:
        if self.target is None:
            return False
        limit = self.target * (self.baseline or 1)
        return self.ours < limit if self.at_least else self.ours > limit

    def __str__(self) -> str:
        cells = [self.measure, self._figure(self.ours), "", "", "", ""]
        if self.baseline:
            cells[2:4] = self._figure(self.baseline), f"{self.ours / self.baseline:.2f}×"
        if self.target:
            limit = f"{self.target:g}{'×' if self.baseline else self.unit}"
            cells[4:] = (
                f"{'≥' if self.at_least else '≤'} {limit}",
                "**no**" if self.missed else "yes",
            )
        return f"| {' | '.join(cells)} |"

    def _figure(self, value: float) -> str:
        decimals = 0 if value >= 100 or isinstance(value, int) else 1 if value >= 10 else 2
        return f"{value:.{decimals}f}{self.unit}"


def percentile_ms(seconds: list[float], percent: int) -> float:
    return 1000 * sorted(seconds)[ceil(len(seconds) * percent / 100) - 1]


def delay(measure: str, key: str, percent: int, *runs: Figures, target: float | None = None) -> Row:
    """Of one run, or of one run and its baseline."""
    figures = [percentile_ms(each[key], percent) for each in runs]
    return Row(f"{measure}, {PERCENTILES[percent]}", " ms", *figures)._replace(target=target)


@cache
def presses(program: str, setup: str, effort: Effort) -> Figures:
    return run(Job(program, setup, "presses", effort.presses, effort.size))


def lamps(effort: Effort) -> Iterator[Row]:
    pair = [Job(name, "lamps only", "presses", effort.fewer_presses) for name in ("ours", "floor")]
    for number in range(1, effort.lamp_runs + 1):
        measure = f"No screen, run {number}: edge to lamp"
        yield delay(measure, "lamp_from_edge", 50, *run_together(pair).values(), target=2.5)


def screen(effort: Effort) -> Iterator[Row]:
    ours, usual = (presses(program, "plain", effort) for program in ("ours", "usual"))
    yield delay("Press to lamp", "lamp", 50, ours, usual)
    yield delay("Press to lamp", "lamp", 99, ours, usual)
    yield delay("Edge to lamp", "lamp_from_edge", 99, ours, usual)
    yield delay("Press to frame", "frame", 50, ours, usual)
    yield delay("Press to frame", "frame", 99, ours, usual)
    yield Row("Peak memory in play", " MB", ours["megabytes"], usual["megabytes"])


def launch(effort: Effort) -> Iterator[Row]:
    times: dict[str, list[float]] = {"ours": [], "usual": []}
    for program in [*times] * effort.launches:
        figures = run(Job(program, "plain", "launch", size=effort.size))
        times[program].append(1000 * (figures["first_frame"] - figures["spawned"]))
    ours, usual = map(median, times.values())
    yield Row("Launch to first frame", " ms", ours, usual, 1.5)


def cpu(effort: Effort) -> Iterator[Row]:
    jobs = [
        Job("ours", setup, state, effort.cpu_seconds, effort.size)
        for setup in ("plain", "everything", "lamps only")
        for state in STATES
    ]
    jobs.append(Job("ours", "asleep", "attract", effort.cpu_seconds, effort.size))
    runs = {(job.setup, job.task): figures for job, figures in run_together(jobs).items()}
    percent = {key: figures["percent"] for key, figures in runs.items()}
    usual = run(Job("usual", "plain", "attract", effort.steady_seconds, effort.size))["percent"]
    for state, words in STATES.items():
        target = 0.25 if state == "attract" else None
        yield Row(f"CPU {words}", "%", percent["plain", state], usual, target)
    yield Row("CPU asleep", "%", percent["asleep", "attract"], target=0.3)
    for state, words in STATES.items():
        everything, plain = percent["everything", state], percent["plain", state]
        if state == "attract":
            yield Row("Everything on: CPU while it first reads its photo", "%", everything, plain)
            everything, plain = (runs[s, state]["percent_later"] for s in ("everything", "plain"))
        yield Row(f"Everything on: CPU {words}", "%", everything, plain, 2)
    for state, words in STATES.items():
        yield Row(f"No screen: CPU {words}", "%", percent["lamps only", state])


def everything(effort: Effort) -> Iterator[Row]:
    full, plain = (presses("ours", setup, effort) for setup in ("everything", "plain"))
    yield delay("Everything on: press to lamp", "lamp", 50, full, plain, target=1.5)
    yield delay("Everything on: press to lamp", "lamp", 99, full, plain)
    yield delay("Everything on: press to frame", "frame", 99, full, plain)
    yield Row("Everything on: peak memory", " MB", full["megabytes"], target=130)


def vsync(effort: Effort) -> Iterator[Row]:
    """A lamp that waited for frames would be late by up to a whole one."""
    ours = run(Job("ours", "vsync", "presses", effort.fewer_presses, effort.size))
    yield delay("17 ms to present: press to lamp", "lamp", 50, ours)
    yield delay("17 ms to present: press to lamp", "lamp", 100, ours, target=17 / 2)
    yield delay("17 ms to present: press to frame", "frame", 100, ours)


def throttled(effort: Effort) -> Iterator[Row]:
    ours = run(Job("ours", "throttled", "presses", 2 * effort.fewer_presses, effort.size))
    for key in ("lamp", "frame"):
        yield delay(f"A tenth of a core: press to {key}", key, 50, ours)
        yield delay(f"A tenth of a core: press to {key}", key, 100, ours, target=100)


def movements(effort: Effort) -> Iterator[Row]:
    """A rate is rounded to whole frames, and the longest frame shows what the rate hides."""
    usual = run(Job("usual", "plain", "attract", effort.steady_seconds, effort.size))["percent"]
    most = presses("ours", "plain", effort)["megabytes"]
    for name in MOVEMENTS:
        fast = run(Job("movement", "plain", name, effort.launches, effort.size))
        slow = run(Job("movement", "throttled", name, effort.launches, "1280x720"))
        most = max(most, fast["megabytes"])
        yield Row(f"{name}: CPU", "%", fast["percent"], usual, 1)
        for figures, where, target in ((fast, name, 60), (slow, f"{name} on the slow core", 25)):
            rate = round(figures["frames_a_second"])
            yield Row(f"{where}: frames in a glide", "/s", rate, target=target, at_least=True)
            yield Row(f"{where}: longest frame", " ms", 1000 * figures["longest_frame"])
    yield Row("Peak memory, in play or in a movement", " MB", most, target=130)
    moving, still = (presses("ours", setup, effort) for setup in ("plain", "still"))
    yield delay("Press to lamp, while lamps cool", "lamp", 50, moving, still, target=1.5)


def replies(effort: Effort) -> Iterator[Row]:
    slowest = {name: slowest_reply(name, effort.rounds) for name in GAMES}
    first, second, *others = sorted(slowest, key=slowest.__getitem__, reverse=True)
    for words, name in ((f"`{first}`", first), (f"`{second}`", second), ("the rest", others[0])):
        yield Row(f"Slowest expert reply: {words}", " ms", 1000 * slowest[name], target=150)


PARTS = {
    part.__name__: part
    for part in (lamps, screen, launch, cpu, movements, everything, vsync, throttled, replies)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small samples, only for tuning")
    parser.add_argument("--only", nargs="+", choices=list(PARTS), help="these parts")
    parser.add_argument("--size", default=FULL.size, help="the screen's, such as 3840x2160")
    arguments = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the benchmark needs Linux")
    effort = (QUICK if arguments.quick else FULL)._replace(size=arguments.size)
    chosen = arguments.only or PARTS
    if {"cpu", "everything"} & {*chosen} and not shutil.which("espeak-ng"):
        parser.error("speech needs a program. Run: sudo apt install espeak-ng")
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores at load "
        f"{os.getloadavg()[0]:.1f}, {video_driver() or 'desktop'} video at {effort.size}."
        f"{' Too few samples to quote.' if arguments.quick else ''}"
    )
    for program in ("ours", "usual"):
        run(Job(program, "plain", "launch"))  # to cache the bytecode
    print("\n| Measure | Ours | Baseline | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|")
    missed = 0
    for name in chosen:
        for row in PARTS[name](effort):
            print(row, flush=True)
            missed += row.missed
    if missed:
        sys.exit(f"Targets missed: {missed}.")


if __name__ == "__main__":
    main()
