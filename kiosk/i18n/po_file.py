"""Reads and writes the `.po` format, by the grammar of GNU gettext.

Babel's and polib's readers go line by line, and misread or refuse files that `msgfmt` accepts.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from kiosk import textio
from kiosk.errors import BadInput
from kiosk.spelling import plain_spaces

# A backslash at the end of a line joins it to the next, anywhere. SPLICE marks where one was.
SPLICE = "\0"
TOKEN = re.compile(
    r"""(?P<space>[ \t\f\v\0]+) | (?P<newline>\n)
      | (?P<obsolete>\#~(?!\|)) | (?P<comment>\#.*)
      | "(?P<string>(?:[^"\\\n]|\\\0*.)*+)"
      | (?P<keyword>[a-z_][a-z_\0]*+(?:[\s\0]*+\[[\s\0]*+\d{1,9}[\s\0]*+\])?)
      | (?P<other>.)""",
    re.VERBOSE | re.ASCII,
)
ESCAPE = re.compile(r"\\([0-7]{1,3}|x[0-9a-fA-F]+|.)")
ESCAPES = dict(zip('ntbrfva\\"', '\n\t\b\r\f\v\a\\"', strict=True))
ESCAPED = str.maketrans({letter: f"\\{code}" for code, letter in ESCAPES.items()})
RAW_BYTES = re.compile("[\udc80-\udcff]")
CURLY_ENDS = re.compile(r'^(msg[\w\[\]]+\s*)?[“”„"](.*)[“”"]$')
CHARSET = re.compile(r"(?<=charset=)[\w.:-]+", re.ASCII)


@dataclass
class Entry:
    english: str
    plural: str | None = None
    forms: dict[int, str] = field(default_factory=dict)  # each msgstr, by its number
    context: str | None = None
    comments: list[str] = field(default_factory=list)
    obsolete: bool = False
    line: int = 0
    extra: list[tuple[int, str]] = field(default_factory=list)  # surplus msgstrs, with their lines

    @property
    def is_header(self) -> bool:
        return not self.english and self.context is None and not self.obsolete

    @property
    def fuzzy(self) -> bool:
        flags = (comment[2:] for comment in self.comments if comment.startswith(("#,", "#!")))
        return "fuzzy" in re.split(r"[,\s]", " ".join(flags))


@dataclass
class PoFile:
    entries: list[Entry] = field(default_factory=list)
    last_comments: list[str] = field(default_factory=list)
    stray: list[int] = field(default_factory=list)  # the lines of msgstrs before the first msgid

    @property
    def header(self) -> str:
        return next((entry.forms.get(0, "") for entry in self.entries if entry.is_header), "")

    @property
    def messages(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.is_header and not entry.obsolete]


def read(path: Path) -> PoFile:
    """Raises `BadInput`, which names the line, if the file cannot be read."""
    data = textio.read_bytes(path)
    charset = _declared_charset(data)
    text = textio.decode(data, str(path), charset=charset or textio.code_page(path.stem))
    try:
        file = _parse(text.replace("\\\n", SPLICE), path, charset)
    except BadInput:  # perhaps a word processor has changed the quotes and the spaces
        return _parse(_with_plain_quotes(text), path, charset)
    if any(entry.extra for entry in file.entries) or file.stray:
        with suppress(BadInput):  # perhaps a comment ends in a backslash, and has hidden a msgid
            return _parse(_with_plain_quotes(text), path, charset)
    return file


def _declared_charset(data: bytes) -> str | None:
    """A header is ASCII in every charset that gettext allows, so it is found in the bytes.

    Unicode, ASCII and unknown names give `None`, since Notepad may save such a file as "ANSI".
    """
    joined = re.sub(rb'(?m)\\\r?\n|^[ \t]*#[^\r\n]*|"\s*+"', b"", data)
    header = re.search(rb'msgid\s*+msgstr\s*+"?((?:[^"\\]|\\.)*+)', joined)
    found = header and re.search(rb"charset=([\w.:-]{1,40})", header[1])
    with suppress(LookupError):
        name = codecs.lookup(found[1].decode() if found else "ascii").name
        return None if name.startswith(("utf", "ascii")) else name
    return None


def _with_plain_quotes(text: str) -> str:
    lines = (line.strip().partition('"') for line in text.split("\n"))
    return "\n".join(
        CURLY_ENDS.sub(r'\1"\2"', plain_spaces(keyword) + quote + rest)
        for keyword, quote, rest in lines
    )


@dataclass
class _Field:
    """A keyword with the strings after it, or a comment, which has no strings."""

    name: str
    line: int
    obsolete: bool
    strings: list[str]


def _fields(text: str, path: Path) -> list[_Field]:
    fields: list[_Field] = []
    strings: list[str] | None = None
    line, obsolete = 1, False
    for token in TOKEN.finditer(text):
        kind, words = token.lastgroup, token[0].replace(SPLICE, "")
        if kind in ("newline", "obsolete"):
            obsolete = kind == "obsolete"
        elif kind == "comment":
            end = "\\" if token[0].endswith(SPLICE) else ""
            fields.append(_Field((words + end).rstrip(), line, obsolete, []))
        elif kind == "keyword":
            strings = []
            fields.append(_Field("".join(words.split()), line, obsolete, strings))
        elif kind == "string" and strings is not None:
            strings.append(ESCAPE.sub(_unescape, words[1:-1]).partition("\0")[0])
        elif kind != "space":
            raise _unreadable(path, line)
        line += token[0].count("\n") + token[0].count(SPLICE)
    return fields


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567" or len(code) > 1:
        byte = int(code[1:][-2:], 16) if code[0] == "x" else int(code, 8) % 256
        return chr(byte if byte < 128 else 0xDC00 + byte)  # as "surrogateescape" holds a byte
    return ESCAPES.get(code, escape[0])


def _parse(text: str, path: Path, charset: str | None) -> PoFile:
    entries: list[Entry] = []
    comments: list[str] = []
    stray: list[int] = []
    context = None
    for each in _fields(text, path):
        if each.name.startswith("#"):
            comments.append(each.name)
            continue
        value = _joined(each, path, charset)
        entry = entries[-1] if entries else None
        form = re.fullmatch(r"msgstr(?:\[(\d+)\])?", each.name)
        if each.name == "msgctxt":
            context = value
        elif each.name == "msgid":
            entries.append(Entry(value, None, {}, context, comments, each.obsolete, each.line))
            comments, context = [], None
        elif each.name == "msgid_plural" and entry:
            entry.plural = value
        elif form and entry:
            number = int(form[1] or 0)
            if number in entry.forms or (number and entry.plural is None):
                entry.extra.append((each.line, value))
            else:
                entry.forms[number] = value
        elif each.name == "domain" or (form and not entry):  # neither belongs to a message
            comments.append(f"# {each.name} {_quoted(value)}")
            stray += [each.line] if form else []
        else:
            raise _unreadable(path, each.line)
    return PoFile(entries, comments, stray)


def _joined(each: _Field, path: Path, charset: str | None) -> str:
    if not each.strings:
        raise _unreadable(path, each.line)
    value = "".join(each.strings)
    if not RAW_BYTES.search(value):
        return value
    try:
        data = value.encode(charset or "utf-8", "surrogateescape")
        return textio.decode(data, str(path), charset=charset or textio.code_page(path.stem))
    except (LookupError, UnicodeError, BadInput):
        return RAW_BYTES.sub("\N{REPLACEMENT CHARACTER}", value)


def _unreadable(path: Path, line: int) -> BadInput:
    return BadInput(
        f'{path}:{line}: This line cannot be read. Write msgid "the English" '
        'or msgstr "your words", each within straight quotes.'
    )


def write(file: PoFile) -> str:
    blocks = [*map(_entry_lines, file.entries), map(_comment, file.last_comments)]
    return "\n\n".join(filter(None, map("\n".join, blocks))) + "\n"


def _entry_lines(entry: Entry) -> Iterable[str]:
    yield from map(_comment, entry.comments)
    yield from (f"# msgstr {_quoted(value)}" for _, value in entry.extra)
    yield from (f"#~ {line}" if entry.obsolete else line for line in field_lines(entry))


def _comment(comment: str) -> str:
    # Without a space after it, a final backslash would join the next line to the comment.
    return f"{comment} " if comment.endswith("\\") else comment


def field_lines(entry: Entry) -> Iterator[str]:
    if entry.context is not None:
        yield f"msgctxt {_quoted(entry.context)}"
    yield f"msgid {_quoted(entry.english)}"
    if entry.is_header:
        yield 'msgstr ""'
        yield from map(_quoted, entry.forms.get(0, "").splitlines(keepends=True))
    elif entry.plural is None:
        yield f"msgstr {_quoted(entry.forms.get(0, ''))}"
    else:
        yield f"msgid_plural {_quoted(entry.plural)}"
        for number, words in sorted(entry.forms.items()) or [(0, "")]:
            yield f"msgstr[{number}] {_quoted(words)}"


def _quoted(value: str) -> str:
    return f'"{value.translate(ESCAPED)}"'
