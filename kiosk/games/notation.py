"""Positions and moves as people type them."""

import re

from kiosk.games.rules import BadPosition
from kiosk.model.text import Refusal, Text, say
from kiosk.spelling import excerpt

LARGEST_HEAP = 10**18


def quoted(text: str) -> str:
    """A piece of the user's text, short and printable enough for a message."""
    return f'"{excerpt(text, 24)}"'


def read_heaps(text: str, most_heaps: int, largest: int = LARGEST_HEAP) -> tuple[int, ...]:
    """`3,5,7`, `3 5 7`, `3-5-7` and `[3, 5, 7]` are one position."""
    bare = text.strip().strip("[]()").strip().rstrip(",; \t")
    if negative := re.search(r"(?:^|[\s,;-])(-\d+)", bare):
        raise BadPosition(f"The heap {quoted(negative[1])} is negative. A heap is 0 or more.")
    if not bare:
        raise BadPosition("The position is empty. Write the heaps like 3,5,7.")
    words = re.split(r" ?[,;-] ?| ", " ".join(bare.split()))
    if len(words) > most_heaps:
        raise BadPosition(f"That is {len(words):,} heaps, and the limit is {most_heaps:,}.")
    return tuple(_read_heap(word, largest) for word in words)


def _read_heap(word: str, largest: int) -> int:
    if not word:
        raise BadPosition("A heap is missing beside a comma. Write 0 for an empty heap: 3,0,7.")
    if not (word.isascii() and word.isdigit()):
        raise BadPosition(f"{quoted(word)} is not a whole number. Write the heaps like 3,5,7.")
    if len(word) == 3 and word[0] == "0":
        raise BadPosition(
            f"{quoted(word)} looks like part of a larger number. Write 1,000 as 1000."
        )
    if len(word) > 30 or int(word) > largest:
        limit = "10^18" if largest == LARGEST_HEAP else f"{largest:,}"
        raise BadPosition(f"The heap {quoted(word)} is too large. The limit is {limit}.")
    return int(word)


def write_heaps(heaps: tuple[int, ...]) -> str:
    return ",".join(map(str, heaps))


def typed_numbers(line: str, counts: range, how_to_type: Text) -> list[int]:
    """The numbers of a typed move. `counts` says how many numbers are allowed."""
    words = re.findall(r"[^\s,;+]+", line)
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,30}", word):
            reason = say("{word} is not a number. {how}", word=quoted(word), how=how_to_type)
            raise Refusal(reason)
    if len(words) < counts.start:
        raise Refusal(say("A number is missing. {how}", how=how_to_type))
    if len(words) not in counts:
        raise Refusal(say("That is too many numbers. {how}", how=how_to_type))
    return [int(word) for word in words]
