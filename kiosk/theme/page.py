"""The theme as a web page needs it, for the printed label and the report."""

from base64 import b64encode
from typing import NamedTuple

from kiosk.errors import BadInput
from kiosk.theme.colours import DEFAULT_COLOURS, WHITE, luminance, mix, readable, to_hex
from kiosk.theme.files import read_picture
from kiosk.theme.theme import Theme

LOGO_SIZE = (1200, 400)
BODY_CONTRAST = 7  # small print needs more than the least


class PageStyle(NamedTuple):
    """With no theme all is empty, and a page keeps its own look.

    `css` sets `--theme-background`, `--theme-text`, `--theme-accent`, `--theme-lamp`,
    `--theme-panel` and `--theme-quiet`; for white paper `--theme-ink` and `--theme-accent-ink`;
    and the font family `HOUSE`.
    """

    css: str = ""
    logo: str = ""  # a data URI
    problems: tuple[str, ...] = ()


def page_style(theme: Theme) -> PageStyle:
    css, logo, problems = "", "", theme.problems
    try:
        if theme.logo:
            picture = read_picture(theme.logo, LOGO_SIZE)
            logo = _data_uri("image/png" if picture[1:4] == b"PNG" else "image/jpeg", picture)
    except BadInput as error:
        problems += (str(error),)
    # A logo was chosen to suit the screen's background, so it needs that behind it on paper too.
    if logo or theme.colours != DEFAULT_COLOURS:
        house = theme.colours
        darker = min(house.text, house.background, key=luminance)
        panel = mix(house.background, house.text, 0.05)
        colours = house._asdict() | {
            "panel": panel,
            "quiet": readable(mix(house.text, house.background, 0.25), [house.background, panel]),
            "ink": readable(darker, [WHITE], BODY_CONTRAST),
            "accent-ink": readable(house.accent, [WHITE]),
        }
        variables = " ".join(f"--theme-{name}: {to_hex(value)};" for name, value in colours.items())
        css += f":root {{ {variables} }}\n"
    if theme.font:
        source = _data_uri("font/ttf", theme.font.read_bytes())
        css += f"@font-face {{ font-family: HOUSE; src: url({source}); }}\n"
    return PageStyle(css, logo, problems)


def _data_uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
