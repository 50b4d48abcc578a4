"""Can random presses and touches open the service screen? python -m tools.door_trial [COUNT]"""

import sys
from collections import Counter
from pathlib import Path
from random import Random

from hardware.panel import PANEL_BUTTONS, KeyTurned, Pressed, Released
from kiosk.app.mock_exhibit import MockExhibit
from kiosk.config.load import parse
from kiosk.model.events import Asked, Touched
from kiosk.model.picture import Keypad

CODE = "407193"
SETTINGS = f"""
[exhibit]
idle_seconds = 10
warning_seconds = 1
[buttons]
enabled = false
[lamps]
driver = "none"
[service]
code = "{CODE}"
"""


def trial(count: int, seed: int = 1) -> Counter[str]:
    """The crowd often holds and often walks away, so that it spends much time on the pad."""
    random, found = Random(seed), Counter[str]()
    with MockExhibit(parse(SETTINGS, Path("config.toml")), seed) as exhibit:
        for _ in range(count):
            before = exhibit.loop.picture
            if isinstance(before.body, Keypad) and random.random() < 0.995:
                found["touches on the pad"] += 1
                exhibit.send(Asked(random.choice(random.choice(before.body.rows)).action))
                found["codes tried"] += exhibit.loop.picture.alert and not before.alert
            else:
                button = random.choice(PANEL_BUTTONS)
                exhibit.send(random.choice((Touched, Touched, Pressed))(button))
                exhibit.wait(random.choice((0.1, 9)))
                exhibit.send(Released(button))
            if exhibit.loop.picture.phase == "service":
                found["times in"] += 1
                exhibit.send(KeyTurned(on=False))
            exhibit.wait(random.choice((0.2, 0.5, 2, 12)))
        found["crashes"] = exhibit.loop.crashes
    return found


if __name__ == "__main__":
    result = trial(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
    for name in ("touches on the pad", "codes tried", "times in", "crashes"):
        print(f"{name}: {result[name]:,}")
    sys.exit(bool(result["times in"] or result["crashes"]))
