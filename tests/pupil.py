"""A pupil who knows the rules and can count, and does just what an English sentence says.

It works on the notation of `tests.brute`, and shares no code with the explainers. A sentence that
it does not know is an error, so that no new advice goes unchecked.
"""

import re
from collections import Counter

from tests import brute


def heaps(text):
    return [int(word) for word in text.split(",")]


def rows(text):
    return [heap for heap in heaps(text) if heap]


def bundles(heap):
    """By taking away the biggest that fits, as a child would."""
    for size in (8, 4, 2, 1):
        if heap >= size:
            heap -= size
            yield size


def without_twin(numbers):
    counts = Counter(size for heap in numbers for size in bundles(heap))
    return sorted((size for size, count in counts.items() if count % 2), reverse=True)


def first_row(before, after):
    """The row, from 1, in which a move starts."""
    old, new = (re.split("[,/]", text) for text in (before, after))
    return next(row for row, pair in enumerate(zip(old, new, strict=True), 1) if len(set(pair)) > 1)


def pairs_in(words):
    return [sorted(map(int, pair)) for pair in re.findall(r"(\d+)–(\d+)", words)]


def pieces(grid):
    """The sizes of the separate groups of lamps, and their shapes up to turning and flipping."""
    lit = {
        complex(row, at)
        for row, line in enumerate(grid.split("/"))
        for at, mark in enumerate(line)
        if mark == "x"
    }
    while lit:
        piece = [lit.pop()]
        for cell in piece:
            piece += (near := {cell + step for step in (1, -1, 1j, -1j)} & lit)
            lit -= near
        views = (
            sorted(((c * turn).real, (c * turn).imag * flip) for c in piece)
            for turn in (1, -1, 1j, -1j)
            for flip in (1, -1)
        )
        yield min(tuple((a - view[0][0], b - view[0][1]) for a, b in view) for view in views)


def halves_match(name, grid):
    shapes = Counter(shape for shape in pieces(grid) if name == "nimbi" or len(shape) > 1)
    return not any(count % 2 for count in shapes.values())


# Each aim says which positions a pupil may leave. All of those must win.
AIMS = {
    r"Take all that are left\.|Press both rows, and take all\.": lambda n, p, m: not rows(m),
    r"Leave me just one\.": lambda n, p, m: rows(m) == [1],
    r"Leave only 1s, an odd number of them\.": (
        lambda n, p, m: set(rows(m)) == {1} and len(rows(m)) % 2
    ),
    r"Make twins: two rows of the same size\.": (
        lambda n, p, m: len(rows(m)) == 2 and len(set(rows(m))) == 1
    ),
    r"Take the whole row that has no twin\.": (
        lambda n, p, m: len(rows(m)) == 2 and len(set(rows(m))) == 1 and len(rows(p)) == 3
    ),
    r"Take the one bundle with no twin\.": lambda n, p, m: (
        [sum(heaps(p)) - sum(heaps(m))] == without_twin(heaps(p))
        and without_twin(heaps(p))[0] in bundles(heaps(p)[first_row(p, m) - 1])
    ),
    r"Leave only whole groups of 4\.": lambda n, p, m: int(m) % 4 == 0,
    r"Leave whole groups of 4, and 1 more\.": lambda n, p, m: int(m) % 4 == 1,
    r"Leave one of: (.*)\.": (
        lambda n, p, m, pairs: (
            len(rows(m)) <= 2 and sorted([0, 0, *rows(m)])[-2:] in pairs_in(pairs)
        )
    ),
    r"Pair the 5s, and the 3s and 6s\.": (
        lambda n, p, m: not heaps(m).count(5) % 2 and not sum(h in (3, 6) for h in heaps(m)) % 2
    ),
    r"Leave me no move to make\.": lambda n, p, m: not brute.moves(n, m),
    r"Leave two separate halves that match\.": lambda n, p, m: halves_match(n, m),
}
# Each of these says what is wrong with a position that was left.
FAULTS = {
    r"A bundle of (\d+) has no twin\.": lambda m, size: int(size) in without_twin(heaps(m)),
    r"That does not leave only twins\.": lambda m: any(n % 2 for n in Counter(rows(m)).values()),
    r"That leaves an even number of 1s\.": lambda m: set(rows(m)) == {1} and len(rows(m)) % 2 == 0,
    r"Whoever takes the last one loses\.": lambda m: not rows(m),
    r"That does not leave whole groups of 4\.": lambda m: int(m) % 4,
    r"You need groups of 4, and 1 more\.": lambda m: int(m) % 4 != 1,
    r"(\d+)–(\d+) is not a winning pair\.": lambda m, *pair: sorted(rows(m)) == [*map(int, pair)],
    r"That leaves an odd number of 5s\.": lambda m: heaps(m).count(5) % 2,
    r"That leaves a 3 or a 6 unpaired\.": (lambda m: sum(heap in (3, 6) for heap in heaps(m)) % 2),
    r"That move lets me win\.": lambda m: True,
}


def _find(table, sentence):
    for pattern, check in table.items():
        if found := re.fullmatch(pattern, sentence):
            return check, found.groups()
    return None, ()


def fault_is_there(sentence, move):
    """`None` if the sentence names no fault."""
    check, values = _find(FAULTS, sentence)
    return check and bool(check(move, *values))


def moves_that_obey(name, position, sentence):
    """Every move that follows this advice in full. `None` if it leaves part of the move open."""
    check, values = _find(AIMS, sentence)
    if check:
        return {
            move for move in brute.moves(name, position) if check(name, position, move, *values)
        }
    if sentence == "Find the biggest bundle with no twin.":
        # How many to keep is the next step of the method: just the twins that the others need.
        numbers = heaps(position)
        return {
            ",".join(map(str, [*numbers[:row], sum(without_twin(others)), *numbers[row + 1 :]]))
            for row, heap in enumerate(numbers)
            if without_twin(numbers)[0] in bundles(heap)
            for others in [numbers[:row] + numbers[row + 1 :]]
        }
    assert re.fullmatch(r"A winning move starts in row \d\.", sentence), sentence
    return None
