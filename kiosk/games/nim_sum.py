"""The nim-sum, and the way to show it. Every impartial game leans on it (Sprague, Grundy)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import xor

from kiosk.model.board import Columns, Gauge, Page
from kiosk.model.text import Text, say

MOST_ROWS_IN_A_SUM = 20
GROUP_NAMES = {8: say("Eights"), 4: say("Fours"), 2: say("Twos"), 1: say("Ones")}
PAIR_UP = say("Pair up groups of the same size. If any is left over, you can win.")


def nim_sum(numbers: Iterable[int]) -> int:
    return reduce(xor, numbers, 0)


def gauge_of(numbers: Iterable[int], zero_wins: bool = True) -> Gauge:
    total = nim_sum(numbers)
    advice = say("Make this 0 to win") if total else say("Whoever moves now loses")
    return Gauge(say("Nim-sum"), total, advice if zero_wins else None)


def group_sizes(columns: Columns) -> list[int]:
    return [size for size in GROUP_NAMES if size <= max((4, *columns.numbers))]


def pairing(groups: int) -> Text:
    if groups % 2:
        return say("one left over")
    return say("pairs") if groups > 2 else say("a pair") if groups else say("none")


def as_sum(total: int) -> str:
    """Such as "4 + 1 = 5"."""
    parts = " + ".join(str(size) for size in GROUP_NAMES if total & size)
    return parts if parts == str(total) else f"{parts} = {total}"


def column_pages(columns: Columns, heading: Text) -> list[Page]:
    """First the groups and their pairs, then the digits, and only then the name."""
    total = nim_sum(columns.numbers)
    verdict = PAIR_UP if total else say("Everything pairs up, so any move has to break a pair.")
    digits = say("Computers write 1 for a group and 0 for a gap. That is binary.")
    name = say("Nothing is left over: the nim-sum is 0, and the player to move loses.")
    if total:
        name = say("Left over: {sum}. That is the nim-sum. Make it 0 to win.", sum=as_sum(total))
    return [Page(heading, columns._replace(binary=False), verdict), Page(digits, columns, name)]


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
