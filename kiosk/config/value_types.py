"""The kinds of value that a setting takes: how each is read, and how it is written back.

pydantic is not used: it is slow to import, and nearly every kind needs its own reader and message.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kiosk.spelling import find_name, fold, mistyped, plain, plain_spaces

T = TypeVar("T")

LONGEST_LIST = 200
LONGEST_LINE = 120  # more would make the words, or the squares of a QR code, too small to read
DIRECTIONS = ("up", "down", "left", "right")
LANGUAGE_NAMES = {
    "en": ("english",),
    "da": ("danish", "dansk"),
    "fr": ("french", "francais"),
    "de": ("german", "deutsch"),
    "es": ("spanish", "espanol"),
    "it": ("italian", "italiano"),
    "nl": ("dutch", "nederlands"),
    "pt": ("portuguese", "portugues"),
    "pl": ("polish", "polski"),
    "uk": ("ukrainian",),
    "cy": ("welsh", "cymraeg"),
    "ar": ("arabic",),
    "ja": ("japanese",),
    "zh": ("chinese",),
}
DEFAULT_LANGUAGES = ("en", "da", "fr", "de", "es")
_YES = ("true", "yes", "on", "1", "y", "enabled", "ja", "oui", "si", "sí")
_NO = ("false", "no", "off", "0", "n", "disabled", "nej", "nein", "non")


class InvalidValue(Exception):
    """A value that is not valid. Give `why` only if the kind's `wants` does not explain it."""

    def __init__(self, why: str = "", meant: object = None) -> None:
        super().__init__(why)
        self.why = why
        self.meant = meant  # a guess, to be suggested and never used


def as_data(value: Any) -> Any:
    """A setting's value in the types that TOML and JSON share."""
    if isinstance(value, tuple):
        return [as_data(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): as_data(item) for key, item in value.items()}
    if isinstance(value, Path):
        return value.as_posix()
    return str(value) if isinstance(value, str) else value


class ValueType(NamedTuple):
    wants: str  # completes "It takes ..."
    read: Callable[[object], Any]
    write: Callable[[Any], Any] = as_data
    choices: tuple[Any, ...] = ()  # the values that the service screen offers
    many: bool = False  # the value is a list of the choices
    describe: Callable[[Any], str] = str  # one choice, in the service screen's words


def as_word(value: object) -> str:
    if not isinstance(value, str | int | float):
        raise InvalidValue
    return plain(str(value)).strip()


def _items(value: object) -> list[object]:
    if isinstance(value, str) and "," in value:
        value = value.split(",")
    if not isinstance(value, list) or len(value) > LONGEST_LIST:
        raise InvalidValue
    return value


def read_each(value: object, read: Callable[[object], T]) -> tuple[T, ...]:
    items = _items(value)
    results = []
    for index, item in enumerate(items):
        try:
            results.append(read(item))
        except InvalidValue as invalid:
            fixed = [*items[:index], invalid.meant, *items[index + 1 :]]
            raise InvalidValue(invalid.why, None if invalid.meant is None else fixed) from None
    return tuple(results)


def _read_switch(value: object) -> bool:
    word = as_word(value).lower()
    if word not in _YES + _NO:
        raise InvalidValue
    return word in _YES


def _read_text(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidValue
    return unicodedata.normalize("NFC", plain_spaces(value))


def _read_line(value: object) -> str:
    if len(line := " ".join(_read_text(value).split())) > LONGEST_LINE:
        raise InvalidValue
    return line


def _read_link(value: object) -> str:
    link = _read_line(value)
    if link and not re.fullmatch(r"(?i)https?://[^\s/]+\S*", link):
        is_bare = re.fullmatch(r"[\w-]+(\.[\w-]+)+(/\S*)?", link)
        raise InvalidValue(meant=f"https://{link}" if is_bare else None)
    if len(link.encode()) > LONGEST_LINE:
        raise InvalidValue
    return link


def _read_amount(value: object, units: tuple[str, ...], high: int) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    found = re.fullmatch(r"([+-]?(?:\d++[.,]\d*+|[.,]?\d++)) *+(\D*)", as_word(value))
    if not found or found[2].lower() not in ("", *units):
        raise InvalidValue
    amount = float(found[1].replace(",", "."))
    if re.fullmatch(r"\+?[1-9]\d{0,2}[.,]\d{3}", found[1]):
        meant = amount if amount * 1000 > high else None
        raise InvalidValue(f"That could mean {amount:g} or {amount * 1000:g}.", meant)
    return amount


def number(low: float, high: int, *, whole: bool = False, units: tuple[str, ...] = ()) -> ValueType:
    """A number in a range. `units` are the words that may follow it."""

    def read(value: object) -> float:
        amount = _read_amount(value, units, high)
        if not low <= amount <= high or (whole and not amount.is_integer()):
            raise InvalidValue
        return int(amount) if amount.is_integer() else amount

    return ValueType(f"a {'whole ' * whole}number from {low} to {high}", read)


def seconds(low: float, high: int) -> ValueType:
    return number(low, high, units=("s", "sec", "secs", "second", "seconds"))


def one_of_numbers(*choices: int) -> ValueType:
    def read(value: object) -> int:
        if (amount := _read_amount(value, ("°", "deg", "degrees"), max(choices))) not in choices:
            raise InvalidValue
        return int(amount)

    return ValueType(f"one of {', '.join(map(str, choices))}", read, choices=choices)


def one_of(choices: Iterable[str], **other_words: str) -> ValueType:
    """`other_words` lead to a suggestion, such as `easy="novice"`."""
    known = tuple(choices)

    def read(value: object) -> str:
        if (name := find_name(as_word(value), known)) is None:
            meant = other_words.get(fold(as_word(value))) or mistyped(as_word(value), known)
            raise InvalidValue(meant=meant)
        return name

    return ValueType(f"one of {_listed(known)}", read, choices=known)


def _listed(words: Iterable[str]) -> str:
    return ", ".join(f'"{word}"' for word in words)


def list_of(kind: ValueType, wants: str, sizes: range) -> ValueType:
    def read(value: object) -> tuple[Any, ...]:
        if len(_items(value)) not in sizes:
            raise InvalidValue
        return read_each(value, kind.read)

    return ValueType(wants, read)


def set_of(kind: ValueType, wants: str) -> ValueType:
    """A list of names. A single name needs no brackets, and repeats are dropped."""

    def read(value: object) -> tuple[Any, ...]:
        names = value.split(",") if isinstance(value, str) else value
        return tuple(dict.fromkeys(read_each(names, kind.read)))

    return kind._replace(wants=wants, read=read, write=as_data, many=True)


def or_keyword(word: str, kind: ValueType) -> ValueType:
    """`kind`, or a word such as "all", which is read as `None`."""

    def read(value: object) -> Any:
        if isinstance(value, str) and fold(value) == word:
            return None
        return kind.read(value)

    return kind._replace(
        wants=f'"{word}", or {kind.wants}',
        read=read,
        write=lambda value: word if value is None else kind.write(value),
    )


def or_false(kind: ValueType) -> ValueType:
    """`kind`, or `false` for something that is not there, which is read as `None`."""

    def read(value: object) -> Any:
        if isinstance(value, str | bool) and fold(str(value)) in ("false", "no", "off", "none"):
            return None
        return kind.read(value)

    return ValueType(
        f"{kind.wants}, or false", read, lambda v: False if v is None else kind.write(v)
    )


def _read_language(value: object) -> str:
    word = as_word(_read_text(value))
    for code, names in LANGUAGE_NAMES.items():
        if fold(word) in names:
            return code
    found = re.fullmatch(
        r"([a-z]{2,3})(?:[_-]([a-z]{4}))?(?:[_-]([a-z]{2}|\d{3}))?(@[a-z]{1,12})?", word.lower()
    )
    if not found:
        raise InvalidValue
    language, script, region, modifier = found.groups("")
    return "_".join(filter(None, (language, script.title(), region.upper()))) + modifier


def _read_position(value: object) -> str:
    """Only the game can judge a position, so here it is only made into text."""
    items = value if isinstance(value, list) else [value]
    if items and all(type(item) is int or isinstance(item, str) for item in items):
        words = [as_word(item) for item in items]
        is_grid = all(re.fullmatch(r"[xX.]+", word) for word in words)
        return ("/" if is_grid else ",").join(words)
    raise InvalidValue


def _read_positions(value: object) -> tuple[str, ...]:
    return read_each(value if isinstance(value, list) else [value], _read_position)


def _read_size(value: object) -> tuple[int, ...]:
    sides = re.split(r"[xX×*,]", value) if isinstance(value, str) else value
    size = read_each(sides, number(200, 8192, whole=True, units=("px",)).read)
    if len(size) != 2:
        raise InvalidValue
    return size


def _read_path(value: object) -> Path:
    text = plain_spaces(value).strip() if isinstance(value, str) else ""
    if not text or len(text) > 1000:
        raise InvalidValue
    if re.search(r"[\x00-\x1f]", text):
        raise InvalidValue("Between double quotes, a backslash changes the letter after it.")
    try:
        return Path(text.replace("\\", "/")).expanduser()
    except RuntimeError:
        raise InvalidValue("The ~ at its start names no home folder.") from None


def _read_controls(value: object) -> int | str | tuple[int | str, ...]:
    def read(item: object) -> int | str:
        return find_name(as_word(item), DIRECTIONS) or int(number(0, 127, whole=True).read(item))

    return tuple(dict.fromkeys(read_each(value, read))) if isinstance(value, list) else read(value)


SWITCH = ValueType(
    "true or false", _read_switch, choices=(False, True), describe=("off", "on").__getitem__
)
TEXT = ValueType("any text, in quotes", _read_text)
LINE = ValueType(f"up to {LONGEST_LINE} characters, in quotes", _read_line)
LINK = ValueType(f"a web address of up to {LONGEST_LINE} characters, with https://", _read_link)
LANGUAGE = ValueType(
    'a language code, like "da" or "pt_BR"',
    _read_language,
    describe=lambda code: LANGUAGE_NAMES[code][0].title() if code in LANGUAGE_NAMES else code,
)
POSITION = ValueType('a position, like "3,5,7", [3, 5, 7], 15 or "xx.x/xxxx"', _read_position)
POSITIONS = ValueType(
    f'a list of up to {LONGEST_LIST} positions, like ["3,5", "3,4,5"]',
    _read_positions,
    lambda positions: as_data(positions) or None,
)
SIZE = ValueType(
    "a width and a height, each from 200 to 8192",
    _read_size,
    lambda size: size and f"{size[0]}x{size[1]}",
)
PATH = ValueType("a path in quotes, with / between its folders", _read_path)
CONTROLS = or_false(
    ValueType(
        f"a button's number from 0 to 127, {_listed(DIRECTIONS)}, a list of these", _read_controls
    )
)
