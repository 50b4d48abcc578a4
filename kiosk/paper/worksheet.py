"""A worksheet for a class: puzzles that follow the lesson, and their answers."""

from typing import NamedTuple

from kiosk.i18n.language import Language
from kiosk.model.text import Text, say
from kiosk.paper.printed_page import render
from kiosk.theme.page import PageStyle


class Puzzle(NamedTuple):
    heaps: tuple[int, ...]
    left: tuple[int, ...]  # after the first of the answers, which is drawn
    answers: tuple[Text, ...]


class Section(NamedTuple):
    title: Text
    advice: Text | None
    puzzles: tuple[Puzzle, ...]


class Worksheet(NamedTuple):
    number: int  # on both pages, so that a sheet can be matched with its answers
    game: Text
    rule: Text
    sections: tuple[Section, ...]


def worksheet_page(sheet: Worksheet, language: Language, style: PageStyle) -> str:
    return render(
        "worksheet.html",
        language,
        style,
        sheet=sheet,
        number=say("No. {number}", number=sheet.number),
        puzzles=say("Puzzles"),
        answers=say("Answers"),
        # Translators: a pupil writes their name after this word.
        name=say("Name"),
        task=say("It is your move. Cross out what you take to win."),
        every_answer=say("Every winning move is listed. One is enough."),
    )
