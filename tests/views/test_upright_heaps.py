import re
from pathlib import Path

import pygame
import pytest

from kiosk.app.parts import make_look
from kiosk.config.load import load
from kiosk.i18n.language import Languages, for_columns
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from kiosk.views.screen.screen import Screen
from kiosk.views.screen.shapes import Light, Words
from tests.commands import nimatron
from tests.examples import EXAMPLES
from tests.gallery import gallery
from tests.views.test_screens import faults_of
from tests.visitor import Exhibit

CONFIG = EXAMPLES / "1940.toml"
SIZES = [(800, 480), (1080, 1920)]


def exhibit_of_1940(**game):
    assert load(CONFIG).game.first == "visitor"
    without_game = re.sub(r"\[game\][^[]*", "", CONFIG.read_text(encoding="utf-8"))
    return Exhibit(without_game, first="visitor", **game)


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        ("Row {row} is empty.", "Column {row} is empty."),
        ("Twin rows grow; a row throws.", "Twin columns grow; a column throws."),
        ("In a row or a column.", "In a row or a column."),
    ],
)
def test_only_the_word_row_changes(rows, columns):
    assert for_columns(rows) == columns


def test_a_visitor_opens_and_wins_with_one_button_for_each_column():
    with exhibit_of_1940() as exhibit:
        assert exhibit.settings.cabinet.lamps == (7, 7, 7, 7)
        assert set(exhibit.settings.buttons.pins) == {"row1", "row2", "row3", "row4", "go"}
        exhibit.choose("go")
        assert exhibit.phase == "visitor"
        assert "column" in exhibit.prompt
        exhibit.play_well()
        assert "you_win" in exhibit.signs


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_heaps_stand_above_their_buttons_and_a_touch_marks_from_the_top(size):
    with exhibit_of_1940(start="3,5,7,4") as exhibit:
        exhibit.start()
        look = make_look(exhibit.settings, exhibit.languages, show_keys=False)
        shapes = lay_out(exhibit.picture, size, look).shapes
        lamps = {s.key: pygame.Rect(s.rect) for s in shapes if isinstance(s, Light) and s.key}
        # The buttons' numbers are drawn before those of the relays.
        words = {s.text: pygame.Rect(s.rect) for s in shapes[::-1] if isinstance(s, Words)}
        for (heap, place), lamp in lamps.items():
            button = words[str(heap + 1)]
            assert abs(lamp.centerx - button.centerx) <= 2
            assert lamp.centery < (lamps[heap, place - 1] if place else button).centery
        screen = Screen(pygame.Surface(size, depth=32), look)
        screen.show(exhibit.picture, 0)
        exhibit.wait(1)
        exhibit.send(screen.touch(lamps[1, 3].center))
        assert "2 from column 2" in exhibit.prompt


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_screen_says_row_and_no_text_is_cut_off_or_overlaps(size):
    look = Look("Nimatron", Languages(["en"], None, in_columns=True))
    for name, picture in gallery().items():
        canvas = lay_out(picture, size, look)
        assert not re.search(r"\brows?\b", " ".join(canvas.words), re.IGNORECASE), name
        assert not list(faults_of(canvas, size)), name


def test_the_label_says_column_but_coins_and_the_terminal_have_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert nimatron("paper", "label.html", "--config", CONFIG).status == 0
    label, cards = Path("label.html").read_text(encoding="utf-8").split('class="cards"')
    assert "from one column" in label
    assert "Press a column" in label
    assert "column" not in cards
    played = nimatron("simulate", "--terminal", "--config", CONFIG, stdin="1 1\n").out
    assert "from row" in played
    assert "column" not in played
