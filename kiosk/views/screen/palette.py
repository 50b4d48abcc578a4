"""The colours: dark blue enamel and brass, or black and white for high contrast."""

from typing import NamedTuple

Colour = tuple[int, int, int]


class Palette(NamedTuple):
    enamel: Colour = (22, 44, 86)  # the middle of the background
    night: Colour = (7, 13, 29)  # its corners, and shadows
    panel: Colour = (9, 18, 39)
    brass: Colour = (212, 170, 94)
    rule: Colour = (118, 101, 70)  # lines that only decorate
    text: Colour = (251, 242, 219)
    quiet: Colour = (186, 201, 226)
    unlit: Colour = (122, 137, 166)  # the lettering of a dark sign
    button: Colour = (33, 62, 118)
    bright: Colour = (255, 192, 84)
    ink: Colour = (10, 18, 38)  # on `bright`, `brass` and `text`
    alert: Colour = (255, 150, 115)
    wash: Colour = (64, 33, 43)  # behind `alert`
    good: Colour = (122, 216, 170)  # twins, and right moves
    machine: Colour = (140, 170, 235)  # the machine's side of the gauge, and its last move


ENAMEL = Palette()
HIGH_CONTRAST = Palette(
    enamel=(0, 0, 0),
    night=(0, 0, 0),
    panel=(0, 0, 0),
    brass=(255, 255, 255),
    rule=(170, 170, 170),
    text=(255, 255, 255),
    quiet=(255, 255, 255),
    unlit=(170, 170, 170),
    button=(0, 0, 0),
    bright=(255, 230, 0),
    ink=(0, 0, 0),
    alert=(255, 200, 120),
    wash=(70, 20, 0),
    good=(110, 255, 160),
    machine=(130, 200, 255),
)


def mix(a: tuple[int, ...], b: tuple[int, ...], share_of_b: float) -> tuple[int, ...]:
    return tuple(round(x + (y - x) * share_of_b) for x, y in zip(a, b, strict=True))
