"""Makes the pictures of the staff guide: python -m tools.staff_pictures"""

from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from hardware.panel import Button, KeyTurned, Released
from kiosk.app.faults import fault_log
from kiosk.app.mock_exhibit import MockExhibit
from kiosk.config.load import parse
from kiosk.model.events import Asked, Touched
from kiosk.model.picture import Menu
from kiosk.service.door import HOLD_SECONDS
from tools.bench_report import make_records

FOLDER = Path("docs/images")
CONFIG = Path("/boot/firmware/nimatron/config.toml")
SETTINGS = """
screen.size = "640x360"
service.code = "407193"
hours = { open = "9:30-17", monday = "closed" }
theme.font = "house.ttf"  # missing, so that there is a fault to show
"""
# The first words of each line to choose, from the first page of the service screen.
SCREENS = {
    "main": (),
    "settings": ("Settings",),
    "game": ("Settings", "Game"),
    "level": ("Settings", "Game", "Level"),
    "hours": ("Settings", "Hours"),
    "day": ("Settings", "Hours", "Usual"),
    "clock": ("Settings", "Hours", "Set the clock"),
    "records": ("Counts",),
    "report": ("Counts", "Save"),
    "counts": ("Counts", "Counts", "All"),
    "faults": ("Counts", "Faults"),
    "tests": ("Tests",),
    "lamp-test": ("Tests", "Lamps"),
    "button-test": ("Tests", "Buttons"),
    "shut-down": ("Shut down",),
}


def choose(exhibit: MockExhibit, words: str) -> None:
    read = exhibit.languages["en"].read
    for _page in range(10):
        menu = exhibit.loop.picture.body
        assert isinstance(menu, Menu)
        found = [line for line in menu.lines if read(line.label).startswith(words)]
        exhibit.press((found[0] if found else menu.lines[-1]).button)  # the last line is "More"
        if found:
            return
    raise LookupError(f"The service screen has no line {words}.")


def save(exhibit: MockExhibit, name: str) -> None:
    exhibit.screenshot(path := FOLDER / f"staff-{name}.png")
    Image.open(path).convert("RGB").quantize(dither=Image.Dither.NONE).save(path, optimize=True)


def main() -> None:
    settings = parse(SETTINGS, CONFIG)
    with TemporaryDirectory() as folder, fault_log() as log, MockExhibit(settings, 1) as exhibit:
        make_records(records := Path(folder) / "made-up.db", 9000)
        exhibit.add_staff_tools(records, log.faults)
        exhibit.set_clock(datetime(2026, 3, 3, 10, 15))
        for name, lines in SCREENS.items():
            exhibit.send(KeyTurned(on=True))
            for words in lines:
                choose(exhibit, words)
            save(exhibit, name)
            exhibit.send(KeyTurned(on=False))
        exhibit.send(Touched(Button.GO))
        exhibit.wait(HOLD_SECONDS)
        for event in (Released(Button.GO), *map(Asked, "407")):
            exhibit.send(event)
        save(exhibit, "code")


if __name__ == "__main__":
    main()
