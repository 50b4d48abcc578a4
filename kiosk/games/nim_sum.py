"""The nim-sum: numbers added in binary with no carry. Nim and Grundy's game are solved by it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import xor

from kiosk.model.board import Columns

MOST_ROWS_IN_A_SUM = 20


def nim_sum(numbers: Iterable[int]) -> int:
    return reduce(xor, numbers, 0)


def bundle_sizes(numbers: Iterable[int]) -> tuple[int, ...]:
    """4, 2 and 1, and larger powers of two where a number needs them."""
    return tuple(1 << bit for bit in reversed(range(max((4, *numbers)).bit_length())))


def in_binary(numbers: tuple[int, ...], zero_wins: bool = True) -> Columns:
    return Columns(numbers, bundle_sizes(numbers), nim_sum(numbers), zero_wins)


def binary_sum(labels: Sequence[str], numbers: Sequence[int]) -> Iterator[str]:
    """The sum as it is written on paper."""
    total = nim_sum(numbers)
    lines = list(zip(labels, numbers, strict=True))[:MOST_ROWS_IN_A_SUM]
    digits = max(1, *(number.bit_length() for number in numbers))
    label_width = max(len("nim-sum"), *(len(label) for label, _ in lines))
    width = len(str(max(total, *numbers)))

    def line(label: str, number: int) -> str:
        bits = f"{number:0{digits}b}"
        spaced = " ".join(bits) if digits <= 16 else bits
        return f"  {label:<{label_width}}  {number:>{width}}  {spaced}"

    yield from (line(*pair) for pair in lines)
    if len(numbers) > len(lines):
        yield f"  and {len(numbers) - len(lines):,} more"
    yield "  " + "-" * (len(line("", total)) - 2)
    yield line("nim-sum", total)
    yield (
        "A column with an odd number of 1s does not pair up. A winning move pairs them all."
        if total
        else "Every column pairs up, and any move breaks a pair."
    )
