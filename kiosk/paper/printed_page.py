"""What every page to print shares: its language, its fonts and the house style, in one file."""

from pathlib import Path

from kiosk.i18n.language import Language
from kiosk.theme.page import PageStyle, render_page


def render(template: str, language: Language, style: PageStyle, **values: object) -> str:
    return render_page(
        Path(__file__).with_name(template),
        style,
        {"read": language.read},
        code=language.code.partition("@")[0].replace("_", "-"),
        direction="rtl" if language.right_to_left else "ltr",
        **values,
    )
