"""The expert's slowest reply in each game.

A game is played here first. Then a fresh process makes only the machine's replies, so that
neither an earlier game nor the visitor's own thinking has warmed a solver.
"""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Any

from kiosk.games.game import AnyGame
from kiosk.games.registry import GAMES
from kiosk.games.rules import Ending, Level, choose_move
from kiosk.model.cabinet import Cabinet
from kiosk.visit.dealing import deal

# Where Nimbi's book ends and its largest searches begin.
HARD_SIZES = {"nimbi": range(24, 29)}


def reply(game: AnyGame, position: Any, ending: Ending) -> Any:
    if game.rules.solo:
        return game.rules.answer(position)[0]
    return choose_move(game.rules, position, position, ending, Level.EXPERT, Random(0))


def whole_game(game: AnyGame, ending: Ending, well: bool, random: Random) -> Iterator[Any]:
    """The positions that the machine must reply to."""
    position, visitor_opens = deal(game, None, ending, "auto", Cabinet(), random)
    if not visitor_opens:
        yield position
        position = reply(game, position, ending)
    while not game.rules.is_over(position):
        best = next(game.rules.winning_moves(position, ending), None) if well else None
        position = game.rules.random_move(position, random) if best is None else best
        if not game.rules.is_over(position):
            yield position
            position = reply(game, position, ending)


def hard_position(game: AnyGame, ending: Ending, size: int, lost: bool, random: Random) -> Any:
    while True:
        position = game.rules.start
        while game.rules.material(position) > size:
            position = game.rules.random_move(position, random)
        if game.rules.material(position) == size and game.rules.is_safe(position, ending) == lost:
            return position


def time_replies(name: str, ending: Ending, positions: list[Any]) -> float:
    game, times = GAMES[name], []
    for position in positions:
        began = time.process_time()
        reply(game, position, ending)
        times.append(time.process_time() - began)
    return max(times)


def slowest_reply(name: str, rounds: int) -> float:
    """In seconds of CPU. A round is a game won and a game played at random, under each ending."""
    game, random = GAMES[name], Random(name)
    trials = []
    for ending in Ending:
        for well in (True, False):
            trials += [(ending, [*whole_game(game, ending, well, random)]) for _ in range(rounds)]
            for size in HARD_SIZES.get(name, ()):
                trials.append((ending, [hard_position(game, ending, size, well, random)]))
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        return max(fresh.submit(time_replies, name, *each).result() for each in trials if each[1])
