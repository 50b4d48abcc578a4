"""Simulated pupils. They see only what is on show, and press the cabinet's buttons.

A pupil is a function of the cabinet and a random generator, which marks one move.
"""

from collections import Counter

from tests import brute, pupil


def press_move(cabinet, row, count):
    cabinet.press(*[f"row{row + 1}"] * count)


def all_moves(cabinet):
    heaps = pupil.heaps(cabinet.position)
    return [(row, count) for row, heap in enumerate(heaps) for count in range(1, heap + 1)]


def left_by(cabinet, row, count):
    heaps = pupil.heaps(cabinet.position)
    heaps[row] -= count
    return heaps


def right_moves(cabinet):
    if cabinet.picture.lesson.is_split:
        size = next(pupil.bundles(max(pupil.heaps(cabinet.position))))
        return [move for move in all_moves(cabinet) if move[1] == size]
    good = brute.winning_moves("nim", cabinet.position, cabinet.ending)
    return [m for m in all_moves(cabinet) if ",".join(map(str, left_by(cabinet, *m))) in good]


def choosing(wanted):
    """A pupil who picks among the moves that `wanted` gives, and guesses if there are none."""

    def mark(cabinet, random):
        if not cabinet.picture.lamps.marked:  # after three slips, the coach has marked the move
            press_move(cabinet, *random.choice(wanted(cabinet) or all_moves(cabinet)))

    return mark


def by_a_false_rule(rule):
    """Knows the first two parts. In the third, follows the rule, and counts as well as can be."""

    def wanted(cabinet):
        right = right_moves(cabinet)
        if cabinet.picture.badges < 2:
            return right
        allowed = [
            move for move in all_moves(cabinet) if rule(pupil.heaps(cabinet.position), *move)
        ]
        return [move for move in allowed if move in right] or allowed

    return choosing(wanted)


def leaves_twin_rows(cabinet):
    def paired(heaps):
        return not any(times % 2 for heap, times in Counter(heaps).items() if heap)

    return [move for move in all_moves(cabinet) if paired(left_by(cabinet, *move))]


def marks_until_yes(cabinet, random):
    if cabinet.picture.lamps.marked:
        return
    moves = all_moves(cabinet)
    for row, _ in moves:  # each press of a row marks one more
        cabinet.press(f"row{row + 1}")
        if cabinet.preview is not False:
            break
    if not cabinet.preview:
        cabinet.press(*["less"] * len(cabinet.picture.lamps.marked))
        press_move(cabinet, *random.choice(moves))


def takes_every_hint(cabinet, random):
    cabinet.ask("hint")


knows_the_method = choosing(right_moves)
knows_twin_rows = choosing(leaves_twin_rows)
guesses = choosing(all_moves)
longest_row = by_a_false_rule(lambda heaps, row, count: heaps[row] == max(heaps))
nim_sum = by_a_false_rule(lambda heaps, row, count: count == sum(pupil.without_twin(heaps)))


def turns(cabinet, until=lambda cabinet: False):
    """Stops at each of the visitor's turns in a lesson, and presses GO on every other page.

    GO accepts a rest, and so ends the lesson.
    """
    for _ in range(2000):
        cabinet.let_the_machine_move()
        if not cabinet.picture.lesson or until(cabinet):
            return
        if cabinet.picture.phase == "visitor":
            yield
            cabinet.press("go")
        else:
            cabinet.choose("go")
    raise AssertionError("The lesson never ends.")


def take_lesson(cabinet, mark, random, until=lambda cabinet: False):
    for _ in turns(cabinet, until):
        mark(cabinet, random)
