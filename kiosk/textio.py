"""The one place that reads what people typed, however their editor saved it."""

import codecs
import re
import sys
from pathlib import Path

from kiosk.errors import BadInput

MEGABYTE = 1_000_000

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_WIDE_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1f\x7f]")
_END_OF_DOS_FILE = "\x1a"


def read_text(path: Path, *, limit: int = MEGABYTE) -> str:
    """The file's text, with `\\n` at the ends of its lines."""
    try:
        if path.is_dir():
            raise BadInput(f"{path}: This is a folder. Name a file in it.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        remedy = "Check its name and its folder."
        if (twin := notepad_twin(path)).exists():
            remedy = f"There is a {twin.name}: rename it to {path.name}."
        raise BadInput(f"{path}: There is no such file. {remedy}") from None
    except OSError as error:
        raise BadInput(f"{path}: The file cannot be read: {error.strerror}.") from None
    return decode(data, str(path), limit=limit)


def read_input(name: str, limit: int = MEGABYTE) -> str:
    """The text of a file named on the command line, where "-" is standard input."""
    if name != "-":
        return read_text(Path(name), limit=limit)
    data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    return decode(data, "standard input", limit=limit)


def notepad_twin(path: Path) -> Path:
    """Where Notepad puts a file that was meant to be `path`."""
    return Path(f"{path}.txt")


def decode(data: bytes, name: str, *, limit: int = MEGABYTE) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with any kind of line end."""
    if len(data) > limit:
        raise BadInput(
            f"{name}: This is larger than the limit of {limit / MEGABYTE:g} MB. "
            "Check that it is the right file."
        )
    not_text = BadInput(f"{name}: This is not plain text. Save it as plain text, in UTF-8.")
    try:
        if encoding := _wide_encoding(data):
            text = data.decode(encoding)
        else:
            text = _decode_narrow(data.removeprefix(codecs.BOM_UTF8))
    except UnicodeDecodeError:
        raise not_text from None
    text = text.lstrip("\ufeff").rstrip(_END_OF_DOS_FILE)
    if "\0" in text or len(_CONTROL.findall(text)) > len(text) / 10 or text.startswith("{\\rtf"):
        raise not_text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str | None:
    for marks, encoding in _WIDE_MARKS.items():
        if data.startswith(marks):
            return encoding
    # With no mark, UTF-16 shows by the zero that goes with each Latin letter.
    zeros = {"utf-16-le": data[1::2].count(0), "utf-16-be": data[::2].count(0)}
    encoding = max(zeros, key=zeros.__getitem__)
    return encoding if zeros[encoding] > len(data) / 4 else None


def _decode_narrow(data: bytes) -> str:
    def decode_line(line: bytes) -> str:
        try:
            return line.decode("utf-8")
        except UnicodeDecodeError:
            return line.decode("cp1252")

    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Line by line, since two editors may have left an encoding each in one file.
        return "".join(map(decode_line, data.splitlines(keepends=True)))
