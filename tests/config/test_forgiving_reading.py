import subprocess
import sys
from pathlib import Path

import pytest

from hardware.gpio.header import GPIO_OF_HEADER_PIN
from hardware.panel import Button, Sign
from kiosk.config.load import understood
from kiosk.config.reference import reference
from kiosk.config.settings import Settings
from kiosk.games.rules import Ending, Level
from kiosk.model.cabinet import Cabinet

DIRECT = '[lamps]\ndriver = "direct"\npins = [[4], [5, 6, 12]]\n'


@pytest.mark.parametrize(
    ("section", "line", "key", "value"),
    [
        ("Game", 'LEVEL = "Novice"', "level", Level.NOVICE),
        ("game", "level\u00a0=\u00a0“novice”\u200b # “easy”", "level", Level.NOVICE),
        ("game", "level = „novice“", "level", Level.NOVICE),
        ("game", 'level = "novice”', "level", Level.NOVICE),
        ("game", "level = ‘novice’", "level", Level.NOVICE),
        ("game", 'ending = "Misère"', "ending", Ending.MISERE),
        ("game", 'name = "Fort Boyard"', "name", "fort-boyard"),
        ("game", 'think-seconds = "1,5"', "think_seconds", 1.5),
        ("game", "think_seconds = 0.00001", "think_seconds", 0.00001),
        ("game", 'show_hints = "Yes"', "show_hints", True),
        ("game", 'show_nim_sum = "false"', "show_nim_sum", False),
        ("game", "start = [3, 5, 7]", "start", "3,5,7"),
        ("game", 'start = "3–5–7"', "start", "3,5,7"),
        ("game", 'start = "Deal"', "start", None),
        ("game", 'name = "simple"\nstart = 15', "start", "15"),
        ("game", 'name = "nimbi"\nstart = "X…/xxxx"', "start", "x.../xxxx"),
        ("game", 'games = "Grundy, nim"', "games", ("grundy", "nim")),
        ("exhibit", 'idle_seconds = "60"', "idle_seconds", 60),
        ("exhibit", 'idle_seconds = "60 s"', "idle_seconds", 60),
        ("exhibit", 'language = "Dansk"', "language", "da"),
        ("exhibit", 'language = "pt-br"\nlanguages = ["French"]', "languages", ("pt_BR", "fr")),
        ("exhibit", 'name = "Bob’s “Nim” # {1} % <b>"', "name", "Bob’s “Nim” # {1} % <b>"),
        ("exhibit", "name = “Bob’s\u00a0“Nim” # 1”", "name", "Bob’s “Nim” # 1"),
        ("exhibit", r"name = 'A\B'", "name", "A\\B"),
        ("exhibit", 'name = "a\x1bb\\nc"', "name", "a\x1bb\nc"),
        ("buttons", 'rows = ["GPIO17", "BOARD13", "j8:15", "23"]', "rows", (17, 27, 22, 23)),
        ("buttons", "rows = [\n  5, # top = first\n  6,\n]", "rows", (5, 6)),
        ("buttons", 'less = "no"', "less", None),
        ("buttons", "less = 0", "less", 0),
        ("screen", 'size = "800 × 480"', "size", (800, 480)),
        ("sound", 'volume = "30%"', "volume", 30),
    ],
)
def test_a_setting_is_understood(config, section, line, key, value):
    read = config(f"[{section}]\n{line}\n").value((section.lower(), key))
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_reference_survives_a_word_processor(config, encoding):
    pieces = reference().replace(" ", "\u00a0").replace("\n", "\r\n").split('"')
    curled = "".join(piece + "“”"[n % 2] for n, piece in enumerate(pieces))[:-1]
    assert understood(config(curled.encode(encoding))) == understood(Settings())


@pytest.mark.parametrize(
    "signs",
    [
        "signs = { your_move = 13, you_win = 16 }",
        'signs = {\n  "Your Move" = "GPIO13",\n  you_win = 16,\n}',
        "signs.your_move = 13\nsigns.you_win = 16",
        "[lamps.signs]\nyour_move = 13\nyou_win = 16\nmachine_wins = false",
    ],
)
def test_signs_may_be_written_as_any_kind_of_table(config, signs):
    assert config(DIRECT + signs).lamps.signs == {Sign.YOUR_MOVE: 13, Sign.YOU_WIN: 16}


def test_sections_may_be_dotted_or_inline(config):
    settings = config('game.level = "novice"\nbuttons = { go = 5, less = false }')
    assert (settings.game.level, settings.buttons.go, settings.buttons.less) == ("novice", 5, None)


def test_header_pins_agree_with_gpiozero():
    from gpiozero.pins.pi import PiBoardInfo

    header = PiBoardInfo.from_revision(0xA02082).headers["J8"].pins
    theirs = {n: int(pin.name[4:]) for n, pin in header.items() if pin.name.startswith("GPIO")}
    assert theirs == GPIO_OF_HEADER_PIN


def test_paths_count_from_the_files_folder(config):
    settings = config("[records]\npath = 'data\\100% nim.db'")
    assert settings.records.path == Path.cwd() / "data" / "100% nim.db"
    assert settings.exhibit.translations == Path.cwd() / "translations"


def test_a_small_cabinet_offers_only_what_fits(config):
    settings = config(
        DIRECT + "[buttons]\nrows = [17, 27]\nless = false\n[screen]\nenabled = false"
    )
    assert settings.cabinet == Cabinet((1, 3), 2, has_less=False, has_screen=False, has_signs=False)
    assert "nim" in settings.offered_games
    assert not {"marienbad", "nimbi", "guess"} & set(settings.offered_games)
    assert set(settings.pin_jobs) == {4, 5, 6, 12, 17, 27, 25, 26}


def test_the_named_game_is_always_on_offer(config):
    assert config('[game]\nname = "simple"\ngames = ["nim"]').offered_games == ("simple", "nim")


def test_buttons_that_are_off_take_no_pin_and_leave_all_seven_keys(config):
    settings = config("[buttons]\nenabled = false\nrows = [10]\nmore = false\ngo = 10")
    assert (settings.buttons.pins, settings.cabinet) == ({}, Cabinet(touch_only=True))


def test_a_game_pad_maps_numbers_and_directions(config):
    pad = config('[gamepad]\nrow1 = false\nrow2 = [0, "Up"]\ngo = "9"').gamepad.map
    assert (pad[0], pad["up"], pad[9], pad["left"]) == ("row2", "row2", "go", "less")
    assert Button.ROW1 not in pad.values()


def test_reading_the_settings_imports_nothing_heavy():
    code = "import sys, kiosk.config.load; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pygame", "babel", "numpy"} & set(loaded)
