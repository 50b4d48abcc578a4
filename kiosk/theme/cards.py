"""Reads a folder of the museum's own cards: `NAME.jpg`, `NAME.txt` and `NAME.da.txt` make one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from kiosk.errors import BadInput
from kiosk.model.picture import Card
from kiosk.model.text import verbatim
from kiosk.textio import read_text
from kiosk.theme.files import PICTURE_SUFFIXES, check_picture_size

MOST_CARDS = 30
LONGEST_TITLE = 60
LONGEST_STORY = 250
MOST_TEXT_BYTES = 10_000
SYSTEM_FILES = ("thumbs.db", "desktop.ini")
NAME_AND_LANGUAGE = re.compile(r"(.+?)([._ -])([a-z]{2,3}(?:[_-][a-z]{2})?)")


@dataclass
class CardFiles:
    picture: Path | None = None
    texts: dict[str, Path] = field(default_factory=dict)  # by language; "" if the name gives none


def read_cards(folder: Path, languages: Sequence[str]) -> tuple[tuple[Card, ...], list[str]]:
    """Every card in the first language, then the translations; and what is wrong with the files."""
    problems: list[str] = []
    try:
        files = [file for file in folder.iterdir() if not _is_hidden(file)]
    except OSError as error:
        return (), [f"{folder}: This folder of cards cannot be read: {error.strerror}."]
    groups = _group(sorted(sorted(files), key=_natural_order), languages, problems)
    if not groups:
        problems.append(f"{folder}: This folder holds no picture and no .txt file.")
    if len(groups) > MOST_CARDS:
        problems.append(
            f"{folder}: There are {len(groups)} cards, and only the first {MOST_CARDS} are shown."
        )
    versions = [_versions(group, languages, problems) for group in groups[:MOST_CARDS]]
    return tuple(card[code] for code in languages for card in versions if code in card), problems


def _is_hidden(file: Path) -> bool:
    return file.name.startswith((".", "~$")) or file.name.lower() in SYSTEM_FILES


def _natural_order(file: Path) -> list[str]:
    """A sort key that puts card 2 before card 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", _name(file))]


def _name(file: Path) -> str:
    """The name without its extension. Windows hides extensions, so people often type two."""
    name = normalize("NFC", file.name).casefold()
    while name.endswith((".txt", *PICTURE_SUFFIXES)):
        name = name.rpartition(".")[0]
    return name


def _group(files: list[Path], languages: Sequence[str], problems: list[str]) -> list[CardFiles]:
    codes = {code.lower(): code for code in languages}
    pictures = {_name(file) for file in files if file.suffix.lower() in PICTURE_SUFFIXES}
    groups: dict[str, CardFiles] = {}
    for file in files:
        name, language = _name(file), ""
        if file.suffix.lower() in PICTURE_SUFFIXES:
            group = groups.setdefault(name, CardFiles())
            used = group.picture = group.picture or file
        elif file.suffix.lower() == ".txt":
            if name not in pictures and (parts := NAME_AND_LANGUAGE.fullmatch(name)):
                if code := codes.get(parts[3].replace("-", "_")):
                    name, language = parts[1], code
                elif parts[2] == ".":
                    problems.append(
                        f'{file}: "{parts[3]}" is not one of the exhibit\'s languages '
                        f"({', '.join(languages)}), so this text is not shown."
                    )
                    continue
            used = groups.setdefault(name, CardFiles()).texts.setdefault(language, file)
        else:
            problems.append(f"{file}: This is not shown. A card is a JPEG or PNG and a .txt file.")
            continue
        if used != file:
            problems.append(f"{file}: This is not shown, because its card has {used.name}.")
    return list(groups.values())


def _versions(files: CardFiles, languages: Sequence[str], problems: list[str]) -> dict[str, Card]:
    """One card, in each language that it has."""
    picture = ""
    try:
        if files.picture:
            check_picture_size(files.picture)
            picture = str(files.picture)
    except BadInput as error:
        problems.append(str(error))
    words: dict[str, tuple[str, str]] = {}
    for language, file in sorted(files.texts.items()):
        if not language and languages[0] in files.texts:
            problems.append(
                f"{file}: This is not shown, because its card has "
                f"{files.texts[languages[0]].name}. Add this text's language to its name too."
            )
            continue
        try:
            words[language or languages[0]] = _title_and_story(file, language or languages[0])
        except BadInput as error:
            problems.append(str(error))
    if picture and not words:
        words[languages[0]] = "", ""
    return {
        code: Card("", verbatim(title), verbatim(story), picture, code)
        for code, (title, story) in words.items()
    }


def _title_and_story(file: Path, language: str) -> tuple[str, str]:
    """The first line is the title, unless it is too long to be one."""
    text = read_text(file, language=language, limit=MOST_TEXT_BYTES)
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if not lines:
        raise BadInput(f"{file}: This file is empty. Write a title, and a short text below it.")
    title = lines.pop(0) if len(lines[0]) <= LONGEST_TITLE else ""
    story = " ".join(lines)
    if len(story) > LONGEST_STORY:
        raise BadInput(
            f"{file}: This text has {len(story)} characters, and the limit is {LONGEST_STORY}. "
            "Shorten it, or make two cards."
        )
    return title, story
