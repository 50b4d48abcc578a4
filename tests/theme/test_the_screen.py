import shutil
from pathlib import Path
from threading import Event, current_thread, main_thread
from threading import enumerate as threads

import pygame
import pytest
from PIL import Image

from kiosk.app.parts import make_look
from kiosk.model.picture import Card
from kiosk.theme.files import read_picture
from kiosk.views.fonts import Face
from kiosk.views.screen import photos
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.screen import Screen
from kiosk.views.screen.shapes import Words
from tests.commands import nimatron
from tests.visitor import Exhibit

SIZE = (800, 480)
MAGENTA = (255, 0, 255)


def settings(lines):
    return "[theme]\n" + lines.replace("HERE", Path.cwd().as_posix())


def look_of(exhibit):
    return make_look(exhibit.settings, exhibit.languages, show_keys=True)


def colours_on(surface):
    picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))
    return {colour: count for count, colour in picture.getcolors(10**6)}


def colours_shown(exhibit):
    surface = pygame.Surface(SIZE, depth=32)
    Screen(surface, look_of(exhibit)).show(exhibit.picture, 0)
    return colours_on(surface)


def count_near(colours, wanted):
    return sum(
        n for colour, n in colours.items() if sum(map(abs, map(int.__sub__, colour, wanted))) < 40
    )


def wait_for_a_card(exhibit):
    for _ in range(200):
        exhibit.wait(2)
        if isinstance(exhibit.picture.body, Card):
            return
    raise AssertionError("no card was shown")


@pytest.fixture
def logo():
    picture = Image.new("RGBA", (200, 100))
    picture.paste((*MAGENTA, 255), (0, 0, 100, 100))
    picture.save("logo.png")


@pytest.mark.parametrize("game", ["nim", "marienbad", "squayles"])
def test_the_screen_has_the_four_colours(game):
    lines = 'background = "#fffff0"\ntext = "#003300"\naccent = "#aa0000"\nlamp = "#0040ff"'
    with Exhibit(settings(lines), name=game) as exhibit:
        colours = colours_shown(exhibit)
    assert count_near(colours, (255, 255, 240)) > 50_000
    assert colours[0, 51, 0] > 300
    assert count_near(colours, (170, 0, 0)) > 3000
    assert sum(n for (red, _, blue), n in colours.items() if blue - red > 120) > 500


def test_a_logo_is_shown_and_its_transparent_half_is_not(logo):
    with Exhibit(settings('background = "white"\nlogo = "HERE/logo.png"')) as exhibit:
        colours = colours_shown(exhibit)
    assert count_near(colours, MAGENTA) > 700
    assert (0, 0, 0) not in colours


def test_high_contrast_replaces_the_colours_and_keeps_the_logo(logo):
    lines = 'background = "navy"\nlogo = "HERE/logo.png"\n[screen]\nhigh_contrast = true'
    with Exhibit(settings(lines)) as exhibit:
        colours = colours_shown(exhibit)
    assert max(colours, key=colours.get) == (0, 0, 0)
    assert count_near(colours, MAGENTA) > 700
    assert 700 < colours[0, 0, 128] < 3000


def test_with_damaged_files_the_exhibit_looks_as_it_does_without_them():
    Path("bad.png").write_text("not a picture")
    with Exhibit(settings('logo = "HERE/bad.png"\nfont = "HERE/bad.png"')) as themed:
        colours = colours_shown(themed)
    with Exhibit() as plain:
        assert colours == colours_shown(plain)


def test_the_house_font_sets_the_words():
    shutil.copy(Face.BOLD.value, "house.ttf")
    with Exhibit(settings('font = "HERE/house.ttf"')) as exhibit:
        shapes = lay_out(exhibit.picture, SIZE, look_of(exhibit)).shapes
    assert all("house.ttf" in repr(shape.type) for shape in shapes if isinstance(shape, Words))


def test_a_card_shows_its_text_at_once_and_its_photo_when_another_thread_has_read_it(monkeypatch):
    Path("cards").mkdir()
    Image.new("RGB", (40, 30), MAGENTA).save("cards/a.jpg")
    Path("cards/a.txt").write_text("Our boat\n<i>Old</i> {n}")
    go_on = Event()

    def read_slowly(*arguments):
        assert current_thread() is not main_thread()
        go_on.wait(30)
        return read_picture(*arguments)

    monkeypatch.setattr(photos, "read_picture", read_slowly)
    with Exhibit(settings('cards = "HERE/cards"')) as exhibit:
        wait_for_a_card(exhibit)
        card, look = exhibit.picture, look_of(exhibit)._replace(photos=photos.Photos(True))
    surface = pygame.Surface(SIZE, depth=32)
    screen = Screen(surface, look)
    screen.show(card, 0)
    assert lay_out(card, SIZE, look).words[1:3] == ["Our boat", "<i>Old</i> {n}"]
    assert count_near(colours_on(surface), MAGENTA) == 0
    go_on.set()
    for thread in threads():
        if thread.name == "photo":
            thread.join()
    screen.show(card, screen.deadline)
    assert count_near(colours_on(surface), MAGENTA) > 50_000
    assert screen.deadline == float("inf")


def test_the_report_carries_the_theme(logo):
    shutil.copy(Path(__file__).parents[1] / "records" / "format-1.sqlite", "games.db")
    Path("config.toml").write_text('[theme]\naccent = "pink"\nlogo = "logo.png"')
    assert nimatron("report", "games.db", "--html", "report.html").status == 0
    page = Path("report.html").read_text(encoding="utf-8")
    assert "--theme-accent: #ffc0cb;" in page
    assert '<img src="data:image/png;base64,' in page
