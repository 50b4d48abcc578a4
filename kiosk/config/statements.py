"""Splits a settings file into statements, so that `tomllib` can parse each one alone.

Given a whole file, `tomllib` stops at the first fault and keeps no line numbers.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from kiosk.spelling import DOUBLE_QUOTES, INVISIBLE, SINGLE_QUOTES, plain

MAX_DEPTH = 10
MAX_TOKENS = 500
MAX_DIGITS = 100

_BREAKS = r"\n\v\f\x85\u2028\u2029"  # a word processor may end a line with any of these
_QUOTES = f"\"'{DOUBLE_QUOTES}{SINGLE_QUOTES}"
# A quote closes a string only if a separator or a line end follows it.
_THEN_AN_END = rf"(?=(?:[^\S{_BREAKS}]|[{INVISIBLE}])*+(?:[,.=#\]}}{_BREAKS}]|\Z))"
_TOKEN = rf"""
      (?P<end>     [{_BREAKS}] (?: \s | \#[^{_BREAKS}]* )*+ )
    | (?P<blank>   (?: [^\S{_BREAKS}] | [{INVISIBLE}] )++ | \#[^{_BREAKS}]* )
    | (?P<long>    "{{3}} (?: \\[\s\S] | [^\\] )*? "{{3,5}} | '{{3}} [\s\S]*? '{{3,5}} )
    | (?P<string>  (?: " (?: \\. | [^"\\\n] )*+ " | '[^'\n]*+' ) {_THEN_AN_END} )
    | (?P<curly>   (?: ["{DOUBLE_QUOTES}] (?> “[^“”"\n]*+” | [^"\n] )*? ["{DOUBLE_QUOTES}]
                     | ['{SINGLE_QUOTES}] (?> ‘[^‘’'\n]*+’ | [^'\n] )*? ['{SINGLE_QUOTES}]
                   ) {_THEN_AN_END} )
    | (?P<stray>   "[^"\n]*+" | [{_QUOTES}] (?: [^\#\n] | (?<!\s)\# )*+ )
    | (?P<mark>    [][{{}}=,] )
    | (?P<word>    [^][{{}}=,\#\s]+ )
"""
_BARE_COLOUR = re.compile(r"#[0-9a-f]{3,8}(?=\s*(?:[#;,}]|$))", re.IGNORECASE)
_DOT = re.compile(r"\.[^.]")  # as between the names of a dotted key
_SECTION_AHEAD = re.compile(r"\[[^\S\n]*[^\W\d]+[^\S\n]*\]")
_SETTING_AHEAD = re.compile(r"[^][{}=,#\n]+=")


class OverLimit(Exception):
    """A statement that exceeds the size limits. Reading stops there."""

    def __init__(self, line: int, why: str) -> None:
        super().__init__(why)
        self.line = line


class Lexeme(NamedTuple):
    kind: str  # the name of a group in `_TOKEN`
    text: str
    line: int
    spaced: bool  # whether a space comes before it

    @property
    def toml(self) -> str:
        """The token without the changes that a word processor makes."""
        if self.kind not in ("string", "curly"):
            return self.text if self.kind == "long" else plain(self.text)
        quote, inside = plain(self.text[0]), self.text[1:-1]
        if quote == "'":
            return write(inside)
        return '"' + _escape_controls(inside) + '"'


class Statement(NamedTuple):
    """A section's heading, or a key and its value."""

    tokens: tuple[Lexeme, ...]

    @property
    def line(self) -> int:
        return self.tokens[0].line

    @property
    def text(self) -> str:
        """As it was typed, on one line and without comments."""
        return "".join(" " * token.spaced + token.text for token in self.tokens).strip()

    def parse(self) -> dict[str, Any] | None:
        """The statement as data, or `None` if it is not TOML."""
        if any(token.kind == "stray" for token in self.tokens):
            return None
        # Older versions of `tomllib` need a table in braces on one line, with no last comma.
        following = [token.text for token in self.tokens[1:]]
        toml = "".join(
            " " * token.spaced + token.toml
            for token, after in zip(self.tokens, [*following, ""], strict=True)
            if (token.text, after) != (",", "}")
        )
        try:
            return tomllib.loads(toml)
        except ValueError:
            return None

    def line_of(self, key: str) -> int:
        """The line on which a key stands, in a statement of several lines."""
        pairs = zip(self.tokens, self.tokens[1:], strict=False)
        lines = (a.line for a, b in pairs if b.text == "=" and a.toml.strip('"') == key)
        return next(lines, self.line)


def statements(text: str, *, strict: bool = False) -> Iterator[Statement]:
    """With `strict`, statements end where TOML ends them, even if that hides a mistake."""
    pattern = _TOKEN.replace(_BREAKS, r"\n") if strict else _TOKEN
    tokens: list[Lexeme] = []
    brackets: list[str] = []
    line, spaced = 1, False
    for found in re.finditer(pattern, text, re.VERBOSE):
        token = Lexeme(found.lastgroup or "", found[0], line, spaced)
        line += token.text.count("\n")
        if tokens and tokens[-1].text == "=" and (colour := _BARE_COLOUR.match(token.text)):
            token = token._replace(kind="word", text=colour[0])  # TOML would take it for a comment
        spaced = token.kind in ("blank", "end")
        if not spaced:
            tokens.append(token)
            if token.text in ("[", "{"):
                brackets.append(token.text)
            elif token.text in ("]", "}"):
                del brackets[-1:]
            _check_limits(tokens, len(brackets))
        elif token.kind == "end" and tokens:
            if brackets and (strict or _continues(tokens, brackets, text, found.end())):
                continue
            yield Statement(tuple(tokens))
            tokens, brackets = [], []
    if tokens:
        yield Statement(tuple(tokens))


def _continues(tokens: list[Lexeme], brackets: list[str], text: str, next_line: int) -> bool:
    """Whether an open bracket continues on the next line: false if that looks like a statement."""
    if tokens[0].text == "[" or _SECTION_AHEAD.match(text, next_line):
        return False
    expects_a_key = brackets[-1] == "{" and tokens[-1].text in ("{", ",")
    return expects_a_key or not _SETTING_AHEAD.match(text, next_line)


def _check_limits(tokens: list[Lexeme], depth: int) -> None:
    last = tokens[-1]
    if depth > MAX_DEPTH or (last.kind == "word" and len(_DOT.findall(last.text)) > 30):
        why = "This is nested too deeply for a setting"
    elif len(tokens) > MAX_TOKENS:
        why = f"This has more than {MAX_TOKENS} parts, which is too many for a setting"
    elif (
        last.kind == "word"
        and len(last.text) > MAX_DIGITS
        and last.text.lstrip("+-")[0:1].isdigit()
    ):
        why = f"This number has more than {MAX_DIGITS} digits"
    else:
        return
    raise OverLimit(tokens[0].line, f"{why}. Shorten it or delete it.")


def write(value: object) -> str:
    """A value as TOML."""
    if isinstance(value, list):
        return f"[{', '.join(map(write, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {write(item)}' for key, item in value.items())} }}"
    if isinstance(value, str | bool):
        return _escape_controls(json.dumps(value, ensure_ascii=False))
    return str(value)


def _escape_controls(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", text)
