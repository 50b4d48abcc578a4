"""What every page to print shares: its language, its fonts and the house style, in one file."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kiosk.i18n.language import Language
from kiosk.theme.page import PageStyle
from kiosk.views.faces import Face


def render(template: str, language: Language, style: PageStyle, **values: object) -> str:
    loader = FileSystemLoader(Path(__file__).parent)
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters["read"] = language.read
    return environment.get_template(template).render(
        code=language.code.partition("@")[0].replace("_", "-"),
        direction="rtl" if language.right_to_left else "ltr",
        fonts={face.name: b64encode(face.value.read_bytes()).decode() for face in Face},
        style=style,
        **values,
    )
