import re

import pytest

from kiosk.i18n.language import Languages
from kiosk.i18n.review import template
from kiosk.model.text import say
from tests.commands import nimatron
from tests.i18n.referee import ATTRACT, ROW, counted, header, msgfmt, needs_msgfmt, plural_entry

STAFF_FILE = (
    "# By Ola, for the east hall\n"
    + header("ISO-8859-2").replace('msgstr "', 'msgstr "Last-Translator: Ola\\n')
    + f'# Ask Michał\n#. my own note\nmsgid "{ATTRACT}"\nmsgstr "Naciśnij \\"GO\\""\n\n'
    + f'msgid "{ATTRACT}"\nmsgstr "Drugi raz"\n\n'
    + f'#, fuzzy\nmsgid "{ROW}"\nmsgstr "Rząd {{row}}?"\n\n'
    + 'msgid "A line that has gone."\nmsgstr "Było"\nmsgstr "one too many"\n\n'
    + f'msgctxt "ours"\nmsgid "{ROW}"\nmsgstr "with context"\n\n'
    + '#~ msgid "English"\n#~ msgstr "switched off"\n\n'
    + plural_entry("{n} a", "{n} b", "{n} c")
    + "# the end C:\\\n"
)


def translate(config, code):
    outcome = nimatron("translate", code, "--config", config)
    assert outcome.status == 0, outcome.err
    return config.parent / "translations" / f"{code}.po"


@needs_msgfmt
def test_a_new_file_is_filled_in_and_check_counts_it(museum):
    config = museum("cs")
    path = translate(config, "cs")
    text = path.read_text(encoding="utf-8")
    entries = text.split("\n\n")[1:]
    assert len(entries) == len(template())
    assert all("#. Where: " in entry and ".py" not in entry for entry in entries)
    assert "nplurals=3" in text
    assert "#. Forms: [0] is for 1; [1] is for 2, 3, 4;" in text
    filled = text.replace(f'"{ATTRACT}"\nmsgstr ""', f'"{ATTRACT}"\nmsgstr "Hraj!"')
    path.write_text(filled, encoding="utf-8")
    assert msgfmt(path, "--check").gettext(ATTRACT) == "Hraj!"
    outcome = nimatron("check", "--config", config)
    assert f"Čeština (cs): 1 of {len(template())} lines (0%) done." in outcome.out
    assert outcome.err == ""


@needs_msgfmt
def test_updating_loses_nothing_and_changes_no_meaning(museum):
    def meaning():
        language = Languages(["cs"], config.parent / "translations")["cs"]
        texts = [say(ATTRACT), say(ROW, row=1), say("English"), *map(counted, range(7))]
        return [language.read(text) for text in texts]

    config = museum("cs", STAFF_FILE.encode("iso-8859-2"))
    before = meaning()
    path = translate(config, "cs")
    text = path.read_text(encoding="utf-8")
    remarks = re.findall(r"(?m)^#\.? .*", STAFF_FILE)
    words = re.findall(r'msgstr\S* "([^C].*)"', STAFF_FILE)[1:]
    assert [each for each in (*remarks, *words, "Last-Translator: Ola") if each not in text] == []
    assert meaning() == before
    assert msgfmt(path).gettext(ATTRACT) == before[0] == 'Naciśnij "GO"'
    assert translate(config, "cs").read_text(encoding="utf-8") == text


def test_a_built_in_language_shows_its_words_and_keeps_them(museum):
    config = museum("de")
    assert "#. Now: Deutsch\n" in translate(config, "de").read_text(encoding="utf-8")
    assert Languages(["de"], config.parent / "translations").names == {"de": "Deutsch"}


def test_a_broken_file_is_left_as_it_is(museum):
    config = museum("cs", broken := b'msgid "English"\nmsgstr "Ce')
    outcome = nimatron("translate", "cs", "--config", config)
    assert outcome.status == 2
    assert "cs.po:2" in outcome.err
    assert (config.parent / "translations" / "cs.po").read_bytes() == broken


@pytest.mark.parametrize("code", ["../x", "", "klingon"])
def test_what_is_not_a_code_writes_nothing(museum, code):
    config = museum("cs")
    outcome = nimatron("translate", code, "--config", config)
    assert (outcome.status, "not a language code" in outcome.err) == (2, True)
    assert list(config.parent.iterdir()) == [config]


def test_check_names_files_that_are_not_used(museum):
    museum("cs", f'msgid "{ATTRACT}"\nmsgstr "Hraj!"')
    config = museum("de")
    (config.parent / "translations" / "pt-br.po.txt").touch()
    out = nimatron("check", "--config", config).out
    assert 'cs.po is not used, because "cs" is not in' in out
    assert "Rename it to pt_BR.po" in out
