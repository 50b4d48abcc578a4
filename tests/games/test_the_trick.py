"""A visitor who does just what the explanation of Nim says makes a winning move."""

from itertools import product

from kiosk.games.registry import GAMES
from kiosk.games.rules import Ending
from kiosk.model.cabinet import Cabinet

NIM = GAMES["nim"]


def left_over(heaps):
    """By counting groups, as a child would."""
    return [size for size in (8, 4, 2, 1) if sum(heap // size % 2 for heap in heaps) % 2]


def test_each_step_follows_from_the_picture_that_it_shows():
    for heaps in filter(left_over, product(range(9), repeat=4)):
        best = next(NIM.winning_moves(heaps, Ending.NORMAL))
        sort, _, choose, cover, done = NIM.explain(heaps, best, Ending.NORMAL, Cabinet())
        assert ("8s" in sort.heading.message) == (8 in heaps)
        row = dict(choose.caption.values)["row"] - 1
        assert heaps[row] // left_over(heaps)[0] % 2
        assert cover.figure.numbers == (*heaps[:row], 0, *heaps[row + 1 :])
        keep = dict(cover.caption.values).get("keep", 0)
        assert keep == sum(left_over(cover.figure.numbers)) < heaps[row]
        assert done.figure.leaving == (*heaps[:row], keep, *heaps[row + 1 :])
        assert not left_over(done.figure.leaving)
