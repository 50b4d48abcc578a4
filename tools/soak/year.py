"""A year's games in one process, on the real loop and the real records."""

import faulthandler
import os
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from kiosk.app.mock_exhibit import MockExhibit
from kiosk.config.settings import Settings
from kiosk.games.guess import GuessState
from kiosk.games.registry import GAMES
from kiosk.records.database import snapshot
from kiosk.records.recorder import Recorder
from tools.soak.crowd import Crowd
from tools.soak.witness import Witness

DAY = 24 * 3600
YEAR = 365 * DAY
BATCH = 500  # games between flushes, well within the recorder's queue
USUAL_EVERY = 10  # one batch in so many has the usual settings and crowd; the others are quick
PROGRESS_EVERY = 10_000
SETTLED = 10_000  # games, after which memory must not grow
MAX_GROWTH_MB = 5
HUNG_SECONDS = 300


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {complaint}")


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def attach_records(cabinet: MockExhibit, recorder: Recorder) -> None:
    cabinet.devices.records = recorder
    cabinet.callback(recorder.close)


def live_a_year(games: int, seed: int, path: Path) -> None:
    opened, audit = time.time(), Audit(path)
    settled = peak = 0.0
    usual = Settings()
    no_pause = replace(usual, game=replace(usual.game, think_seconds=0))
    with MockExhibit(usual, seed) as cabinet:
        clock, witness = cabinet.clock, Witness(cabinet)
        recorder = Recorder(path, "Soak", lambda: opened + clock.now())
        attach_records(cabinet, recorder)
        crowd = Crowd(cabinet, witness, seed)
        for batch, goal in enumerate([*range(BATCH, games, BATCH), games]):
            faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
            if crowd.quick != (quick := batch % USUAL_EVERY != 0):
                crowd.quick = quick
                cabinet.apply(no_pause if quick else usual)
                cabinet.wait(0)
            while witness.games < goal:
                crowd.visit()
                clock.jump(max(0, YEAR * witness.games / games - clock.now()))
                where = f"by game {witness.games} of seed {seed}"
                require(not cabinet.loop.crashes, f"the loop caught an exception {where}.")
                require(not witness.complaint, f"{witness.complaint}, {where}.")
            require(recorder.flush() and not recorder.trouble, f"the records: {recorder.trouble}")
            audit.check(witness)
            if goal >= min(SETTLED, games):
                settled, peak = settled or resident_megabytes(), max(peak, resident_megabytes())
            if goal % PROGRESS_EVERY == 0 or goal == games:
                print(
                    f"{witness.games:,} games, {witness.visits:,} visits, {witness.lessons:,} "
                    f"lessons ({witness.lessons_finished:,} finished), {witness.tokens:,} tokens "
                    f"({witness.numbered_tokens:,} numbered), {witness.frames:,} legal frames; all "
                    f"in the records. Memory {settled:.1f} MB at first, at most {peak:.1f}, "
                    f"now {resident_megabytes():.1f}. "
                    f"{time.time() - opened:.0f} s, {time.process_time():.0f} s of CPU.",
                    flush=True,
                )
        faulthandler.cancel_dump_traceback_later()
    print(f"Done, over {clock.now() / DAY:.0f} days: {dict(audit.results)}, {dict(audit.names)}.")
    require(peak - settled <= MAX_GROWTH_MB, f"memory grew by over {MAX_GROWTH_MB} MB.")


class Audit:
    """Compares the records file with what the witness saw.

    Each row is read once: to read a whole table would fill SQLite's cache, and that memory would
    count as the exhibit's.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.results: Counter[str] = Counter()
        self.names: Counter[str] = Counter()
        self._finished = self._lessons = self._visits = 0

    def check(self, seen: Witness) -> None:
        with snapshot(self._path, timeout=1) as database:
            for name, start, moves, result in database.execute(
                "SELECT game, start, moves, result FROM games WHERE run = 1 AND number > ?",
                [self.results.total()],
            ):
                self.results[result] += 1
                self.names[name] += 1
                for before, after in pairwise([start, *moves.split()]):
                    require(is_move(name, before, after), f"{name} went from {before} to {after}.")
            lessons, finished = database.execute(
                "SELECT count(*), total(finished) FROM lessons WHERE run = 1 AND number > ?",
                [self._lessons],
            ).fetchone()
            self._lessons, self._finished = self._lessons + lessons, self._finished + int(finished)
            self._visits += database.execute(
                "SELECT count(*) FROM visits WHERE run = 1 AND number > ?", [self._visits]
            ).fetchone()[0]
            (tokens,) = database.execute("SELECT champions FROM score").fetchone()
        kept = (self.results, self._visits, self._lessons, self._finished, tokens)
        due = (seen.results, seen.visits, seen.lessons, seen.lessons_finished, seen.tokens)
        require(kept == due, f"the records hold {kept}, but {due} were seen.")


def is_move(name: str, before: str, after: str) -> bool:
    """It has no cache, because the memory that is measured should be the exhibit's."""
    rules = GAMES[name].rules
    if rules.solo:  # the secret is not recorded, but any remaining number can replace it
        low, high, secret, _ = map(int, f"{before}-{after}".split("-"))
        position = GuessState(secret, low, high)
    else:
        position = rules.read(before)
    return any(rules.write(rules.answer(move)[0]) == after for move in rules.moves(position))
