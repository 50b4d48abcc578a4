"""The section [exhibit]."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kiosk.config import value_types
from kiosk.config.option import option
from kiosk.config.value_types import number, seconds, set_of
from kiosk.i18n.language import BUILT_IN


def _available_languages(settings: Any) -> tuple[str, ...]:
    """The built-in ones, and those of the staff's own translations."""
    folder = settings.exhibit.translations
    files = sorted(folder.glob("*.po")) if folder and folder.is_dir() else ()
    return (*value_types.DEFAULT_LANGUAGES, *BUILT_IN, *(file.stem for file in files))


@dataclass(frozen=True)
class ExhibitSettings:
    """What the exhibit is called, which languages it offers and how long it waits."""

    name: str = option("Nimatron", value_types.TEXT, "The name on the screen and in the report.")
    link: str | None = option(
        None,
        value_types.LINK,
        "Becomes a QR code on the champion's screen and the cards. The exhibit never opens it.",
        example="https://example.org/nim",
    )
    token_note: str | None = option(
        None,
        value_types.LINE,
        "Your own line on the champion's screen. It is shown as you write it, in every language.",
        example="Collect your token at the front desk.",
    )
    language: str = option(
        "en",
        value_types.LANGUAGE,
        "The language that greets each new visitor.",
        label="First language",
        steps=lambda settings: settings.exhibit.languages,
    )
    languages: tuple[str, ...] = option(
        value_types.DEFAULT_LANGUAGES,
        set_of(value_types.LANGUAGE, "a list of language codes"),
        "The languages that a visitor may choose. The first language is always among them.",
        label="Languages offered",
        steps=_available_languages,
    )
    attract_languages: int = option(
        1,
        number(1, 20, whole=True),
        "How many languages take turns while nobody plays: the first language, and then the next "
        "ones on offer. With 1, only the first language shows.",
        label="Languages that take turns",
        steps=(1, 2, 3, 4),
    )
    start_in_shown_language: bool = option(
        False,
        value_types.SWITCH,
        "A visitor starts in the language that was showing, instead of the first language.",
        label="Start in the language shown",
    )
    translations: Path | None = option(
        None,
        value_types.PATH,
        "The folder of your own translations, such as it.po for Italian. "
        'Left out: the folder "translations" beside this file.',
        example="translations",
    )
    idle_seconds: float = option(
        45,
        seconds(1, 86400),
        "How long a visitor may do nothing before being warned. Raise it to give more time.",
        label="Seconds before the warning",
        steps=(15, 30, 45, 60, 90, 120, 180, 300, 600),
    )
    warning_seconds: float = option(
        20,
        seconds(1, 3600),
        "How long the warning lasts before the exhibit ends the visit.",
        label="Seconds of warning",
        steps=(5, 10, 20, 30, 60, 120),
    )
    presenter: bool = option(
        False,
        value_types.SWITCH,
        "For a teacher: no time-out, undo, any position, and the machine's reasoning.",
    )
