from collections import Counter
from random import Random

import pytest

from kiosk.games.registry import GAMES
from kiosk.games.rules import Ending, Level, choose_move
from tests import brute


def shares(name, position, level, start=None, tries=1800):
    game, random = GAMES[name], Random(1)
    position, start = game.rules.read(position), game.rules.read(start or position)
    moves = (
        choose_move(game.rules, position, start, Ending.NORMAL, level, random) for _ in range(tries)
    )
    return {move: count / tries for move, count in Counter(map(game.rules.write, moves)).items()}


def near(expected):
    return pytest.approx(expected, abs=0.04)


def test_a_novice_moves_at_random_even_with_the_win_in_hand():
    assert shares("nim", "0,4", Level.NOVICE) == near(
        dict.fromkeys(("0,0", "0,1", "0,2", "0,3"), 0.25)
    )


def test_a_novice_draws_one_to_three_and_takes_what_is_left():
    assert shares("simple", "2", Level.NOVICE) == near({"1": 1 / 3, "0": 2 / 3})


def test_an_intermediate_slips_one_move_in_three_while_half_is_left():
    assert shares("simple", "10", Level.INTERMEDIATE, "20") == near(
        {"8": 7 / 9, "9": 1 / 9, "7": 1 / 9}
    )
    assert shares("simple", "10", Level.INTERMEDIATE, "21") == {"8": 1}


def test_in_grundys_game_only_heaps_that_can_be_split_count_as_left():
    assert set(shares("grundy", "5,2,2,2,1", Level.INTERMEDIATE, "7,5")) == {"4,2,2,2,1,1"}
    assert len(shares("grundy", "5,2,2,1", Level.INTERMEDIATE, "6,4")) == 2


def test_a_beaten_expert_varies_its_moves():
    assert set(shares("nim", "1,2,3", Level.EXPERT)) == brute.moves("nim", "1,2,3")


@pytest.mark.parametrize(("name", "lost"), [("wythoff", "4,7"), ("nimbi", "xxxx/xxxx")])
def test_in_the_larger_games_a_beaten_expert_leaves_few_winning_replies(name, lost):
    replies = {
        move: len(brute.winning_moves(name, move, "normal")) for move in brute.moves(name, lost)
    }
    chosen = shares(name, lost, Level.EXPERT, tries=100)
    assert len(chosen) > 1
    assert max(replies[move] for move in chosen) <= min(replies[m] for m in replies.keys() - chosen)
    assert max(replies[move] for move in chosen) < max(replies.values())
