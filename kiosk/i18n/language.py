"""Puts a `Text` into a visitor's language, with gettext. Staff's `.po` files come first."""

import gettext
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from kiosk.errors import BadInput
from kiosk.i18n import GAP, OUR_CATALOGUES
from kiosk.model.text import Text, say

SOURCE_LANGUAGE = "en"
BUILT_IN = (SOURCE_LANGUAGE, *sorted(path.stem for path in OUR_CATALOGUES.glob("*.mo")))
OWN_NAME = say("English")  # each catalogue translates this as the name of its own language


class Language:
    def __init__(self, code: str, catalogue: gettext.NullTranslations) -> None:
        self.code = code
        self._catalogue = catalogue
        self.read = lru_cache(maxsize=512)(self._sentence)

    def _sentence(self, text: Text) -> str:
        """A move such as "take 2" gets a capital when it opens a sentence."""
        words = self._phrase(text)
        opens_with_move = self._template(text).lstrip("¿¡").startswith("{move}")
        return re.sub(r"\w", lambda m: m[0].upper(), words, count=1) if opens_with_move else words

    def _template(self, text: Text) -> str:
        if text.plural is None:
            return self._catalogue.gettext(text.message)
        count = dict(text.values)["n"]
        assert isinstance(count, int)
        return self._catalogue.ngettext(text.message, text.plural, count)

    def _phrase(self, text: Text) -> str:
        # Not `str.format`, with which a staff's file could read the values' attributes.
        values = {
            name: self._phrase(value) if isinstance(value, Text) else str(value)
            for name, value in text.values
        }
        return GAP.sub(lambda gap: values.get(gap[1], gap[0]), self._template(text))


class Languages:
    """The languages on offer. One that cannot be loaded is left out, and named in `troubles`."""

    def __init__(self, codes: Iterable[str], folder: Path | None) -> None:
        self.troubles: list[str] = []
        self.names: dict[str, str] = {}
        self._loaded = {SOURCE_LANGUAGE: Language(SOURCE_LANGUAGE, gettext.NullTranslations())}
        for code in codes:
            self._load(code, folder)
        self.names = self.names or {SOURCE_LANGUAGE: OWN_NAME.message}

    def __getitem__(self, code: str) -> Language:
        return self._loaded.get(code) or self._loaded[SOURCE_LANGUAGE]

    def offered(self, code: str) -> str:
        """That language or, if it could not be loaded, another."""
        return next(each for each in (code, SOURCE_LANGUAGE, *self.names) if each in self.names)

    def _load(self, code: str, folder: Path | None) -> None:
        catalogue = _our_catalogue(code)
        path = (folder or Path("translations")) / f"{code}.po"
        if folder and path.exists():
            from kiosk.i18n.po_file import read_po  # Babel is slow to import

            try:
                theirs, troubles = read_po(path, code)
            except BadInput as broken:
                self.troubles.append(f"{broken} The exhibit goes on without this file.")
            else:
                self.troubles += troubles
                theirs.add_fallback(catalogue or gettext.NullTranslations())
                catalogue = theirs
        elif catalogue is None:
            self.troubles.append(
                f'The language "{code}" is left out, because there is no {path}. '
                "Add that file, or take the language out of the settings."
            )
        if catalogue is not None:
            self._loaded[code] = Language(code, catalogue)
            self.names[code] = _own_name(self._loaded[code])


def _our_catalogue(code: str) -> gettext.NullTranslations | None:
    """`de_AT` uses the catalogue of `de`."""
    base = code.partition("_")[0]
    if base == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    try:
        with (OUR_CATALOGUES / f"{base}.mo").open("rb") as file:
            return gettext.GNUTranslations(file)
    except FileNotFoundError:
        return None


def _own_name(language: Language) -> str:
    name = language.read(OWN_NAME)
    if name == OWN_NAME.message and not language.code.startswith(SOURCE_LANGUAGE):
        from kiosk.i18n.po_file import own_name

        return own_name(language.code)
    return name
