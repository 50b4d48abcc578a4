"""Solves every subset of a grid's lamps at once, a few thousand to each operation on an integer.

The lamps are split in two. The *outer* lamps that are lit choose a page of the table, and the
*inner* ones a bit of that page, which is set where the subset is safe. Lighting inner lamps adds
to the bit's number, so one shift of a page undoes a move in all of its subsets.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from mmap import mmap
from operator import getitem, itemgetter

INNER = 13  # the fastest: smaller pages spend their time in the interpreter, larger ones in shifts
BLACK_SQUARES = 0xAA55_AA55


def lamps_of(grid: int) -> Iterator[int]:
    """Each lit lamp, as a grid of its own."""
    while grid:
        yield grid & -grid
        grid &= grid - 1


class Subsets:
    """Which subsets of `lit` are safe. Time and memory double with each lamp."""

    def __init__(self, lit: int, shapes: Iterable[int], misere: bool) -> None:
        self.lit = lit
        self.misere = misere
        self._inner = min(INNER, lit.bit_count())
        self._numbers = _number_rows(lit)
        located = [self._locate(shape) for shape in shapes if shape & lit == shape]
        pages = _solve(self._inner, lit.bit_count() - self._inner, located, misere)
        # Unlike the heap, mapped memory goes back to the system as soon as the table is dropped.
        self._page_bytes = max(1, (1 << self._inner) // 8)
        self._bits = mmap(-1, self._page_bytes * len(pages))
        for page in pages:
            self._bits.write(page.to_bytes(self._page_bytes, "little"))

    def is_safe(self, subset: int) -> bool:
        page, bit = self._locate(subset)
        return bool(self._bits[page * self._page_bytes + bit // 8] >> bit % 8 & 1)

    def count_safe(self) -> int:
        return int.from_bytes(self._bits).bit_count()

    def _locate(self, subset: int) -> tuple[int, int]:
        number: int = sum(map(getitem, self._numbers, subset.to_bytes(4, "little")))
        return divmod(number, 1 << self._inner)


def _number_rows(lit: int) -> list[list[int]]:
    """For each row, what each pattern of its lamps adds to a subset's place in the table."""
    # Moves among inner lamps cost the most, and no two squares of one colour are neighbours.
    apart = max(lit & BLACK_SQUARES, lit & ~BLACK_SQUARES, key=int.bit_count)
    worth = {lamp: 1 << nth for nth, lamp in enumerate([*lamps_of(apart), *lamps_of(lit ^ apart)])}
    rows = [[0] for _ in range(4)]
    for place in range(32):
        row, more = rows[place // 8], worth.get(1 << place, 0)
        row += [number + more for number in row]
    return rows


def _solve(inner: int, outer: int, shapes: list[tuple[int, int]], misere: bool) -> list[int]:
    """The pages. Each shape is given as its outer lamps and its inner lamps."""
    everything = (1 << (1 << inner)) - 1
    room = {bits: _subsets_without(bits, inner) for _, bits in shapes}
    within = [(bits, room[bits]) for lamps, bits in shapes if not lamps]
    # A shape with no inner lamps fits a whole page at once, so those are tried first.
    fits = [(lamps, room[bits] << bits) for lamps, bits in sorted(shapes, key=itemgetter(1))]
    across = defaultdict(list)
    for lamps, bits in shapes:
        if lamps:
            across[bits].append(lamps)

    pages: list[int] = []
    for page in range(1 << outer):
        won = 0
        for bits, outer_parts in across.items():
            left = 0
            for lamps in outer_parts:
                if lamps & page == lamps:
                    left |= pages[page ^ lamps]
            if left:
                won |= (left & room[bits]) << bits
        if misere:
            won |= _without_a_move(page, everything, fits)
        pages.append(_settle(everything ^ won, within))
    return pages


def _without_a_move(page: int, subsets: int, fits: list[tuple[int, int]]) -> int:
    for lamps, where in fits:
        if lamps & page == lamps:
            subsets &= ~where
            if not subsets:
                break
    return subsets


def _settle(candidates: int, moves: list[tuple[int, int]]) -> int:
    """The candidates that have no move to a safe one. Each pass is right for one more lamp."""
    safe, before = candidates, 0
    while safe != before:
        won = 0
        for bits, room in moves:
            won |= (safe & room) << bits
        safe, before = candidates ^ (candidates & won), safe
    return safe


def _subsets_without(bits: int, inner: int) -> int:
    """The page of the subsets in which all of these inner lamps are out."""
    page = 1
    for lamp in lamps_of(((1 << inner) - 1) ^ bits):
        page |= page << lamp
    return page
