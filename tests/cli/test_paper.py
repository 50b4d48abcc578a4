from pathlib import Path

import pytest

from kiosk.i18n.language import BUILT_IN, Languages
from kiosk.model.history import HISTORY
from tests.commands import nimatron


@pytest.mark.parametrize("code", BUILT_IN)
def test_the_page_is_in_the_chosen_language_and_needs_nothing_else(code):
    assert nimatron("paper", "--language", code).status == 0
    page = Path("nimatron-paper.html").read_text(encoding="utf-8")
    assert Languages([code], None)[code].read(HISTORY[0].story) in page
    assert "http" not in page.split("</style>")[1]


def test_the_name_stays_text():
    Path("config.toml").write_text('[exhibit]\nname = "<b>{{ 7*7 }} %s</b>"')
    assert nimatron("paper", "label.html").status == 0
    assert "<h1>&lt;b&gt;{{ 7*7 }} %s&lt;/b&gt;</h1>" in Path("label.html").read_text(
        encoding="utf-8"
    )


@pytest.mark.parametrize("arguments", [["config.toml"], ["no/folder.html"], ["--language", "xx"]])
def test_what_cannot_be_written_is_refused(arguments):
    assert nimatron("paper", *arguments).status == 2
    assert not list(Path().iterdir())
