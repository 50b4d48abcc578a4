import json
import re
import tomllib
from pathlib import Path

import pytest

from kiosk.cli import main
from kiosk.config.load import find, keep_as_last_good, load, load_or_last_good, understood
from kiosk.config.reference import reference
from kiosk.config.settings import KEYS, Settings
from kiosk.errors import BadInput
from tools.settings_pages import docs_page

ROOT = Path(__file__).parents[2]
REWRITE = "Run: python -m tools.settings_pages"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("kiosk.config.load.user_config_path", lambda *_, **__: tmp_path / "user")


@pytest.fixture
def nimatron(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["nimatron", *arguments])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


def test_the_root_config_and_the_docs_follow_the_code():
    assert (ROOT / "config.toml").read_text("utf-8") == reference(), REWRITE
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    assert page == docs_page(page), REWRITE


def test_the_reference_is_strict_toml_with_every_default_and_no_warning(config):
    defaults = understood(Settings())
    assert tomllib.loads(reference()) == {
        section: {name: value for name, value in values.items() if value is not None}
        for section, values in defaults.items()
    }
    settings = config(reference())
    assert (understood(settings), settings.warnings) == (defaults, ())


def test_every_commented_setting_of_the_reference_works(config):
    text = re.sub(r"(?m)^# (\w+ = )", r"\1", reference())
    direct = text.replace('driver = "shift_register"', 'driver = "direct"')
    assert sum(map(len, tomllib.loads(text).values())) == len(KEYS)
    assert config(re.sub(r"(?m)^(row_lengths|positions) =.*", "", direct)).cabinet.lamps == (2, 3)
    assert config(re.sub(r"(?m)^(pins|signs) =.*", "", text)).cabinet.lamps == (7, 7, 7, 7)


@pytest.mark.parametrize("name", Settings().offered_games)
def test_changing_only_the_games_name_works(config, name):
    assert config(reference().replace('name = "nim"', f'name = "{name}"')).game.name == name


def test_the_file_is_sought_here_and_then_in_the_users_folder(tmp_path):
    assert (find(None), load(None)) == (None, Settings())
    for place in (tmp_path / "user/config.toml", Path("config.toml")):
        place.parent.mkdir(exist_ok=True)
        place.touch()
        assert find(None) == place


def test_a_file_that_notepad_renamed_is_not_passed_over():
    Path("config.toml.txt").touch()
    with pytest.raises(BadInput, match="rename it"):
        load(None)


def test_init_writes_the_reference_and_never_overwrites(nimatron):
    assert nimatron("init")[0] == 0
    assert Path("config.toml").read_bytes() == reference().encode()
    Path("config.toml").write_text("# mine")
    assert nimatron("init")[0] == nimatron("init", ".")[0] == 2
    assert Path("config.toml").read_text() == "# mine"


def test_check_prints_one_object_and_keeps_warnings_apart(nimatron):
    Path("config.toml").write_text('[Buttons]\nless = "off"\ngo = "BOARD8"\n[game]\nstart = [3, 5]')
    status, out, err = nimatron("check", "--json")
    read = json.loads(out)
    assert (status, out.count("\n")) == (0, 1)
    assert (read["buttons"]["less"], read["buttons"]["go"]) == (False, 14)
    assert (read["game"]["start"], read["game"]["ending"]) == ("3,5", None)
    assert "serial console" in err


def test_check_refuses_with_2_and_prints_no_json(nimatron):
    Path("bad.toml").write_text("[game]\nlevel = 3")
    status, out, err = nimatron("check", "--json", "--config", "bad.toml")
    assert (status, out) == (2, "")
    assert err.startswith("bad.toml:2: ")


def test_a_broken_or_lost_file_gives_way_to_the_last_good_one(tmp_path):
    file, copy = tmp_path / "config.toml", tmp_path / "state/good.toml"
    file.write_text('[records]\npath = "nim.db"', "utf-16")
    good, trouble = load_or_last_good(file, copy)
    assert (good.records.path, trouble) == (tmp_path / "nim.db", None)
    assert not copy.exists()  # they have not run yet
    keep_as_last_good(good, copy)
    for text, cause in (("[records", ":1: "), ("", "is empty"), (None, "no such file")):
        file.unlink()
        if text is not None:
            file.write_text(text)
        settings, trouble = load_or_last_good(file, copy)
        assert settings.records == good.records
        assert "last good" in trouble and cause in trouble


def test_with_no_good_copy_the_defaults_hold_and_staff_are_told(tmp_path):
    settings, trouble = load_or_last_good(tmp_path / "gone.toml", tmp_path / "good.toml")
    no_lamps = {("lamps", "driver"): "none", ("lamps", "row_lengths"): (8, 8, 8, 8)}
    assert understood(settings) == understood(Settings().changed(no_lamps))
    assert "default settings" in trouble


def test_the_copy_is_written_only_when_it_changes(tmp_path):
    file, copy = tmp_path / "config.toml", tmp_path / "good.toml"
    inodes = []
    for volume in (1, 1, 2):
        file.write_text(f"sound.volume = {volume}")
        keep_as_last_good(load(file), copy)
        inodes.append(copy.stat().st_ino)
    assert inodes[0] == inodes[1] != inodes[2]


def test_a_copy_that_cannot_be_written_does_no_harm(tmp_path):
    (file := tmp_path / "config.toml").write_text("sound.volume = 1")
    settings, trouble = load_or_last_good(file, file / "good.toml")
    keep_as_last_good(settings, file / "good.toml")
    assert (settings.sound.volume, trouble) == (1, None)
