"""The theme as a web page needs it, for the printed label and the report."""

from base64 import b64encode
from pathlib import Path
from typing import NamedTuple

from kiosk.errors import BadInput
from kiosk.theme.colours import (
    DEFAULT_COLOURS,
    WHITE,
    HouseColours,
    luminance,
    mix,
    readable,
    to_hex,
)
from kiosk.theme.files import read_picture

LOGO_SIZE = (1200, 400)
BODY_CONTRAST = 7  # small print needs more than the usual 4.5


class PageStyle(NamedTuple):
    """A field is empty if the theme does not set it. The page then uses its own style."""

    colours: str = ""  # CSS that sets the variables --theme-background, --theme-text and so on
    font: str = ""  # CSS that defines the font family HOUSE
    logo: str = ""  # a data URI
    problems: tuple[str, ...] = ()


NO_STYLE = PageStyle()


def page_style(colours: HouseColours, logo: Path | None, font: Path | None) -> PageStyle:
    style = NO_STYLE
    if font:
        source = _data_uri("font/ttf", font.read_bytes())
        style = style._replace(font=f"@font-face {{ font-family: HOUSE; src: url({source}); }}")
    if logo:
        try:
            picture = read_picture(logo, LOGO_SIZE)
            media_type = "image/png" if picture[1:4] == b"PNG" else "image/jpeg"
            style = style._replace(logo=_data_uri(media_type, picture))
        except BadInput as error:
            style = style._replace(problems=(str(error),))
    # A logo was chosen to suit the screen's background, so a page shows it on that colour too.
    if style.logo or colours != DEFAULT_COLOURS:
        style = style._replace(colours=_variables(colours))
    return style


def _variables(house: HouseColours) -> str:
    panel = mix(house.background, house.text, 0.05)
    shades = house._asdict() | {
        "panel": panel,
        "quiet": readable(mix(house.text, house.background, 0.25), [house.background, panel]),
        # These two text colours are for white paper.
        "ink": readable(min(house.text, house.background, key=luminance), [WHITE], BODY_CONTRAST),
        "accent-ink": readable(house.accent, [WHITE]),
    }
    variables = " ".join(f"--theme-{name}: {to_hex(shade)};" for name, shade in shades.items())
    return f":root {{ {variables} }}"


def _data_uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
