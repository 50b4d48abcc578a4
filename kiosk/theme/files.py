"""The theme's pictures and font. Each function raises `BadInput`, which names the file."""

import re
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from kiosk.errors import BadInput

MOST_PICTURE_MB = 25
MOST_SVG_MB = 2
MOST_FONT_MB = 25
MOST_SECONDS = 20
PHOTO_SUFFIXES = (".jpg", ".jpeg", ".jfif", ".heic", ".heif", ".webp", ".avif")
PICTURE_SUFFIXES = (*PHOTO_SUFFIXES, ".png", ".svg", ".gif")
UNKNOWN_COLOUR = re.compile(r"Failed to parse (?:fill|stroke|\S*color) value: '(.{1,80})'")
CONVERTER = Path(__file__).with_name("convert.py")
OUR_FONTS = {  # by the name of their family on a web page
    "TEXT": Path(__file__).parent / "fonts/AtkinsonHyperlegible-Regular.ttf",
    "BOLD": Path(__file__).parent / "fonts/AtkinsonHyperlegible-Bold.ttf",
    "HEADING": Path(__file__).parent / "fonts/Jost-SemiBold.ttf",
}


def as_named_on_disk(path: Path) -> Path:
    """A Mac stores é as e and an accent, and a keyboard types it as one character."""
    found = Path()
    for part in path.parts:
        with suppress(OSError):  # whoever opens the file will say what is wrong
            if not (found / part).exists():
                names = {normalize("NFC", file.name): file.name for file in found.iterdir()}
                part = names.get(normalize("NFC", part), part)
        found /= part
    return found


def check_picture_size(path: Path) -> None:
    """Quick, since it does not look inside the file."""
    _check_size(path, MOST_SVG_MB if path.suffix.lower() == ".svg" else MOST_PICTURE_MB)


def read_picture(path: Path, size: tuple[int, int]) -> bytes:
    """The picture as a PNG or JPEG file, upright and no larger than `size`. This is slow."""
    return _convert(path, size).stdout


def check_picture(path: Path) -> None:
    if found := UNKNOWN_COLOUR.search(_convert(path, (100, 100)).stderr.decode(errors="replace")):
        raise BadInput(f"{path}: The colour {found[1]} cannot be drawn. Write it as #rrggbb.")


def _convert(path: Path, size: tuple[int, int]) -> subprocess.CompletedProcess[bytes]:
    check_picture_size(path)
    command = [sys.executable, "-P", str(CONVERTER), str(path), *map(str, size)]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise BadInput(
            f"{path}: This picture takes over {MOST_SECONDS} seconds to read. "
            "Save a smaller copy as JPEG or PNG."
        ) from None
    except OSError as error:
        raise BadInput(f"{path}: This picture could not be read: {error.strerror}.") from None
    if done.returncode == 2:
        known = path.suffix.lower() in PICTURE_SUFFIXES
        guess = "is damaged, or is of a kind" if known else "is of a kind"
        advice = f"This picture {guess} that cannot be shown. Save it as JPEG or PNG."
        raise BadInput(f"{path}: {done.stdout.decode(errors='replace') or advice}")
    if done.returncode:
        raise BadInput(f"{path}: This picture could not be read. Save a smaller copy as JPEG.")
    return done


def check_font(path: Path) -> None:
    from PIL import ImageFont  # slow to import

    _check_size(path, MOST_FONT_MB)
    try:
        with path.open("rb") as file:
            # The screen's font library cannot always open the compressed fonts of web pages.
            if file.read(3) == b"wOF":
                raise BadInput(f"{path}: This is a web font. Use the font's .ttf or .otf file.")
        letters = "".join(map(chr, range(0x20, 0x180)))
        ImageFont.FreeTypeFont(path, 12, layout_engine=ImageFont.Layout.BASIC).getmask(letters)
    except OSError:
        raise BadInput(f"{path}: This font is damaged, or is not a .ttf or .otf file.") from None


def _check_size(path: Path, most_mb: int) -> None:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadInput(f"{path}: This is not a file. If it is a folder, name a file in it.")
        path.open("rb").close()
    except FileNotFoundError:
        raise BadInput(f"{path}: There is no such file. {_similar_file(path)}") from None
    except OSError as error:
        raise BadInput(f"{path}: The file cannot be read: {error.strerror}.") from None
    if status.st_size > most_mb * 10**6:
        raise BadInput(
            f"{path}: This is larger than the limit of {most_mb} MB. Use a smaller file."
        )


def _similar_file(path: Path) -> str:
    """Suggest a file with another extension or other capitals: usual mistakes on Windows."""
    start = f"{path.stem.lower()}."
    similar = [file.name for file in path.parent.glob("*") if file.name.lower().startswith(start)]
    return f"Did you mean {min(similar)}?" if similar else "Check its name and its folder."
