"""How well the machine plays."""

from collections.abc import Callable
from random import Random

from kiosk.games.rules import Ending, Level, P, Rules

MISTAKE_CHANCE = 1 / 3
SHARE_LEFT_IN_A_LESSON = 0.6  # the game stays short, and the idea is still needed once more


def choose_move(
    rules: Rules[P], position: P, start: P, ending: Ending, level: Level, random: Random
) -> P:
    early = 2 * rules.material(position) >= rules.material(start)
    errs = level is Level.INTERMEDIATE and early and random.random() < MISTAKE_CHANCE
    if level is Level.NOVICE or errs:
        return rules.random_move(position, random)
    winning = list(rules.winning_moves(position, ending))
    return random.choice(winning or rules.hardest_moves(position, ending))


def choose_lesson_move(
    rules: Rules[P],
    position: P,
    ending: Ending,
    is_taught: Callable[[P], bool] | None,
    random: Random,
) -> P:
    """A winning move if there is one. Otherwise one that keeps the game short.

    It leaves a position that needs nothing that the lesson has not taught yet.
    """
    legal = list(rules.moves(position))
    taught = list(filter(is_taught, legal)) if is_taught else []
    moves = list(rules.winning_moves(position, ending)) or taught or legal
    random.shuffle(moves)
    wanted = SHARE_LEFT_IN_A_LESSON * rules.material(position)
    return min(moves, key=lambda move: abs(rules.material(move) - wanted))
