"""What a visitor can choose for easier use, and the languages of attract."""

import pygame
import pytest

from hardware.display.window import Window
from kiosk.app.parts import make_look
from kiosk.model.picture import Card
from kiosk.views.display import Display, DisplayOptions

SMALL = '[screen]\nsize = "640x360"\n'
BLACK = (0, 0, 0)


def find_line(exhibit, label):
    """Turn the menu's pages until the line shows."""
    for _ in range(10):
        lines = {line.label.message: line for line in exhibit.picture.body.lines}
        if label in lines:
            return lines[label]
        exhibit.choose(lines["More choices"].button)
    raise LookupError(label)


def choose_line(exhibit, label):
    exhibit.choose(find_line(exhibit, label).button)


def open_access(exhibit):
    exhibit.start()
    exhibit.hold_go()
    choose_line(exhibit, "Easier to use")


def test_the_visitor_chooses_all_three_and_the_next_gets_the_defaults(build, tmp_path):
    def corner():
        exhibit.screenshot(tmp_path / "now.png")
        return pygame.image.load(tmp_path / "now.png").get_at((30, 282))[:3]

    exhibit = build(SMALL + '[sound]\nspeech = "offered"')
    open_access(exhibit)
    assert corner() != BLACK and not exhibit.voice.take_said()
    for label in ("High contrast", "More time", "Speech"):
        choose_line(exhibit, label)
    assert "Speech: Yes: press 3." in exhibit.voice.take_said()
    exhibit.choose("go")
    exhibit.wait(130)
    assert exhibit.phase == "visitor" and not exhibit.picture.alert and corner() == BLACK
    exhibit.wait(100)
    exhibit.voice.take_said()
    assert exhibit.phase == "attract" and corner() != BLACK
    exhibit.start()
    exhibit.wait(66)
    assert exhibit.phase == "attract" and not exhibit.voice.take_said()


def test_high_contrast_reaches_the_real_display(build):
    exhibit, window = build(), Window("Nimatron", (640, 360), full_screen=False, wanted=True)
    exhibit.callback(window.close)
    look = make_look(exhibit.settings, exhibit.languages, show_keys=False)
    exhibit.devices.view = Display(window, look, {}, DisplayOptions(0, {}, True))
    open_access(exhibit)
    for is_black in (True, False):
        choose_line(exhibit, "High contrast")
        assert (pygame.display.get_surface().get_at((30, 282))[:3] == BLACK) == is_black


def test_high_contrast_reads_yes_when_staff_have_set_it_and_speech_is_not_offered_unasked(build):
    exhibit = build("[screen]\nhigh_contrast = true")
    open_access(exhibit)
    for _ in range(2):
        line = find_line(exhibit, "High contrast")
        assert line.values[line.chosen].message == "Yes" and exhibit.picture.high_contrast
        exhibit.choose(line.button)
    assert "Speech" not in exhibit.words()


def test_a_cabinet_with_one_row_button_can_choose_a_language(build):
    exhibit = build("[buttons]\nrows = [17]", name="simple", start="7")
    exhibit.start()
    exhibit.hold_go()
    choose_line(exhibit, "Language")
    while len(exhibit.picture.body.lines) > 1:
        exhibit.choose("row1")
    exhibit.choose("go")
    assert (exhibit.phase, exhibit.language) == ("visitor", "da")


def cards_shown(exhibit, count):
    """Each card with its language."""
    cards, was_card = [], False
    while len(cards) < count:
        exhibit.wait(1)
        is_card = isinstance(exhibit.picture.body, Card)
        cards += [(exhibit.picture.body, exhibit.picture.language)] * (is_card and not was_card)
        was_card = is_card
    return cards


@pytest.mark.parametrize(
    ("setting", "languages"),
    [("attract_languages = 2", "de en de en"), ("", "de de de de"),
     ("attract_languages = 9", "de en fr de")],
)  # fmt: skip
def test_attract_takes_turns_from_the_first_language(build, setting, languages):
    toml = f'[exhibit]\nlanguage = "de"\nlanguages = ["en", "de", "fr"]\n{setting}'
    cards = cards_shown(build(toml, start="1,2"), 4)
    assert [language for _, language in cards] == languages.split()


@pytest.mark.parametrize("turns", [2, 3])
def test_every_card_is_shown_in_every_language(build, turns):
    exhibit = build(f"[exhibit]\nattract_languages = {turns}", start="1")
    count = len(exhibit.loop.visit._session.options.cards) * turns
    assert len(set(cards_shown(exhibit, count))) == count


@pytest.mark.parametrize(("setting", "language"), [("false", "en"), ("true", "da")])
def test_a_visitor_starts_in_the_language_shown_only_if_staff_ask(build, setting, language):
    exhibit = build(
        f"[exhibit]\nattract_languages = 2\nstart_in_shown_language = {setting}", start="1,2"
    )
    assert cards_shown(exhibit, 2)[-1][1] == "da"
    exhibit.start()
    assert (exhibit.phase, exhibit.language) == ("visitor", language)
    exhibit.wait(66)
    assert (exhibit.phase, exhibit.language) == ("attract", "en")
