"""The manual says what the program does."""

import re
import shlex
from pathlib import Path

import pytest

from kiosk.app.mock_exhibit import MockExhibit
from kiosk.cli import COMMANDS
from kiosk.config.load import parse
from kiosk.model.events import Asked, Shortcut
from tests import brute
from tests.commands import nimatron

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page",
    [*PAGES, *sorted(ROOT.glob("examples/*/README.md"))],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page_and_the_commands_page_every_command():
    readme, commands = (
        (ROOT / name).read_text(encoding="utf-8") for name in ("README.md", "docs/commands.md")
    )
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
    assert [name for name in COMMANDS if f"{name}`" not in commands] == []


def test_the_examples_print_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"\$ (?:printf '(.*)' \| )?nimatron (.*)\n([^$]*)",
        "".join(blocks("docs/commands.md", "console")),
    )
    assert len(examples) == 3
    for piped, arguments, shown in examples:
        outcome = nimatron(*shlex.split(arguments), stdin=piped.replace("\\n", "\n"))
        assert outcome.out.strip() == shown.strip()


def test_the_classroom_lesson_steps_through_its_positions_and_gives_the_right_answers():
    page = (ROOT / "docs/classroom.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \d+–\d+ \| ([\d,]+) \| (.*?) \|", page, re.MULTILINE)
    settings = (ROOT / "examples/classroom.toml").read_text(encoding="utf-8")
    with MockExhibit(parse(settings, ROOT / "config.toml"), seed=1) as exhibit:
        assert (len(rows), exhibit.settings.warnings) == (len(exhibit.settings.game.positions), ())
        for position, answers in rows:
            exhibit.send(Asked(Shortcut.NEXT_POSITION))
            assert exhibit.state()["position"] == position
            listed = set(re.findall(r"[\d,]+", answers))
            assert listed == brute.winning_moves("nim", position, "normal")
