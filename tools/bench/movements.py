"""Records the pictures of each movement on the virtual clock, and draws them in real time."""

import time
from pathlib import Path
from typing import Any, NamedTuple

from hardware.display.window import Window
from kiosk.app.mock_exhibit import MockExhibit
from kiosk.app.parts import make_look
from kiosk.config.load import parse
from kiosk.model.picture import Picture
from kiosk.replay.script import read_script
from kiosk.views.screen.screen import Screen
from tools.bench.probe import now, peak_megabytes

SETTLE_SECONDS = 10  # for what moved before


class Movement(NamedTuple):
    """The steps are those of `nimatron replay`, with semicolons between them."""

    game: str  # the settings of [game]
    before: str
    start: str
    seconds: float  # from the start's first step


BEGIN = "press go; wait 3"
NIM = 'first = "visitor"\nstart = "7,6,5,7"'
MOVEMENTS = {
    "Lamps cool": Movement(NIM, BEGIN, "tap 1 1", 0.4),
    "The machine's turn": Movement(NIM, f"{BEGIN}; press row2; wait 1", "press go", 2.5),
    "Lamps slide": Movement(NIM, BEGIN, "ask reasoning", 0.7),
    "The needle": Movement('name = "guess"', BEGIN, "press row1", 0.25),
    "The win": Movement(
        'first = "visitor"\nstart = "2"', f"{BEGIN}; tap 1 1; wait 1", "press go", 2
    ),
}


def record(exhibit: MockExhibit, movement: Movement) -> list[tuple[float, Picture]]:
    """Each picture with its time from the start. The first is the one before the start."""

    def perform(steps: str) -> None:
        for step in read_script(steps.replace("; ", "\n"), "the movement"):
            exhibit.perform(step)

    perform(movement.before)
    pictures, began = [(-float(SETTLE_SECONDS), exhibit.loop.picture)], exhibit.clock.now()
    exhibit.loop.on_picture.append(lambda new: pictures.append((exhibit.clock.now() - began, new)))
    perform(movement.start)
    exhibit.wait(movement.seconds)
    return pictures


def measure(name: str, rounds: int, size: tuple[int, int]) -> dict[str, Any]:
    """The first round finds the caches empty, as the day's first visitor does."""
    movement, presenter = MOVEMENTS[name], "[exhibit]\npresenter = true"
    settings = parse(f"{presenter}\n[game]\n{movement.game}", Path("config.toml"))
    with MockExhibit(settings, seed=1) as exhibit:
        (_, before), *pictures = record(exhibit, movement)
        look = make_look(settings, exhibit.languages, show_keys=False)
    window = Window("Nimatron", size, full_screen=True)
    window.open()
    assert window.surface
    frames: list[float] = []  # the time that each took
    used = lasted = 0.0
    for _ in range(rounds):
        screen = Screen(window.surface, look)
        screen.show(before, -SETTLE_SECONDS)
        picture, coming, due = before, list(pictures), pictures[0][0]
        zero, used = now() - due, used - time.process_time()
        while due < pictures[0][0] + movement.seconds:
            time.sleep(max(0, zero + due - now()))
            at = now() - zero
            while coming and coming[0][0] <= at:
                picture = coming.pop(0)[1]
            if patches := screen.show(picture, at):
                window.present(patches)
                frames.append(now() - zero - at)
            due = min([screen.deadline, *(when for when, _ in coming[:1])])
        used += time.process_time()
        lasted += max(movement.seconds, now() - zero - pictures[0][0])
    return {
        "percent": 100 * used / lasted,
        "frames_a_second": len(frames) / lasted,
        "frames": frames,
        "megabytes": peak_megabytes(),
    }
