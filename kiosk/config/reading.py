"""From a file's statements to the values of its settings, with every fault on the way."""

import re
from typing import Any, NamedTuple

from kiosk.config import suggestions
from kiosk.config.option import Key
from kiosk.config.settings import KEYS, OPTIONS
from kiosk.config.statements import Statement, TooMuch, statements, write
from kiosk.config.value_types import SIGN_PINS, Unfit
from kiosk.spelling import excerpt, match, nearest, plain, plain_spaces

MAX_FAULTS = 50
MAX_STATEMENTS = 1000

Names = tuple[str, ...]  # a key as typed, with the tables that it is in

_SETTING = re.compile(r"(?:([^=]{1,60}?) *=|([\w .-]{1,60}?) *:|([\w.-]{1,60})(?: |$))(.*)", re.S)


class Note(NamedTuple):
    line: int
    text: str


class Reading:
    """What a settings file says, setting by setting."""

    def __init__(self, text: str) -> None:
        self.values: dict[Key, Any] = {}
        self.lines: dict[Key, int] = {}
        self.unread: set[Key] = set()  # settings that a fault is about
        self.faults: list[Note] = []
        self._heading: Names | None = ()  # `None` below a heading that means nothing to us
        self._heading_lines: dict[Names, int] = {}
        self._sign_lines: dict[str, int] = {}
        try:
            for count, statement in enumerate(statements(text)):
                if count == MAX_STATEMENTS:
                    why = (
                        f"The file has more than {count} settings. Check that it is the right one."
                    )
                    raise TooMuch(statement.line, why)
                if len(self.faults) >= MAX_FAULTS:
                    raise TooMuch(
                        statement.line, "Reading stops here. Mend the faults above first."
                    )
                if statement.tokens[0].text == "[":
                    self._read_heading(statement)
                elif self._heading is not None:
                    self._read_setting(statement, self._heading)
        except TooMuch as error:
            self._fault(error.line, str(error))
            self.unread.update(KEYS)

    def _fault(self, line: int, text: str, about: Key | None = None) -> None:
        self.faults.append(Note(line, text))
        if about:
            self.unread.add(about)

    def _read_heading(self, statement: Statement) -> None:
        line, inside = statement.line, plain(statement.text).lstrip("[ ").partition("]")[0]
        first, *rest = (name.strip("\"' ") for name in inside.split("."))
        section = self._section(first, line)
        self._heading = None if section is None else (section, *rest)
        if self._heading is None:
            return
        heading = f"[{excerpt('.'.join(self._heading))}]"
        if match(first, OPTIONS) and (statement.parse() is None or statement.text[:2] == "[["):
            self._fault(line, f"A heading stands alone, in one pair of brackets. Write: {heading}")
        if self._heading in self._heading_lines:
            self._fault(
                line,
                f"{heading} is given twice, here and on line {self._heading_lines[self._heading]}. "
                "Delete this line, and move the settings below it up to the first.",
            )
        elif section and rest and self._key((section, *rest), line) is None:
            self._heading = None
        else:
            self._heading_lines[self._heading] = line

    def _section(self, typed: str, line: int) -> str | None:
        """The section so named or else, so that its settings are still checked, a near one."""
        if section := match(typed, OPTIONS):
            return section
        near = nearest(typed, OPTIONS)
        known = ", ".join(f"[{section}]" for section in OPTIONS)
        remedy = f"Did you mean [{near}]?" if near else f"The sections are {known}."
        self._fault(line, f"There is no section [{excerpt(typed)}]. {remedy}")
        return near

    def _read_setting(self, statement: Statement, heading: Names) -> None:
        table = statement.parse()
        if table is None:
            self._explain(statement, heading)
            return
        typed = statement.text.partition("=")[2].strip()
        for name, value in table.items():
            self._read_value((*heading, name), value, statement, typed)

    def _read_value(self, names: Names, value: Any, statement: Statement, typed: str) -> None:
        line = statement.line_of(names[-1])
        if len(names) == 1 and isinstance(value, dict) and not _homes(names[0]):
            if section := self._section(names[0], line):
                for name, item in value.items():
                    alone = write(item) if typed.startswith("{") else typed
                    self._read_value((section, name), item, statement, alone)
            return
        key = self._key(names, line, typed)
        if key is None:
            return
        for name in reversed(names[2:]):
            value = {name: value}
        kind = OPTIONS[key[0]][key[1]].kind
        try:
            read = kind.read(value)
        except Unfit as unfit:
            self._once(key, line)
            shown = write(value) if isinstance(value, dict) else typed
            self._fault(line, suggestions.refusal(key, value, unfit, shown), key)
            return
        if kind is SIGN_PINS:  # the one setting that may be given a line at a time
            self._add_signs(key, read, line)
        elif self._once(key, line):
            self.values[key] = read

    def _once(self, key: Key, line: int) -> bool:
        if key not in self.lines or OPTIONS[key[0]][key[1]].kind is SIGN_PINS:
            self.lines.setdefault(key, line)
            return True
        self._twice(key, key[1], self.lines[key], line)
        return False

    def _add_signs(self, key: Key, signs: dict[str, int], line: int) -> None:
        self._once(key, line)
        for sign in signs:
            if sign in self._sign_lines:
                self._twice(key, f"signs.{sign}", self._sign_lines[sign], line)
            self._sign_lines[sign] = line
        self.values[key] = self.values.get(key, {}) | signs

    def _twice(self, key: Key, name: str, first: int, line: int) -> None:
        self._fault(
            line,
            f"[{key[0]}] {name} is given twice, here and on line {first}. "
            "Keep one, and delete the other or put a # before it.",
            key,
        )

    def _key(self, names: Names, line: int, typed: str = "") -> Key | None:
        """The setting so named. If there is none, a fault says what may have been meant."""
        section = match(names[0], OPTIONS) if len(names) > 1 else None
        word = names[1] if section else names[0]
        if section and (name := match(word, OPTIONS[section])):
            return section, name
        self._fault(line, self._no_such_setting(section, word, typed))
        return None

    def _no_such_setting(self, section: str | None, word: str, typed: str) -> str:
        if homes := _homes(word):
            self.unread.update(homes)
            place = f"in [{section}]" if section else "above the first heading"
            mended = f" {suggestions.advice(homes[0], typed)}" if len(homes) == 1 else ""
            return f"{homes[0][1]} does not belong {place}. Move it {_below(homes)}.{mended}"
        unknown = f'{f"[{section}] has" if section else "There is"} no setting "{excerpt(word)}".'
        if section and (near := nearest(word, OPTIONS[section])):
            self.unread.add((section, near))
            return f'{unknown} Did you mean "{near}"? {suggestions.advice((section, near), typed)}'
        if heading := match(word, OPTIONS):
            first = (heading, next(iter(OPTIONS[heading])))
            return (
                f"{unknown} Its settings go {_below([first])}. {suggestions.advice(first, typed)}"
            )
        if near := nearest(word, (name for _, name in KEYS)):
            return f'{unknown} Did you mean "{near}", {_below(_homes(near))}?'
        if section:
            return f"{unknown} It has {', '.join(OPTIONS[section])}."
        return f"{unknown} If this is a note, put a # before it."

    def _explain(self, statement: Statement, heading: Names) -> None:
        """Say what is wrong with a statement that is not TOML."""
        line, text = statement.line, plain_spaces(statement.text).strip()
        names, typed = _take_apart(text)
        names = (*heading, *names)
        if section := match(text.strip("]):({}<> "), OPTIONS):
            self._heading = (section,)
            self._fault(line, f"A heading needs square brackets. Write: [{section}]")
        elif names == heading:
            note = excerpt(text.lstrip(";/ "))
            self._fault(line, f"This is not of the form name = value. For a note, write: # {note}")
        elif len(names) > 2 or (len(names) == 1 and typed.startswith("{")):
            self.unread.update(key for key in KEYS if match(names[0], key[:1]))
            remedy = "Put words in quotes, and give each setting a line of its own."
            self._fault(line, f"This cannot be read: {excerpt(text)}. {remedy}")
        elif key := self._key(names, line, typed):
            self._once(key, line)
            self._fault(line, suggestions.unreadable(key, statement, typed), key)


def _take_apart(text: str) -> tuple[Names, str]:
    """The key and the value of a broken line, or no key if it looks more like a note."""
    found = _SETTING.fullmatch(text)
    if not found or text.startswith((";", "/")):
        return (), ""
    with_sign, with_colon, alone, typed = found.groups("")
    names = tuple(name.strip("\"' ") for name in plain(with_sign or with_colon or alone).split("."))
    return (names, typed.lstrip("= ")) if with_sign or _homes(names[-1]) else ((), "")


def _below(keys: list[Key]) -> str:
    return "below the line " + " or ".join(f"[{section}]" for section, _ in keys)


def _homes(word: str) -> list[Key]:
    """The settings of this name, in every section."""
    return [(section, name) for section in OPTIONS if (name := match(word, OPTIONS[section]))]
