from string import printable

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.i18n import TEMPLATE
from kiosk.i18n.language import Languages
from kiosk.model.text import say, say_count

ROW = say("Row {row}", row=2)


def with_file(folder, code, content):
    (folder / f"{code}.po").write_bytes(content if isinstance(content, bytes) else content.encode())
    return Languages(["en", code], folder)


def test_plurals_follow_each_language():
    def is_singular(code, n):
        def read(n):
            return Languages([code], None)[code].read(
                say_count("{n} guess left.", "{n} guesses left.", n)
            )

        return read(n).replace(str(n), "1") == read(1)

    assert [is_singular("fr", n) for n in (0, 2)] == [True, False]
    assert [is_singular("de", n) for n in (0, 2)] == [False, False]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_staff_reword_one_line_and_keep_the_rest(tmp_path, encoding):
    languages = with_file(
        tmp_path, "da", 'msgid "Row {row}"\r\nmsgstr “Rækken {row}”\r\n'.encode(encoding)
    )
    assert languages.troubles == []
    assert languages["da"].read(ROW) == "Rækken 2"
    assert languages.names["da"] == "Dansk"


def test_staff_add_a_language_with_its_own_plurals(tmp_path, build):
    (tmp_path / "translations").mkdir()
    languages = with_file(
        tmp_path / "translations",
        "pl",
        TEMPLATE.read_text(encoding="utf-8")
        .replace(
            '"{n} guesses left."\nmsgstr[0] ""\nmsgstr[1] ""',
            '"{n} guesses left."\nmsgstr[0] "1 a"\nmsgstr[1] "{n} y"\nmsgstr[2] "{n} b"',
        )
        .replace(
            '"Choose a row first."\nmsgstr ""', '"Choose a row first."\nmsgstr "Wybierz rząd."'
        ),
    )
    left = [
        languages["pl"].read(say_count("{n} guess left.", "{n} guesses left.", n))
        for n in (1, 3, 5)
    ]
    assert (left, languages.names["pl"], languages.troubles) == (
        ["1 a", "3 y", "5 b"],
        "Polski",
        [],
    )
    cabinet = build('[exhibit]\nlanguage = "pl"', folder=tmp_path)
    cabinet.press("go", "more")
    assert cabinet.prompt == "Wybierz rząd."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('msgid "Row {row}"\nmsgstr "Reihe', "de.po:2"),
        ('msgid "Row {row}"\nmsgstr "{reihe}"', "{reihe}"),
        ('msgid "Rwo {row}"\nmsgstr "x"', "never says"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n/0;\\n"', "not a working"),
        (b"\x00\x01\x02\x03\x00\x00\x00", "not plain text"),
    ],
)
def test_a_broken_file_is_named_once_and_our_own_words_are_used(tmp_path, content, cause):
    languages = with_file(tmp_path, "de", content)
    (trouble,) = languages.troubles
    assert cause in trouble
    assert languages["de"].read(ROW) == Languages(["de"], None)["de"].read(ROW)


def test_a_missing_language_is_told_once_and_the_exhibit_goes_on(build, caplog, tmp_path):
    cabinet = build('[exhibit]\nlanguage = "cs"', folder=tmp_path)
    cabinet.start()
    cabinet.play_well()
    assert cabinet.language == "en"
    assert caplog.text.count("cs.po") == 1


def test_a_gap_cannot_reach_into_its_value(tmp_path):
    languages = with_file(tmp_path, "de", 'msgid "Row {row}"\nmsgstr "{row.__class__} %s {row}"')
    assert languages["de"].read(ROW) == "{row.__class__} %s 2"


@given(
    st.lists(
        st.sampled_from(
            [
                'msgid "Row {row}"',
                'msgid ""',
                'msgstr "x"',
                'msgstr[0] "y"',
                'msgid_plural "z"',
                '"\\n"',
                "#, fuzzy",
                "#~ msgid",
                "",
            ]
        )
        | st.text(printable, max_size=9),
        max_size=6,
    )
)
def test_any_file_gives_words_or_a_clean_message(tmp_path_factory, lines):
    languages = with_file(tmp_path_factory.getbasetemp(), "de", "\n".join(lines))
    assert languages["de"].read(ROW)
    assert all("de.po" in trouble for trouble in languages.troubles)
