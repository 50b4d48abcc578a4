"""The staff code is in no message, however its line is mistyped."""

import json
import re

import pytest

from kiosk.config.load import load_or_last_good, understood
from kiosk.model.staff_code import without_code

CODES = [
    "481516",
    '"481516',
    "481516'",
    '"48 15 16',
    "“48-15-16",
    '"481516x"',
    '"48151"',
    "#481516",
]
LINES = ["code = {}", "code: {}", "code {}", "cdoe = {}", "codes = {}", "code =\n{}", "{}", "[{}]"]
LINES += ["service = {}", "service.code = {}", "service = {{ code = {}", "[service code = {}"]
LINES += ['name = "Nim" code = {}', 'code = "1"\ncode = {}', "languages = [\ncode: {}", "{} = code"]


@pytest.mark.parametrize("heading", ["[service]", "", "[exhibit]"])
def test_no_mistake_shows_the_code(tmp_path, heading):
    file, refused = tmp_path / "config.toml", 0
    for line in (line.format(code) for line in LINES for code in CODES):
        file.write_text(f"{heading}\n{line}\n", "utf-8")
        settings, trouble = load_or_last_good(file, tmp_path / "copy")
        refused += bool(trouble)
        said = f"{trouble}{settings.warnings}{json.dumps(understood(settings))}"
        assert not re.search(r"48\W?15", said.replace(str(file), "")), line
    assert refused > 100


def test_the_fault_is_still_explained(faults):
    assert faults('[service]\ncode = "481516') == [
        "config.toml:2: [service] code has a quote out of place, or one missing. "
        'Write: code = "******" The stars stand for digits that may be the staff code.'
    ]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[theme]\nbackground = #162356", 'background = "#162356"'),
        ('[theme]\nbakground = "#162356"', 'background = "#162356"'),
        ("[screen]\nsize = 1920x1080", 'size = "1920x1080"'),
        ('[hours]\nopens = "9"', '"10-13, 14-18", "closed" or "all day".'),
    ],
)
def test_the_numbers_of_other_settings_still_show(faults, text, advice):
    assert faults(text)[0].endswith(advice)


def test_faults_that_are_not_about_the_settings_stay_whole():
    text = "It is kept as damaged-20270101.db.\npl.po:7: In 1940 it was built."
    assert without_code(text) == text


def test_a_typo_elsewhere_leaves_the_code_and_the_encoders_keys_in_force(tmp_path):
    file = tmp_path / "config.toml"
    file.write_text('[game]\nlevel = novice\n[keys]\ngo = "ctrl"\n[service]\ncode = "481516"')
    settings, trouble = load_or_last_good(file, tmp_path / "copy")
    assert "default settings" in trouble
    assert (settings.service.code, settings.keys.go) == ("481516", ("left ctrl",))
