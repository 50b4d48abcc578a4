"""Kill an exhibit at a random moment, look at its records, and start it again on the same file."""

import multiprocessing
import signal
import sqlite3
import sys
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from threading import Lock

from kiosk.app.mock_exhibit import MockExhibit
from kiosk.config.settings import Settings
from kiosk.records.database import Damaged, NotOurs, snapshot
from kiosk.records.recorder import Recorder
from tools.soak.crowd import Crowd
from tools.soak.witness import Witness
from tools.soak.year import attach_records, require

EXHIBITS = 6  # at once, each with a file of its own
LONGEST_LIFE_SECONDS = 4.0
GRACE_SECONDS = 1.0  # a game that ended this long before a kill must be in the file
REST_SECONDS = 0.1  # after each game
PROGRESS_EVERY = 100

# Each exhibit is forked from a process that has done the imports, which take longer than one
# exhibit runs.
PROCESSES = multiprocessing.get_context("forkserver")
REAPING = Lock()  # `start` collects ended children, and two threads must not collect the same one


@dataclass
class Totals:
    kills: int = 0
    kills_after_a_game: int = 0
    games_due: int = 0
    recent_games: int = 0  # those that ended less than `GRACE_SECONDS` before a kill
    recent_lost: int = 0
    oldest_lost: float = 0.0
    tokens: int = 0
    stopped: bool = False
    lock: Lock = field(default_factory=Lock)

    def __str__(self) -> str:
        return (
            f"{self.kills:,} kills, {self.kills_after_a_game:,} of them a second or more after a "
            f"game: the file always opened, and held all {self.games_due:,} such games. Of "
            f"{self.recent_games:,} later games {self.recent_lost:,} were lost, the oldest "
            f"{self.oldest_lost * 1000:.0f} ms after its end. "
            f"{self.tokens:,} token numbers, none twice."
        )


def play_until_killed(path: Path, seed: int, log: Path) -> None:
    ended = []

    def announce(result: str, token: int) -> None:
        print(time.monotonic(), result, token, file=output, flush=True)
        ended.append(result)

    def rest() -> None:
        if ended:
            ended.clear()
            time.sleep(REST_SECONDS)

    cabinet = MockExhibit(Settings(), seed)
    attach_records(cabinet, Recorder(path, "Soak"))
    crowd = Crowd(cabinet, Witness(cabinet, announce), seed)
    crowd.after_each_action = rest
    give_up = time.monotonic() + 60  # in case the parent dies first
    with log.open("a") as output:
        while time.monotonic() < give_up:
            crowd.visit()


def kill_once(path: Path, random: Random) -> list[tuple[float, str, int]]:
    """For each game: how long before the kill it ended, its result, and its token's number."""
    (log := path.with_suffix(".log")).write_text("")
    child = PROCESSES.Process(target=play_until_killed, args=(path, random.getrandbits(32), log))
    with REAPING:
        child.start()
    time.sleep(random.uniform(0, LONGEST_LIFE_SECONDS))
    killed = time.monotonic()
    child.kill()
    with REAPING:
        child.join()
    require(child.exitcode == -signal.SIGKILL, f"an exhibit ended by itself: {child.exitcode}.")
    lines = (line.split() for line in log.read_text().split("\n")[:-1])
    return [(killed - float(when), result, int(token)) for when, result, token in lines]


def read_results(path: Path) -> list[str]:
    """This changes no byte, so the next start finds the file as the kill left it."""
    try:
        with snapshot(path, timeout=1) as database:
            verdict = database.execute("PRAGMA integrity_check").fetchall()
            require(verdict == [("ok",)], f"the file is damaged after a kill: {verdict}")
            return [
                row[0] for row in database.execute("SELECT result FROM games ORDER BY run, number")
            ]
    except (Damaged, NotOurs, sqlite3.Error) as error:
        sys.exit(f"FAILED: the file does not open after a kill: {error}")


def kill_repeatedly(path: Path, kills: int, seed: str, totals: Totals) -> None:
    random, last_token = Random(seed), 0
    kept: list[str] = []
    for _ in range(kills):
        if totals.stopped:
            return
        games = kill_once(path, random)
        before, kept = kept, read_results(path) if path.exists() else []
        played = before + [result for _, result, _ in games]
        lost = [age for age, _, _ in games[len(kept) - len(before) :]]
        require(
            len(kept) >= len(before) and kept == played[: len(kept)],
            f"after a kill, the file's {len(kept)} games are not the first that were played.",
        )
        oldest = max(lost, default=0.0)
        require(oldest < GRACE_SECONDS, f"a game was lost {oldest:.1f} s after its end.")
        tokens = [token for _, _, token in games if token]
        for token in tokens:
            require(token > last_token, f"token {token} came after token {last_token}.")
            last_token = token
        due = sum(age >= GRACE_SECONDS for age, _, _ in games)
        with totals.lock:
            totals.kills += 1
            totals.kills_after_a_game += bool(due)
            totals.games_due += due
            totals.recent_games += len(games) - due
            totals.recent_lost += len(lost)
            totals.oldest_lost = max(totals.oldest_lost, oldest)
            totals.tokens += len(tokens)
            if totals.kills % PROGRESS_EVERY == 0:
                print(totals, flush=True)


def kill_many(kills: int, seed: int, folder: Path) -> None:
    PROCESSES.set_forkserver_preload([__name__])
    totals = Totals()
    with ThreadPoolExecutor(EXHIBITS) as pool:
        lives = [
            pool.submit(
                kill_repeatedly,
                folder / f"{n}.db",
                len(range(n, kills, EXHIBITS)),
                f"{seed} {n}",
                totals,
            )
            for n in range(EXHIBITS)
        ]
        wait(lives, return_when=FIRST_EXCEPTION)
        totals.stopped = True
        for life in lives:
            life.result()
    require(totals.games_due, "no game ended a second before a kill, so nothing was tested.")
    print(f"Done. {totals}", flush=True)
