import pytest

STRIP = 'driver = "ws2812"\n'


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("token = 26", "GPIO 26 is both [buttons] go and [lamps] token"),
        ("buttons = { go = 12 }\ntoken = 12", "(the lamp in the go button) and [lamps] token"),
        ("buttons = { go = 12, less = 12 }", "GPIO 12 is both"),
        ("output_enable = 17", "[buttons] rows (button row1) and [lamps] output_enable"),
        (STRIP + "token = 10", "[lamps] token and the strip's SPI data line"),
        ("buttons = { goo = 12 }", "go = 12"),
        ('driver = "direct"\npins = [[4, 5]]\nrow_lengths = [7]', "row_lengths would be ignored"),
        (STRIP + "active_low = true", 'driver = "direct" or "shift_register"'),
        ("row_lengths = [9, 9]", "from 1 to 8"),
        ("row_lengths = []", "a list of 1 to 4"),
        ('row_lengths = [1, 3]\n[game]\nstart = "2,2"', "does not fit the lamps"),
        ("token_seconds = 60", "from 0.01 to 2"),
        (STRIP + "pixels_per_lamp = 4\npixels_before = 18", "162 pixels, and the limit is 161"),
        (STRIP + 'pixel_order = "GRBW"\npixels_per_lamp = 4', "the limit is 121"),
        (STRIP + "pixels_between_lamps = 9", "the limit is 161"),
        (STRIP + "max_milliamps = 40", "too dim"),
        (STRIP + 'colour = "#000000"\nmarked_colour = "#000000"', "too dim"),
        (STRIP + 'colour = "#0030ff"', "looks like a lit lamp"),
        (STRIP + 'colour = "#12"', "a colour"),
        (STRIP + 'pixel_order = "RGG"', "in any order"),
    ],
)
def test_a_mistake_gives_one_message(faults, lines, words):
    (fault,) = faults(f"[lamps]\n{lines}")
    assert words in fault


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("token = 5", "pulled up while the Pi starts"),
        ("token = 12\ntoken_active_low = true", "pulled down while the Pi starts"),
        ("token = 12\nactive_low = true", "does not apply to the token"),
        ("pixels_per_lamp = 2", 'only on "ws2812"'),
    ],
)
def test_a_risk_gives_one_warning(config, lines, words):
    (warning,) = config(f"[lamps]\n{lines}").warnings
    assert words in warning


@pytest.mark.parametrize(
    ("lines", "can_blink", "has_signs"),
    [
        ("", True, True),
        ("active_low = true", False, True),
        ("active_low = true\nrelays = false", True, True),
        ("relays = true\nhas_signs = false", False, False),
        ('driver = "direct"\npins = [[4, 5]]\nsigns.you_win = 6', True, False),
        (
            'driver = "direct"\npins = [[4, 5]]\nsigns = { you_win = 6, machine_wins = 12 }',
            True,
            True,
        ),
    ],
)
def test_the_visit_is_told_what_the_lamps_can_do(config, lines, can_blink, has_signs):
    cabinet = config(f"[lamps]\n{lines}").cabinet
    assert (cabinet.can_blink, cabinet.has_signs) == (can_blink, has_signs)


def test_the_values_may_be_typed_as_people_write_them(config):
    typed = (
        'Driver = "WS2812"\nrow_lengths = "1, 3"\npixel_order = "grbw"\nmax_milliamps = "900 mA"'
    )
    lamps = config(f'[lamps]\n{typed}\ncolour = "FF8000"\n[lamps.buttons]\nGo = "GPIO16"').lamps
    assert (lamps.rows, lamps.pixel_order, lamps.max_milliamps) == ((1, 3), "GRBW", 900)
    assert (lamps.colour, lamps.buttons) == ((255, 128, 0), {"go": 16})
