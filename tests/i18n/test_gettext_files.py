"""Whatever msgfmt accepts has the same meaning here, and `check` names what will not work."""

import re
import tracemalloc
from random import Random

import pytest

from kiosk.i18n.language import Languages
from kiosk.model.text import say
from tests.commands import nimatron
from tests.i18n.referee import (
    ATTRACT,
    COUNTED,
    ROW,
    counted,
    header,
    msgfmt,
    needs_msgfmt,
    plural_entry,
)

MSGID = f'msgid "{ATTRACT}"\n'
PLAY = f'{MSGID}msgstr "Gioca!"\n'
POLISH = "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"


def load(config, code="eo"):
    languages = Languages([code], config.parent / "translations")
    return languages[code], languages.troubles


def judged(config, code="eo"):
    return msgfmt(config.parent / "translations" / f"{code}.po")


@needs_msgfmt
@pytest.mark.parametrize(
    ("charset", "words"),
    [
        ("ISO-8859-2", "Naciśnij"),
        ("ISO-8859-7", "Πάτα"),
        ("ISO-8859-15", "1 € œuf"),
        ("KOI8-R", "Нажми"),
        ("CP1251", "Натисни її"),
        ("CP1256", "اضغط"),
        ("EUC-JP", "押して"),
        ("SHIFT_JIS", "表ソ能"),  # the second byte of each is a backslash
        ("BIG5", "許功蓋"),
        ("GBK", "请按按钮"),
        ("EUC-KR", "누르세요"),
    ],
)
def test_a_file_is_read_in_the_charset_that_it_declares(museum, charset, words):
    remark = "# Was charset=ISO-8859-1 once.\n"
    config = museum("eo", f'{remark}{header(charset)}{MSGID}msgstr "{words}"\n'.encode(charset))
    language, troubles = load(config)
    assert (language.read(say(ATTRACT)), troubles) == (words, [])
    assert judged(config).gettext(ATTRACT) == words


@pytest.mark.parametrize("declared", ["UTF-8", "utf8", "UTF-16", "US-ASCII", "CHARSET"])
def test_a_file_that_notepad_saved_as_ansi_is_read_though_its_header_is_old(museum, declared):
    config = museum("eo", f'{header(declared)}{MSGID}msgstr "Drück €"\n'.encode("cp1252"))
    assert load(config)[0].read(say(ATTRACT)) == "Drück €"


@needs_msgfmt
@pytest.mark.parametrize(
    "body",
    [
        f'#~| msgid "a"\n#~ msgid "b"\n#~ msgstr "c"\n\n{PLAY}',
        f'#, fuzzy\n#~ msgid "b"\n#~ msgstr ""\n#~ "c"\n{PLAY}',
        f'#| msgctxt "a"\n#| msgid "b"\n#| "c"\n{PLAY}#~\n',
        f"#-#-# a remark\n#: a.py:x :\n#, no-wrap\n#. not fuzzy\n{PLAY}",
        f'{MSGID}msgstr "Gio" "ca!"',
        f'msgid"{ATTRACT}"msgstr\t"Gioca!" # a "remark"',
        f'msgid\n\n"{ATTRACT[:9]}" "{ATTRACT[9:]}"\n  msgstr\n"Gioca!"',
        f'{MSGID}msg\\\nstr "Gio\\\nca!"',
        f'domain "x"\n{PLAY}',
        f'{MSGID}msgstr "\\107io\\x63" "a\\41"',
        f'{MSGID}msgstr "Naci\\305" "\\233nij \\"x\\"\\t\\\\"',
        f'{MSGID}msgstr "“Gioca”\u00a0!\u2028\\0 more"',
        f'#~ msgid "{ROW}"\n#~ msgstr "x"\n{PLAY}'.replace("\n", "\r\n"),
    ],
)
def test_every_form_of_the_grammar_is_read(museum, body):
    config = museum("eo", header() + body)
    language, troubles = load(config)
    assert language.read(say(ATTRACT)) == judged(config).gettext(ATTRACT) != ATTRACT
    assert (language.read(say(ROW, row=1)), troubles) == ("Row 1", [])


@needs_msgfmt
def test_escaped_bytes_are_in_the_charset_of_a_header_that_comes_last(museum):
    last = header("ISO-8859-2").replace("charset", 'char"\n"set')
    config = museum("eo", f'{MSGID}msgstr "Naci\\266nij"\n#, fuzzy\n{last}')
    assert load(config)[0].read(say(ATTRACT)) == judged(config).gettext(ATTRACT) == "Naciśnij"


@needs_msgfmt
@pytest.mark.parametrize("seed", range(12))
def test_any_spacing_and_splitting_reads_as_msgfmt_reads_it(museum, seed):
    random = Random(seed)

    def gap():
        return random.choice(["", " ", "\t", "\n", " \n\n ", "\\\n", "\f"])

    def string(words):
        cut = random.randint(0, len(words))
        escaped = (f"\\{byte:03o}" for byte in words[cut:].encode())
        return f'{gap()}"{words[:cut]}"{gap()}"{"".join(escaped)}"{gap()}'

    forms = (f"msgstr{gap()}[{gap()}{k}{gap()}]{string(f'{{n}} ś#{k}')}" for k in range(3))
    entry = f"msgid{string(COUNTED.english)}msgid_plural{string('x')}{''.join(forms)}"
    config = museum("eo", header(plural=POLISH) + entry)
    (language, troubles), theirs = load(config), judged(config)
    assert troubles == []
    for n in range(30):
        assert language.read(counted(n)) == theirs.ngettext(COUNTED.english, "", n).format(n=n)


@pytest.mark.parametrize(
    ("entry", "cause", "shown"),
    [
        (f'msgid "{ROW}"\nmsgstr "Vico {{row)"', '"{row)" should be {row}', "Row 2"),
        (f'msgid "{ROW}"\nmsgstr "Vico {{ row }}"', '"{ row }" should be {row}', "Row 2"),
        (f'msgid "{ROW}"\nmsgstr "Vico (row}}"', "should be {row}", "Row 2"),
        (f'msgid "{ROW}"\nmsgstr "Vico ｛row｝"', "should be {row}", "Row 2"),
        (f'msgid "{ROW}"\nmsgstr "Vico {{Row}}"', "no {Row}", "Row 2"),
        (f'msgid "{ROW}"\nmsgstr "Vico {{{{row}}}}"', "with its brace", "Vico {2}"),
        (f'msgid "{ROW}"\nmsgstr "Vico %d"', "The English has {row}", "Vico %d"),
        (f'msgid "{ROW}"\nmsgstr "L\\\'{{row}}"', "will not show", "L\\'2"),
        (f'msgid "{ROW}"\nmsgstr "{{row}}{"o" * 600}"', "will be cut", "2" + "o" * 600),
        (f'#, no-wrap,fuzzy\nmsgid "{ROW}"\nmsgstr "Vico {{row}}"', "fuzzy", "Row 2"),
        (f'msgctxt "x"\nmsgid "{ROW}"\nmsgstr "Vico {{row}}"', "msgctxt", "Row 2"),
        (f'msgid "{ROW}"\nmsgid_plural "x"\nmsgstr[0] "{{row}}"', "has no plural", "Row 2"),
        (f'msgid "{ROW}"\n', "no msgstr", "Row 2"),
        ('msgid "A line that has gone."\nmsgstr "x"', "A line that has gone.", "Row 2"),
        (f'{MSGID}msgstr "Again"', "already translated on line 4", "Row 2"),
        (f'msgid "{COUNTED.english}"\nmsgstr "{{n}}"', "needs msgid_plural", "Row 2"),
        (plural_entry("{n}", ""), "msgstr[1]: This is missing", "Row 2"),
        (plural_entry("one", "many"), "msgstr[1]: The English has {n}", "Row 2"),
        (plural_entry("{n}", "{n}s", "{n}z"), "msgstr[2]: Plural-Forms uses", "Row 2"),
    ],
)
def test_check_names_each_faulty_entry_with_its_line_and_keeps_the_rest(
    museum, entry, cause, shown
):
    config = museum("eo", header() + PLAY + entry)
    line = 6 + entry.count("\n", 0, entry.index("msgid"))
    outcome = nimatron("check", "--config", config)
    (trouble,) = outcome.err.splitlines()
    assert outcome.status == 0
    assert f"eo.po:{line}: " in trouble
    assert cause in trouble
    language = load(config)[0]
    assert (language.read(say(ATTRACT)), language.read(say(ROW, row=2))) == ("Gioca!", shown)


def test_a_comment_that_ends_in_a_backslash_hides_no_entry(museum):
    language, troubles = load(museum("eo", f"{header()}# from C:\\texts\\\n{PLAY}"))
    assert (language.read(say(ATTRACT)), troubles) == ("Gioca!", [])


def test_a_form_for_one_number_may_spell_it_out(museum):
    forms = ("none", "one", "two", "{n} few", "{n} many", "{n} other")
    language, troubles = load(museum("ar", plural_entry(*forms)), "ar")
    assert [language.read(counted(n)) for n in (2, 3, 11)] == ["two", "3 few", "11 many"]
    assert troubles == []


@pytest.mark.parametrize(
    "rule",
    [
        "nplurals=2000000000; plural=n != 1;",
        f"nplurals={'9' * 100_000}; plural=n != 1;",
        "nplurals=0; plural=0;",
        "nplurals=2; plural=n / 0;",
        "nplurals=2; plural=1 / (n - 150);",
        "nplurals=2; plural=n - 9;",
        "nplurals=2; plural=9 ** 9 ** 9;",
        "nplurals=2; plural=n + !n;",
        f"nplurals=2; plural={'(' * 400}n{')' * 400};",
        f"nplurals=2; plural={'n*' * 20}n;",
        f"nplurals=2; plural={'n+' * 50_000}n;",
        "nplurals=INTEGER; plural=EXPRESSION;",
    ],
    ids=lambda rule: rule[:36],
)
def test_no_plural_rule_is_costly_or_loses_the_file(museum, rule):
    load(museum("eo", plural_entry("{n}", "{n}s")))  # so that imports are not counted
    config = museum("eo", header(plural=rule) + PLAY + plural_entry("{n} a", "{n} b"))
    tracemalloc.start()
    language, _ = load(config)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000
    assert language.read(say(ATTRACT)) == "Gioca!"
    assert all(re.fullmatch(f"{n} [ab]", language.read(counted(n))) for n in (0, 1, 150, 999))


def test_a_language_with_a_modifier_can_be_chosen(museum, build, tmp_path):
    museum("sr@latin", f'{MSGID}msgstr "Igraj!"')
    assert build('[exhibit]\nlanguage = "sr@latin"', folder=tmp_path).prompt == "Igraj!"
    assert Languages(["sr@latin"], tmp_path / "translations").names["sr@latin"].startswith("Srpski")
