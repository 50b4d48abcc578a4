"""Fits words into a space, and renders them."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from kiosk.views.faces import Face
from kiosk.views.screen.palette import Colour

LEADING = 1.2
TRACKING = 0.1  # between a heading's capitals, as a share of their size
LONGEST_TEXT = 600
SPARE_FAMILIES = "dejavusans,notosans,notosanscjksc,arialunicodems,segoeui"


class Type(NamedTuple):
    file: str
    pixels: int
    tracked: bool

    def width(self, words: str) -> int:
        font = _font(self.file, self.pixels)
        if not self.tracked:
            return font.size(words)[0]
        gap = round(self.pixels * TRACKING)
        return sum(font.size(letter)[0] + gap for letter in words) - gap

    @property
    def height(self) -> int:
        return _font(self.file, self.pixels).get_height()

    def render(self, words: str, colour: Colour) -> pygame.Surface:
        font = _font(self.file, self.pixels)
        line = pygame.Surface((max(0, self.width(words)), self.height), pygame.SRCALPHA)
        x = 0
        for piece in words if self.tracked else [words]:
            if width := font.size(piece)[0]:  # SDL refuses to render what has no width
                line.blit(font.render(piece, True, colour), (x, 0))
            x += width + round(self.pixels * TRACKING)
        return line


class Fitted(NamedTuple):
    type: Type
    lines: tuple[tuple[str, int], ...]  # each with its width
    cut: bool


@lru_cache(maxsize=48)
def _font(file: str, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(file, pixels)


@cache
def has_glyph(file: str, letter: str) -> bool:
    import pygame.freetype

    pygame.freetype.init()
    return pygame.freetype.Font(file, 12).get_metrics(letter) != [None]


def _file_for(face: Face, words: str) -> str:
    """Staff may add a language whose letters our faces lack."""
    unusual = {letter for letter in words if letter > "\xff" and letter not in "’…–−œ"}
    for file in (str(face.value), str(Face.HEADING.value)):
        if all(has_glyph(file, letter) for letter in unusual):
            return file
    spares = filter(None, map(_spare_font, SPARE_FAMILIES.split(",")))
    covering = (file for file in spares if all(has_glyph(file, letter) for letter in unusual))
    return next(covering, str(face.value))


@cache
def _spare_font(family: str) -> str | None:
    return pygame.font.match_font(family)


def printable(words: str) -> str:
    """One line, without the characters that have no width or that SDL refuses."""
    kept = (
        letter if letter.isprintable() or letter == "\xa0" else " "
        for letter in unicodedata.normalize("NFC", words[:LONGEST_TEXT])
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )
    return " ".join(filter(None, "".join(kept).split(" ")))


def _wrap(words: str, type: Type, width: int) -> list[str]:
    lines: list[str] = []
    for word in words.split(" "):
        if lines and type.width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _shortened(line: str, type: Type, width: int) -> str:
    line = line[: 4 * width // type.pixels + 1]
    while line and type.width(f"{line}…") > width:
        line = line[:-1]
    return f"{line.rstrip()}…"


@lru_cache(maxsize=1024)
def fit(words: str, face: Face, largest: int, smallest: int, width: int, height: int) -> Fitted:
    """The largest type in which the words fit. If even the smallest is too large they are cut."""
    words = words if words.isascii() and words.isprintable() else printable(words)
    words = words[:LONGEST_TEXT].strip()
    file, tracked = _file_for(face, words), face is Face.HEADING and not words.isdigit()
    pixels = max(1, min(largest, int(height / LEADING)))
    while True:
        type = Type(file, pixels, tracked)
        if (whole := type.width(words)) <= width:
            return Fitted(type, ((words, whole),) if words else (), cut=False)
        room = max(1, int(height / (pixels * LEADING)))
        lines = _wrap(words, type, width)
        if len(lines) <= room and all(type.width(line) <= width for line in lines):
            # A sentence to a line reads best, and then lines of about the same length.
            sentences = re.split(r"(?<=[.?!:]) ", words)
            even = _wrap(words, type, int(1.15 * whole / len(lines)))
            lines = next(
                better
                for better in (sentences, even, lines)
                if len(better) == len(lines) and max(map(type.width, better)) <= width
            )
            return Fitted(type, tuple((line, type.width(line)) for line in lines), cut=False)
        if pixels <= smallest:
            lines = (
                [*lines[: room - 1], " ".join(lines[room - 1 :])] if len(lines) > room else lines
            )
            lines = [ln if type.width(ln) <= width else _shortened(ln, type, width) for ln in lines]
            return Fitted(type, tuple((line, type.width(line)) for line in lines), cut=True)
        pixels = max(smallest, min(pixels - 1, int(pixels * 0.94)))
