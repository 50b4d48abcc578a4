"""A year's games in one process, on the real loop and the real records."""

import faulthandler
import os
import sqlite3
import sys
import time
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

from kiosk.app.mock_exhibit import MockExhibit
from kiosk.config.settings import Settings
from kiosk.games.guess import Hunt
from kiosk.games.registry import GAMES
from kiosk.games.rules import AnyGame
from kiosk.records.database import snapshot
from kiosk.records.recorder import Recorder
from tools.soak.crowd import Crowd
from tools.soak.witness import Witness

DAY = 24 * 3600
YEAR = 365 * DAY
BATCH = 500  # games between flushes, well within the recorder's queue
SETTLED = 1000  # games, after which memory must not grow
MOST_GROWTH_MB = 5
HUNG_SECONDS = 300


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {complaint}")


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def live_a_year(games: int, seed: int, path: Path) -> None:
    opened, memory = time.time(), []
    with MockExhibit(Settings(), seed) as cabinet:
        clock, witness = cabinet.clock, Witness(cabinet)
        cabinet.devices.records = recorder = Recorder(path, "Soak", lambda: opened + clock.now())
        cabinet.callback(recorder.close)
        crowd = Crowd(cabinet, witness, seed)
        for goal in [*range(BATCH, games, BATCH), games]:
            faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
            while witness.games < goal:
                crowd.visit()
                clock.jump(max(0, YEAR * witness.games / games - clock.now()))
                where = f"by game {witness.games} of seed {seed}"
                require(not cabinet.loop.crashes, f"the loop caught an exception {where}.")
                require(not witness.illegal, f"illegal lamps {where}: {witness.illegal}")
            require(recorder.flush() and not recorder.trouble, f"the records: {recorder.trouble}")
            if goal >= SETTLED:
                memory.append(resident_megabytes())
            if goal % (20 * BATCH) == 0:
                print(
                    f"  {goal:,} games, {memory[-1]:.1f} MB, {time.time() - opened:.0f} s",
                    flush=True,
                )
        faulthandler.cancel_dump_traceback_later()
    print(
        f"{witness.games:,} games over {clock.now() / DAY:.0f} days, in "
        f"{time.time() - opened:.0f} s, with no exception and {witness.frames:,} legal frames."
    )
    with snapshot(path, timeout=1) as database:
        check_records(database, witness.results)
    print(f"Memory: {memory[0]:.1f} MB after {SETTLED:,} games, and at most {max(memory):.1f} MB.")
    require(max(memory) - memory[0] <= MOST_GROWTH_MB, f"memory grew by over {MOST_GROWTH_MB} MB.")


def check_records(database: sqlite3.Connection, seen: Counter[str]) -> None:
    results: Counter[str] = Counter()
    names: Counter[str] = Counter()
    for name, start, moves, result in database.execute(
        "SELECT game, start, moves, result FROM games"
    ):
        results[result] += 1
        names[name] += 1
        for before, after in pairwise([start, *moves.split()]):
            require(is_move(GAMES[name], before, after), f"{name} went from {before} to {after}.")
    require(results == seen, f"the records hold {dict(results)}, but {dict(seen)} were seen.")
    print(f"As many records as games, and every move legal: {dict(results)}, {dict(names)}.")


@cache
def is_move(game: AnyGame, before: str, after: str) -> bool:
    if game.solo:  # the secret is not recorded, but any number that is left will do for it
        low, high, secret, _ = map(int, f"{before}-{after}".split("-"))
        position = Hunt(secret, low, high)
    else:
        position = game.read(before)
    return any(game.write(game.answer(move)[0]) == after for move in game.moves(position))
