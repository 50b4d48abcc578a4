"""Edits to the text of the Pi's config.txt and cmdline.txt. Each edit can be undone exactly."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

BOOT = PurePosixPath("/boot/firmware")
CONFIG_TXT = BOOT / "config.txt"
CMDLINE = BOOT / "cmdline.txt"

BLOCK_START = "# Nimatron's lamps. `nimatron install` rewrites this block: put your lines below it."
BLOCK_END = "# End of Nimatron's lamps."
RELEASE_1_BLOCK = r"# Nimatron's lamps\r?\n\[all\]\r?\ndtparam=spi=on"
OUR_BLOCK = re.compile(
    rf"(\r?\n)?({re.escape(BLOCK_START)}.*?{re.escape(BLOCK_END)}|{RELEASE_1_BLOCK})(\r?\n|\Z)",
    re.DOTALL,
)

# The kernel ignores a second console=tty option, so this one replaces the first.
VISIBLE_CONSOLE, HIDDEN_CONSOLE = "console=tty1", "console=tty3"


def with_block(text: str, sections: Mapping[str, Sequence[str]]) -> str:
    """config.txt with our lines, by section ("all", "pi4"). They replace our earlier ones."""
    if not any(sections.values()):
        return without_block(text)
    old = OUR_BLOCK.search(text)
    before, after = (text[: old.start()], text[old.end() :]) if old else (text, "")
    lines = ["[all]", *_end_of_overlay(before), *sections.get("all", ())]
    for board, body in sections.items():
        if board != "all":
            lines += [f"[{board}]", *body, "[all]"]
    newline = "\r\n" if "\r\n" in text else "\n"
    return before + newline.join(["", BLOCK_START, *lines, BLOCK_END, ""]) + after


def without_block(text: str) -> str:
    """config.txt without our lines. The lines below our block keep their meaning."""
    if not (ours := OUR_BLOCK.search(text)):
        return text
    before, after = text[: ours.start()], text[ours.end() :]
    if not after.strip():
        return before
    newline = "\r\n" if "\r\n" in text else "\n"
    if before and not before.endswith("\n"):
        before += newline
    sections = re.findall(r"^\s*\[(.*?)\]", before, re.MULTILINE)
    kept = ["[all]"] if sections and sections[-1] != "all" else []
    if re.findall(r"^\s*(dtparam|dtoverlay)=", after, re.MULTILINE)[:1] == ["dtparam"]:
        kept += _end_of_overlay(before)
    return before + "".join(line + newline for line in kept) + after


def _end_of_overlay(above: str) -> list[str]:
    """A dtparam belongs to the last dtoverlay above it, until an empty dtoverlay ends that one.

    With no overlay above, the empty line is left out: there it would switch off a HAT's overlay.
    """
    overlays = re.findall(r"^\s*dtoverlay=(\S*)", above, re.MULTILINE)
    return ["dtoverlay="] if overlays and overlays[-1] else []


def kernel_options(cmdline: str) -> list[str]:
    """The options that the kernel gets. The firmware reads only the first line."""
    return _split(cmdline)[0].split()


def missing_options(cmdline: str, wanted: Sequence[str]) -> list[str]:
    """The wanted options that do not apply yet. If a name occurs twice, the last one counts."""
    last = {_name(option): option for option in kernel_options(cmdline)}
    return [option for option in wanted if last.get(_name(option)) != option]


def with_options(cmdline: str, added: Sequence[str]) -> str:
    line, rest = _split(cmdline)
    for option in added:
        if option == HIDDEN_CONSOLE:
            line = _replace_last(line, VISIBLE_CONSOLE, option)
        else:
            line += f" {option}"
    return line + rest


def without_options(cmdline: str, added: Sequence[str]) -> str:
    line, rest = _split(cmdline)
    for option in added:
        line = _replace_last(line, option, VISIBLE_CONSOLE if option == HIDDEN_CONSOLE else "")
    return line + rest


def _replace_last(line: str, option: str, new: str) -> str:
    """With no `new` option, the space before the old one is removed too."""
    for found in reversed(list(re.finditer(rf"(\s|^){re.escape(option)}(?!\S)", line))):
        return line[: found.start()] + (new and found[1] + new) + line[found.end() :]
    return line


def _split(cmdline: str) -> tuple[str, str]:
    """The first line that has text, and all that follows that text."""
    line = re.split(r"(?<=\S)[ \t]*[\r\n]", cmdline, maxsplit=1)[0].rstrip()
    return line, cmdline[len(line) :]


def _name(option: str) -> str:
    """The option's name. For a video option it includes the socket: video=HDMI-A-1."""
    return option.partition(":" if option.startswith("video=") else "=")[0]
