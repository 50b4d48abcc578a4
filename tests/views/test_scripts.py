"""Text in other scripts, drawn with the fonts of fonts-noto-core and fonts-noto-cjk."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pygame
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from kiosk.cli import language_checks
from kiosk.views import fonts
from kiosk.views.fonts import Face
from kiosk.views.screen.shaping import runs
from kiosk.views.screen.text import Writing, capitals, fit

NAMES = {file.name: file for file in fonts.installed()}
pytestmark = pytest.mark.skipif(
    not {"NotoSansArabic-Regular.ttf", "NotoSansCJK-Regular.ttc"} <= NAMES.keys(),
    reason="needs fonts-noto-core and fonts-noto-cjk",
)
WHITE = (255, 255, 255)
ARABIC = Writing("ar", right_to_left=True)


def fitted(words, writing=ARABIC, face=Face.TEXT, width=5000):
    return fit(words, face, 48, 48, width, 5000, writing)


def runs_of(words, writing=ARABIC):
    type = fitted(words, writing).type
    return runs(words, type.fonts, type.right_to_left)


def ink(words, writing=ARABIC):
    surface = fitted(words, writing).type.render(words, WHITE)
    image = Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))
    return image.getchannel("A").crop(image.getbbox())


@pytest.mark.skipif(not features.check("raqm"), reason="needs Pillow with libfribidi")
@pytest.mark.parametrize(
    ("words", "family"),
    [
        ("السلام", "Arabic"),
        ("مصباحًا", "Arabic"),
        ("می\u200cخواهم", "Arabic"),
        ("שָׁלוֹם", "Hebrew"),
        ("पंक्ति", "Devanagari"),
    ],
)
def test_words_are_shaped_as_another_engine_shapes_them(words, family):
    theirs = Image.new("L", (600, 200))
    font = ImageFont.truetype(NAMES[f"NotoSans{family}-Regular.ttf"], 48)
    ImageDraw.Draw(theirs).text((50, 50), words, 255, font)
    theirs, ours = theirs.crop(theirs.getbbox()), ink(words)
    assert ours.size == pytest.approx(theirs.size, abs=4)
    coarse = (image.resize((12, 5), Image.Resampling.BOX).tobytes() for image in (ours, theirs))
    assert sum(abs(a - b) for a, b in zip(*coarse, strict=True)) / 60 < 16


@pytest.mark.parametrize(
    ("words", "from_the_left"),
    [
        ("אב 12 גד.", ".דג 12 בא"),
        ("اب 100,000 و 3.5", "3.5 و 100,000 با"),
        ("אב (גד) [7]", "[7] (דג) בא"),
        ("GO אב!", "!בא GO"),
        ("אב Nim (1940) גד", "דג Nim (1940) בא"),
        ("Press GO.", "Press GO."),
    ],
)
def test_a_right_to_left_line_keeps_its_numbers_and_brackets(words, from_the_left):
    assert "".join(run.text for run in runs_of(words)) == from_the_left


@pytest.mark.parametrize("code", ["zh", "ja"])
def test_lines_break_between_characters_and_never_before_a_full_stop(code):
    words = "「機械」に勝てる？ちょっと、12個とって。你能赢吗，按“GO”。"
    for width in range(250, 700, 24):
        _, lines, cut = fitted(words, Writing(code), width=width)
        texts = [text for text, _ in lines]
        assert (cut, "".join(texts)) == (False, words)
        assert not [text for text in texts if text[0] in "」？、。，”2O" or text[-1] in "「“"]


def test_chinese_and_japanese_each_get_their_own_form_of_a_character():
    assert ink("直", Writing("zh")).tobytes() != ink("直", Writing("ja")).tobytes()


def test_only_the_letter_that_a_font_lacks_comes_from_another():
    own = [run.text for run in runs_of("dŵr", Writing("cy")) if run.font.file == Face.TEXT.value]
    assert own == ["d", "r"]


def test_a_house_font_comes_first_and_what_it_lacks_is_filled_in():
    house = NAMES["NotoSansHebrew-Regular.ttf"]
    used = [run.font.file for run in runs_of("Aא", Writing("en", house_font=house))]
    assert used == [Face.TEXT.value, house]


@pytest.mark.parametrize("words", ["Їжґє", "Μπορείς", "क्या", "ŵŷ", "한국어", "ไทย"])
def test_no_letter_is_a_box(words):
    for run in runs_of(words, Writing()):
        assert all(fonts.has_glyph(run.font.file, letter) for letter in run.text)


@pytest.mark.parametrize(
    ("code", "words", "heading", "spaced"),
    [
        ("uk", "Її хід", "ЇЇ ХІД", True),
        ("tr", "Senin sıran", "SENİN SIRAN", True),
        ("el", "Η σειρά σου", "Η σειρά σου", False),
        ("ka", "შენი სვლა", "შენი სვლა", False),
        ("ar", "دورك", "دورك", False),
        ("hi", "आपकी बारी", "आपकी बारी", False),
    ],
)
def test_capitals_and_spacing_are_only_for_scripts_that_take_them(code, words, heading, spaced):
    assert capitals(words, code) == heading
    assert fitted(heading, Writing(code), Face.HEADING).type.tracked == spaced


def run_alone(folder, code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), **environment},
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )


def test_latin_text_loads_none_of_the_libraries(tmp_path):
    code = (
        "import sys; from kiosk.views.screen.text import *\n"
        "type, lines, _ = fit('Ça va… Größe œuf', Face.TEXT, 40, 20, 150, 200)\n"
        "type.render(lines[0][0], (0, 0, 0))\n"
        "assert not {'bidi', 'fontTools', 'unicode_segmentation_rs'} & sys.modules.keys()"
    )
    run_alone(tmp_path, code)


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_apt_is_named_only_on_linux(system, cabinet, monkeypatch):
    monkeypatch.setattr(language_checks, "missing_letters", lambda *_: {"fonts-noto-cjk": ["한"]})
    monkeypatch.setattr(language_checks, "sys", SimpleNamespace(platform=system))
    advice = next(language_checks.font_troubles(cabinet.settings, cabinet.languages, None))
    assert ("sudo apt" in advice) == (system == "linux")


@pytest.mark.skipif(sys.platform != "linux", reason="hides the fonts in Linux's way")
def test_check_names_the_letters_with_no_font_and_their_package(tmp_path):
    (tmp_path / "config.toml").write_text('[exhibit]\nlanguages = ["en", "ko", "hi"]')
    (tmp_path / "translations").mkdir()
    for code, name in (("ko", "한국어"), ("hi", "हिन्दी")):
        entry = f'\nmsgid "English"\nmsgstr "{name}"'
        (tmp_path / "translations" / f"{code}.po").write_text(entry, encoding="utf-8")
    check = "import sys; from kiosk.cli import main; sys.argv[1:] = ['check']; main()"
    empty = dict.fromkeys(("XDG_DATA_DIRS", "XDG_DATA_HOME"), str(tmp_path))
    korean, hindi = run_alone(tmp_path, check, **empty).stderr.splitlines()
    assert "ko.po:2: " in korean
    assert "국 어 한. Install one with: sudo apt install fonts-noto-cjk" in korean
    assert hindi.endswith("fonts-noto-core")
    assert fonts.missing_letters("한국어 हिन्दी", "ko", None) == {}
