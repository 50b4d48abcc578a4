"""A theme, with its files found and checked."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from kiosk.errors import BadInput
from kiosk.model.picture import Card
from kiosk.theme import files
from kiosk.theme.cards import read_cards
from kiosk.theme.colours import DEFAULT_COLOURS, HouseColours
from kiosk.theme.page import PageStyle, page_style


class Theme(NamedTuple):
    """A file that cannot be used is left out, and named in `problems`."""

    colours: HouseColours = DEFAULT_COLOURS
    logo: Path | None = None
    font: Path | None = None
    cards: tuple[Card, ...] = ()
    problems: tuple[str, ...] = ()

    def for_pages(self) -> PageStyle:
        style = page_style(self.colours, self.logo, self.font)
        return style._replace(problems=self.problems + style.problems)


NO_THEME = Theme()


def load_theme(
    colours: HouseColours,
    logo: Path | None,
    font: Path | None,
    cards: Path | None,
    languages: Sequence[str],
) -> Theme:
    """Quick enough for start-up, because it decodes no picture."""
    logo, font, cards = (path and files.as_named_on_disk(path) for path in (logo, font, cards))
    own_cards, problems = read_cards(cards, languages) if cards else ((), [])

    def usable(path: Path | None, check: Callable[[Path], None]) -> Path | None:
        try:
            if path:
                check(path)
        except BadInput as error:
            problems.append(str(error))
            return None
        return path

    logo, font = usable(logo, files.check_picture_size), usable(font, files.check_font)
    return Theme(colours, logo, font, own_cards, tuple(problems))


def all_problems(theme: Theme) -> list[str]:
    """The theme's `problems`, and those that show only when each picture is decoded."""
    problems = list(theme.problems)
    for picture in dict.fromkeys((theme.logo, *(card.picture for card in theme.cards))):
        try:
            if picture:
                files.check_picture(Path(picture))
        except BadInput as error:
            problems.append(str(error))
    return problems
