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
from kiosk.views.fonts import COMMON, LATIN, Font, Fonts, font_for, invisible, open_font, script_of
from kiosk.views.screen.palette import Colour

NON_JOINER = "\u200c"
TAG_DIGITS = 120
HIGH, LOW = 0xE0100, 0xE0100 + TAG_DIGITS  # two ranges of variation selectors
TAG = re.compile("[\U000e0100-\U000e01ef]{2}")


class Run(NamedTuple):
    text: str
    font: Font
    script: str

    def width(self, pixels: int) -> int:
        if self.font.region is None:
            return _shaper(self.font, pixels, self.script).size(self.text)[0]
        metrics = open_font(*self.font).get_metrics(self.text, size=pixels)
        return round(sum(glyph[4] for glyph in metrics if glyph))

    def draw(self, line: pygame.Surface, x: int, base: int, pixels: int, colour: Colour) -> None:
        if self.font.region is not None:  # only the freetype module can choose a font in a file
            open_font(*self.font).render_to(line, (x, base), self.text, colour, size=pixels)
        elif self.width(pixels):  # SDL refuses to render what has no width
            font = _shaper(self.font, pixels, self.script)
            line.blit(font.render(self.text, True, colour), (x, base - font.get_ascent()))


@lru_cache(maxsize=32)
def _shaper(font: Font, pixels: int, script: str) -> pygame.font.Font:
    pygame.font.init()
    shaper = pygame.font.Font(font.file, pixels)
    shaper.set_script(script)
    return shaper


@lru_cache(maxsize=512)
def runs(line: str, fonts: Fonts, right_to_left: bool) -> tuple[Run, ...]:
    """The runs from left to right. `right_to_left` is the direction of the whole text."""
    clusters: list[str] = graphemes(line, True)  # each is a letter with its marks
    if right_to_left or has_right_to_left(line):
        clusters = _left_to_right(clusters, right_to_left)
    shown = (each for each in clusters if not all(map(invisible, each)))
    return tuple(
        Run("".join(each if font.region is None else _visible(each) for each in run), font, script)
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

    So each cluster goes in as its first character and a tag of two marks, which take that
    character's direction. The tag tells which cluster it is, and whether it was turned round.
    """
    tagged = "".join(
        ("." if ord(cluster[0]) >= HIGH else cluster[0])
        + chr(HIGH + number // TAG_DIGITS)
        + chr(LOW + number % TAG_DIGITS)
        for number, cluster in enumerate(clusters)
    )
    ordered = []
    for tag in TAG.findall(str(get_display(tagged, base_dir="R" if right_to_left else "L"))):
        high, low = sorted(map(ord, tag))
        cluster = clusters[(high - HIGH) * TAG_DIGITS + low - LOW]
        ordered.append(cluster if tag[0] < tag[1] else _turned(cluster))
    return ordered


def _turned(cluster: str) -> str:
    if cluster.endswith(NON_JOINER):  # HarfBuzz does not keep it with the letter before it
        return NON_JOINER + cluster[:-1]
    return chr(mirrored(ord(cluster[0])) or ord(cluster[0])) + cluster[1:]
