"""The section [theme]."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kiosk.config import value_types
from kiosk.config.option import SettingsProblem, option
from kiosk.config.value_types import InvalidValue, ValueType
from kiosk.spelling import plain
from kiosk.theme.colours import (
    DEFAULT_COLOURS,
    READABLE,
    Colour,
    HouseColours,
    contrast,
    house_colours,
    read_colour,
    readable,
    to_hex,
)


def _read_colour(value: object) -> Colour:
    try:
        return read_colour(plain(str(value).strip("[]")))
    except ValueError:
        raise InvalidValue from None


COLOUR = ValueType(
    'a colour in quotes, like "#162c56", "22, 44, 86" or "navy"',
    _read_colour,
    lambda colour: colour and to_hex(colour),
)


@dataclass(frozen=True)
class ThemeSettings:
    """Your house style, for the screen, the printed label and the report. See docs/theme.md."""

    background: Colour = option(
        DEFAULT_COLOURS.background,
        COLOUR,
        "The colour behind everything. Other shades are derived from these four colours.",
    )
    text: Colour | None = option(
        None,
        COLOUR,
        "The colour of the text. Left out: one that suits the background.",
        example=to_hex(DEFAULT_COLOURS.text),
    )
    accent: Colour | None = option(
        None,
        COLOUR,
        "The colour of headings, frames and GO. Left out: one that suits the background.",
        example=to_hex(DEFAULT_COLOURS.accent),
    )
    lamp: Colour | None = option(
        None,
        COLOUR,
        "The colour of the lamps, matches and sticks that are drawn. Left out: amber.",
        example=to_hex(DEFAULT_COLOURS.lamp),
    )
    logo: Path | None = option(
        None,
        value_types.PATH,
        "A PNG, SVG or JPEG to show beside the name, relative to this file's folder.",
        example="logo.png",
    )
    font: Path | None = option(
        None, value_types.PATH, "A .ttf or .otf font for all the text.", example="house.ttf"
    )
    cards: Path | None = option(
        None,
        value_types.PATH,
        "A folder of pictures and short texts, shown while nobody plays.",
        example="cards",
    )

    @property
    def colours(self) -> HouseColours:
        return house_colours(self.background, self.text, self.accent, self.lamp)

    def warnings(self) -> Iterator[SettingsProblem]:
        for name, colour in (("text", self.text), ("accent", self.accent)):
            if colour and (ratio := contrast(colour, self.background)) < READABLE:
                shown = f"{ratio:.1f}" if ratio < 4.45 else f"{min(ratio, 4.49):.2f}"  # never 4.5
                yield SettingsProblem(
                    (("theme", name), ("theme", "background")),
                    f'[theme] {name} "{to_hex(colour)}" on the background '
                    f'"{to_hex(self.background)}" has a contrast of {shown}:1. '
                    f"Words need {READABLE}:1 to be easy to read. "
                    f'Try: {name} = "{to_hex(readable(colour, [self.background]))}"',
                )
