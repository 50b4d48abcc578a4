"""A right-to-left language mirrors the layout, but not the board or the numbers."""

from itertools import pairwise

import pygame
import pytest

from hardware.panel import Button
from kiosk.i18n.language import Languages
from kiosk.model.events import Tapped, Touched
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from kiosk.views.screen.screen import Screen
from kiosk.views.screen.shapes import Words
from tests.gallery import gallery

SIZE = (1280, 720)


@pytest.fixture
def look(tmp_path):
    (tmp_path / "he.po").write_text('msgid "Row {row}"\nmsgstr "שורה {row}"', encoding="utf-8")
    return Look("Nimatron", Languages(["en", "he"], tmp_path))


def touches(name, language, look):
    """For each event, how far from the left a touch first gives it."""
    screen, found = Screen(pygame.Surface(SIZE, depth=32), look), {}
    screen.show(gallery()[name]._replace(language=language), 0)
    for x in range(0, SIZE[0], 25):
        for y in range(0, SIZE[1], 40):
            found.setdefault(screen.touch((x, y)), x)
    return found


def test_the_controls_change_sides_and_the_lamps_keep_their_order(look):
    english, hebrew = (touches("nim-normal-marked", code, look) for code in ("en", "he"))
    go, less, more = (Touched(button) for button in (Button.GO, Button.LESS, Button.MORE))
    assert english[less] < english[more] < english[go]
    assert hebrew[go] < hebrew[less] < hebrew[more]
    first, second = (Tapped(frozenset([(1, column)])) for column in (0, 1))
    assert english[first] < hebrew[first]
    assert hebrew[Touched(Button.ROW2)] < hebrew[first] < hebrew[second]


@pytest.mark.parametrize("name", ["mind", "presenter-binary", "guess-normal-marked"])
def test_digits_read_from_the_left_in_both_directions(look, name):
    def digits(language):
        canvas = lay_out(gallery()[name]._replace(language=language), SIZE, look)
        canvas.mirror(0, SIZE[0])
        words = [each for each in canvas.shapes if isinstance(each, Words) and each.text.isdigit()]
        pairs = pairwise(words)
        return [a.rect[0] < b.rect[0] for a, b in pairs if a.rect[1] == b.rect[1]]

    assert digits("he") == digits("en") != []
