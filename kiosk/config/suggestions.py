"""What to write instead. A guess made here is only ever suggested, never used."""

import re
from collections.abc import Iterable, Iterator

from kiosk.config.option import Key
from kiosk.config.settings import OPTIONS
from kiosk.config.statements import Statement, TooMuch, statements, write
from kiosk.config.value_types import PATH, TEXT, Kind, Unfit
from kiosk.spelling import DOUBLE_QUOTES, SINGLE_QUOTES, excerpt

_LONGEST_MEND = 1000


def refusal(key: Key, value: object, unfit: Unfit, typed: str) -> str:
    """For a value that is good TOML but does not suit its setting."""
    section, name = key
    kind = OPTIONS[section][name].kind
    # Quotes or brackets may mend a word, a whole number or a list, but not a fraction or a date.
    guesses = _guesses(typed, kind) if isinstance(value, str | int | list) else ()
    why = unfit.why or f"It takes {kind.wants}."
    remedy = _advice(key, [unfit.meant, *guesses])
    return f"[{section}] {name} cannot be {excerpt(typed)}. {why} {remedy}"


def unreadable(key: Key, statement: Statement, typed: str) -> str:
    """For a setting whose line is not TOML. `typed` is what stands for its value."""
    section, name = key
    kind = OPTIONS[section][name].kind
    wants = "" if _mended(kind, _guesses(typed, kind)) else f" It takes {kind.wants}."
    return f"[{section}] {name} {_cause(statement, typed)}.{wants} {advice(key, typed)}"


def _cause(statement: Statement, typed: str) -> str:
    marks = [token.text for token in statement.tokens if token.kind == "mark"]
    if not typed:
        return "has no value"
    if "=" not in marks:
        return "needs = before its value"
    if "\\" in typed:
        return "has a backslash, which has a meaning of its own unless it is in single quotes"
    if any(token.kind == "stray" for token in statement.tokens):
        return "has a quote out of place, or one missing"
    if marks.count("[") != marks.count("]") or marks.count("{") != marks.count("}"):
        return "has a bracket missing"
    if typed[0].isalpha():
        return f"has a bare word, {excerpt(typed)}"
    return f"cannot be read as it stands, {excerpt(typed)}"


def advice(key: Key, typed: str) -> str:
    """The line that would give this setting what was typed, or else an example of one."""
    section, name = key
    return _advice(key, _guesses(typed, OPTIONS[section][name].kind))


def _advice(key: Key, guesses: Iterable[object]) -> str:
    section, name = key
    option = OPTIONS[section][name]
    if value := _mended(option.kind, guesses):
        return f"Write: {name} = {value}"
    return f"For example: {name} = {write(option.example)}"


def _mended(kind: Kind, guesses: Iterable[object]) -> str | None:
    """The first guess that suits the kind, as TOML."""
    for guess in guesses:
        # A near miss in a word is worth one more try, with the word that it is near.
        for _attempt in range(2):
            try:
                written = kind.write(kind.read(guess))
            except Unfit as unfit:
                guess = unfit.meant
            else:
                return None if written is None else write(written)
    return None


def _guesses(typed: str, kind: Kind) -> Iterator[object]:
    """What someone may have meant by this value, likeliest first."""
    if not typed or len(typed) > _LONGEST_MEND:
        return
    unquoted = _unquote(typed.rstrip(",; "))
    if kind is PATH:
        yield re.sub(r"(?<=.)\\+|\\", "/", unquoted)
        return
    if (value := _loosely(typed)) is not None:
        yield value
    if typed[0] == "[" and kind is not TEXT:
        yield [value]
    elif typed[0] != "{" or kind is TEXT:
        yield unquoted
        yield from (_loosely(wrap.format(unquoted)) for wrap in ("[{}]", "[[{}]]", "{{{}}}"))


def _unquote(typed: str) -> str:
    quotes = f"\"'{DOUBLE_QUOTES}{SINGLE_QUOTES}"
    return re.sub(rf"\A[{quotes}]|[{quotes}]\Z", "", typed)


def _loosely(typed: str) -> object:
    """The value once its bare words have quotes, its lists commas and its brackets an end."""
    statement = _statement(typed.replace(":", " = ") if typed.startswith("{") else typed)
    if statement is None:
        return None
    toml, closers, after_value = "", [], False
    for token in statement.tokens:
        text = token.toml
        if token.kind in ("word", "stray"):
            text = write(_unquote(text.strip(";")))
        if text in ("[", "{"):
            closers.append("]" if text == "[" else "}")
        elif text in ("]", "}"):
            text = closers.pop() if closers else ""
        starts_value = token.kind != "mark" or text in ("[", "{")
        toml += "," * (after_value and starts_value) + text
        after_value = token.kind != "mark" or text in ("]", "}")
    whole = _statement(f"value = {toml}{''.join(reversed(closers))}")
    return ((whole and whole.parse()) or {}).get("value")


def _statement(text: str) -> Statement | None:
    try:
        return next(statements(text), None)
    except TooMuch:
        return None
