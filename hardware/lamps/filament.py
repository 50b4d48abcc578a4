"""How a lamp fades, on a strip and on the screen alike: it warms quickly and cools slowly."""

FULL_HEAT = 8
HEAT_SECONDS = 1 / 15  # between two steps
WARMING = 3  # heat gained in a step; cooling loses one


def faded(heat: int, target: int, steps: int = 1, *, is_new: bool) -> int:
    """The heat after these steps. A new fade cools one more, so that a press shows at once."""
    if target > heat:
        return min(target, heat + WARMING * steps)
    return max(target, heat - steps - (1 if is_new else 0))
