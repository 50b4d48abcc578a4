from random import Random

import pytest

from hardware.panel import Button
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from tests.visitor import BREADBOARD, TWO_PLAYER

LIGHT_GAMES = [name for name in [*TWO_PLAYER, "guess"] if name != "nimbi"]
CABINETS = {
    "full": ("", {"games": LIGHT_GAMES}),
    "presenter": ("[exhibit]\npresenter = true", {"games": LIGHT_GAMES}),
    "nimbi": (
        "[exhibit]\npresenter = true",
        {"name": "nimbi", "games": ["nimbi"], "start": "xxxx/xxxx/xx.x"},
    ),
    "hints": ("", {"games": LIGHT_GAMES, "show_hints": True, "show_columns": True}),
    "breadboard": (BREADBOARD, {}),
}


@pytest.mark.parametrize("kind", CABINETS)
def test_no_press_or_tap_on_any_screen_breaks_anything(build, kind):
    toml, game = CABINETS[kind]
    cabinet, random, phases = build(toml, think_seconds=0, **game), Random(kind), set()
    look = Look("Nimatron", cabinet.languages)
    for _ in range(900):
        canvas = lay_out(cabinet.picture, (800, 480), look)
        assert not canvas.cut
        if canvas.targets and random.random() < 0.4:
            cabinet.send(random.choice(canvas.targets)[1])
        else:
            cabinet.press(random.choice([*Button, "go", "row1"]))
        cabinet.wait(random.choice((0, 0.6, 1.1)))
        phases.add(cabinet.picture.phase)
    assert phases >= {"visitor", "over", "choices"}
    assert not cabinet.loop.stopped
