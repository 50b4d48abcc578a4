"""Whatever the file holds, it gives settings or a clean message."""

import json
import re
import tomllib
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from kiosk.config.load import parse, understood
from kiosk.config.reading import read_settings
from kiosk.config.reference import reference
from kiosk.config.settings import KEYS
from kiosk.config.statements import statements, write
from kiosk.errors import BadInput

seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)

PIECES = [*"[]{}=,.#\"'“”‘’\\\n :-~", '"""', "\u00a0", "\u200b", "\u2028", "true", "nan", "1", "17"]
WORDS = ["game", "lamps", "signs", "your_move", "level", "direct", "nimbi", "GPIO4", "x.x", "3,5"]
scraps = st.lists(st.sampled_from(PIECES + WORDS) | st.characters(codec="utf-8")).map("".join)
values = st.recursive(
    st.integers(-1, 41)
    | st.floats()
    | st.booleans()
    | st.dates()
    | st.sampled_from(WORDS)
    | scraps,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(WORDS[:7]), inner),
    max_leaves=6,
)


def settings_or_clean_message(text):
    try:
        read = parse(text, Path("f"))
    except BadInput as refusal:
        for fault in str(refusal).split("\n"):
            found = re.fullmatch(r"f:(\d+): \S.*", fault)
            assert found and 1 <= int(found[1]) <= text.count("\n") + 1
    else:
        assert read.game.name in read.offered_games
        assert json.dumps(understood(read), allow_nan=False)


@seeded
@given(scraps)
def test_scraps_of_toml(text):
    settings_or_clean_message(text)


@seeded
@given(st.sampled_from(KEYS), values.map(write) | scraps)
def test_any_value_for_any_setting(key, typed):
    settings_or_clean_message(f"[{key[0]}]\n{key[1]} = {typed}")


BARE_REFERENCE = re.sub(r"(?m)^(#.*)?\n", "", reference())


@seeded
@given(st.integers(0, len(BARE_REFERENCE)), st.integers(0, 5), scraps)
def test_a_slip_anywhere_in_the_reference(at, cut, scrap):
    settings_or_clean_message(BARE_REFERENCE[:at] + scrap + BARE_REFERENCE[at + cut :])


@seeded
@given(values.filter(lambda value: "nan" not in write(value)), st.sampled_from([", ", ", # x\n"]))
def test_good_toml_is_read_as_tomllib_reads_it(value, comma):
    text = f"a = [{write(value)}{comma}1]\nb = {write(value)}"
    first, second = statements(text)
    assert first.parse() | second.parse() == tomllib.loads(text)


# Valid TOML in its less usual forms, full of characters that a word processor also makes.
odd = st.lists(
    st.sampled_from([*"=[]{}#,. \t“”‘’«\u00a0\u200b\x85\u2028\u2029", "a = 1", "[game]", "word"]),
    max_size=5,
).map("".join)
comments = st.just("") | odd.map(" #{}".format)
gaps = st.just("") | comments.map("{}\n".format)
strings = st.builds(
    str.format,
    st.sampled_from(['"{}"', "'{}'", '"{}\\"\\\\"', '"""\n{}\\\n ""a"""""', "'''{}\n'a''''"]),
    odd,
)
toml_values = st.recursive(
    strings | st.sampled_from(["true", "inf", "0x1F", "+1_0", "1e1", "1979-05-27 07:32:00"]),
    lambda inner: (
        st.builds("[{}{}{}]".format, gaps, inner, gaps)
        | st.builds("[{}{},{}{},]".format, gaps, inner, gaps, inner)
        | st.builds("{{ a.b = {}, 'c' = {} }}".format, inner, inner)
    ),
    max_leaves=4,
)
places = st.sampled_from(
    ["[exhibit]{}\nname", '[ "\\u0065xhibit" ]{}\n\t"name"', "{}\nexhibit . 'name'"]
)


@seeded
@given(gaps, places, comments, toml_values, comments)
@example("# a\u2028note\n", "[exhibit]{}\nname", "", '"Nim"', " # b\x85c")
@example("", "[exhibit]{}\nname", "", '[\n"a=b",\n[true]\n]', "")
def test_what_tomllib_accepts_is_never_refused_for_its_syntax(gap, place, note, value, last):
    text = f"{gap}{place.format(note)} = {value}{last}"
    name = tomllib.loads(text)["exhibit"]["name"]
    reading = read_settings(text)
    if isinstance(name, str):
        assert not reading.faults
        assert reading.values["exhibit", "name"] == name.replace("\xa0", " ").replace("\u200b", "")
    else:
        assert reading.faults
        assert all("[exhibit] name cannot be" in fault.text for fault in reading.faults)
