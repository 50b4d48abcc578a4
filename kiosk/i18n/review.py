"""Takes the translations from a `.po` file, and names each entry that is unused or wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from kiosk.i18n import GAP, LONGEST_TEXT, TEMPLATE, po_file
from kiosk.i18n.plurals import PluralRule, rule_without_header, usual_rule
from kiosk.i18n.po_file import Entry
from kiosk.spelling import excerpt

LEFT_OUT = "This line is left out."
BRACE = re.compile(r"[{｛][^{}]{0,20}[}｝]?|\w{0,20}[}｝]")


@cache
def template() -> dict[str, Entry]:
    """Every message of the exhibit, by its English."""
    return {entry.english: entry for entry in po_file.read(TEMPLATE).messages}


@dataclass
class Translation:
    line: int
    forms: dict[int, str] = field(default_factory=dict)  # only those that can be used
    rule: PluralRule | None = None

    def words(self, n: int | None) -> str | None:
        return self.forms.get(self.rule.form(n) if self.rule and n is not None else 0)

    @property
    def complete(self) -> bool:
        return self.forms.keys() >= (self.rule.numbers.keys() if self.rule else {0})


class Review:
    """Raises `BadInput` if the file cannot be read at all."""

    def __init__(self, path: Path, code: str) -> None:
        self.path, self._code = path, code
        self.translations: dict[str, Translation] = {}
        self.troubles: list[str] = []
        file = po_file.read(path)
        self._declared_rule = self._read_rule(file)
        first_lines: dict[str, int] = {}
        for line in (*file.stray, *(line for entry in file.entries for line, _ in entry.extra)):
            self._report(line, f"This msgstr has no msgid of its own above it. {LEFT_OUT}")
        for entry in file.messages:
            if not entry.forms:
                self._report(entry.line, "This msgid has no msgstr below it. Add one.")
            elif not any(entry.forms.values()):
                continue  # it is not translated yet
            elif reason := _why_unused(entry, first_lines.get(entry.english)):
                self._report(entry.line, f"{reason} {LEFT_OUT}")
            else:
                first_lines[entry.english] = entry.line
                self._add_translation(entry)

    @property
    def done(self) -> set[str]:
        """The messages that are translated in all their forms."""
        return {english for english, each in self.translations.items() if each.complete}

    def _report(self, line: int, trouble: str) -> None:
        self.troubles.append(f"{self.path}:{line}: {trouble}")

    def _read_rule(self, file: po_file.PoFile) -> PluralRule | None:
        if not re.search("plurals?=|Plural-Forms", file.header) or "=INTEGER" in file.header:
            return None
        try:
            return PluralRule(file.header)
        except ValueError as error:
            self._report(
                next(entry.line for entry in file.entries if entry.is_header),
                f"Plural-Forms is not a working rule: {excerpt(str(error))}. "
                f'The usual one is used: "{usual_rule(self._code).header}"',
            )
            return None

    def _add_translation(self, entry: Entry) -> None:
        rule = None
        if entry.plural is not None:
            rule = self._declared_rule or rule_without_header(self._code, len(entry.forms) == 2)
        translation = self.translations[entry.english] = Translation(entry.line, {}, rule)
        numbers = rule.numbers if rule else {0: []}
        for form in sorted(numbers.keys() | entry.forms.keys()):
            words, name = entry.forms.get(form, ""), f"msgstr[{form}]: " if rule else ""
            if form not in numbers:
                if words and words not in translation.forms.values():
                    self._report(entry.line, f"{name}Plural-Forms uses this form for no number.")
            elif not words:
                examples = ", ".join(map(str, numbers[form][:3]))
                self._report(entry.line, f"{name}This is missing. Add the words for {examples}.")
            else:
                faults = list(_faults(words, template()[entry.english], numbers[form]))
                for fault in faults:
                    self._report(entry.line, name + fault)
                if not any(fault.endswith(LEFT_OUT) for fault in faults):
                    translation.forms[form] = words


def _why_unused(entry: Entry, earlier_line: int | None) -> str | None:
    original, english = template().get(entry.english), excerpt(entry.english)
    if original is None:
        return f'The exhibit never says "{english}". Copy the msgid exactly.'
    if entry.context is not None:
        return f'The exhibit uses no msgctxt. Delete the one above "{english}".'
    if entry.fuzzy:
        return f'"{english}" is marked as fuzzy. Check it, and delete the word "fuzzy" above it.'
    if earlier_line:
        return f'"{english}" is already translated on line {earlier_line}. Keep one of the two.'
    if (original.plural is None) != (entry.plural is None):
        needs = "has no plural" if original.plural is None else "needs msgid_plural and msgstr[0]"
        return f'"{english}" {needs}. Copy the entry exactly.'
    return None


def _faults(words: str, original: Entry, numbers: list[int]) -> Iterator[str]:
    """What is wrong with a translation. `numbers` are the numbers that use this plural form."""
    allowed = set(GAP.findall(original.english + (original.plural or "")))
    needed = set(GAP.findall(original.english if numbers in ([], [1]) else original.plural or ""))
    if 0 < len(numbers) <= 2:
        needed.discard("n")  # such a form may name its number in a word, as in "both rows"
    used = set(GAP.findall(words))
    missing = " and ".join(f"{{{gap}}}" for gap in sorted(needed - used))
    advice = "Keep each {word} as it is in English."
    if unknown := used - allowed:
        yield f"There is no {{{excerpt(min(unknown))}}} here. {advice} {LEFT_OUT}"
    elif brace := BRACE.search(GAP.sub(" ", words)):
        stray = excerpt(brace[0].strip())
        if missing:
            yield f'"{stray}" should be {missing}. {advice} {LEFT_OUT}'
        else:
            yield f'"{stray}" will be shown with its brace. {advice}'
    elif missing:
        yield f"The English has {missing}, and this translation does not show it. {advice}"
    if not words.strip():
        yield 'This is only spaces, so nothing is shown. Write words, or msgstr "".'
    if odd := re.search(r"\\.|[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd]", words):
        yield f'"{excerpt(odd[0])}" will not show as a letter. Type that part again.'
    if len(words) > LONGEST_TEXT:
        yield f"This is longer than {LONGEST_TEXT} characters, and will be cut. Make it shorter."
