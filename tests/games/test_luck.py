"""A token must not be won by luck: random moves earn it in under 2% of games."""

from random import Random

import pytest

from kiosk.games.registry import GAMES
from kiosk.games.rules import Level, choose_move
from kiosk.model.cabinet import Cabinet
from kiosk.visit.dealing import deal
from tests.visitor import ENDINGS, TWO_PLAYER

DEALS, GAMES_PER_DEAL = 20, 100


def wins_by_luck(rules, start, visitor_to_move, ending, random):
    position = start
    while not rules.is_over(position):
        if visitor_to_move:
            position = random.choice(list(rules.moves(position)))
            if not rules.is_safe(position, ending):
                return False  # the expert never gives a win back
        else:
            position = choose_move(rules, position, start, ending, Level.EXPERT, random)
        visitor_to_move = not visitor_to_move
    return True


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("name", [name for name in TWO_PLAYER if name != "nimbi"])
def test_random_moves_seldom_earn_a_token(name, ending):
    game, random, tokens = GAMES[name], Random(1), 0
    for _ in range(DEALS // 4 if name == "squayles" else DEALS):
        start, visitor_opens = deal(game, None, ending, "auto", Cabinet(), random)
        for _ in range(GAMES_PER_DEAL * game.rules.earns_token(start, ending)):
            tokens += wins_by_luck(game.rules, start, visitor_opens, ending, random)
    assert tokens < 0.02 * DEALS * GAMES_PER_DEAL / (4 if name == "squayles" else 1)


@pytest.mark.parametrize(("ending", "smallest"), [("normal", 13), ("misere", 14)])
def test_one_heap_earns_a_token_only_when_it_takes_four_right_moves(ending, smallest):
    rules, rule = GAMES["simple"].rules, ENDINGS[ending == "misere"]
    earning = [size for size in rules.sizes if rules.earns_token(size, rule)]
    assert earning == list(range(smallest, 31))
