"""`wiring --panel`, measured in the SVG file that it writes."""

import math
import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from kiosk.cli import nimatron
from tests.examples import EXAMPLES, example

BUILDS = {  # round holes, and signs
    "breadboard": (9 + 4, 0),
    "full-cabinet": (32 + 7 + 1, 4),
    "neopixel-box": (16 + 5, 4),
    "relay-cabinet": (28 + 7 + 1, 4),
}


def run(tmp_path, toml, name="panel.svg"):
    (tmp_path / "config.toml").write_text(toml, encoding="utf-8")
    arguments = ["--config", str(tmp_path / "config.toml"), "--panel", str(tmp_path / name)]
    return CliRunner().invoke(nimatron, ["wiring", *arguments])


def cuts(path):
    svg = ElementTree.parse(path).getroot()
    cut = svg.find("*[@id='cut']")
    circles = [[float(c.get(n)) for n in ("cx", "cy", "r")] for c in cut.findall("{*}circle")]
    sides = ("x", "y", "width", "height")
    *signs, outline = ([float(r.get(n)) for n in sides] for r in cut.findall("{*}rect"))
    assert [svg.get("width"), svg.get("height")] == [f"{side:g}mm" for side in outline[2:]]
    assert list(map(float, svg.get("viewBox").split())) == outline
    return circles, signs, outline


@pytest.mark.parametrize("name", BUILDS)
def test_each_example_has_its_panel(name, tmp_path):
    result = run(tmp_path, example(name))
    circles, signs, _ = made = cuts(tmp_path / "panel.svg")
    assert (len(circles), len(signs)) == BUILDS[name]
    assert made == cuts(EXAMPLES / name / "panel.svg"), "run: python -m tools.pictures"
    top = int(re.search(r"at most (\d+) mm", result.output)[1])
    leftmost = min(x for x, _, _ in circles)
    assert max(top - (y - r) for x, y, r in circles if x == leftmost) == pytest.approx(1220, abs=1)


@pytest.mark.parametrize(
    "more",
    [
        '[screen]\nheaps = "columns"',
        "[panel]\nlamp_mm = 60\nlamp_gap_mm = 3\nbutton_mm = 15\ngo_mm = 90",
        "[panel]\nlamp_mm = 3\nbutton_mm = 90\ngo_mm = 15\nkey_mm = 40",
        '[lamps]\ndriver = "ws2812"\n[panel]\npixels_per_metre = 144',
        '[lamps]\ndriver = "ws2812"\nrow_lengths = [2, 2]\npixels_per_lamp = 6',
        '[lamps]\ndriver = "none"',
    ],
)
def test_no_two_holes_meet_and_none_leaves_the_panel(more, tmp_path):
    assert run(tmp_path, f"[buttons]\nkey_switch = 16\n{more}").exit_code == 0
    circles, signs, (_, _, width, height) = cuts(tmp_path / "panel.svg")
    boxes = [*signs, *([x - r, y - r, 2 * r, 2 * r] for x, y, r in circles)]
    for x, y, w, h in boxes:
        assert min(x, y, width - x - w, height - y - h) >= 10
    for (x, y, w, h), (x2, y2, w2, h2) in combinations(boxes, 2):
        assert max(x2 - x - w, x - x2 - w2, y2 - y - h, y - y2 - h2) > 1.5


def test_lamps_and_signs_follow_the_strip(tmp_path):
    strip = '[lamps]\ndriver = "ws2812"\npixels_per_lamp = 2\npixels_between_lamps = 1'
    run(tmp_path, f"{strip}\n[panel]\npixels_per_metre = 30")
    circles, signs, _ = cuts(tmp_path / "panel.svg")
    for line in (circles[:8], signs):
        assert {round(math.dist(a[:2], b[:2]), 1) for a, b in pairwise(line)} == {100}


@pytest.mark.parametrize(
    ("toml", "name", "why"),
    [(example("touch-screen"), "p.svg", "no panel"), ("", "p.pdf", "ends in .svg")],
)
def test_it_refuses(toml, name, why, tmp_path):
    assert why in str(run(tmp_path, toml, name).exception)
    assert not (tmp_path / name).exists()
