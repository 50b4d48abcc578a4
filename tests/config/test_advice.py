"""Advice never proposes a value that its reader did not ask for."""

import re

import pytest

from kiosk.config.reference import reference
from kiosk.config.settings import KEYS


@pytest.mark.parametrize(
    ("section", "typed", "mended"),
    [
        ("game", 'level = "easy"', 'level = "novice"'),
        ("game", "level = Hard", 'level = "expert"'),
        ("game", 'level = "novise"', 'level = "novice"'),
        ("keys", 'go = ["z", "spcae"]', 'go = ["z", "space"]'),
        ("game", 'level = "inexpert"', None),
        ("game", 'ending = "abnormal"', None),
        ("game", "start = true", None),
        ("sound", 'volume = "mute"', None),
        ("sound", 'enabled = "never"', None),
        ("hours", 'monday = "open"', None),
        ("exhibit", 'idle_seconds = "1,500"', None),
        ("theme", "logo = false", None),
        ("theme", "logo = none", None),
        ("lamps", 'driver = "ws2801"', None),
        ("buttons", "go = 99", None),
    ],
)
def test_a_line_is_offered_only_if_it_says_what_was_typed(faults, section, typed, mended):
    (fault,) = faults(f"[{section}]\n{typed}")
    assert re.findall(r"\w+ = .*", fault) == ([mended] if mended else [])


def test_nonsense_gets_what_the_setting_takes_and_no_value(faults):
    for section, name in KEYS:
        (fault,) = faults(f"[{section}]\n{name} = 1e99")
        assert "It takes" in fault
        assert f"{name} = " not in fault.partition("Use your own values")[0]


def test_what_staff_change_is_on_the_first_two_screens():
    two_screens = "\n".join(reference().splitlines()[:90])
    for name in ("name", "language", "level", "volume", "open", "background", "logo", "code"):
        assert re.search(rf"(?m)^(# )?{name} = ", two_screens)
    assert "GPIO" not in two_screens


def test_a_lost_quote_is_not_closed_by_the_note_beside_it(faults):
    (fault,) = faults(reference().replace('level = "expert"', 'level = "novice'))
    assert fault.endswith('Write: level = "novice"')
