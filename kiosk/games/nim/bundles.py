"""What a position of Nim asks of someone who plays by bundles and twins."""

from kiosk.games.nim_sum import nim_sum
from kiosk.games.rows import Heaps
from kiosk.games.rules import Ending


def in_misere_endgame(heaps: Heaps, ending: Ending) -> bool:
    """Misere differs from normal play only once a move can leave nothing but single lamps."""
    return ending is Ending.MISERE and sum(heap > 1 for heap in heaps) <= 1


def needs_bundles(heaps: Heaps, ending: Ending = Ending.NORMAL) -> bool:
    """False where it is enough to compare whole rows."""
    rows = list(filter(None, heaps))
    simple = len(rows) <= 2 or (len(rows) == 3 and len(set(rows)) == 2)
    return not simple and not in_misere_endgame(heaps, ending)


def biggest_bundle(lamps: int) -> int:
    return 1 << lamps.bit_length() >> 1


def one_bundle_must_go(heaps: Heaps) -> bool:
    return nim_sum(heaps).bit_count() == 1


def needs_the_cover(heaps: Heaps) -> bool:
    return nim_sum(heaps).bit_count() > 1


def longest_row_fails(heaps: Heaps) -> bool:
    """The position can be won, but not by the wrong rule "take from the longest row"."""
    return bool(nim_sum(heaps)) and not max(heaps) & biggest_bundle(nim_sum(heaps))


def taking_the_nim_sum_fails(heaps: Heaps) -> bool:
    """The position can be won, but not by the wrong rule "take as many as have no twin"."""
    total = nim_sum(heaps)
    return bool(total) and all(heap & total != total for heap in heaps)
