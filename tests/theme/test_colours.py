import json
from pathlib import Path
from random import Random

import pytest

from kiosk.theme.colours import DEFAULT_COLOURS, contrast, house_colours
from kiosk.views.screen.palette import ENAMEL, palette_for
from tests.commands import nimatron


def check(lines):
    Path("config.toml").write_text(f"[theme]\n{lines}\n", encoding="utf-8")
    return nimatron("check", "--json")


@pytest.mark.parametrize(
    "typed",
    [
        *('"#000080"', '"000080"', '" #000080; "', "“#000080”", '"#000080FF"', '"0x000080"'),
        *('"navy"', '"Navy"', '"0, 0, 128"', '"0 0 128"', '"RGB(0,0,128)"', "[0, 0, 128]"),
        '"hsl(240, 100%, 25%)"',
    ],
)
def test_a_colour_is_read_as_people_write_it(typed):
    assert json.loads(check(f"background = {typed}").out)["theme"]["background"] == "#000080"


@pytest.mark.parametrize(
    "typed", ['"#00008"', '"#00008080"', '"0, 0, 300"', '"Pantone 280"', '""', "true", "0x000080"]
)
def test_what_is_no_colour_is_refused(typed):
    outcome = check(f"accent = {typed}")
    assert outcome.status == 2
    assert "config.toml:2" in outcome.err
    assert "a colour in quotes" in outcome.err


# The ratios are those that WCAG's formula is known to give for these greys on white.
@pytest.mark.parametrize(("grey", "ratio"), [("#999999", "2.8:1"), ("#777777", "4.48:1")])
@pytest.mark.parametrize("name", ["text", "accent"])
def test_low_contrast_is_a_warning_with_the_ratio_and_a_colour_that_would_do(name, grey, ratio):
    outcome = check(f'background = "white"\n{name} = "{grey}"')
    assert outcome.status == 0
    assert f"config.toml:3: Warning: [theme] {name}" in outcome.err
    assert ratio in outcome.err
    assert check('background = "white"\n' + outcome.err.split("Try: ")[1]).err == ""


def test_contrast_that_is_just_enough_gets_no_warning():
    assert check('background = "white"\ntext = "#767676"').err == ""


def test_with_no_colour_changed_the_screen_keeps_its_own_shades():
    assert palette_for(house_colours(DEFAULT_COLOURS.background, None, None, None)) is ENAMEL


def test_all_words_can_be_read_in_any_theme_that_gets_no_warning():
    random = Random(1)

    def any_colour():
        return tuple(random.randbytes(3))

    for _ in range(150):
        background = any_colour()
        text, accent = (
            colour if contrast(colour, background) >= 4.5 else None
            for colour in (any_colour(), any_colour())
        )
        house = house_colours(background, text, accent, any_colour())
        palette = palette_for(house)
        assert palette.enamel == background
        inside = palette.inside
        for words in ("text", "quiet", "brass", "bright", "alert", "good", "machine"):
            for behind in (palette.enamel, palette.sheen, palette.corners):
                assert contrast(getattr(palette, words), behind) >= 4.5, (house, words)
            for behind in (inside.panel, inside.button, inside.wash, inside.ink):
                assert contrast(getattr(inside, words), behind) >= 4.5, (house, words)
        for behind in (inside.ivory, inside.plate, inside.lamp):
            assert contrast(inside.ink, behind) >= 4.5, house
        assert contrast(inside.unlit, inside.panel) >= 4.5, house
        assert contrast(inside.lit_ink, inside.lit_button) >= 4.5, house
