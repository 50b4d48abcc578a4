"""The commented `config.toml` and the table in the docs, both made from the table of settings.

`python -m kiosk.config.reference`, in the root of the repository, rewrites the two files.
"""

from pathlib import Path
from textwrap import wrap

from kiosk.config.option import Option
from kiosk.config.settings import OPTIONS, SECTIONS
from kiosk.config.statements import write
from kiosk.config.value_types import SWITCH

INTRODUCTION = """\
# The settings of the Nimatron. Each is shown with its usual value, and any may be left out.
#
# Change what follows the = sign, and keep the quotes around words. Then save the file and
# restart the exhibit. The command "nimatron check" names any mistake, and says what to write.
#
# A line that begins with # is a note. To use a setting that has a # before it, delete the #.
# For a setting that is on or off, write true or false.
# Pins are GPIO (BCM) numbers. For pin 11 of the header, which is GPIO 17, write 17 or "BOARD11".
"""
DOCS_MARK = "<!-- `python -m kiosk.config.reference` writes the rest of this page. -->\n"


def reference() -> str:
    """The commented `config.toml`, with every setting at its default."""
    lines = [INTRODUCTION]
    for section, options in OPTIONS.items():
        lines += ["", f"[{section}]", *_comment(SECTIONS[section].__doc__), ""]
        explained = {SWITCH.wants}  # the introduction already explains true and false
        for name, option in options.items():
            lines += _comment(option.help)
            if option.kind.wants not in explained:
                lines += _comment(f"It takes {option.kind.wants}.")
            explained.add(option.kind.wants)
            unset = "# " if option.written is None else ""
            lines += [f"{unset}{name} = {write(option.shown)}", ""]
    return "\n".join(lines)


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in wrap(text, 94, break_on_hyphens=False)]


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
