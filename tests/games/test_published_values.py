from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from kiosk.games import grundy
from kiosk.games.grids import outline
from kiosk.games.registry import GAMES
from kiosk.games.rules import Ending
from tests import brute
from tests.visitor import ENDINGS

NORMAL, MISERE = Ending.NORMAL, Ending.MISERE
nim, wythoff = GAMES["nim"], GAMES["wythoff"]


def check_against_search(game, position, ending):
    text = game.rules.write(position)
    winning = sorted(map(game.rules.write, game.rules.winning_moves(position, ending)))
    assert winning == sorted(brute.winning_moves(game.name, text, ending))
    assert game.rules.is_safe(position, ending) != brute.mover_wins(game.name, text, ending)


@pytest.mark.parametrize("ending", ENDINGS)
def test_nim_agrees_with_a_search_on_four_rows_of_up_to_seven(ending):
    for heaps in product(range(8), repeat=4):
        check_against_search(nim, heaps, ending)


def test_bouton_counted_35_safe_triples():
    assert sum(nim.rules.is_safe(heaps, NORMAL) for heaps in combinations(range(1, 16), 3)) == 35


def test_a_random_visitor_wins_one_game_in_three_hundred_from_3_5_7():
    @cache
    def chance(position, visitor_to_move):
        if nim.rules.is_over(position):
            return Fraction(not visitor_to_move)
        experts = list(nim.rules.winning_moves(position, NORMAL)) or nim.rules.hardest_moves(
            position, NORMAL
        )
        moves = list(nim.rules.moves(position)) if visitor_to_move else experts
        return sum(chance(move, not visitor_to_move) for move in moves) / len(moves)

    assert round(100 * float(chance((3, 5, 7), True)), 2) == 0.35


def test_take_up_to_three_is_safe_on_the_fours():
    safe = {e: [n for n in range(14) if GAMES["simple"].rules.is_safe(n, e)] for e in ENDINGS}
    assert safe == {NORMAL: [0, 4, 8, 12], MISERE: [1, 5, 9, 13]}


def test_wythoffs_pairs_are_those_of_oeis_a000201_and_a001950():
    common = {
        (3, 5),
        (4, 7),
        (6, 10),
        (8, 13),
        (9, 15),
        (11, 18),
        (12, 20),
        (14, 23),
        (16, 26),
        (17, 28),
    }
    for ending, small in ((NORMAL, {(0, 0), (1, 2)}), (MISERE, {(0, 1), (2, 2)})):
        pairs = {
            (a, b) for b in range(29) for a in range(b + 1) if wythoff.rules.is_safe((a, b), ending)
        }
        assert pairs == common | small


@pytest.mark.parametrize("ending", ENDINGS)
def test_wythoffs_formula_finds_every_move_that_a_search_does(ending):
    for heaps in [*product(range(25), repeat=2), *product(range(5)), *product(range(6), repeat=3)]:
        check_against_search(wythoff, heaps, ending)


def test_wythoff_is_exact_where_floats_are_not():
    fibonacci = [1, 2]
    while fibonacci[-1] < 4 * 10**17:
        fibonacci.append(sum(fibonacci[-2:]))
    for small, large in zip(fibonacci[::2], fibonacci[1::2], strict=False):
        assert wythoff.rules.is_safe((small, large), NORMAL)
        assert (small, large) in wythoff.rules.winning_moves((small, large + 1), NORMAL)
        assert (small, large) in wythoff.rules.winning_moves((small + 9, large + 9), NORMAL)


def test_grundys_values_are_those_of_oeis_a002188():
    published = "0 0 0 1 0 2 1 0 2 1 0 2 1 3 2 1 3 2 4 3 0 4 3 0 4 3 0 4 1 2 3"
    assert " ".join(str(grundy.value(heap)) for heap in range(31)) == published


def test_under_misere_grundys_safe_heaps_are_the_multiples_of_three():
    safe = [n for n in range(1, 31) if GAMES["grundy"].rules.is_safe(((n,),), MISERE)]
    assert safe == list(range(3, 31, 3))


def test_squayles_is_won_by_the_upright_sticks_of_the_middle_row():
    game = GAMES["squayles"]
    rows = ["x" * at + "." + "x" * (4 - at) for at in range(5)]
    winning = set(map(game.rules.write, game.rules.winning_moves(game.rules.start, NORMAL)))
    assert winning == {f"xxxxx/{row}/{row}/xxxxx" for row in rows}
    assert game.rules.is_safe(game.rules.start, MISERE)


def test_nimbi_is_lost_by_the_opener_and_won_under_misere_at_a_corner():
    game, full = GAMES["nimbi"], "xxxxxxxx"
    assert game.rules.is_safe(game.rules.start, NORMAL)
    assert len(list(game.rules.moves(game.rules.start))) == 124
    corners = [[row, full, full, full] for row in ("..xxxxxx", "xxxxxx..")]
    expected = {"/".join(rows[::step]) for rows in corners for step in (1, -1)}
    assert (
        set(map(game.rules.write, game.rules.winning_moves(game.rules.start, MISERE))) == expected
    )


@pytest.mark.parametrize("name", ["nimbi", "squayles"])
def test_a_grid_that_is_called_mirrored_is_safe(name):
    game, called = GAMES[name], 0
    for marks in product("x.", repeat=10):
        text = f"{''.join(marks[:5])}/{''.join(marks[5:])}"
        for grid in (text, f"{text[:4]}/{text[6:10]}"):
            if game.explainer.is_mirrored(game.rules.read(grid)):
                called += 1
                assert not brute.mover_wins(name, grid, "normal")
    assert called > 100


def test_the_grids_know_the_twelve_pentominoes_apart_however_they_lie():
    shapes = {frozenset([(0, 0)])}
    for _ in range(4):
        shapes = {
            shape | {cell}
            for shape in shapes
            for row, at in shape
            for cell in {(row + 1, at), (row - 1, at), (row, at + 1), (row, at - 1)} - shape
        }
    assert len(set(map(outline, shapes))) == 12
