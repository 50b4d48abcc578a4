"""Fits words into a space, and renders them."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pygame

from kiosk.i18n import LONGEST_TEXT
from kiosk.i18n.language import has_right_to_left, upper
from kiosk.views.fonts import REFUSED, Face, Fonts
from kiosk.views.screen.palette import Colour

if TYPE_CHECKING:
    from kiosk.views.screen.shaping import TextRun

LEADING = 1.2  # from one line to the next, as a share of the letters' size
TALL_LEADING = 1.55
TRACKING = 0.1  # the space added between a heading's capitals, as a share of their size
SENTENCE_END = re.compile(r"(?<=[.?!:؟।]) |(?<=[。？！])(?=\w)")

_LATIN = " -\u02ff\u1e00-\u1eff\u2010-\u2027\u2030-\u205e\u20a0-\u20bf\u2100-\u22ff"
LATIN = re.compile(f"[{_LATIN}]*")
# Greek is left out: its capitals drop some accents and gain others, by rules that Python lacks.
TAKES_CAPITALS = re.compile(f"[{_LATIN}\u0400-\u052f]*")
TALL = re.compile("[\u0600-\u109f\u1780-\u17ff]")  # Arabic, and South and South-East Asia


class Writing(NamedTuple):
    """What is the same for all the text on a screen."""

    language: str = ""
    right_to_left: bool = False
    house_font: Path | None = None


class Type(NamedTuple):
    fonts: Fonts
    pixels: int
    tracked: bool
    shaped: bool  # False for Latin text in one font, which needs none of `shaping`
    right_to_left: bool
    leading: float

    def width(self, words: str) -> int:
        size = self._shaped_size if self.shaped else _font(self.fonts, self.pixels).size
        if not self.tracked:
            return size(words)[0]
        gap = round(self.pixels * TRACKING)
        return sum(size(letter)[0] + gap for letter in words) - gap

    @property
    def height(self) -> int:
        return _font(self.fonts, self.pixels).get_height() + 2 * self._margin

    def render(self, words: str, colour: Colour) -> pygame.Surface:
        font = _font(self.fonts, self.pixels)
        line = pygame.Surface((max(0, self.width(words)), self.height), pygame.SRCALPHA)
        x, base = 0, self._margin + font.get_ascent()
        for piece in words if self.tracked else [words]:
            if self.shaped:
                for run in self._runs(piece):
                    run.draw(line, x, base, self.pixels, colour)
                    x += run.width(self.pixels)
            elif width := font.size(piece)[0]:  # SDL refuses to render what has no width
                line.blit(font.render(piece, True, colour), (x, 0))
                x += width
            x += round(self.pixels * TRACKING)
        return line

    @property
    def _margin(self) -> int:
        """Room above and below, for marks that reach further than those of the first font."""
        return round(self.pixels * (self.leading - LEADING))

    def _runs(self, words: str) -> "tuple[TextRun, ...]":
        from kiosk.views.screen.shaping import runs

        return runs(words, self.fonts, self.right_to_left)

    def _shaped_size(self, words: str) -> tuple[int, int]:
        return sum(run.width(self.pixels) for run in self._runs(words)), self.pixels


class Fitted(NamedTuple):
    type: Type
    lines: tuple[tuple[str, int], ...]  # each with its width
    cut: bool


@lru_cache(maxsize=48)
def _font(fonts: Fonts, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(fonts.first.file, pixels)


def printable(words: str) -> str:
    """One line, without the characters that SDL refuses. Joiners and direction marks are kept."""
    kept = (
        " " if unicodedata.category(letter) in REFUSED else letter
        for letter in unicodedata.normalize("NFC", words[:LONGEST_TEXT])
    )
    return " ".join(filter(None, "".join(kept).split(" ")))


def capitals(words: str, language: str) -> str:
    """A heading in capitals, if its script has them."""
    return upper(words, language) if TAKES_CAPITALS.fullmatch(words) else words


def _units(words: str, type: Type) -> list[str]:
    """The pieces between which a line may break, each with the space after it."""
    if not type.shaped or TAKES_CAPITALS.fullmatch(words):
        return re.findall("[^ ]+ *", words)
    from unicode_segmentation_rs import line_break_units

    return line_break_units(words)


def _wrap(units: list[str], type: Type, width: int, most: int) -> list[str]:
    """Break into lines. After `most` lines, the rest goes on one more line, not measured."""
    lines: list[str] = []
    for unit in units:
        if len(lines) > most or (lines and type.width((lines[-1] + unit).rstrip(" ")) <= width):
            lines[-1] += unit
        else:
            lines.append(unit)
    return lines


def _shortened(line: str, type: Type, width: int) -> str:
    if _fits([line], type, width):
        return line
    line = line[: 4 * width // type.pixels + 1]
    while line and type.width(f"{line}…") > width:
        line = line[:-1]
    return f"{line.rstrip()}…"


def _measured(lines: list[str], type: Type) -> tuple[tuple[str, int], ...]:
    return tuple((line.rstrip(" "), type.width(line.rstrip(" "))) for line in lines)


def _fits(lines: list[str], type: Type, width: int) -> bool:
    return all(type.width(line.rstrip(" ")) <= width for line in lines)


def _type_for(words: str, face: Face, writing: Writing) -> Type:
    fonts = Fonts(face, writing.language, writing.house_font)
    tracked = face is Face.HEADING and not words.isdigit() and bool(TAKES_CAPITALS.fullmatch(words))
    if LATIN.fullmatch(words) and "\xad" not in words and fonts.first_has(words):
        return Type(fonts, 1, tracked, False, False, LEADING)
    first_letter = next(filter(str.isalpha, words), "")
    right_to_left = has_right_to_left(words if writing.right_to_left else first_letter)
    leading = TALL_LEADING if TALL.search(words) else LEADING
    return Type(fonts, 1, tracked, True, right_to_left, leading)


@lru_cache(maxsize=1024)
def fit(
    words: str,
    face: Face,
    largest: int,
    smallest: int,
    width: int,
    height: int,
    writing: Writing = Writing(),  # noqa: B008
) -> Fitted:
    """The largest type in which the words fit. If even the smallest is too large they are cut."""
    words = words if words.isascii() and words.isprintable() else printable(words)
    words = words[:LONGEST_TEXT].strip()
    type = _type_for(words, face, writing)
    pixels = max(1, min(largest, int(height / type.leading)))
    while True:
        type = type._replace(pixels=pixels)
        if (whole := type.width(words)) <= width:
            return Fitted(type, ((words, whole),) if words else (), cut=False)
        room = max(1, int(height / pixels / type.leading))
        units = _units(words, type)
        lines = _wrap(units, type, width, room)
        if len(lines) <= room and _fits(lines, type, width):
            # Prefer one sentence on each line. The second choice is lines of about the same length.
            even = _wrap(units, type, int(1.15 * whole / len(lines)), room)
            lines = next(
                better
                for better in (SENTENCE_END.split(words), even, lines)
                if len(better) == len(lines) and _fits(better, type, width)
            )
            return Fitted(type, _measured(lines, type), cut=False)
        if pixels <= smallest:
            lines = [*lines[: room - 1], "".join(lines[room - 1 :])][: len(lines)]
            lines = [_shortened(line, type, width) for line in lines]
            return Fitted(type, _measured(lines, type), cut=True)
        pixels = max(smallest, min(pixels - 1, int(pixels * 0.94)))
