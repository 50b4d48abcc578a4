"""Reads a `.po` file that staff wrote, and leaves out the lines of it that would not work."""

import gettext
import re
from contextlib import redirect_stdout
from io import BytesIO, StringIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message, mofile, pofile

from kiosk.errors import BadInput
from kiosk.i18n import GAP, TEMPLATE
from kiosk.spelling import excerpt, plain_spaces
from kiosk.textio import read_text

ENTRY = re.compile(r'(#.*|(msgctxt|msgid|msgid_plural|msgstr(\[\d\])?)?\s*"([^"\\]|\\.)*")?')
CURLY_ENDS = re.compile(r'^(msg\S+ *)?[“”„"](.*)[“”"]$')


def read_po(path: Path, code: str) -> tuple[gettext.GNUTranslations, list[str]]:
    """The catalogue, and a sentence for each line left out. Raises `BadInput` if it is broken."""
    lines = [_straightened(line) for line in read_text(path).split("\n")]
    for number, line in enumerate(lines, 1):
        if not ENTRY.fullmatch(line):
            raise BadInput(
                f'{path}:{number}: This line cannot be read. Write msgid "the English" '
                'or msgstr "your words", each within straight quotes.'
            )
    try:
        with redirect_stdout(StringIO()):  # Babel prints some of its complaints
            # The language's usual plurals hold unless the file's header names others.
            catalogue = pofile.read_po(StringIO("\n".join(lines)), code, abort_invalid=True)
        troubles = _drop_unusable(catalogue, path)
        return compiled(catalogue), troubles
    except Exception as error:  # Babel and gettext raise whatever the broken part leads to
        raise BadInput(
            f"{path}: This is not a working .po file: {excerpt(str(error), 90)}."
        ) from None


def _straightened(line: str) -> str:
    keyword, quote, rest = line.strip().partition('"')
    return CURLY_ENDS.sub(r'\1"\2"', plain_spaces(keyword) + quote + rest)


def _drop_unusable(catalogue: Catalog, path: Path) -> list[str]:
    with TEMPLATE.open("rb") as file:
        known = pofile.read_po(file)
    troubles = []
    for message in [message for message in catalogue if message.id]:
        if fault := _fault(message, known):
            troubles.append(f"{path}:{message.lineno}: {fault} This line is left out.")
        if fault or not all(_forms(message.string)):
            catalogue.delete(message.id, message.context)
    return troubles


def _fault(message: Message, known: Catalog) -> str | None:
    original = known.get(message.id)
    if original is None or original.pluralizable != message.pluralizable:
        return f'The exhibit never says "{excerpt(_forms(message.id)[0])}". Copy the msgid exactly.'
    gaps = set(GAP.findall("".join(_forms(message.id))))
    if unknown := set(GAP.findall("".join(_forms(message.string)))) - gaps:
        return (
            f"There is no {{{excerpt(min(unknown))}}} here. Keep each {{word}} as it is in English."
        )
    return None


def _forms(words: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (words or "",) if words is None or isinstance(words, str) else tuple(words)


def mo_bytes(catalogue: Catalog) -> bytes:
    catalogue.charset = "utf-8"
    written = BytesIO()
    mofile.write_mo(written, catalogue)
    return written.getvalue()


def compiled(catalogue: Catalog) -> gettext.GNUTranslations:
    translations = gettext.GNUTranslations(BytesIO(mo_bytes(catalogue)))
    for count in range(120):  # so that a bad plural rule fails now, and not before a visitor
        translations.ngettext("", "", count)
    return translations


def own_name(code: str) -> str:
    try:
        name = Locale.parse(code).get_display_name() or code
    except (UnknownLocaleError, ValueError):
        return code
    return name[0].upper() + name[1:]
