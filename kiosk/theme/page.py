"""Makes a web page that holds its own fonts, colours and logo: the paper and the report."""

from base64 import b64encode
from collections.abc import Callable, Mapping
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
from kiosk.theme.files import OUR_FONTS, read_picture

LOGO_SIZE = (1200, 400)
BODY_CONTRAST = 7  # small print needs more than the usual 4.5


class PageStyle(NamedTuple):
    """A field is empty if the theme does not set it. The page then uses its own style."""

    colours: str = ""  # CSS that sets the variables --theme-background, --theme-text and so on
    font: Path | None = None
    logo: str = ""  # a data URI
    problems: tuple[str, ...] = ()


NO_STYLE = PageStyle()


def render_page(
    template: Path, style: PageStyle, filters: Mapping[str, Callable[..., object]], **values: object
) -> str:
    """The template also gets `style`, and `fonts`: CSS for HOUSE and the families of OUR_FONTS."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # slow to import

    environment = Environment(
        loader=FileSystemLoader(template.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(filters)
    families = OUR_FONTS | {"HOUSE": style.font}
    fonts = "\n".join(_font_face(family, file) for family, file in families.items() if file)
    return environment.get_template(template.name).render(style=style, fonts=fonts, **values)


def page_style(colours: HouseColours, logo: Path | None, font: Path | None) -> PageStyle:
    style = PageStyle(font=font)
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


def _font_face(family: str, file: Path) -> str:
    source = _data_uri("font/ttf", file.read_bytes())
    return f"@font-face {{ font-family: {family}; src: url({source}); }}"


def _data_uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
