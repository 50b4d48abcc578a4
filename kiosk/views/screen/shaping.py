"""Draws a line that needs more than one font, or a script other than Latin.

The line is put in order from left to right by the Unicode bidirectional algorithm, and cut into
runs of one font and one script. HarfBuzz, which is inside pygame's font module, shapes each run.
pygame cannot tell HarfBuzz a direction, so an Arabic run is handed over from left to right as
well: HarfBuzz turns such a run round before it joins the letters.
"""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from bidi import get_display
from fontTools.unicodedata import mirrored
from unicode_segmentation_rs import graphemes

from kiosk.i18n.language import has_right_to_left
from kiosk.views.fonts import (
    CJK,
    COMMON,
    LATIN,
    Font,
    Fonts,
    font_for,
    invisible,
    open_font,
    script_of,
)
from kiosk.views.screen.palette import Colour

NON_JOINER = "\u200c"
TAG_DIGITS = 120
HIGH, LOW = 0xE0100, 0xE0100 + TAG_DIGITS  # two ranges of variation selectors
_HIGH, _LOW = (f"[{chr(first)}-{chr(first + TAG_DIGITS - 1)}]" for first in (HIGH, LOW))
TAGGED = re.compile(f".(?P<forwards>{_HIGH}{_LOW})|(?P<backwards>{_LOW}{_HIGH}).|.")


class TextRun(NamedTuple):
    text: str
    font: Font
    script: str

    def width(self, pixels: int) -> int:
        if self.font.member is None:
            return _shaper(self.font, pixels, self.script).size(self.text)[0]
        size = 40 if self.script in CJK else pixels  # CJK is square, so one size tells them all
        return round(pixels * sum(_advance(self.font, letter, size) for letter in self.text))

    def draw(self, line: pygame.Surface, x: int, base: int, pixels: int, colour: Colour) -> None:
        if self.font.member is not None:  # only the freetype module can choose a font in a file
            open_font(*self.font).render_to(line, (x, base), self.text, colour, size=pixels)
        elif self.width(pixels):  # SDL refuses to render what has no width
            font = _shaper(self.font, pixels, self.script)
            line.blit(font.render(self.text, True, colour), (x, base - font.get_ascent()))


@lru_cache(maxsize=4096)
def _advance(font: Font, letter: str, size: int) -> float:
    """A character's width, as a share of its size."""
    (glyph,) = open_font(*font).get_metrics(letter, size=size)
    return glyph[4] / size if glyph else 1


@lru_cache(maxsize=32)
def _shaper(font: Font, pixels: int, script: str) -> pygame.font.Font:
    pygame.font.init()
    shaper = pygame.font.Font(font.file, pixels)
    shaper.set_script(script)
    return shaper


@lru_cache(maxsize=512)
def runs(line: str, fonts: Fonts, right_to_left: bool) -> tuple[TextRun, ...]:
    """The runs from left to right. `right_to_left` is the direction of the whole text."""
    # A cluster is a letter with its marks.
    clusters: list[str] = graphemes(re.sub(f"{_HIGH}|{_LOW}", "", line), True)
    if right_to_left or has_right_to_left(line):
        clusters = _left_to_right(clusters, right_to_left)
    shown = (each for each in clusters if not all(map(invisible, each)))
    return tuple(
        TextRun(
            "".join(each if font.member is None else _visible(each) for each in run), font, script
        )
        for (font, script), run in groupby(shown, lambda each: _font_and_script(each, fonts))
    )


def _visible(cluster: str) -> str:
    return "".join(letter for letter in cluster if not invisible(letter))


@lru_cache(maxsize=2048)
def _font_and_script(cluster: str, fonts: Fonts) -> tuple[Font, str]:
    letters = _visible(cluster)
    script = script_of(letters[0])
    script = LATIN if script == COMMON else script
    font = font_for(letters, script, fonts) or font_for(letters[0], script, fonts)
    return font or fonts.first, script


def _left_to_right(clusters: list[str], right_to_left: bool) -> list[str]:
    """The library moves single characters, and neither mirrors brackets nor says what it moved.

    So a bracket, or a letter with marks, goes in as one character and a tag of two marks, which
    take that character's direction. The tag tells which it was, and whether it was turned round.
    """
    line = "".join(
        cluster[0] + chr(HIGH + number // TAG_DIGITS) + chr(LOW + number % TAG_DIGITS)
        if len(cluster) > 1 or mirrored(ord(cluster))
        else cluster
        for number, cluster in enumerate(clusters)
    )
    ordered = []
    for found in TAGGED.finditer(get_display(line, base_dir="R" if right_to_left else "L")):
        if tag := found["forwards"] or found["backwards"]:
            high, low = sorted(map(ord, tag))
            cluster = clusters[(high - HIGH) * TAG_DIGITS + low - LOW]
            ordered.append(cluster if found["forwards"] else _turned(cluster))
        else:
            ordered.append(found[0])
    return ordered


def _turned(cluster: str) -> str:
    if cluster.endswith(NON_JOINER):  # HarfBuzz does not keep it with the letter before it
        return NON_JOINER + cluster[:-1]
    return chr(mirrored(ord(cluster[0])) or ord(cluster[0])) + cluster[1:]
