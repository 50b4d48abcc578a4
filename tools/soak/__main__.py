"""Play a year's games on mock pins and, meanwhile, kill the program again and again.

It prints its figures as it goes, and exits 1 on a fault.
The kills test a killed process, not a card that loses power.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.soak.kills import kill_many
from tools.soak.year import SETTLED, live_a_year


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000, help="0 for none")
    parser.add_argument("--kills", type=int, default=1000, help="0 for none")
    parser.add_argument("--seed", type=int, default=1940)
    arguments = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the soak needs Linux")
    if 0 < arguments.games <= SETTLED:
        print(f"Memory is judged only after {SETTLED:,} games, so not in this run.")
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1) as other_core:
        if arguments.kills:
            kills = other_core.submit(kill_many, arguments.kills, arguments.seed, Path(folder))
            # A failure is shown at once, though the games may go on for another hour.
            kills.add_done_callback(lambda done: done.exception() and print(done.exception()))
        if arguments.games:
            live_a_year(arguments.games, arguments.seed, Path(folder, "year.db"))
        if arguments.kills:
            kills.result()


if __name__ == "__main__":
    main()
