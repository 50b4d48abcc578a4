"""Draws a line that needs more than one font, or a script other than Latin.

The line is put in order from left to right by the Unicode bidirectional algorithm, and cut into
runs of one font and one script. HarfBuzz, which is inside pygame's font module, shapes each run.
pygame cannot tell HarfBuzz a direction, so an Arabic run is handed over from left to right as
well: HarfBuzz turns such a run round before it joins the letters.
"""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from bidi import get_display
from unicode_segmentation_rs import graphemes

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
    line = get_display(line, base_dir="R" if right_to_left else "L")
    clusters: list[str] = graphemes(line, True)  # each is a letter with its marks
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
