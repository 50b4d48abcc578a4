"""The section [exhibit]."""

from dataclasses import dataclass
from pathlib import Path

from kiosk.config import value_types
from kiosk.config.option import option
from kiosk.config.value_types import seconds, set_of


@dataclass(frozen=True)
class ExhibitSettings:
    """What the exhibit is called, what it speaks and how long it waits."""

    name: str = option("Nimatron", value_types.TEXT, "The name on the screen and in the report.")
    language: str = option(
        "en",
        value_types.LANGUAGE,
        "The language that greets each new visitor.",
        label="First language",
    )
    languages: tuple[str, ...] = option(
        tuple(value_types.LANGUAGE_NAMES),
        set_of(value_types.LANGUAGE, "a list of language codes"),
        "The languages that a visitor may choose. The one above is always among them.",
        label="Languages offered",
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
        "How long the warning lasts before the exhibit starts afresh.",
        label="Seconds of warning",
        steps=(5, 10, 20, 30, 60, 120),
    )
    presenter: bool = option(
        False,
        value_types.SWITCH,
        "For a teacher: no time-out, undo, any position, and two people playing each other.",
    )
