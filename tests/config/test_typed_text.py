import io
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.errors import BadInput
from kiosk.spelling import choose, plain
from kiosk.textio import decode, read_input, read_text

TEXT = "name = “CAFÉ”\n# misère, Straße\n"
GAMES = ["nim", "fort-boyard", "misere"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "f") == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("text", ["", "#\n", "x.x.", "1+2\n", 'name="éNim"', 'name = "NIM¡"\n'])
def test_a_text_too_short_for_statistics_is_read_rightly(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    ("text", "saved_as", "declared"),
    [
        ("Łódź", "iso-8859-2", "ISO-8859-2"),
        ("Ним", "koi8-r", "KOI8-R"),
        ("Łódź", "utf-8", "ISO-8859-2"),
    ],
)
def test_a_declared_charset_is_used_where_it_fits(text, saved_as, declared):
    assert decode(text.encode(saved_as), "f", charset=declared) == text


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0" * 64, b"\x01\x02\x03", rb"{\rtf1\ansi [game]}"]
)
def test_what_is_not_plain_text_is_refused(data):
    with pytest.raises(BadInput, match="f: This is not plain text"):
        decode(data, "f")


def test_a_missing_file_a_folder_and_notepads_extra_ending_are_named(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        read_text(tmp_path / "a.toml")
    with pytest.raises(BadInput, match="is a folder"):
        read_text(tmp_path)
    (tmp_path / "a.toml.txt").touch()
    with pytest.raises(BadInput, match=r"rename it to a\.toml"):
        read_text(tmp_path / "a.toml")


def test_the_limit_is_exact(tmp_path):
    (file := tmp_path / "f").write_text("x" * 10)
    assert read_text(file, limit=10) == "x" * 10
    with pytest.raises(BadInput, match="limit"):
        read_text(file, limit=9)


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs /dev/zero")
def test_an_endless_file_is_refused():
    with pytest.raises(BadInput, match="1 MB"):
        read_text(Path("/dev/zero"))


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("3,5\r\n".encode("utf-16"))))
    assert read_input("-") == "3,5\n"


def test_a_word_processors_marks_become_plain():
    assert plain("“a”\u00a0‘b’\u200b 3–5 −1 x…") == "\"a\" 'b' 3-5 -1 x..."


@pytest.mark.parametrize(
    ("word", "meant"),
    [("Fort Boyard", "fort-boyard"), ("FORT_BOYARD", "fort-boyard"), ("Misère", "misere")],
)
def test_a_name_may_be_spelt_loosely(word, meant):
    assert choose(word, GAMES, "game") == meant


def test_a_near_miss_is_suggested_and_not_taken():
    with pytest.raises(BadInput, match=r'Did you mean "nim"\? Choose from: nim, fort-boyard'):
        choose("nym", GAMES, "game")


@settings(derandomize=True, deadline=None)
@given(st.binary())
def test_any_bytes_give_clean_text_or_a_message(data):
    with suppress(BadInput):
        assert not {"\r", "\0"} & set(decode(data, "f"))
