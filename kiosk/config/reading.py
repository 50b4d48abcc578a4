"""Reads the values from a settings file's statements, and collects every fault."""

import re
from typing import Any, NamedTuple

from kiosk.config import suggestions
from kiosk.config.option import Key
from kiosk.config.settings import KEYS, OPTION_OF, OPTIONS
from kiosk.config.statements import OverLimit, Statement, statements, write
from kiosk.config.value_types import InvalidValue
from kiosk.spelling import excerpt, find_name, plain, plain_spaces

MAX_FAULTS = 50
MAX_STATEMENTS = 1000

Names = tuple[str, ...]  # a key as typed, with the tables that it is in

_SETTING = re.compile(r"(?:([^=]{1,60}?) *=|([\w .-]{1,60}?) *:|([\w.-]{1,60})(?: |$))(.*)", re.S)


class Note(NamedTuple):
    line: int
    text: str


def read_settings(text: str) -> "Reading":
    """Read leniently, allowing for typing mistakes. If that misreads valid TOML, read strictly."""
    reading = Reading(text)
    if reading.faults and (strict := Reading(text, strict=True)).syntax_is_good:
        return strict
    return reading


class Reading:
    """What a settings file says, setting by setting."""

    def __init__(self, text: str, *, strict: bool = False) -> None:
        self.values: dict[Key, Any] = {}
        self.lines: dict[Key, int] = {}
        self.unread: set[Key] = set()  # settings that could not be read
        self.unclear: set[str | None] = set()  # sections with a fault that is about no one setting
        self.faults: list[Note] = []
        self.syntax_is_good = True
        self._heading: Names | None = ()  # `None` below an unknown heading
        self._heading_lines: dict[Names, int] = {}
        self._entry_lines: dict[tuple[Key, str], int] = {}
        try:
            for count, statement in enumerate(statements(text, strict=strict)):
                if count == MAX_STATEMENTS:
                    why = (
                        f"The file has more than {count} settings. Check that it is the right one."
                    )
                    raise OverLimit(statement.line, why)
                if len(self.faults) >= MAX_FAULTS:
                    raise OverLimit(
                        statement.line, "Reading stops here. Fix the faults above first."
                    )
                table = statement.parse()
                self.syntax_is_good &= table is not None
                self._read_statement(statement, table)
        except OverLimit as error:
            self._fault(error.line, str(error))
            self.unread.update(KEYS)
            self.syntax_is_good = False

    def _read_statement(self, statement: Statement, table: dict[str, Any] | None) -> None:
        faults, unread = len(self.faults), len(self.unread)
        if statement.tokens[0].text == "[":
            self._read_heading(statement, table)
        elif self._heading is None:
            self.unread.update(suggestions.keys_named(statement.tokens[0].text))
        else:
            self._read_setting(statement, table, self._heading)
        if len(self.faults) > faults and len(self.unread) == unread:
            self.unclear.add(self._heading[0] if self._heading else None)

    def _fault(self, line: int, text: str, about: Key | None = None) -> None:
        self.faults.append(Note(line, text))
        if about:
            self.unread.add(about)

    def _read_heading(self, statement: Statement, table: dict[str, Any] | None) -> None:
        line = statement.line
        first, *rest = _heading_names(statement, table)
        section = self._section(first, line)
        self._heading = None if section is None else (section, *rest)
        if self._heading is None:
            return
        heading = f"[{excerpt('.'.join(self._heading))}]"
        if find_name(first, OPTIONS) and (table is None or statement.text[:2] == "[["):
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
        """The section of this name. After a typo, the likely one, so that checking goes on."""
        if section := find_name(typed, OPTIONS):
            return section
        near = suggestions.likely_typo(typed, OPTIONS)
        known = ", ".join(f"[{section}]" for section in OPTIONS)
        remedy = f"Did you mean [{near}]?" if near else f"The sections are {known}."
        self._fault(line, f"There is no section [{excerpt(typed)}]. {remedy}")
        return near

    def _read_setting(
        self, statement: Statement, table: dict[str, Any] | None, heading: Names
    ) -> None:
        if table is None:
            self._explain(statement, heading)
            return
        typed = statement.text.partition("=")[2].strip()
        for name, value in table.items():
            self._read_value((*heading, name), value, statement, typed)

    def _read_value(self, names: Names, value: Any, statement: Statement, typed: str) -> None:
        line = statement.line_of(names[-1])
        may_be_section = find_name(names[0], OPTIONS) or not suggestions.keys_named(names[0])
        if len(names) == 1 and isinstance(value, dict) and may_be_section:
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
        kind = OPTION_OF[key].kind
        try:
            read = kind.read(value)
        except InvalidValue as invalid:
            if not isinstance(value, dict):
                self._is_first_use(key, line)
            shown = write(value) if isinstance(value, dict) else typed
            self._fault(line, suggestions.refusal(key, value, invalid, shown), key)
            return
        if isinstance(read, dict):  # a table may be given one line at a time
            self._add_entries(key, read, line)
        elif self._is_first_use(key, line):
            self.values[key] = read

    def _is_first_use(self, key: Key, line: int) -> bool:
        if key in self.lines:
            self._report_duplicate(key, key[1], self.lines[key], line)
            return False
        self.lines[key] = line
        return True

    def _add_entries(self, key: Key, entries: dict[str, Any], line: int) -> None:
        self.lines.setdefault(key, line)
        for name in entries:
            if (key, name) in self._entry_lines:
                self._report_duplicate(key, f"{key[1]}.{name}", self._entry_lines[key, name], line)
            self._entry_lines[key, name] = line
        self.values[key] = self.values.get(key, {}) | entries

    def _report_duplicate(self, key: Key, name: str, first: int, line: int) -> None:
        self._fault(
            line,
            f"[{key[0]}] {name} is given twice, here and on line {first}. "
            "Keep one, and delete the other or put a # before it.",
            key,
        )

    def _key(self, names: Names, line: int, typed: str = "") -> Key | None:
        """The setting with this name. If there is none, add a fault that suggests one."""
        section = find_name(names[0], OPTIONS) if len(names) > 1 else None
        word = names[1] if section else names[0]
        if section and (name := find_name(word, OPTIONS[section])):
            return section, name
        message, meant = suggestions.unknown_setting(section, word, typed)
        self._fault(line, message)
        self.unread.update(meant)
        return None

    def _explain(self, statement: Statement, heading: Names) -> None:
        """Say what is wrong with a statement that is not TOML."""
        line, text = statement.line, plain_spaces(statement.text).strip()
        names, typed = _split_broken_line(text)
        names = (*heading, *names)
        if section := find_name(text.strip("]):({}<> "), OPTIONS):
            self._heading = (section,)
            self._fault(line, f"A heading needs square brackets. Write: [{section}]")
        elif names == heading:
            note = excerpt(text.lstrip(";/ "))
            self._fault(line, f"This is not of the form name = value. For a note, write: # {note}")
        elif len(names) > 2 or (len(names) == 1 and typed.startswith("{")):
            self.unread.update(key for key in KEYS if find_name(names[0], key[:1]))
            remedy = "Put words in quotes, and give each setting a line of its own."
            self._fault(line, f"This cannot be read: {excerpt(text)}. {remedy}")
        elif key := self._key(names, line, typed):
            self._is_first_use(key, line)
            self._fault(line, suggestions.unreadable(key, statement, typed), key)


def _heading_names(statement: Statement, table: Any) -> list[str]:
    if table is None:
        inside = plain(statement.text).lstrip("[ ").partition("]")[0]
        return [name.strip("\"' ") for name in inside.split(".")]
    names = []
    while isinstance(table, dict) and table:
        ((name, table),) = table.items()
        names += name.split(".")
    return names


def _split_broken_line(text: str) -> tuple[Names, str]:
    """The key and the value of a broken line. There is no key if the line looks like a comment."""
    found = _SETTING.fullmatch(text)
    if not found or text.startswith((";", "/")):
        return (), ""
    with_sign, with_colon, alone, typed = found.groups("")
    names = tuple(name.strip("\"' ") for name in plain(with_sign or with_colon or alone).split("."))
    return (
        (names, typed.lstrip("= ")) if with_sign or suggestions.keys_named(names[-1]) else ((), "")
    )
