"""Measure `nimatron run` on mock pins beside two baselines. Exits 1 if a target is missed."""

import argparse
import os
import platform
import sys
from collections.abc import Iterator
from math import ceil
from statistics import median
from typing import NamedTuple

from kiosk.games.registry import GAMES
from tools.bench.jobs import Job, run, run_together, video_driver
from tools.bench.replies import slowest_reply

SIZES = {"1080p": "1920x1080", "4K": "3840x2160"}
TARGETS_AT = "1080p"
STATES = {
    "attract": "in attract",
    "waiting": "waiting for a move, nothing marked",
    "marked": "waiting for a move, lamps blinking",
    "asleep": "asleep",
}


class Effort(NamedTuple):
    presses: int
    presses_for_median: int
    cpu_seconds: int  # over a whole attract cycle, and under the idle time
    steady_seconds: int  # for the usual loop, whose every frame is the same
    launches: int
    rounds: int


FULL = Effort(500, 100, 40, 6, 7, 2)
QUICK = Effort(50, 30, 10, 2, 3, 1)


class Row(NamedTuple):
    """The target is a ratio to the baseline or, where there is none, a figure in `unit`."""

    measure: str
    unit: str
    ours: float
    baseline: float | None = None
    target: float | None = None

    @property
    def missed(self) -> bool:
        return self.target is not None and self.ours > self.target * (self.baseline or 1)

    def at(self, size: str) -> "Row":
        target = self.target if size == TARGETS_AT else None
        return self._replace(measure=f"{self.measure}, {size}", target=target)

    def __str__(self) -> str:
        cells = [self.measure, self._figure(self.ours), "", "", "", ""]
        if self.baseline:
            cells[2:4] = self._figure(self.baseline), f"{self.ours / self.baseline:.2f}×"
        if self.target:
            limit = f"{self.target:.2g}{'×' if self.baseline else self.unit}"
            cells[4:] = f"≤ {limit}", "**no**" if self.missed else "yes"
        return f"| {' | '.join(cells)} |"

    def _figure(self, value: float) -> str:
        return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}{self.unit}"


def percentile_ms(seconds: list[float], percent: int) -> float:
    return 1000 * sorted(seconds)[ceil(len(seconds) * percent / 100) - 1]


def lamps(effort: Effort, _: list[str]) -> Iterator[Row]:
    pair = [run(Job(name, "", "presses", effort.presses_for_median)) for name in ("ours", "floor")]
    for measure, key, target in (
        ("Press to lamp, `direct`, no screen, median", "lamp", 5),
        ("The same from the edge, without the probe's own waking", "lamp_from_edge", None),
    ):
        ours, floor = (percentile_ms(figures[key], 50) for figures in pair)
        yield Row(measure, " ms", ours, floor, target)


def screen(effort: Effort, sizes: list[str]) -> Iterator[Row]:
    jobs = [Job("ours", SIZES[size], "presses", effort.presses) for size in sizes]
    for size, (job, ours) in zip(sizes, run_together(jobs).items(), strict=True):
        usual = run(job._replace(program="usual"))
        for measure, key, percent, target in (
            ("Press to lamp, median", "lamp", 50, None),
            ("Press to lamp, 99th percentile", "lamp", 99, 1 / 3),
            ("Press to frame submitted, median", "frame", 50, 1 / 3),
            ("Press to frame submitted, 99th percentile", "frame", 99, None),
        ):
            delay, baseline = (percentile_ms(each[key], percent) for each in (ours, usual))
            yield Row(measure, " ms", delay, baseline, target).at(size)
        yield Row("Peak memory in play", " MB", ours["megabytes"], usual["megabytes"], 2).at(size)


def vsync(effort: Effort, _: list[str]) -> Iterator[Row]:
    """A lamp that waited for frames would be late by up to a whole one."""
    delays = run(Job("ours", SIZES[TARGETS_AT], "vsync", effort.presses))["lamp"]
    for name, percent, target in (("median", 50, None), ("99th percentile", 99, 17 / 2)):
        measure = f"Press to lamp when a frame takes 17 ms to present, {name}"
        yield Row(measure, " ms", percentile_ms(delays, percent), target=target)


def cpu(effort: Effort, sizes: list[str]) -> Iterator[Row]:
    jobs = {
        (size, state): Job("ours", SIZES.get(size, ""), state, effort.cpu_seconds)
        for size in [*sizes, "lamps only"]
        for state in STATES
    }
    figures = run_together(list(jobs.values()))
    for (size, state), job in jobs.items():
        measure, ours = f"CPU {STATES[state]}", figures[job]["percent"]
        if state == "asleep":
            yield Row(f"{measure}, {size}", "%", ours, target=0.3)
        elif not job.size:
            yield Row(f"{measure}, {size}", "%", ours, target=0.5 if state == "attract" else 0.2)
        elif state == "attract":
            usual = run(Job("usual", job.size, state, effort.steady_seconds))
            yield Row(measure, "%", ours, usual["percent"], 1 / 4).at(size)
        else:
            yield Row(measure, "%", ours, target=1.5).at(size)


def launch(effort: Effort, sizes: list[str]) -> Iterator[Row]:
    for size in sizes:
        times: dict[str, list[float]] = {"ours": [], "usual": []}
        for program in [*times] * effort.launches:
            figures = run(Job(program, SIZES[size], "launch"))
            times[program].append(1000 * (figures["first_frame"] - figures["spawned"]))
        ours, usual = map(median, times.values())
        yield Row("Launch to first frame", " ms", ours, usual, 2).at(size)


PARTS = {part.__name__: part for part in (lamps, screen, vsync, cpu, launch)}


def print_replies(effort: Effort) -> None:
    print("\n| Game | Slowest reply | To | Replies | Peak memory |\n|---|--:|---|--:|--:|")
    for name in GAMES:
        seconds, where, replies, megabytes = slowest_reply(name, effort.rounds)
        print(f"| {name} | {seconds * 1000:.1f} ms | {where} | {replies} | {megabytes:.0f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small samples, only for tuning")
    parser.add_argument("--only", nargs="+", choices=[*PARTS, "replies"], help="these parts")
    parser.add_argument("--size", nargs="+", choices=list(SIZES), help="these screens")
    arguments = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the benchmark needs Linux")
    effort = QUICK if arguments.quick else FULL
    sizes = arguments.size or ([TARGETS_AT] if arguments.quick else list(SIZES))
    chosen = arguments.only or [*PARTS, "replies"]
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores at load "
        f"{os.getloadavg()[0]:.1f}, {video_driver() or 'desktop'} video, {effort.presses} presses, "
        f"CPU over {effort.cpu_seconds} s.{' Too few to quote.' if arguments.quick else ''}"
    )
    missed = 0
    if parts := [part for name, part in PARTS.items() if name in chosen]:
        for program in ("ours", "usual"):
            run(Job(program, SIZES[TARGETS_AT], "launch"))  # to cache the bytecode
        print("\n| Measure | Ours | Baseline | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|")
        for part in parts:
            for row in part(effort, sizes):
                print(row, flush=True)
                missed += row.missed
    if "replies" in chosen:
        print_replies(effort)
    if missed:
        sys.exit(f"Targets missed: {missed}.")


if __name__ == "__main__":
    main()
