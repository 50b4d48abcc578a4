"""Solves every subset of a grid's lamps at once, a few thousand to each operation on an integer.

The lamps are split in two, so a subset is two numbers: its *inner* lamps and its *outer* lamps.
The table is a list of integers, called pages. A subset has bit `inner` of page
`outer + inner.bit_count()`, which is set if the subset is safe.

Every move lowers that page number, so a page depends only on earlier pages. And a move changes the
bit number and the page number of all subsets by the same amounts, so one shift of an earlier page
tries that move in a whole page of subsets.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from mmap import mmap
from operator import getitem

INNER = 16  # the fastest: smaller pages spend their time in the interpreter, larger ones in shifts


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
        fitting = [shape for shape in shapes if shape & lit == shape]
        self._numbers = _number_rows(_lamp_order(lit, fitting))
        located = [self._locate(shape) for shape in fitting]
        pages = _solve(self._inner, lit.bit_count() - self._inner, located, misere)
        # Unlike the heap, mapped memory goes back to the system as soon as the table is dropped.
        self._page_bytes = max(1, (1 << self._inner) // 8)
        self.bits = mmap(-1, self._page_bytes * len(pages))
        pages.reverse()
        while pages:  # each is freed once it is copied
            self.bits.write(pages.pop().to_bytes(self._page_bytes, "little"))

    def is_safe(self, subset: int) -> bool:
        outer, bit = self._locate(subset)
        page = outer + bit.bit_count()
        return bool(self.bits[page * self._page_bytes + bit // 8] >> bit % 8 & 1)

    def _locate(self, subset: int) -> tuple[int, int]:
        number: int = sum(map(getitem, self._numbers, subset.to_bytes(4, "little")))
        return divmod(number, 1 << self._inner)


def _lamp_order(lit: int, shapes: list[int]) -> list[int]:
    """Inner lamps first. Each different inner part of a shape costs a shift, so keep them few."""
    order: list[int] = []
    while rest := lit ^ (chosen := sum(order)):
        order.append(
            min(lamps_of(rest), key=lambda lamp: len({shape & (chosen | lamp) for shape in shapes}))
        )
    return order


def _number_rows(lamps: list[int]) -> list[list[int]]:
    """For each row, what each pattern of its lamps adds to a subset's place in the table."""
    worth = {lamp: 1 << nth for nth, lamp in enumerate(lamps)}
    rows = [[0] for _ in range(4)]
    for place in range(32):
        row, more = rows[place // 8], worth.get(1 << place, 0)
        row += [number + more for number in row]
    return rows


def _solve(inner: int, outer: int, shapes: list[tuple[int, int]], misere: bool) -> list[int]:
    """The pages. Each shape is given as its outer lamps and its inner lamps."""
    # An inner function that called itself would keep its memory until the garbage collector ran.
    join = partial(_join, _layers(inner), {0: 0})
    everything = join((2 << inner) - 1)

    @cache
    def outer_room(lamps: int) -> list[int]:
        """For each page, the subsets in which these outer lamps are out. The list repeats."""
        masks, counts = [], 0
        for page in range(-inner, 1 << lamps.bit_length()):
            counts = (counts << 1 | (not page & lamps)) % (2 << inner)
            masks.append(join(counts))
        return masks[inner:]

    inner_room = {bits: _subsets_without(bits, inner) for _, bits in shapes}
    moves = defaultdict(list)  # those with the same inner lamps share one shift
    for lamps, bits in sorted(shapes, key=lambda shape: (shape[1], -shape[0])):
        masks = outer_room(lamps)
        moves[bits].append((lamps + bits.bit_count(), masks, len(masks)))

    def without_a_move(page: int, subsets: int) -> int:
        for bits, sources in moves.items():
            for pages_back, masks, period in sources:
                subsets ^= (
                    subsets & (masks[(page - pages_back) % period] & inner_room[bits]) << bits
                )
                if not subsets:
                    return 0
        return subsets

    # Where any lamp may be taken alone, only the empty subset has no move, and it is on page 0.
    singles = sum(lamps.bit_count() + bits.bit_count() == 1 for lamps, bits in shapes)
    pages: list[int] = []
    for page in range((1 << outer) + inner):
        won = 0  # the subsets that have a move to a safe one
        for bits, sources in moves.items():
            left = 0
            for pages_back, masks, period in sources:
                earlier = page - pages_back
                if earlier >= 0 and (mask := masks[earlier % period]):
                    # These integers are so long that it is faster to skip an operation that changes
                    # nothing.
                    found = pages[earlier] if mask is everything else pages[earlier] & mask
                    left = left | found if left else found
            if left:
                won |= (left & inner_room[bits]) << bits if bits else left
        # The first and last pages have bits that stand for no subset.
        real = join(sum(1 << count for count in range(inner + 1) if 0 <= page - count < 1 << outer))
        safe = real ^ (real & won)
        if misere and (page == 0 or singles < inner + outer):
            safe ^= without_a_move(page, safe)
        pages.append(safe)
    return pages


def _join(layers: list[int], known: dict[int, int], counts: int) -> int:
    """The subsets with n lit inner lamps, for each bit n that is set in `counts`."""
    if counts not in known:
        most = counts.bit_length() - 1
        known[counts] = layers[most] | _join(layers, known, counts ^ 1 << most)
    return known[counts]


def _layers(inner: int) -> list[int]:
    """For each number of lit inner lamps, a page with the bits of those subsets set."""
    layers = [1]
    for lamp in range(inner):
        pairs = zip([*layers, 0], [0, *layers], strict=True)
        layers = [out | lit << (1 << lamp) for out, lit in pairs]
    return layers


def _subsets_without(bits: int, inner: int) -> int:
    """The page of the subsets in which all of these inner lamps are out."""
    page = 1
    for lamp in lamps_of(((1 << inner) - 1) ^ bits):
        page |= page << lamp
    return page
