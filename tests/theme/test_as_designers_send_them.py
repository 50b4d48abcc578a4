import io
import struct
from pathlib import Path
from unicodedata import normalize

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from fontTools.varLib.instancer import instantiateVariableFont
from PIL import Image, PngImagePlugin

from kiosk.config.load import load
from kiosk.theme.files import read_picture
from kiosk.views.fonts import Face
from kiosk.views.screen.text import Writing, fit
from tests.commands import nimatron

WORDS = "Hi muséum"
RED, BLUE, MAGENTA = (255, 0, 0), (0, 0, 255), (255, 0, 255)


def shown(name):
    return Image.open(io.BytesIO(read_picture(Path(name), (200, 200)))).convert("RGBA")


def colour_at(picture, x, y):
    return pytest.approx(picture.getpixel((x, y))[:3], abs=20)


def warnings_for(logo):
    Path("config.toml").write_text(f'[theme]\nlogo = "{logo}"', encoding="utf-8")
    return nimatron("check").err


def write_svg(body, encoding="utf-8"):
    Path("logo.svg").write_text(
        f'<?xml version="1.0" encoding="{encoding}"?>'
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 50">{body}</svg>',
        encoding=encoding,
    )


def bars_font(name, weight):
    """Each letter is a bar, whose width is half the weight.

    `weight` is a number for a plain font, or the least, default and most for a variable one.
    """
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in [(0, 700), (50, 700), (50, 0)]:
        pen.lineTo(corner)
    pen.closePath()
    names, builder = [".notdef", "bar"], FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict.fromkeys(map(ord, WORDS), "bar"))
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (200, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Thin"})
    builder.setupOS2()
    builder.setupPost()
    styles = [{"location": {"wght": w}, "stylename": str(w)} for w in range(100, 1000, 100)]
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], styles)
    # At weight 900, the two right corners and the start of the next letter move to the right.
    moves = [(x, 0) for x in (0, 0, 400, 400, 0, 400, 0, 0)]
    builder.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
    instantiateVariableFont(builder.font, {"wght": weight}).save(name)
    return Path(name).absolute()


def ink_and_width(font, face):
    type = fit(WORDS, face, 100, 100, 2000, 200, Writing("en", house_font=font)).type
    line = type.render(WORDS, (255, 255, 255))
    return sum(pygame.image.tobytes(line, "RGBA")[3::4]), line.get_width()


@pytest.mark.parametrize("default", [100, 400])
def test_a_variable_font_is_regular_and_bold_whatever_its_default(default):
    variable = bars_font("variable.ttf", (100, default, 900))
    regular, bold = bars_font("regular.ttf", 400), bars_font("bold.ttf", 700)
    for face, plain in [(Face.TEXT, regular), (Face.HEADING, regular), (Face.BOLD, bold)]:
        assert ink_and_width(variable, face) == pytest.approx(ink_and_width(plain, face), rel=0.06)


@pytest.mark.parametrize("family", ["No Such Font, sans-serif", "No Such Font", "fantasy"])
def test_the_words_of_an_svg_get_a_substitute_font(family):
    write_svg(f'<text y="30" font-family="{family}">Museum</text>')
    left, _, right, _ = shown("logo.svg").getbbox()
    assert right - left > 90


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_an_svg_from_figma_keeps_its_colour(encoding):
    style = "fill:#f0f;fill:color(display-p3 0.92 0.2 0.97);fill-opacity:1;"
    write_svg(f'<title>Musée</title><rect width="100" height="50" style="{style}"/>', encoding)
    assert colour_at(shown("logo.svg"), 50, 50) == MAGENTA


def test_an_svg_shows_a_picture_from_its_own_folder():
    Path("art").mkdir()
    Image.new("RGB", (100, 50), RED).save("art/red.png")
    write_svg('<image xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="red.png"/>')
    assert colour_at(shown(Path("logo.svg").rename("art/logo.svg")), 50, 50) == RED


@pytest.mark.parametrize("colour", ["oklch(0.7 0.3 320)", "color(display-p3 0.92 0.2 0.97)"])
def test_check_names_a_colour_that_cannot_be_drawn(colour):
    write_svg(f'<rect width="100" height="50" style="fill:{colour}"/>')
    assert f"The colour {colour} cannot be drawn" in warnings_for("logo.svg")
    assert shown("logo.svg").size == (200, 100)


def test_a_photo_with_a_strange_tag_is_turned_upright():
    orientation = struct.pack("<HHII", 274, 3, 1, 6)
    x_resolution = struct.pack("<HHII", 282, 10, 1, 38)  # a signed fraction, at byte 38
    tags = struct.pack("<IH", 8, 2) + orientation + x_resolution + struct.pack("<Iii", 0, -1, 0)
    photo = Image.new("RGB", (128, 64), BLUE)
    photo.paste(RED, (0, 0, 64, 64))
    photo.save("a.jpg", exif=b"Exif\0\0II*\0" + tags)
    upright = shown("a.jpg")
    assert upright.size == (64, 128)
    assert colour_at(upright, 32, 10) == RED


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_a_photo_whose_tags_cannot_be_read_is_shown(name):
    Image.new("RGB", (8, 8), RED).save(name, exif=b"Exif\0\0not tags at all")
    assert colour_at(shown(name), 4, 4) == RED


def png_with_history(megabytes):
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", " " * megabytes * 10**6, zip=True)
    Image.new("RGB", (8, 8), RED).save("a.png", pnginfo=text)
    return "a.png"


def test_a_png_with_much_metadata_is_shown_up_to_a_limit_that_is_named():
    assert colour_at(shown(png_with_history(3)), 4, 4) == RED
    assert "metadata is over the limit of 64 MB" in warnings_for(png_with_history(65))


@pytest.mark.parametrize(("saved", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_names_with_accents_are_found_as_a_mac_writes_them(saved, typed):
    Path(normalize(saved, "thème/récits")).mkdir(parents=True)
    Image.new("RGB", (8, 8), RED).save(normalize(saved, "thème/musée.png"))
    Image.new("RGB", (8, 8)).save(normalize(saved, "thème/récits/été.avif"))
    Path(normalize(saved, "thème/récits"), normalize(typed, "été.txt")).write_text("Summer")
    settings = '[theme]\nlogo = "thème/musée.png"\ncards = "thème/récits"'
    Path("config.toml").write_text(normalize(typed, settings), encoding="utf-8")
    theme = load(None).load_theme()
    assert theme.problems == ()
    assert colour_at(shown(theme.logo), 4, 4) == RED
    assert [Path(card.picture).suffix for card in theme.cards] == [".avif"]


def test_an_avif_photo_is_shown_upright():
    photo, tags = Image.new("RGB", (128, 64), BLUE), Image.Exif()
    photo.paste(RED, (0, 0, 64, 64))
    tags[274] = 6
    photo.save("a.avif", exif=tags)
    upright = shown("a.avif")
    assert upright.size == (64, 128)
    assert colour_at(upright, 32, 10) == RED


@pytest.mark.parametrize("library", ["pillow_heif", "PIL._avif"])
def test_a_missing_library_is_named_and_the_photo_is_not_called_damaged(library, monkeypatch):
    Path("sitecustomize.py").write_text(f"import sys; sys.modules['{library}'] = None")
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    Image.new("RGB", (8, 8)).save("a.avif")
    heic = Path(__file__).with_name("sideways.heic").as_posix()
    warnings = warnings_for(heic if library == "pillow_heif" else "a.avif")
    assert "library for this kind of picture is missing" in warnings
    assert "damaged" not in warnings


def test_a_pdf_is_not_called_damaged():
    Image.new("RGB", (8, 8)).save("logo.pdf")
    assert "This picture is of a kind that cannot be shown" in warnings_for("logo.pdf")
