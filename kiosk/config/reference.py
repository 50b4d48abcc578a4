"""The commented `config.toml`, made from the table of settings."""

from textwrap import fill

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
