"""Colours: how people write them, how they mix, and whether one can be read on another."""

import colorsys
import re
from collections.abc import Iterable
from typing import NamedTuple

Colour = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
READABLE = 4.5  # the contrast that WCAG 2 asks of text, at level AA


class HouseColours(NamedTuple):
    """The four colours from which all other shades are derived."""

    background: Colour = (22, 44, 86)
    text: Colour = (251, 242, 219)
    accent: Colour = (212, 170, 94)
    lamp: Colour = (255, 192, 84)


DEFAULT_COLOURS = HouseColours()


def house_colours(
    background: Colour, text: Colour | None, accent: Colour | None, lamp: Colour | None
) -> HouseColours:
    """The colours that staff gave. Those left out are chosen to suit the background."""
    usual_text = DEFAULT_COLOURS.text if is_dark(background) else mix(background, BLACK, 0.9)
    return HouseColours(
        background,
        text or readable(usual_text, [background]),
        accent or readable(DEFAULT_COLOURS.accent, [background]),
        lamp or DEFAULT_COLOURS.lamp,
    )


def read_colour(typed: str) -> Colour:
    """From "#162c56", "162C56", "#fff", "22, 44, 86", "rgb(22 44 86)", "hsl(…)" or "dark red".

    Raises `ValueError` for anything else, and for a colour that is partly transparent.
    """
    typed = typed.strip().rstrip(";").lower()
    if digits := re.fullmatch(r"(?:#|0x|hex:? ?#?)? ?([0-9a-f]{6})(?:ff)?", typed):
        values = tuple(bytes.fromhex(digits[1]))
    elif numbers := re.fullmatch(r"(?:rgb:?)? ?\(?(?: *\d{1,3} *[,;/ ]){2} *\d{1,3} *\)?", typed):
        values = tuple(map(int, re.findall(r"\d+", numbers[0])))
    else:
        from PIL.ImageColor import getrgb  # slow to import

        values = getrgb(re.sub(r"[\s_-]", "", typed))
    if max(values) > 255 or min(values[3:], default=255) < 255:
        raise ValueError(typed)
    return values[0], values[1], values[2]


def to_hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def mix(a: Colour, b: Colour, share_of_b: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share_of_b) for x, y in zip(a, b, strict=True))
    return red, green, blue


def luminance(colour: Colour) -> float:
    """From 0 for black to 1 for white, as WCAG 2 defines it."""
    shares = (value / 255 for value in colour)
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(a: Colour, b: Colour) -> float:
    """From 1 for the same colour to 21 for black on white."""
    darker, lighter = sorted((luminance(a), luminance(b)))
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(colour: Colour) -> bool:
    return contrast(colour, WHITE) > contrast(colour, BLACK)


def lightened(colour: Colour, background: Colour, least: float) -> Colour:
    """Just light enough for this contrast on a dark background, and as vivid as before."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(value / 255 for value in colour))
    while contrast(colour, background) < least and lightness < 1:
        lightness = min(1, lightness + 0.01)
        red, green, blue = (round(255 * v) for v in colorsys.hls_to_rgb(hue, lightness, saturation))
        colour = red, green, blue
    return colour


def readable(colour: Colour, backgrounds: Iterable[Colour], least: float = READABLE) -> Colour:
    """The colour, made just light or dark enough to have this contrast on all the backgrounds."""
    backgrounds = list(backgrounds)
    strongest = WHITE if is_dark(backgrounds[0]) else BLACK
    for percent in range(100):
        shade = mix(colour, strongest, percent / 100)
        if all(contrast(shade, background) >= least for background in backgrounds):
            return shade
    return strongest
