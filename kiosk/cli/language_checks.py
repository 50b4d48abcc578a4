"""What `nimatron check` says about the languages: how much is translated, and the fonts."""

import sys
from collections.abc import Iterator
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from kiosk.config import value_types
from kiosk.config.settings import Settings
from kiosk.errors import BadInput
from kiosk.i18n.language import BUILT_IN, Language, Languages, base_of, our_catalogue
from kiosk.i18n.review import Review, template
from kiosk.model.text import Text
from kiosk.spelling import excerpt
from kiosk.views.fonts import missing_letters

LETTERS_SHOWN = 12


def language_code(typed: str) -> str:
    try:
        return str(value_types.LANGUAGE.read(typed.removesuffix(".po")))
    except value_types.InvalidValue:
        raise BadInput(
            f'"{excerpt(typed)}" is not a language code. Examples: da, pt_BR, sr@latin.'
        ) from None


def share_done(done: set[str]) -> str:
    total = len(template())
    return f"{len(done)} of {total} lines ({100 * len(done) // total}%)"


def _built_in(code: str) -> set[str]:
    ours = our_catalogue(code)
    if not isinstance(ours, GNUTranslations):
        return set(template())  # English
    ours.add_fallback(_NoWords())
    return {english for english in template() if ours.gettext(english)}


class _NoWords(NullTranslations):
    def gettext(self, message: str) -> str:
        return ""


def progress(settings: Settings, languages: Languages) -> Iterator[str]:
    """A line for each language on offer, and for each other file among the translations."""
    for code, name in languages.names.items():
        review = languages[code].staff_file
        if base_of(code) in BUILT_IN:
            theirs = review.done if review else set()
            own = f" {len(theirs)} of them from {code}.po, and the rest" if review else ""
            yield f"{name} ({code}): {share_done(theirs | _built_in(code))} done,{own} built in."
        elif review:
            yield f"{name} ({code}): {share_done(review.done)} done."
    folder = settings.exhibit.translations
    for path in sorted(folder.glob("*.[pP][oO]*")) if folder else ():
        if path.name not in (f"{code}.po" for code in settings.exhibit.languages):
            yield from _not_on_offer(path)


def _not_on_offer(path: Path) -> Iterator[str]:
    try:
        code = language_code(path.name.partition(".")[0])
    except BadInput:
        if path.suffix == ".po":
            yield f"{path} is not used. Name it for its language, such as it.po."
        return
    if path.name != f"{code}.po":
        if not path.with_name(f"{code}.po").exists():
            yield f"{path} is not used. Rename it to {code}.po."
        return
    yield f'{path} is not used, because "{code}" is not in the setting languages.'
    try:
        review = Review(path, code)
        yield from (f"{path}: {share_done(review.done)} done.", *review.troubles)
    except BadInput as broken:
        yield str(broken)


def font_troubles(settings: Settings, languages: Languages, house: Path | None) -> Iterator[str]:
    """The letters that would be drawn as boxes, and how to get a font for them."""
    texts = {"The exhibit's name": (settings.exhibit.name, "")}
    for code, name in languages.names.items():
        texts[f'The language "{code}"'] = name + _all_words(languages[code]), code
    for what, (words, code) in texts.items():
        for package, letters in missing_letters(words, code, house).items():
            more = len(letters) - LETTERS_SHOWN
            shown = " ".join(letters[:LETTERS_SHOWN]) + (f" and {more} more" if more > 0 else "")
            remedy = (
                f"Install one with: sudo apt install {package}"
                if package and sys.platform == "linux"
                else "Use other letters, or install a font that has them."
            )
            place = _first_use(letters, languages[code]) if code else ""
            yield f"{place}{what} has letters that no installed font has: {shown}. {remedy}"


def _all_words(language: Language) -> str:
    numbers = (0, 1, 2, 3, 5, 6, 11, 100)  # enough for every plural form
    return "".join(
        language.template(Text(entry.english, (("n", n),), entry.plural))
        for entry in template().values()
        for n in (numbers if entry.plural else [1])
    )


def _first_use(letters: list[str], language: Language) -> str:
    review, wanted = language.staff_file, set(letters)
    for each in review.translations.values() if review else ():
        if review and not wanted.isdisjoint("".join(each.forms.values())):
            return f"{review.path}:{each.line}: "
    return ""
