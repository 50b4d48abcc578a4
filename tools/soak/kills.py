"""Kill an exhibit at a random moment, look at its records, and start it again on the same file."""

import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryFile

from kiosk.app.mock_exhibit import MockExhibit
from kiosk.config.settings import Settings
from kiosk.records.database import Damaged, NotOurs, snapshot
from kiosk.records.recorder import Recorder
from tools.soak.crowd import Crowd
from tools.soak.witness import Witness
from tools.soak.year import require

ROOT = Path(__file__).parents[2]
EXHIBITS = 4  # at once, each with a file of its own
LONGEST_LIFE_SECONDS = 5.0
GRACE_SECONDS = 1.0
REST_SECONDS = 0.02  # after each game


def play_until_killed(path: Path, seed: int) -> None:
    def announce(result: str) -> None:
        print(time.monotonic(), result, flush=True)
        time.sleep(REST_SECONDS)

    cabinet = MockExhibit(Settings(), seed)
    cabinet.devices.records = Recorder(path, "Soak")
    crowd = Crowd(cabinet, Witness(cabinet, announce), seed)
    give_up = time.monotonic() + 60  # should the parent die first
    while time.monotonic() < give_up:
        crowd.visit()


def kill_once(path: Path, random: Random) -> list[str]:
    """The results of the games that ended a second or more before the kill."""
    command = [sys.executable, "-m", "tools.soak.kills", str(path), str(random.getrandbits(32))]
    with TemporaryFile("w+") as output:
        with subprocess.Popen(command, cwd=ROOT, stdout=output) as child:
            time.sleep(random.uniform(0, LONGEST_LIFE_SECONDS))
            due = time.monotonic() - GRACE_SECONDS
            child.kill()
        require(child.returncode == -signal.SIGKILL, "an exhibit ended before it was killed.")
        output.seek(0)
        endings = [line.split() for line in output if line.endswith("\n")]
    return [result for when, result in endings if float(when) <= due]


def read_results(path: Path) -> list[str]:
    """This changes no byte, so the next start meets the file as the kill left it."""
    try:
        with snapshot(path, timeout=1) as database:
            verdict = database.execute("PRAGMA integrity_check").fetchall()
            require(verdict == [("ok",)], f"the file is damaged after a kill: {verdict}")
            return [
                row[0] for row in database.execute("SELECT result FROM games ORDER BY run, number")
            ]
    except (Damaged, NotOurs, sqlite3.Error) as error:
        sys.exit(f"FAILED: the file does not open after a kill: {error}")


def kill_repeatedly(path: Path, kills: int, seed: str) -> list[int]:
    """How many games were due at each kill."""
    random, counts = Random(seed), []
    kept: list[str] = []
    for _ in range(kills):
        due = kill_once(path, random)
        owed, kept = kept + due, read_results(path) if path.exists() else []
        require(
            kept[: len(owed)] == owed,
            f"after a kill, the file's {len(kept)} games do not begin with the {len(owed)} owed.",
        )
        counts.append(len(due))
    return counts


def kill_many(kills: int, seed: int, folder: Path) -> str:
    with ThreadPoolExecutor(EXHIBITS) as pool:
        lives = [
            pool.submit(
                kill_repeatedly, folder / f"{n}.db", len(range(n, kills, EXHIBITS)), f"{seed} {n}"
            )
            for n in range(EXHIBITS)
        ]
        counts = [count for life in lives for count in life.result()]
    require(any(counts), "no game ended a second before a kill, so nothing was tested.")
    return (
        f"{kills} kills: the file always opened, and held all {sum(counts):,} games that had ended "
        f"a second before. {sum(map(bool, counts))} of the kills came after such a game."
    )


if __name__ == "__main__":
    play_until_killed(Path(sys.argv[1]), int(sys.argv[2]))
