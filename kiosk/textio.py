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
    """Text from UTF-8, UTF-16 or UTF-32, or else from the declared `charset` or Windows-1252."""
    if len(data) > limit:
        raise BadInput(
            f"{name}: This is larger than the limit of {limit / MEGABYTE:g} MB. "
            "Check that it is the right file."
        )
    encodings = [json.detect_encoding(data).removesuffix("-sig"), charset or "cp1252"]
    # `chunk_size=0` switches off the letter statistics, which misread short files.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    text = str(match).lstrip("\ufeff").rstrip(_END_OF_DOS_FILE)
    if match is None or _is_not_plain(text):
        raise BadInput(f"{name}: This is not plain text. Save it as plain text, in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_not_plain(text: str) -> bool:
    return "\0" in text or len(_CONTROL.findall(text)) > len(text) / 10 or text.startswith("{\\rtf")
