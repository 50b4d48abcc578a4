"""The commented `config.toml` and the table in the docs, both made from the table of settings.

`python -m kiosk.config.reference`, in the root of the repository, rewrites the two files.
"""

from pathlib import Path
from textwrap import fill

from kiosk.config.option import Option
from kiosk.config.settings import OPTIONS, SECTIONS
from kiosk.config.statements import write
from kiosk.config.value_types import PATH, SWITCH, TEXT

INTRODUCTION = """\
# The Nimatron's settings, at their usual values. Change what follows the =, and keep the quotes.
# Then save the file and restart the exhibit. The command "nimatron check" names any mistake.
# A # begins a note. To use a setting that has a # before it, delete that first #.
# For a setting that is on or off, write true or false."""
WIRING_INTRODUCTION = """
# The rest is for the person who builds the cabinet.
# Pins are GPIO (BCM) numbers. For pin 11 of the header, which is GPIO 17, write 17 or "BOARD11".\
"""
FIRST_WIRING_SECTION = "buttons"
NOTE_COLUMN, WIDTH = 28, 120
DOCS_MARK = "<!-- `python -m kiosk.config.reference` writes the rest of this page. -->\n"


def reference() -> str:
    """The commented `config.toml`. Notes stand beside the settings, so that more fit a screen."""
    lines = [INTRODUCTION]
    for section, options in OPTIONS.items():
        if section == FIRST_WIRING_SECTION:
            lines.append(WIRING_INTRODUCTION)
        lines += ["", _with_note(f"[{section}]", SECTIONS[section].__doc__)]
        explained = {SWITCH.wants, TEXT.wants, PATH.wants}  # the value shows what these take
        for name, option in options.items():
            takes = "" if option.kind.wants in explained else f" It takes {option.kind.wants}."
            explained.add(option.kind.wants)
            unset = "# " if option.written is None else ""
            lines.append(_with_note(f"{unset}{name} = {write(option.shown)}", option.help + takes))
    return "\n".join(lines) + "\n"


def _with_note(line: str, note: str) -> str:
    # A double quote in the note would close a value whose own last quote was deleted by mistake.
    return fill(
        note.replace('"', "'"),
        WIDTH,
        initial_indent=f"{line:{NOTE_COLUMN}}  # ",
        subsequent_indent=f"{'':{NOTE_COLUMN}}  # ",
        break_on_hyphens=False,
    )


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
