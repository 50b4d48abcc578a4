"""A worksheet for a class: puzzles that follow the lesson, and their answers."""

from random import Random
from typing import NamedTuple

from kiosk.games.nim.engine import NIM
from kiosk.games.nim.puzzles import ENDING, puzzle_sets, winning_moves
from kiosk.games.rows import Heaps
from kiosk.i18n.language import Language
from kiosk.model.text import Text, say
from kiosk.paper.printed_page import render
from kiosk.theme.page import PageStyle


class Puzzle(NamedTuple):
    heaps: Heaps
    left: Heaps  # after the first of the answers, which is drawn
    answers: tuple[Text, ...]


def _puzzle(heaps: Heaps) -> Puzzle:
    moves = winning_moves(heaps)
    return Puzzle(heaps, moves[0], tuple(NIM.picker.describe(heaps, move) for move in moves))


def worksheet_page(seed: int, language: Language, style: PageStyle) -> str:
    """The seed is on both pages, so that a sheet can be matched with its answers."""
    sections = [
        (title, advice, [_puzzle(heaps) for heaps in positions])
        for title, advice, positions in puzzle_sets(Random(seed))
    ]
    return render(
        "worksheet.html",
        language,
        style,
        game=NIM.title,
        rule=NIM.rule(ENDING),
        sections=sections,
        number=say("No. {number}", number=seed),
        puzzles=say("Puzzles"),
        answers=say("Answers"),
        # Translators: a pupil writes their name after this word.
        name=say("Name"),
        task=say("It is your move. Cross out what you take to win."),
        every_answer=say("Every winning move is listed. One is enough."),
    )
