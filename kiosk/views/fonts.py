"""Finds a font for each letter: the house font, one of our faces, or one that is installed."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import category

from kiosk.theme.files import OUR_FONTS

if TYPE_CHECKING:
    import pygame.freetype

# Scripts are named by their ISO 15924 codes. Digits, spaces and most punctuation are COMMON.
LATIN, COMMON = "Latn", "Zyyy"
CJK = frozenset({"Hani", "Hira", "Kana", "Hang", "Bopo"})
NEED_NO_SHAPING = CJK | {LATIN, COMMON, "Cyrl", "Grek"}
REGULAR, BOLD = 400, 700
IN_EVERY_FACE = re.compile(r"[ -~\xa0-\xac\xae-\xff’…–−œ]*")
REFUSED = ("Cc", "Cs", "Zl", "Zp")  # the Unicode categories of controls and line ends

# Noto's CJK file holds a font for each region, because they draw the same character differently.
CJK_REGIONS = {"ja": 0, "ko": 1, "zh_TW": 3, "zh_Hant": 3, "zh_HK": 4, "": 2}
# Prefixes of the font files' names: first Noto, then fonts of Linux, Windows and macOS.
CJK_FILES = ("notosanscjk", "droidsansfallback", "msyh", "yugothr", "hiragino sans gb")
GENERAL_FILES = ("dejavusans.", "segoeui.", "nirmala.", "arial unicode", "arial.")
SYMBOL_FILES = ("notosanssymbols", "notosansmath", "symbola", "seguisym")
MOST_SEARCHES = 4  # through all the installed fonts


class Face(Enum):
    """Jost for headings, and Atkinson Hyperlegible for all else."""

    TEXT = OUR_FONTS["TEXT"]
    BOLD = OUR_FONTS["BOLD"]
    HEADING = OUR_FONTS["HEADING"]


class Font(NamedTuple):
    file: Path
    member: int | None = None  # of a file with several: a region of Noto's CJK, or a weight


class Fonts(NamedTuple):
    """The inputs that decide which font draws a letter."""

    face: Face
    language: str = ""
    house_font: Path | None = None

    @property
    def first(self) -> Font:
        if not self.house_font:
            return Font(self.face.value)
        return _at_weight(self.house_font, BOLD if self.face is Face.BOLD else REGULAR)

    def first_has(self, words: str) -> bool:
        """Whether the first font can draw the words alone, with pygame's plain font module."""
        if not self.house_font and IN_EVERY_FACE.fullmatch(words):
            return True
        return not self.first.member and all(has_glyph(self.first.file, each) for each in words)


@lru_cache(maxsize=4096)
def font_for(letters: str, script: str, fonts: Fonts) -> Font | None:
    """The best font that has all of these letters, which belong to text in this script."""
    for file in _candidates(letters[0], script, fonts):
        if all(has_glyph(file, letter) for letter in letters):
            if file == fonts.house_font and fonts.first.member:
                if script in NEED_NO_SHAPING:
                    return fonts.first
                if _at_weight(file, REGULAR).member:
                    continue  # only its default weight can be shaped, and that is not regular
            if not file.name.startswith("NotoSansCJK-"):
                return Font(file)
            region = next(code for code in CJK_REGIONS if fonts.language.startswith(code))
            return Font(file, CJK_REGIONS[region])
    return None


@cache
def _at_weight(file: Path, weight: int) -> Font:
    """The named style of a variable font that is nearest to this weight, unless its default is."""
    from fontTools.ttLib import TTFont

    try:
        with TTFont(file, fontNumber=0, lazy=True) as font:
            default = {axis.axisTag: axis.defaultValue for axis in font["fvar"].axes}
            styles = [default, *(style.coordinates for style in font["fvar"].instances)]
    except Exception:  # it is not variable; and fontTools has no one error for what it cannot read
        return Font(file)
    wanted = default | {"wght": weight}
    distances = [sum(abs(style[axis] - wanted[axis]) for axis in default) for style in styles]
    return Font(file, distances.index(min(distances)) << 16 or None)  # as FreeType numbers them


def _candidates(letter: str, script: str, fonts: Fonts) -> Iterator[Path]:
    from fontTools.unicodedata import script_name

    if fonts.house_font:
        yield fonts.house_font
    # Jost has only part of Cyrillic, and a word in two fonts looks broken.
    if script == LATIN or letter.isascii():
        yield fonts.face.value
    weight = "bold" if fonts.face is Face.BOLD else "regular"
    family = "cjk" if script in CJK else script_name(script).replace(" ", "").lower()
    names = [f"notosans{each}-{w}." for each in (family, "") for w in (weight, "regular")]
    for name in (*names, *(CJK_FILES if script in CJK else ()), *GENERAL_FILES, *SYMBOL_FILES):
        yield from _named(name)
    yield from (fonts.face.value, Face.HEADING.value)
    yield from _any_with(letter if script in (LATIN, COMMON) else script, letter)


_found: dict[str, list[Path]] = {}


def _any_with(group: str, letter: str) -> list[Path]:
    """Opening every font is slow, so it is done once for a script, with one of its letters."""
    if not letter.isalpha():
        group = letter
    if group not in _found:
        if len(_found) >= MOST_SEARCHES:
            return sorted({file for files in _found.values() for file in files})
        _found[group] = [file for file in installed() if has_glyph.__wrapped__(file, letter)]
    return _found[group]


@cache
def _named(start: str) -> list[Path]:
    return [file for file in installed() if file.name.lower().startswith(start)]


@cache
def installed() -> list[Path]:
    """Found by folder, because Raspberry Pi OS Lite has no fontconfig."""
    import platformdirs

    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    folders = [Path(folder, "fonts") for folder in shared.split(":")]
    folders += [platformdirs.user_data_path() / "fonts", Path("/System/Library/Fonts")]
    folders += [Path("/Library/Fonts"), Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")]
    files = (Path(top, name) for f in folders for top, _, names in os.walk(f) for name in names)
    return sorted(
        file
        for file in files
        if file.suffix.lower() in (".ttf", ".otf", ".ttc")
        and not re.search("(?i)color.?emoji|lastresort", file.name)  # these cannot be used as text
    )


@lru_cache(maxsize=8192)
def has_glyph(file: Path, letter: str) -> bool:
    try:
        return open_font(file).get_metrics(letter, size=12) != [None]
    except (OSError, RuntimeError):  # a damaged file, or one that cannot be scaled
        return False


@lru_cache(maxsize=24)
def open_font(file: Path, index: int = 0) -> "pygame.freetype.Font":
    import pygame.freetype

    pygame.freetype.init()
    font = pygame.freetype.Font(str(file), font_index=index)
    font.origin = True  # a position names the baseline
    return font


def script_of(letter: str) -> str:
    """The letter's script. Special punctuation has one too: the Arabic comma is Arabic."""
    from fontTools import unicodedata

    script = unicodedata.script(letter)
    if script in (COMMON, "Zinh"):
        users = unicodedata.script_extension(letter)
        if (users & CJK and LATIN not in users) or "\uff00" <= letter <= "\uffef":
            return "Hani"
        return next((each for each in ("Arab", "Deva") if each in users), COMMON)
    return str(script)


def missing_letters(words: str, language: str, house_font: Path | None) -> dict[str, list[str]]:
    """The letters that no font has, by the Debian package to install ("" if none is known)."""
    fonts, missing = Fonts(Face.TEXT, language, house_font), defaultdict(list)
    for letter in sorted(set(words)):
        if IN_EVERY_FACE.fullmatch(letter) or invisible(letter) or category(letter) in REFUSED:
            continue
        if font_for(letter, script_of(letter), fonts) is None:
            missing[_package(letter)].append(letter)
    return missing


def invisible(letter: str) -> bool:
    """A joiner, a mark of direction or a variation selector needs no glyph."""
    return category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f" or letter >= "\U000e0000"


def _package(letter: str) -> str:
    if script_of(letter) in CJK:
        package, file = "fonts-noto-cjk", "notosanscjk"
    elif script_of(letter) == COMMON and letter >= "\u2600":
        package, file = "fonts-symbola", "symbola"
    else:
        package, file = "fonts-noto-core", "notosansarabic"
    return "" if _named(file) else package
