"""Reading what people typed. This is the only place where bytes become text."""

import math
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kiosk.errors import BadInput

MEGABYTE = 1_000_000
LONGEST_LINE = 1000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "utf_16_le", "utf_16_be"]
# A short file fits several encodings, and has too few letters for statistics to choose well.
# Between equals, the one that gives the most ASCII (the shortest text as UTF-8) is taken.
_PREFERENCE = {"utf_8": -1, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1f\x7f]")
_END_OF_DOS_FILE = "\x1a"


def read_text(path: Path, *, limit: int = MEGABYTE) -> str:
    """The file's text, with `\\n` at the ends of its lines."""
    return decode(read_bytes(path, limit=limit), str(path), limit=limit)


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


def decode(data: bytes, name: str, *, charset: str | None = None, limit: int = MEGABYTE) -> str:
    """Text from UTF-8, UTF-16, UTF-32, Windows-1252 or the `charset` that the file declares."""
    if len(data) > limit:
        raise BadInput(
            f"{name}: This is larger than the limit of {limit / MEGABYTE:g} MB. "
            "Check that it is the right file."
        )
    for reading in _readings(data, charset):
        text = reading.lstrip("\ufeff").rstrip(_END_OF_DOS_FILE)
        if "\0" in text:
            continue
        if len(_CONTROL.findall(text)) > len(text) / 10 or text.startswith("{\\rtf"):
            break
        return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(f"{name}: This is not plain text. Save it as plain text, in UTF-8.")


def _readings(data: bytes, charset: str | None) -> Iterator[str]:
    """The likeliest first."""
    with suppress(UnicodeDecodeError):
        yield data.decode()
    from charset_normalizer import from_bytes  # slow to import, and most files are UTF-8

    encodings = [*_ENCODINGS, charset] if charset else _ENCODINGS
    fits = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    for fit in sorted(fits, key=lambda fit: (_PREFERENCE.get(fit.encoding, 0), len(fit.output()))):
        yield str(fit)
