"""An opening book: one bit, set if it is safe, for each 4 by 8 grid with few lamps out.

A grid is filed under one of its four mirror images, by the lamps that are out in its top half and
then by those in its bottom half. Nothing is compressed, so a book is ready as soon as it is read,
and its bytes depend on no library's version.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import combinations
from math import comb
from mmap import ACCESS_READ, mmap

FULL = 0xFFFF_FFFF
MOST_OUT = 9
HALF = 16  # lamps


def covers(lit: int) -> bool:
    return (FULL ^ lit).bit_count() <= MOST_OUT


def is_safe(name: str, lit: int, misere: bool) -> bool:
    byte, bit = divmod(_place(lit), 8)
    return bool(_read(file_name(name, misere))[byte] >> bit & 1)


def close_all() -> None:
    _read.cache_clear()


def file_name(name: str, misere: bool) -> str:
    return f"{name}-{'misere' if misere else 'normal'}.bin"


def grids() -> Iterator[int]:
    """The grid that each bit of a book stands for, in order."""
    turned = [int.from_bytes(half.to_bytes(2, "big"), "little") for half in _halves(MOST_OUT)]
    for top, (_, bottoms) in _chapters().items():
        for rank in bottoms:
            yield FULL ^ top ^ (turned[rank] << HALF)


@cache
def _chapters() -> dict[int, tuple[int, range]]:
    """For each top half, in the book's order: its first bit, and the ranks of its bottom halves."""
    contents, start = {}, 0
    for rank, top in enumerate(_halves(MOST_OUT // 2)):
        if top <= _mirror(top):
            bottoms = range(rank, _halves_with_fewer_than(MOST_OUT + 1 - top.bit_count()))
            contents[top] = start, bottoms
            start += len(bottoms)
    return contents


def _halves(most_out: int) -> list[int]:
    halves = (
        sum(lamps)
        for count in range(most_out + 1)
        for lamps in combinations([1 << lamp for lamp in range(HALF)], count)
    )
    return sorted(halves, key=_order)


def _order(half: int) -> tuple[int, int]:
    return half.bit_count(), half


def _place(lit: int) -> int:
    rows = (FULL ^ lit).to_bytes(4, "little")
    # Both halves are read from the grid's edge inwards, so turning it over just swaps them.
    one, other = int.from_bytes(rows[:2], "little"), int.from_bytes(rows[2:], "big")
    top, bottom = min(
        (sorted(halves, key=_order) for halves in [(one, other), (_mirror(one), _mirror(other))]),
        key=lambda halves: _order(halves[0]),
    )
    start, bottoms = _chapters()[top]
    return start + bottoms.index(_rank(bottom))


def _mirror(half: int) -> int:
    """Left for right."""
    bits = f"{half:016b}"[::-1]
    return int(bits[8:] + bits[:8], 2)


def _rank(half: int) -> int:
    """How many halves come before this one in `_order`, by the combinatorial number system."""
    lamps = [lamp for lamp in range(HALF) if half >> lamp & 1]
    among_equals = sum(comb(lamp, nth) for nth, lamp in enumerate(lamps, start=1))
    return _halves_with_fewer_than(len(lamps)) + among_equals


@cache
def _halves_with_fewer_than(count: int) -> int:
    return sum(comb(HALF, fewer) for fewer in range(count))


@cache
def _read(name: str) -> mmap:
    with (files("kiosk.games.solvers") / "books" / name).open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)
