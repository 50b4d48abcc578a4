"""While the settings are broken, no output is driven on a guess."""

import pytest

from hardware.lamps import pin_jobs
from kiosk.app.mock_exhibit import MockExhibit
from kiosk.config.load import load_or_last_good
from kiosk.config.reference import reference
from tests.examples import example

TYPO = "[game]\nlevel = novice\n"
RELAYS = "[lamps]\nactive_low = true\n"
TOKEN = '[lamps]\ndriver = "direct"\npins = [[4, 5]]\ntoken = 12\nbuttons = { go = 16 }\n'


@pytest.fixture
def fall_back(tmp_path):
    def load(good, broken):
        file, copy = tmp_path / "config.toml", tmp_path / "last-good.toml"
        for path, text in ((copy, good), (file, broken)):
            if text is not None:
                path.write_text(text, "utf-8")
        settings, trouble = load_or_last_good(file, copy)
        assert trouble
        return settings, " ".join(settings.warnings)

    return load


@pytest.mark.parametrize(
    ("good", "broken"),
    [
        (reference(), TYPO + RELAYS),
        (None, TYPO + RELAYS),
        (RELAYS, TYPO),
        (TOKEN, TYPO + TOKEN + "token_active_low = true"),
        (TOKEN, TYPO + TOKEN.replace("16", "6")),
        (TOKEN, TOKEN + "[buttons]\nkey_switch = 12"),
        ("#", "[lamps]\nactive_low = yes please"),
        ("#", "[lamps]\nactve_low = true"),
        ("#", "[lamps]\ninverted = true"),
        ("#", "[lamps] active_low = true"),
        ("#", "[relay board]\nactive_low = true"),
        ("#", "[game]\nactive_low = true"),
        ("#", '[exhibit]\nname = """Ours\n' + RELAYS),
        ("#", "[hours]\ndays = [\n" + RELAYS),
        ("#", "Dear all, the museum is closed."),
        (RELAYS, ""),
        (RELAYS, None),
        (None, None),
    ],
)
def test_wiring_that_is_new_or_unreadable_drives_nothing(fall_back, good, broken):
    settings, trouble = fall_back(good, broken)
    assert pin_jobs(settings.lamps) == {}
    assert "Every lamp and output is off" in trouble


@pytest.mark.parametrize("good", ["#", RELAYS, TOKEN, example("neopixel-box")])
@pytest.mark.parametrize(
    "typo",
    ["level = novice", "[sound]\nvolum = 3", "[sond]\nvolume = 3", "[zzz]\nvolume = 3", "[hours"],
)
def test_a_typo_elsewhere_leaves_the_same_wiring_lit(fall_back, good, typo):
    broken = f"{good}\n[game]\n{typo}" if "[game]" not in good else f"{typo}\n{good}"
    settings, trouble = fall_back(good, broken)
    assert pin_jobs(settings.lamps)
    assert "is off" not in trouble


def test_the_screen_says_why_the_lamps_are_off_and_plays_on(fall_back):
    with MockExhibit(fall_back("#", TYPO + RELAYS)[0], seed=1) as exhibit:
        exhibit.wait(1)
        assert "The cabinet’s lamps are off: the settings have a mistake." in exhibit.words()
        exhibit.press("go")
        assert exhibit.state()["phase"] != "attract"


def test_a_wrong_colour_is_not_wiring(fall_back):
    strip = '[lamps]\ndriver = "ws2812"\n'
    assert fall_back(strip, strip + "colour = amber")[0].lamps.driver == "ws2812"


def test_no_button_pulls_up_a_pin_that_the_file_gives_to_a_lamp(fall_back):
    moved = '[buttons]\ngo = 4\n[lamps]\ndriver = "direct"\npins = [[26]]\n'
    assert fall_back("#", TYPO + moved)[0].pin_jobs == {}
    assert 26 in fall_back("#", TYPO + RELAYS)[0].pin_jobs
