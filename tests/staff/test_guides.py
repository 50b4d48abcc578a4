"""The guides say what the program does."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def read(name):
    return (DOCS / name).read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"```toml\n(.*?)```", read(page), re.DOTALL)


@pytest.mark.parametrize("text", examples("build.md") + examples("install.md"))
def test_each_example_is_a_playable_setting(settings_of, text):
    settings = settings_of(text)
    assert "nim" in settings.offered_games
