"""Time the whole staff report on made-up records, and the opening of those records.

    python -m tools.bench_report [--keep FOLDER] [GAMES ...]

Exits 1 if 100,000 games take 3 s or more, or a million take 10 s.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median

from kiosk.records.recorder import Recorder
from kiosk.records.schema import GAMES, LESSONS, VISITS, GameRow, LessonRow, RunRow, VisitRow
from kiosk.records.store import Store

DAYS = 365
REPEATS = 3
WIN_RATES = {"novice": 0.6, "intermediate": 0.25, "expert": 0.05}


def made_up_games(day: datetime, games: int, random: Random) -> Iterator[GameRow]:
    round_, after_why = 1, False
    for number in range(1, games + 1):
        level = random.choice(list(WIN_RATES))
        won = random.random() < WIN_RATES[level] + 0.1 * after_why
        result = "abandoned" if random.random() < 0.2 else "visitor" if won else "machine"
        moves = [",".join(random.choices("01234567", k=4)) for _ in range(random.randrange(14))]
        row = GameRow(
            number=number,
            ended=(day + timedelta(hours=random.triangular(9, 18))).isoformat("T", "seconds"),
            clock_synced=True,
            game=random.choices(["nim", "marienbad", "wythoff"], [20, 3, 1])[0],
            kind=random.choices(["match", "guess", "retry"], [20, 1, 1])[0],
            level=level,
            ending="normal",
            visitor_opened=True,
            start="3,5,7,4",
            moves=" ".join(moves),
            language=random.choice(["en", "en", "da", "de"]),
            used_hint=random.random() < 0.1,
            used_columns=False,
            seconds=round(random.uniform(10, 120), 1),
            result=result,
            round=round_,
            after_why=after_why,
            champion=None,
            saw_why=result != "abandoned" and random.random() < 0.3,
        )
        yield row
        stays = result != "abandoned" and random.random() < 0.5
        round_, after_why = (round_ + 1, after_why or row.saw_why) if stays else (1, False)


def make_records(path: Path, games: int) -> None:
    """A year of games, with a start each morning."""
    random = Random(1940)
    for index in range(DAYS):
        day = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(index)
        todays = games * (index + 1) // DAYS - games * index // DAYS
        run = RunRow(random.randbytes(16).hex(), "Nimatron", day.isoformat(), True)
        played = list(made_up_games(day, todays, random))
        times = [game.ended for game in played if game.round == 1]
        visits = [
            VisitRow(number, ended, random.lognormvariate(4.8, 0.8), random.random() < 0.1)
            for number, ended in enumerate(times, 1)
        ]
        lessons = []
        for number, ended in enumerate(times[::5], 1):
            badges = random.randrange(4)
            progress = (3, min(badges + 1, 3), badges == 3, badges)
            lessons.append(LessonRow(number, ended, "nim", "normal", "en", *progress))
        store = Store(path, print)
        store.write(run, {GAMES: played, VISITS: visits, LESSONS: lessons}, [])
        store.finish()


def seconds_for(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(path: Path, games: int) -> float:
    command = [sys.executable, "-c", "from kiosk.cli import main; main()", "report", str(path)]
    command += ["--json", "--html", f"{path}.html", "--csv", f"{path}.csv"]

    def report() -> None:
        summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        counted = summary["games"] + sum(tally["games"] for tally in summary["apart"].values())
        if counted != games:
            sys.exit(f"The report counted {counted:,} games of {games:,}.")

    seconds = median(seconds_for(report) for _ in range(REPEATS))
    opened: list[Recorder] = []
    opening = seconds_for(lambda: opened.append(Recorder(path, "Nimatron")))
    opened[0].close()
    print(
        f"{games:>9,} games, {path.stat().st_size / 1e6:.0f} MB: "
        f"report {seconds:.2f} s, opening {opening * 1000:.1f} ms"
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--keep", type=Path, help="keep the files in this folder, and reuse them")
    arguments = parser.parse_args()
    seconds = {}
    with tempfile.TemporaryDirectory() as scratch:
        for games in arguments.games:
            path = (arguments.keep or Path(scratch)) / f"{games}.db"
            if not path.exists():
                make_records(path, games)
            seconds[games] = measure(path, games)
    if year := seconds.get(100_000):
        ratio = seconds.get(1_000_000, 0) / year
        if ratio:
            print(f"Ten times the games take {ratio:.1f} times as long.")
        if year >= 3 or ratio * year >= 10:
            sys.exit("The report is too slow.")


if __name__ == "__main__":
    main()
