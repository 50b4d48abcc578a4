"""Rewrites config.toml and the tables of docs/settings.md: python -m tools.settings_pages"""

from pathlib import Path

from kiosk.config.option import Option
from kiosk.config.reference import reference
from kiosk.config.settings import OPTIONS, SECTIONS
from kiosk.config.statements import write

DOCS_MARK = "<!-- `python -m tools.settings_pages` writes the rest of this page. -->\n"


def docs_page(page: str) -> str:
    """The page with its prose kept, and its tables generated again."""
    lines = [page.partition(DOCS_MARK)[0] + DOCS_MARK]
    for section, options in OPTIONS.items():
        lines += [f"## [{section}]", "", SECTIONS[section].__doc__, ""]
        lines += ["| Setting | Default | Takes | Meaning |", "|---|---|---|---|"]
        lines += [*(_row(name, option) for name, option in options.items()), ""]
    return "\n".join(lines)


def _row(name: str, option: Option) -> str:
    example = f"`{write(option.shown)}`"
    if option.written is None:
        return f"| `{name}` | left out | {option.kind.wants}: {example} | {option.help} |"
    return f"| `{name}` | {example} | {option.kind.wants} | {option.help} |"


if __name__ == "__main__":
    docs = Path("docs/settings.md")
    docs.write_bytes(docs_page(docs.read_text("utf-8")).encode())
    Path("config.toml").write_bytes(reference().encode())
