"""Notepad's "ANSI" is another charset in each part of the world."""

import pytest

from kiosk.i18n import po_file
from kiosk.theme.cards import read_cards
from tests.commands import nimatron

SAMPLES = [
    ("pl", "cp1250", "Muzeum Łódź"),
    ("cs", "cp1250", "Šťastná hra"),
    ("uk", "cp1251", "Грай удома"),
    ("sr@latin", "cp1250", "Čačak"),
    ("ar", "cp1256", "متحف"),
    ("ja", "cp932", "科学館の表示"),
    ("zh", "gbk", "科学博物馆"),
    ("zh", "gbk", "Café"),
    ("zh_TW", "cp950", "科學博物館"),
    ("pt_BR", "cp1252", "Museu da Ciência"),
]


@pytest.mark.parametrize("unicode", [None, "utf-8", "utf-16"])
@pytest.mark.parametrize(("language", "ansi", "words"), SAMPLES)
def test_each_file_is_read_in_its_language(config, tmp_path, language, ansi, words, unicode):
    charset = unicode or ansi
    settings = config(f'[exhibit]\nname = "{words}"\nlanguage = "{language}"'.encode(charset))
    assert settings.exhibit.name == words

    (po := tmp_path / f"{language}.po").write_text(f'msgid "Go"\nmsgstr "{words}"', charset)
    assert po_file.read(po).messages[0].forms == {0: words}

    (cards := tmp_path / "cards").mkdir()
    (cards / "home.txt").write_text(words, charset)
    ((card,), problems) = read_cards(cards, [language])
    assert words in str(card) and not problems


def test_a_card_goes_by_the_language_in_its_name(tmp_path):
    (tmp_path / "a.txt").write_text("Spil på", "cp1252")
    (tmp_path / "a.uk.txt").write_text("Грай удома", "cp1251")
    (danish, ukrainian), _ = read_cards(tmp_path, ["da", "uk"])
    assert "Spil på" in str(danish) and "Грай удома" in str(ukrainian)


def test_bytes_that_the_charset_lacks_ask_for_utf_8(faults):
    (fault,) = faults('[exhibit]\nname = "Šťastná hra"'.encode("cp1250"))
    assert fault == "config.toml: Some letters cannot be read. Save the file as UTF-8."


def test_translate_keeps_the_letters_of_an_ansi_file(config, tmp_path):
    config("#")
    (po := tmp_path / "translations/pl.po").parent.mkdir()
    po.write_text('msgid "Hint"\nmsgstr "Podpowiedź"\n', "cp1250")
    nimatron("translate", "pl")
    assert 'msgstr "Podpowiedź"' in po.read_text("utf-8")
