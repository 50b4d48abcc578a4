"""Puts a `Text` into a visitor's language: from staff's `.po` file, else from our catalogue."""

import gettext
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from kiosk.errors import BadInput
from kiosk.i18n import GAP, OUR_CATALOGUES
from kiosk.i18n.language_table import usual
from kiosk.i18n.review import Review
from kiosk.model.text import Text, say

SOURCE_LANGUAGE = "en"
BUILT_IN = (SOURCE_LANGUAGE, *sorted(path.stem for path in OUR_CATALOGUES.glob("*.mo")))
# Translators: write the name of your own language here, in that language.
OWN_NAME = say("English")
ROW = re.compile(r"(?<!\{)\b([Rr])ow(?=s?\b)")  # but not the gap {row}


class Language:
    def __init__(
        self,
        code: str,
        ours: gettext.NullTranslations,
        staff_file: Review | None = None,
        in_columns: bool = False,
    ) -> None:
        self.code, self.staff_file, self.in_columns = code, staff_file, in_columns
        self._ours = ours
        self._theirs = staff_file.translations if staff_file else {}
        self.read = lru_cache(maxsize=512)(self._sentence)
        self.name = usual_name = self.read(OWN_NAME)
        if base_of(code) not in BUILT_IN:
            usual_name = usual(code).name
            self.name = usual_name if self.name == OWN_NAME.message else self.name
        self.right_to_left = has_right_to_left(self.name + usual_name + ours.gettext("English"))

    def _sentence(self, text: Text) -> str:
        """A move such as "take 2" gets a capital when it opens a sentence."""
        words = self._phrase(text)
        if not self.template(text).lstrip("¿¡").startswith("{move}"):
            return words
        return re.sub(r"\w", lambda first: upper(first[0], self.code).title(), words, count=1)

    def template(self, text: Text) -> str:
        """The translation, with its gaps not yet filled."""
        if self.in_columns:
            plural = text.plural and for_columns(text.plural)
            text = text._replace(message=for_columns(text.message), plural=plural)
        theirs = self._theirs.get(text.message)
        if text.plural is None:
            return (theirs and theirs.words(None)) or self._ours.gettext(text.message)
        n = dict(text.values)["n"]
        assert isinstance(n, int)
        return (theirs and theirs.words(n)) or self._ours.ngettext(text.message, text.plural, n)

    def _phrase(self, text: Text) -> str:
        # `str.format` is not used: it would let a staff's file read the values' attributes.
        values = {
            name: self._phrase(value) if isinstance(value, Text) else str(value)
            for name, value in text.values
        }
        return GAP.sub(lambda gap: values.get(gap[1], gap[0]), self.template(text))


class Languages:
    """The languages on offer. One that cannot be loaded is left out, and named in `troubles`."""

    def __init__(self, codes: Iterable[str], folder: Path | None, in_columns: bool = False) -> None:
        self._in_columns = in_columns
        self.troubles: list[str] = []
        self.names: dict[str, str] = {}
        self._loaded = {
            SOURCE_LANGUAGE: Language(SOURCE_LANGUAGE, gettext.NullTranslations(), None, in_columns)
        }
        for code in codes:
            self._load(code, folder)
        self.names = self.names or {SOURCE_LANGUAGE: OWN_NAME.message}

    def __getitem__(self, code: str) -> Language:
        return self._loaded.get(code) or self._loaded[SOURCE_LANGUAGE]

    def offered(self, code: str) -> str:
        """That language or, if it could not be loaded, another."""
        return next(each for each in (code, SOURCE_LANGUAGE, *self.names) if each in self.names)

    def _load(self, code: str, folder: Path | None) -> None:
        ours, theirs = our_catalogue(code), None
        path = (folder or Path("translations")) / f"{code}.po"
        if folder and path.exists():
            try:
                theirs = Review(path, code)
                self.troubles += theirs.troubles
            except BadInput as broken:
                self.troubles.append(f"{broken} The exhibit runs without this file.")
        elif ours is None:
            self.troubles.append(
                f'The language "{code}" is left out, because there is no {path}. '
                f"Write one with `nimatron translate {code}`, "
                "or take the language out of the settings."
            )
        if ours or theirs:
            self._loaded[code] = Language(
                code, ours or gettext.NullTranslations(), theirs, self._in_columns
            )
            self.names[code] = self._loaded[code].name


def for_columns(english: str) -> str:
    """The message to show where the heaps stand upright. It has a translation of its own."""
    if "column" in english.lower():  # the message mentions both rows and columns, as on a grid
        return english
    return ROW.sub(lambda row: "Column" if row[1] == "R" else "column", english)


def base_of(code: str) -> str:
    """`de` for `de_AT`, and `sr` for `sr@latin`."""
    return re.split("[_@]", code)[0]


def our_catalogue(code: str) -> gettext.NullTranslations | None:
    if base_of(code) == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    try:
        with (OUR_CATALOGUES / f"{base_of(code)}.mo").open("rb") as file:
            return gettext.GNUTranslations(file)
    except FileNotFoundError:
        return None


def has_right_to_left(words: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in words)


def upper(words: str, code: str) -> str:
    """In Turkish and Azerbaijani, the capital of i has a dot."""
    return (words.replace("i", "İ") if code[:2] in ("tr", "az") else words).upper()
