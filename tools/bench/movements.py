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
from kiosk.views.screen.movement import FRAME_SECONDS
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
    "Marking lamps": Movement(NIM, BEGIN, "tap 1 1", 0.4),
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


def is_gliding(screen: Screen, at: float) -> bool:
    """Only a glide asks for 60 frames a second. A fade has 15 steps, and a pause has none."""
    tracks = screen._movements._moving.values()
    return any(0 <= at - track.set_out < track.motion.seconds for track in tracks)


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
    used = lasted = longest = 0.0
    ticks = shown = 0  # the sixtieths of a second in a glide, and those in which a frame began
    for _ in range(rounds):
        screen = Screen(window.surface, look)
        screen.show(before, -SETTLE_SECONDS)
        picture, coming, at = before, list(pictures), pictures[0][0]
        zero, used = now() - at, used - time.process_time()
        end = at + movement.seconds
        while at < end:
            while coming and coming[0][0] <= at:
                picture = coming.pop(0)[1]
            if patches := screen.show(picture, at):
                window.present(patches)
                longest = max(longest, now() - zero - at)
            due = min([end, screen.deadline, *(when for when, _ in coming[:1])])
            time.sleep(max(0, zero + due - now()))
            began, at = at, now() - zero
            passed = range(int(began / FRAME_SECONDS), int(at / FRAME_SECONDS))
            gliding = [is_gliding(screen, max(began, tick * FRAME_SECONDS)) for tick in passed]
            ticks, shown = ticks + sum(gliding), shown + sum(gliding[:1])
        used += time.process_time()
        lasted += at - pictures[0][0]
    return {
        "percent": 100 * used / lasted,
        "frames_a_second": shown / (ticks * FRAME_SECONDS),
        "longest_frame": longest,
        "megabytes": peak_megabytes(),
    }
