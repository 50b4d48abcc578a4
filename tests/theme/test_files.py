import io
from pathlib import Path

import pytest
from PIL import Image

from kiosk.config.load import load
from kiosk.i18n.language import Languages
from kiosk.theme.convert import convert
from kiosk.views.fonts import Face
from tests.commands import nimatron

EXAMPLES = sorted(Path(__file__).parents[2].glob("examples/themes/*/config.toml"))
ORIENTATION, PLACE = 274, 34853  # EXIF tags


def converted(path):
    return Image.open(io.BytesIO(convert(Path(path), (200, 200))))


def near(pixel, colour):
    return max(abs(a - b) for a, b in zip(pixel, colour, strict=False)) < 20


def cards(files, exhibit=""):
    Path("config.toml").write_text(f'[exhibit]\n{exhibit}\n[theme]\ncards = "cards"')
    Path("cards").mkdir()
    for name, content in files.items():
        Path("cards", name).write_bytes(content.encode() if isinstance(content, str) else content)
    theme, read = load(None).load_theme(), Languages(["en"], None)["en"].read
    shown = [(c.language, read(c.title), read(c.story), Path(c.picture).name) for c in theme.cards]
    return shown, "\n".join(theme.problems)


@pytest.mark.parametrize("config", EXAMPLES, ids=lambda path: path.parent.name)
def test_the_examples_get_no_warning(config):
    assert nimatron("check", "--config", config).err == ""


@pytest.mark.parametrize("path", ["sideways.jpg", Path(__file__).with_name("sideways.heic")])
def test_a_phone_photo_is_turned_upright_and_loses_its_place(path):
    photo, tags = Image.new("RGB", (128, 64), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 64, 64))
    tags[ORIENTATION], tags[PLACE] = 6, {1: "N"}
    photo.save("sideways.jpg", exif=tags)
    upright = converted(path)
    assert upright.size == (64, 128)
    assert near(upright.getpixel((32, 10)), (255, 0, 0))
    assert near(upright.getpixel((32, 118)), (0, 0, 255))
    assert not upright.getexif()


@pytest.mark.parametrize(
    ("mode", "value", "name"),
    [("CMYK", (0, 0, 0, 127), "a.jpg"), ("I;16", 32896, "a.png"), ("LA", (128, 255), "a.png")],
)
def test_grey_stays_grey_in_any_colour_mode(mode, value, name):
    Image.new(mode, (8, 8), value).save(name)
    assert near(converted(name).getpixel((4, 4)), (128, 128, 128))


def test_an_svg_with_a_style_sheet_and_a_size_in_mm_is_drawn_large_and_transparent():
    Path("logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="4mm" height="2mm" viewBox="0 0 4 2">'
        '<style>.a{fill:#0f0}</style><rect class="a" width="2" height="2"/></svg>'
    )
    logo = converted("logo.svg")
    assert logo.width == 200
    assert abs(logo.height - 100) <= 7
    assert logo.getpixel((50, 50)) == (0, 255, 0, 255)
    assert logo.getpixel((150, 50))[3] == 0


def half_a_photo(path):
    Image.effect_noise((200, 200), 50).save(path)
    path.write_bytes(path.read_bytes()[:5000])


def large_file(path):
    with path.open("wb") as file:
        file.truncate(25_000_001)


@pytest.mark.parametrize(
    ("key", "name", "make", "cause"),
    [
        ("logo", "a.png", lambda path: Path("A.PNG.png").touch(), "Did you mean A.PNG.png?"),
        ("logo", "a.png", Path.mkdir, "not a file"),
        ("logo", "a.png", large_file, "limit of 25 MB"),
        ("logo", "a.png", lambda path: Image.new("1", (5001, 5000)).save(path), "25 million"),
        ("logo", "a.jpg", half_a_photo, "damaged"),
        ("logo", "a.svg", lambda path: path.write_text("<svg"), "damaged"),
        ("font", "a.ttf", lambda path: None, "no such file"),
        ("font", "a.ttf", lambda p: p.write_bytes(Face.TEXT.value.read_bytes()[:900]), "damaged"),
        ("cards", "a", lambda path: None, "cannot be read"),
        ("cards", "a", Path.mkdir, "no picture and no .txt"),
    ],
)
def test_check_names_a_file_that_cannot_be_used(key, name, make, cause):
    Path("config.toml").write_text(f'[theme]\n{key} = "{name}"')
    make(Path(name))
    outcome = nimatron("check")
    assert outcome.status == 0
    assert f"{Path(name).absolute()}: " in outcome.err
    assert cause in outcome.err


def test_cards_come_in_order_of_name_and_then_in_their_other_languages():
    files = {
        "10 words.txt.txt": "Ten",
        "2 boat.JPG": b"",
        "2 Boat.txt": "\r\nA boat\r\n\r\nIt floats\r\nwell.\r\n".encode("utf-16"),
        "2 boat_DA.txt": "En båd\nDen flyder.".encode("utf-8-sig"),
        "3.cat.png": b"",
        "4 only.de.txt": "Grüße".encode("cp1252"),
        "Thumbs.db": b"",
        "._2 boat.JPG": b"",
    }
    assert cards(files) == (
        [
            ("en", "A boat", "It floats well.", "2 boat.JPG"),
            ("en", "", "", "3.cat.png"),
            ("en", "Ten", "", ""),
            ("da", "En båd", "Den flyder.", "2 boat.JPG"),
            ("de", "Grüße", "", ""),
        ],
        "",
    )


def test_a_text_with_no_language_is_in_the_exhibits_own():
    shown, _ = cards({"a.txt": "Hej", "a.en.txt": "Hello"}, 'language = "da"')
    assert [card[:2] for card in shown] == [("da", "Hej"), ("en", "Hello")]


def test_a_card_is_text_and_is_never_translated():
    shown, _ = cards({"a.txt": "Play\n<b>{words}</b> %s **{0}** &amp;"})
    assert shown == [("en", "Play", "<b>{words}</b> %s **{0}** &amp;", "")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("b.txt", "Title\n" + "x" * 251, "limit is 250"),
        ("b.txt", " \n", "empty"),
        ("b.docx", "PK", "not shown"),
        ("a.dk.txt", "Hej", '"dk" is not one of'),
        ("a.txt.txt", "Twice", "its card has a.txt"),
    ],
)
def test_a_bad_card_is_named_and_the_others_are_shown(name, content, cause):
    shown, problems = cards({"a.txt": "Good", name: content})
    assert shown == [("en", "Good", "", "")]
    assert name in problems
    assert cause in problems


def test_only_thirty_cards_are_shown():
    shown, problems = cards({f"{number}.txt": str(number) for number in range(31)})
    assert [title for _, title, _, _ in shown] == [str(number) for number in range(30)]
    assert "31 cards" in problems


def test_the_label_carries_the_theme_and_needs_no_other_file():
    Image.new("RGBA", (8, 8)).save("logo.png")
    Path("house.ttf").write_bytes(Face.BOLD.value.read_bytes())
    Path("config.toml").write_text(
        '[theme]\naccent = "pink"\nlogo = "logo.png"\nfont = "house.ttf"'
    )
    assert nimatron("paper", "label.html").status == 0
    page = Path("label.html").read_text(encoding="utf-8")
    assert "--theme-accent: #ffc0cb;" in page
    assert '<img src="data:image/png;base64,' in page
    assert "font-family: HOUSE; src: url(data:" in page
