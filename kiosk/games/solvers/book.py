"""An opening book: one bit, set if it is safe, for each 4 by 8 grid with few lamps out.

A grid is stored as one of its four mirror images, by the lamps that are out in its top half and
then by those in its bottom half. Nothing is compressed, so a book is ready as soon as it is read,
and its bytes depend on no library's version.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from math import comb
from mmap import ACCESS_READ, mmap

FULL = 0xFFFF_FFFF
MOST_OUT = 9
HALF = 16  # lamps
MIRRORED_ROWS = [int(f"{row:08b}"[::-1], 2) for row in range(256)]


def covers(lit: int) -> bool:
    return (FULL ^ lit).bit_count() <= MOST_OUT


def is_safe(name: str, lit: int, misere: bool) -> bool:
    byte, bit = divmod(_bit_number(lit), 8)
    return bool(_read(name, misere)[byte] >> bit & 1)


def close_all() -> None:
    _read.cache_clear()


def file_name(name: str, misere: bool) -> str:
    return f"{name}-{'misere' if misere else 'normal'}.bin"


def grids() -> Iterator[int]:
    """The grid that each bit of a book stands for, in order."""
    halves = _halves(MOST_OUT)
    turned = [int.from_bytes(half.to_bytes(2, "big"), "little") for half in halves]
    for top in _first_bits():
        for bottom in range(top, _halves_with_fewer_than(MOST_OUT + 1 - halves[top].bit_count())):
            yield FULL ^ halves[top] ^ (turned[bottom] << HALF)


@cache
def _first_bits() -> dict[int, int]:
    """The first bit for each top half. A grid's bottom half never has a lower rank than its top."""
    first_bits, bit = {}, 0
    for rank, top in enumerate(_halves(MOST_OUT // 2)):
        if top <= _mirror(top):
            first_bits[rank] = bit
            bit += _halves_with_fewer_than(MOST_OUT + 1 - top.bit_count()) - rank
    return first_bits


def _halves(most_out: int) -> list[int]:
    """All the halves, those with fewer lamps out first. A half's index here is its *rank*."""
    return sorted((h for h in range(1 << HALF) if h.bit_count() <= most_out), key=int.bit_count)


def _bit_number(lit: int) -> int:
    rows = (FULL ^ lit).to_bytes(4, "little")
    # Both halves are read from the grid's edge inwards, so turning it over just swaps them.
    a, mirrored_a = _ranks(rows[1] << 8 | rows[0])
    b, mirrored_b = _ranks(rows[2] << 8 | rows[3])
    top, bottom = min((a, b), (b, a), (mirrored_a, mirrored_b), (mirrored_b, mirrored_a))
    return _first_bits()[top] + bottom - top


@lru_cache(maxsize=2048)
def _ranks(half: int) -> tuple[int, int]:
    return _rank(half), _rank(_mirror(half))


def _mirror(half: int) -> int:
    """Swaps left and right."""
    return MIRRORED_ROWS[half >> 8] << 8 | MIRRORED_ROWS[half & 0xFF]


def _rank(half: int) -> int:
    """The half's rank, by the combinatorial number system, which needs no list."""
    lamps = [lamp for lamp in range(HALF) if half >> lamp & 1]
    return _halves_with_fewer_than(len(lamps)) + sum(map(comb, lamps, range(1, HALF + 1)))


@cache
def _halves_with_fewer_than(count: int) -> int:
    return sum(comb(HALF, fewer) for fewer in range(count))


@cache
def _read(name: str, misere: bool) -> mmap:
    with (files("kiosk.games.solvers") / "books" / file_name(name, misere)).open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)
