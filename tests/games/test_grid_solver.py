import gc
import weakref
from functools import cache
from importlib.resources import files
from itertools import islice
from random import Random

import pytest

from kiosk.games.solvers import book, grid_solver, subsets
from kiosk.games.solvers.grid_solver import GridSolver, runs
from kiosk.games.solvers.subsets import Subsets

NIMBI = runs((1, 2, 3))
SQUAYLES = runs((2,), 4, 5)

both_endings = pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])


def grid(text):
    return sum(
        1 << (row * 8 + column)
        for row, line in enumerate(text.split("/"))
        for column, lamp in enumerate(line)
        if lamp == "x"
    )


FULL = grid("xxxxxxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx")
CORNERS = grid("xxxxx/xxxxx/xxxxx/xxxxx")


def moves(lit, shapes=NIMBI):
    return [lit - shape for shape in shapes if not shape & ~lit]


def brute_force(shapes, misere):
    @cache
    def is_safe(lit):
        left = moves(lit, shapes)
        return not any(map(is_safe, left)) if left else not misere

    return is_safe


def scatter(random, count, within=FULL):
    return sum(random.sample([1 << n for n in range(32) if within >> n & 1], count))


def safe_grid(solver, random, count, misere):
    while not solver.is_safe(lit := scatter(random, count), misere):
        pass
    return lit


@pytest.fixture
def nimbi():
    return GridSolver(NIMBI, book="nimbi")


@pytest.fixture
def tables(monkeypatch):
    """The size of each table that gets built, with a weak reference to it."""
    built = []

    def build(lit, shapes, misere):
        table = Subsets(lit, shapes, misere)
        built.append((lit.bit_count(), weakref.ref(table)))
        return table

    monkeypatch.setattr(grid_solver, "Subsets", build)
    return built


def test_runs_are_straight_and_listed_once():
    assert len(NIMBI) == len(set(NIMBI)) == 124
    assert len(SQUAYLES) == 31
    assert sorted(runs((2, 3), 2, 3)) == sorted(
        map(grid, ["xx", ".xx", "/xx", "/.xx", "x/x", ".x/.x", "..x/..x", "xxx", "/xxx"])
    )


@both_endings
@pytest.mark.parametrize("inner", [2, 5, subsets.INNER])
@pytest.mark.parametrize("lengths", [(1, 2, 3), (2,), (2, 3)], ids=str)
def test_every_subset_agrees_with_brute_force(monkeypatch, lengths, inner, misere):
    monkeypatch.setattr(subsets, "INNER", inner)
    whole, shapes = grid("xxxx/xxxx/.xxx"), runs(lengths, 3, 4)
    solver, is_safe = GridSolver(shapes), brute_force(shapes, misere)
    lit = whole
    for _ in range(2 ** whole.bit_count()):
        assert solver.is_safe(lit, misere) == is_safe(lit)
        lit = (lit - 1) & whole


@both_endings
@pytest.mark.parametrize("count", [0, 1, 2, 6, 10, 14])
def test_moves_and_replies_agree_with_brute_force(nimbi, count, misere):
    lit, is_safe = scatter(Random(count), count), brute_force(NIMBI, misere)
    assert nimbi.winning_moves(lit, misere) == list(filter(is_safe, moves(lit)))
    assert nimbi.winning_replies(lit, misere) == {
        move: sum(map(is_safe, moves(move))) for move in moves(lit)
    }


def test_the_opener_loses_normal_nimbi(nimbi):
    assert nimbi.is_safe(FULL, misere=False)
    assert nimbi.winning_moves(FULL, misere=False) == []


def test_the_opener_wins_misere_nimbi_only_with_two_in_a_row_at_a_corner(nimbi):
    taken = {FULL - move for move in nimbi.winning_moves(FULL, misere=True)}
    assert taken == set(map(grid, ["xx", "......xx", "///xx", "///......xx"]))


def test_rows_that_do_not_touch_add_up_as_in_kayles_with_three_pins(nimbi):
    @cache
    def value(pins):
        reached = {
            value(left) ^ value(pins - taken - left)
            for taken in (1, 2, 3)
            for left in range(pins - taken + 1)
        }
        return min(set(range(len(reached) + 1)) - reached)

    for one in range(8, -1, -1):
        for other in range(8, -1, -1):
            rows = grid("x" * one + "//" + "x" * other)
            assert nimbi.is_safe(rows, misere=False) == (value(one) == value(other))


def test_squayles_has_its_known_numbers_of_grids_and_patterns_of_sticks():
    reached, newest = set(), {CORNERS}
    while newest:
        reached |= newest
        newest = {move for lit in newest for move in moves(lit, SQUAYLES)}
    assert len(reached) == 58_830
    assert len({tuple(s for s in SQUAYLES if not s & ~lit) for lit in reached}) == 40_902


def test_squayles_is_won_by_the_upright_sticks_of_the_middle_row_and_lost_under_misere():
    solver = GridSolver(SQUAYLES)
    taken = {CORNERS - move for move in solver.winning_moves(CORNERS, misere=False)}
    assert taken == {grid("/x/x") << column for column in range(5)}
    assert solver.is_safe(CORNERS, misere=True)


@both_endings
def test_the_book_agrees_with_a_table_on_both_sides_of_its_edge(nimbi, misere):
    random = Random(misere)
    lit = scatter(random, 25)
    table = Subsets(lit, NIMBI, misere)
    for count in (25, 24, 23, 22):
        for subset in sorted({scatter(random, count, lit) for _ in range(300)}):
            winning = list(filter(table.is_safe, moves(subset)))
            assert nimbi.is_safe(subset, misere) == (not winning)
            assert nimbi.winning_moves(subset, misere) == winning


@both_endings
@pytest.mark.parametrize("count", range(26, 33))
def test_a_grid_in_the_book_is_safe_just_when_no_move_is(nimbi, count, misere):
    random = Random(count)
    for lit in {scatter(random, count) for _ in range(30)}:
        answers = [nimbi.is_safe(move, misere) for move in moves(lit)]
        assert nimbi.is_safe(lit, misere) == (not any(answers))


@both_endings
def test_the_book_is_read_in_the_order_that_it_is_written(misere):
    content = (
        files("kiosk.games.solvers") / "books" / book.file_name("nimbi", misere)
    ).read_bytes()
    assert len(content) <= 1_420_000
    for place, lit in islice(enumerate(book.grids()), 0, 300_000, 101):
        assert book.is_safe("nimbi", lit, misere) == bool(content[place // 8] >> place % 8 & 1)


@pytest.mark.parametrize("count", [23, 24, 25, 26, 27, 28, 30])
def test_a_lost_grid_has_several_stubborn_moves_for_one_table_at_most(nimbi, tables, count):
    lit = safe_grid(nimbi, Random(count), count, misere=False)
    assert nimbi.winning_moves(lit, misere=False) == []
    replies = nimbi.winning_replies(lit, misere=False)
    assert [size <= 25 for size, _ in tables] in ([], [True])
    assert len(replies) >= 5
    assert set(replies) <= set(moves(lit))
    for move, winning in replies.items():
        assert winning == sum(nimbi.is_safe(reply, False) for reply in moves(move)) > 0


def test_one_table_serves_the_rest_of_a_game_and_its_explanation(nimbi, tables):
    random = Random(1)
    game = [scatter(random, 20)]
    while game[-1]:
        game.append(random.choice(moves(game[-1])))
    for lit in game * 2:
        nimbi.winning_moves(lit, misere=True)
    assert [size for size, _ in tables] == [20]


def test_the_tables_of_old_games_are_let_go(nimbi, tables):
    random = Random(1)
    for _ in range(20):
        nimbi.is_safe(scatter(random, 12), misere=False)
    gc.collect()
    assert [table() is not None for _, table in tables] == [False] * 18 + [True] * 2


def test_a_grid_too_large_to_solve_without_a_book_is_refused():
    with pytest.raises(ValueError, match="more than 25 lamps"):
        GridSolver(NIMBI).is_safe(FULL, misere=False)


def test_making_a_table_leaves_nothing_for_the_garbage_collector():
    gc.collect()
    gc.disable()
    try:
        Subsets(grid("xxxx/xxxx/xxx"), NIMBI, misere=True)
        assert gc.collect() == 0
    finally:
        gc.enable()
