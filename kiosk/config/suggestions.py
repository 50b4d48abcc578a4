"""What to write instead. A guess made here is only ever suggested, never used."""

import re
from collections.abc import Iterable, Iterator

from kiosk.config.option import Key
from kiosk.config.settings import KEYS, OPTION_OF, OPTIONS
from kiosk.config.statements import OverLimit, Statement, statements, write
from kiosk.config.value_types import PATH, TEXT, InvalidValue, ValueType
from kiosk.spelling import DOUBLE_QUOTES, SINGLE_QUOTES, excerpt, find_name, nearest

_LONGEST_GUESSED = 1000
# These names could suit any section, so they do not suggest that another section was meant.
_GENERAL_NAMES = {
    "brightness", "buttons", "card", "code", "colour", "first", "name", "path", "pins", "rotate",
    "rows", "size", "start",
}  # fmt: skip


def likely_typo(word: str, names: Iterable[str]) -> str | None:
    """The name of a section or a setting that differs from `word` by about one letter in five."""
    return nearest(word, names, likeness=0.8)


def keys_named(word: str) -> list[Key]:
    """The settings of this name, in every section."""
    return [(section, name) for section in OPTIONS if (name := find_name(word, OPTIONS[section]))]


def unknown_setting(section: str | None, word: str, typed: str) -> tuple[str, list[Key]]:
    """A message for a name that is no setting here, and the settings that may have been meant."""
    unknown = f'{f"[{section}] has" if section else "There is"} no setting "{excerpt(word)}".'
    if meant := _meant_elsewhere(section, word, typed):
        place = f"in [{section}]" if section else "above the first heading"
        line = f" {advice(meant[0], typed)}" if len(meant) == 1 else ""
        return f"{meant[0][1]} does not belong {place}. Move it {_below(meant)}.{line}", meant
    if (heading := find_name(word, OPTIONS)) and heading != section:
        first = (heading, next(iter(OPTIONS[heading])))
        line = f" {advice(first, typed)}" if _accepts(first, typed) else ""
        return f"{unknown} The settings of that name go {_below([first])}.{line}", []
    if section and (near := likely_typo(word, OPTIONS[section])):
        key = section, near
        return f'{unknown} Did you mean "{near}"? {advice(key, typed)}', [key]
    near = likely_typo(word, (name for _, name in KEYS))
    if near and (meant := _meant_elsewhere(section, near, typed)):
        return f'{unknown} Did you mean "{near}", {_below(meant)}?', []
    if section:
        return f"{unknown} It has {', '.join(OPTIONS[section])}.", []
    return f"{unknown} If this is a note, put a # before it.", []


def _meant_elsewhere(section: str | None, word: str, typed: str) -> list[Key]:
    keys = keys_named(word)
    if section is None:
        return [key for key in keys if _accepts(key, typed)] or keys
    if len(keys) == 1 and keys[0][1] not in _GENERAL_NAMES and _accepts(keys[0], typed):
        return keys
    return []


def _accepts(key: Key, typed: str) -> bool:
    kind = OPTION_OF[key].kind
    return _first_valid(kind, _guesses(typed, kind)) is not None


def _below(keys: list[Key]) -> str:
    return "below the line " + " or ".join(f"[{section}]" for section, _ in keys)


def refusal(key: Key, value: object, invalid: InvalidValue, typed: str) -> str:
    """The message for a value that is valid TOML but does not suit its setting."""
    section, name = key
    kind = OPTION_OF[key].kind
    # Quotes or brackets may fix a word, a whole number or a list, but not `false` or a date.
    guesses = _guesses(typed, kind) if type(value) in (str, int, list) else ()
    why = invalid.why or f"It takes {kind.wants}."
    if not invalid.why and isinstance(invalid.meant, str):
        why += f" Did you mean {write(invalid.meant)}?"
    if value in (False, "") and OPTION_OF[key].written is None:
        why += " To leave it out, put a # before its line."
    mended = _mended(key, [invalid.meant, *guesses])
    return f"[{section}] {name} cannot be {excerpt(typed)}. {why}{mended or _form(key)}"


def unreadable(key: Key, statement: Statement, typed: str) -> str:
    """The message for a setting whose line is not TOML. `typed` is the text of its value."""
    section, name = key
    return f"[{section}] {name} {_cause(statement, typed)}. {advice(key, typed)}"


def _cause(statement: Statement, typed: str) -> str:
    marks = [token.text for token in statement.tokens if token.kind == "mark"]
    if not typed:
        return "has no value"
    if typed.startswith("#"):
        return "needs quotes, because a # begins a note"
    if "=" not in marks:
        return "needs = before its value"
    if "\\" in typed:
        return "has a backslash, which is a special character except between single quotes"
    if any(token.kind == "stray" for token in statement.tokens):
        return "has a quote out of place, or one missing"
    if marks.count("[") != marks.count("]") or marks.count("{") != marks.count("}"):
        return "has a bracket missing"
    if typed[0].isalpha():
        return f"has a word without quotes, {excerpt(typed)}"
    return f"cannot be read, {excerpt(typed)}"


def advice(key: Key, typed: str) -> str:
    """The line that would give this setting what was typed, or else what the setting takes."""
    kind = OPTION_OF[key].kind
    return _mended(key, _guesses(typed, kind)).lstrip() or f"It takes {kind.wants}.{_form(key)}"


def _mended(key: Key, guesses: Iterable[object]) -> str:
    value = _first_valid(OPTION_OF[key].kind, guesses)
    return f" Write: {key[1]} = {value}" if value else ""


def _form(key: Key) -> str:
    """Where the brackets go. A single value is never shown: it may be the opposite of the wish."""
    option = OPTION_OF[key]
    if not isinstance(option.shown, list | dict) or " like " in option.kind.wants:
        return ""
    return f" Use your own values, in this form: {key[1]} = {write(option.shown)}"


def _first_valid(kind: ValueType, guesses: Iterable[object]) -> str | None:
    """The first guess that is valid for the kind, as TOML."""
    for guess in guesses:
        # The second attempt is with the spelling that the first one suggests.
        for _attempt in range(2):
            try:
                written = kind.write(kind.read(guess))
            except InvalidValue as invalid:
                guess = invalid.meant
            else:
                return None if written is None else write(written)
    return None


def _guesses(typed: str, kind: ValueType) -> Iterator[object]:
    """What someone may have meant by this value, likeliest first."""
    if not typed or len(typed) > _LONGEST_GUESSED:
        return
    unquoted = _unquote(typed.rstrip(",; "))
    if kind is PATH:
        if unquoted.lower() in ("none", "no", "off"):  # a wish to have no file
            return
        yield re.sub(r"(?<=.)\\+|\\", "/", unquoted)
        return
    if (value := _with_punctuation(typed)) is not None:
        yield value
    if typed[0] == "[" and kind is not TEXT:
        yield [value]
    elif typed[0] != "{" or kind is TEXT:
        yield unquoted
        yield from (
            _with_punctuation(wrap.format(unquoted)) for wrap in ("[{}]", "[[{}]]", "{{{}}}")
        )


def _unquote(typed: str) -> str:
    quotes = f"\"'{DOUBLE_QUOTES}{SINGLE_QUOTES}"
    return re.sub(rf"\A[{quotes}]|[{quotes}]\Z", "", typed)


def _with_punctuation(typed: str) -> object:
    """The value after adding any missing quotes, commas and closing brackets."""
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
        toml += f",{text}" if after_value and starts_value else text
        after_value = token.kind != "mark" or text in ("]", "}")
    whole = _statement(f"value = {toml}{''.join(reversed(closers))}")
    return ((whole and whole.parse()) or {}).get("value")


def _statement(text: str) -> Statement | None:
    try:
        return next(statements(text), None)
    except OverLimit:
        return None
