"""Each build in examples/ plays, and its drawing shows the pins of its settings."""

import re

import pytest
from gpiozero.pins.pi import PiBoardInfo

from tests.examples import EXAMPLES, example
from tests.visitor import Exhibit

PI_4 = 0xC03114
# Each build's lamps, and the pins that SPI holds although no wire goes to them.
BUILDS = {
    "breadboard": ((1, 3, 5), set()),
    "full-cabinet": ((8, 8, 8, 8), {7, 9}),
    "neopixel-box": ((1, 3, 5, 7), {7, 8, 9, 11}),
    "relay-cabinet": ((7, 7, 7, 7), {7, 9}),
    "touch-screen": (None, set()),
}


def test_every_build_is_tested():
    assert sorted(path.parent.name for path in EXAMPLES.glob("*/wiring.svg")) == list(BUILDS)


@pytest.mark.parametrize("name", BUILDS)
def test_a_visitor_can_win_on_it(name):
    with Exhibit(example(name)) as exhibit:
        assert not exhibit.settings.warnings
        exhibit.start()
        if lamps := BUILDS[name][0]:
            assert exhibit.settings.cabinet.lamps == lamps
            heaps = [int(heap) for heap in exhibit.position.split(",")]
            assert exhibit.heaps[: len(heaps)] == heaps
        exhibit.play_well()
        assert [game.result for game in exhibit.games] == ["visitor"]


@pytest.mark.parametrize("name", BUILDS)
def test_its_drawing_and_its_page_wire_the_pins_of_its_settings(name):
    text = "".join((EXAMPLES / name / f).read_text("utf-8") for f in ("wiring.svg", "README.md"))
    drawn = {(int(gpio), int(pin)) for gpio, pin in re.findall(r"GPIO (\d+), pin (\d+)", text)}
    header = PiBoardInfo.from_revision(PI_4).headers["J8"].pins
    assert all(header[pin].name == f"GPIO{gpio}" for gpio, pin in drawn)
    with Exhibit(example(name)) as exhibit:
        assert {gpio for gpio, _ in drawn} == exhibit.settings.pin_jobs.keys() - BUILDS[name][1]
