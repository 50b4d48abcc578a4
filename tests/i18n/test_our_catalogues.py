import gettext
import io

import pytest

from kiosk.i18n import OUR_CATALOGUES, po_file
from kiosk.i18n.language import BUILT_IN, Languages, our_catalogue
from kiosk.i18n.review import Review, template
from kiosk.views.fonts import IN_EVERY_FACE, Face, has_glyph
from tests.i18n import shipped
from tests.i18n.referee import COUNTED, msgfmt, needs_msgfmt
from tools import catalogues, messages

TRANSLATED = [code for code in BUILT_IN if code != "en"]
OWN_NAMES = {
    "en": "English", "ar": "العربية", "cy": "Cymraeg", "da": "Dansk", "de": "Deutsch",
    "es": "Español", "fr": "Français", "it": "Italiano", "ja": "日本語", "nl": "Nederlands",
    "pl": "Polski", "pt": "Português", "uk": "Українська", "zh": "简体中文",
}  # fmt: skip


def test_the_languages_are_listed_by_their_own_names():
    assert Languages(BUILT_IN, None).names == {code: OWN_NAMES[code] for code in BUILT_IN}


def test_the_template_holds_every_message_in_the_code():
    gathered = {(entry.english, entry.plural) for entry in messages.gather()}
    listed = {(entry.english, entry.plural) for entry in template().values()}
    assert shipped.lines() <= listed <= gathered, "Run `make texts`."


def test_a_note_tells_where_a_message_appears(tmp_path, monkeypatch):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "kayles.py").write_text(
        'GAME = Game(title=say("Kayles"))\n'
        "def pick():\n"
        "    # Translators: a pin is\n"
        "    # a skittle.\n"
        '    raise Refusal(say("No pin."))\n'
    )
    monkeypatch.setattr(messages, "SOURCE", tmp_path)
    assert messages.gather()[1].comments == [
        "#. Where: In “Kayles”: why a press or a move is not allowed.",
        "#. Note: A pin is a skittle.",
    ]


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_with_its_gaps(code):
    path = OUR_CATALOGUES / f"{code}.po"
    review = Review(path, code)
    assert review.troubles == []
    assert (template().keys() - review.done) & {english for english, _ in shipped.lines()} == set()
    assert "Model-translated" in po_file.read(path).entries[0].comments[0]


@needs_msgfmt
@pytest.mark.parametrize("code", TRANSLATED)
def test_each_compiled_file_says_what_msgfmt_makes_of_its_source(code):
    theirs, ours = msgfmt(OUR_CATALOGUES / f"{code}.po"), our_catalogue(code)
    assert [line for line in template() if ours.gettext(line) != theirs.gettext(line)] == []
    for n in range(30):
        assert ours.ngettext(COUNTED.english, "", n) == theirs.ngettext(COUNTED.english, "", n)


@pytest.mark.parametrize(("code", "forms"), [("pt", 2), ("ja", 1), ("ar", 6)])
def test_a_new_language_is_started_alone_with_its_plurals(tmp_path, monkeypatch, code, forms):
    monkeypatch.setattr(catalogues, "OUR_CATALOGUES", tmp_path)
    assert catalogues.update(code)
    path = tmp_path / f"{code}.po"
    text = path.read_text(encoding="utf-8")
    assert "Model-translated" in text
    assert f"nplurals={forms};" in text
    path.write_text(text.replace('"English"\nmsgstr ""', '"English"\nmsgstr "ñ"'), encoding="utf-8")
    assert catalogues.update(code)
    compiled = gettext.GNUTranslations(io.BytesIO(path.with_suffix(".mo").read_bytes()))
    assert compiled.gettext("English") == "ñ"
    assert compiled.ngettext(COUNTED.english, COUNTED.plural, 5) == COUNTED.plural


@pytest.mark.parametrize("face", Face)
def test_the_letters_taken_for_granted_are_in_every_face(face):
    letters = filter(IN_EVERY_FACE.fullmatch, map(chr, range(0x3000)))
    assert [letter for letter in letters if not has_glyph(face.value, letter)] == []
    assert not has_glyph(face.value, "尼")
