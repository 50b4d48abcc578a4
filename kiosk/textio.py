"""Reading what people typed. This is the only place where bytes become text."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from kiosk.errors import BadInput

MEGABYTE = 1_000_000
LONGEST_LINE = 1000

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1f\x7f]")
_END_OF_DOS_FILE = "\x1a"

# What Notepad calls "ANSI" depends on the computer's language. For all others it is cp1252.
_LANGUAGES_OF_CODE_PAGE = {
    "cp1250": "bs cs hr hu pl ro sk sl sq sr@latin sr_Latn tk",
    "cp1251": "ba be bg kk ky mk mn ru sah sr tg tt uk",
    "cp1253": "el",
    "cp1254": "az tr uz",
    "cp1255": "he yi",
    "cp1256": "ar ckb fa ug ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "cp950": "zh_HK zh_Hant zh_TW",
    "gbk": "zh",
}
_CODE_PAGES = {
    code: page for page, codes in _LANGUAGES_OF_CODE_PAGE.items() for code in codes.split()
}


def code_page(language: str) -> str:
    """The charset in which Windows saves this language, if it is not told to use Unicode."""
    names = (language, language.rpartition("_")[0], re.split("[_@]", language)[0])
    return next((_CODE_PAGES[name] for name in names if name in _CODE_PAGES), "cp1252")


def read_text(path: Path, *, language: str = "en", limit: int = MEGABYTE) -> str:
    """The file's text, with `\\n` at the ends of its lines."""
    return decode(
        read_bytes(path, limit=limit), str(path), charset=code_page(language), limit=limit
    )


def read_bytes(path: Path, *, limit: int = MEGABYTE) -> bytes:
    """Up to one byte more than `limit`, so that `decode` can tell that the file is too large."""
    try:
        if path.is_dir():
            raise BadInput(f"{path}: This is a folder. Name a file in it.")
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        remedy = "Check its name and its folder."
        if (twin := with_txt_added(path)).exists():
            remedy = f"There is a {twin.name}: rename it to {path.name}."
        raise BadInput(f"{path}: There is no such file. {remedy}") from None
    except OSError as error:
        raise BadInput(f"{path}: The file cannot be read: {error.strerror}.") from None


def read_input(name: str, limit: int = MEGABYTE) -> str:
    """The text of a file named on the command line, where "-" is standard input."""
    if name != "-":
        return read_text(Path(name), limit=limit)
    data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    return decode(data, "standard input", limit=limit)


def with_txt_added(path: Path) -> Path:
    """`path` with ".txt" added, as Notepad often saves it."""
    return Path(f"{path}.txt")


def typed_lines() -> Iterator[str]:
    """The lines of standard input, each as soon as it arrives, and cut to `LONGEST_LINE`."""
    waiting = b""
    while sys.stdin and (arrived := sys.stdin.buffer.read1()):  # type: ignore[union-attr]
        # In UTF-16 and UTF-32, zero bytes after a newline may be part of it.
        lines = re.match(rb"(?s)(?:.*\n\0*)?", data := waiting + arrived)
        assert lines
        yield from _lines(lines[0])
        waiting = data[lines.end() :][: 4 * LONGEST_LINE]
    yield from _lines(waiting)


def _lines(data: bytes) -> list[str]:
    try:
        return [line[:LONGEST_LINE] for line in decode(data, "standard input").splitlines()]
    except BadInput:
        return ["\N{REPLACEMENT CHARACTER}"]


def decode(data: bytes, name: str, *, charset: str = "cp1252", limit: int = MEGABYTE) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, or else from `charset`."""
    if len(data) > limit:
        raise BadInput(
            f"{name}: This is larger than the limit of {limit / MEGABYTE:g} MB. "
            "Check that it is the right file."
        )
    encodings = [json.detect_encoding(data).removesuffix("-sig"), charset]
    # `chunk_size=0` switches off the letter statistics, which misread short files.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    text = str(match).lstrip("\ufeff").rstrip(_END_OF_DOS_FILE)
    if match is None and not _is_not_plain(data.decode("latin-1")):
        raise BadInput(f"{name}: Some letters cannot be read. Save the file as UTF-8.")
    if match is None or _is_not_plain(text):
        raise BadInput(f"{name}: This is not plain text. Save it as plain text, in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_not_plain(text: str) -> bool:
    return "\0" in text or len(_CONTROL.findall(text)) > len(text) / 10 or text.startswith("{\\rtf")
