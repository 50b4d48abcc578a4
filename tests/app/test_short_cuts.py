"""What is done only for speed must change nothing that a visitor sees."""

import mmap
import platform
import subprocess
import sys
from pathlib import Path
from random import Random

import pygame
import pytest

from hardware.display.window import Window
from hardware.panel import Button
from kiosk.app.inbox import Inbox
from kiosk.app.parts import make_look
from kiosk.games.registry import GAMES
from kiosk.views.display import Display
from kiosk.views.screen import text
from kiosk.visit.rehearsal import rehearse


@pytest.mark.parametrize(
    "toml", ["", "[screen]\nenabled = false", "[lamps]\nbuttons = { go = 5 }"], ids=repr
)
def test_lamps_that_are_lit_ahead_of_a_picture_are_those_of_the_picture(build, toml):
    cabinet, random = build(toml), Random(1)
    pairs = []

    def note(picture):
        pairs.append((cabinet.loop.visit.early_lamps(cabinet.clock.now()), picture.lamps))

    cabinet.devices.on_picture.append(note)
    for _ in range(60):
        cabinet.press(random.choice([*Button, Button.GO]))
        cabinet.wait(random.choice([0, 0, 0, 0.6, 47]))
    assert any(early for early, _ in pairs) != ("buttons" in toml)
    assert [early for early, lamps in pairs if early not in (None, lamps)] == []


@pytest.mark.parametrize("name", GAMES)
def test_every_game_can_be_rehearsed_and_nothing_is_recorded(build, name):
    cabinet = build(name=name)
    phases = [picture.phase for picture in rehearse(cabinet.loop.visit.options)]
    assert "visitor" in phases
    assert len(phases) < 30
    assert (cabinet.phase, cabinet.games) == ("attract", [])


def test_a_prepared_screen_shows_nothing_of_it_and_opens_no_font_for_a_visitor(cabinet):
    window = Window("Nimatron", (640, 400), full_screen=True)
    look = make_look(cabinet.settings, cabinet.languages, show_keys=False)
    display = cabinet.devices.view = Display(window, look, {})
    try:
        cabinet.wait(0.1)
        before = pygame.image.tobytes(window.surface, "RGB")
        display.prepare(rehearse(cabinet.loop.visit.options))
        cabinet.wait(0.1)
        assert pygame.image.tobytes(window.surface, "RGB") == before
        opened = text._font.cache_info().misses
        cabinet.press("go", "row2")
        assert (cabinet.phase, text._font.cache_info().misses) == ("visitor", opened)
    finally:
        window.close()


def test_a_window_that_closes_while_it_is_prepared_opens_again_with_no_error(cabinet):
    window = Window("Nimatron", (640, 400), full_screen=False)
    look = make_look(cabinet.settings, cabinet.languages, show_keys=False)
    display = cabinet.devices.view = Display(window, look, {})
    try:
        cabinet.wait(0.1)
        display.prepare(rehearse(cabinet.loop.visit.options))
        window.close()
        cabinet.wait(0.2)
        assert (cabinet.loop.crashes, window.surface.get_size()) == (0, (640, 400))
    finally:
        window.close()


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc keeps freed memory")
def test_memory_that_was_freed_goes_back_to_the_system_after_a_visit(cabinet):
    def megabytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20

    cabinet.press("go", "row2", "go")
    blocks = [b"x" * size for size in [20_000] * 2000]
    blocks = blocks[::100]  # those that remain stop glibc from shrinking the heap by itself
    before = megabytes()
    cabinet.wait(70)
    assert cabinet.phase == "attract"
    assert before - megabytes() > 20


def test_pygame_starts_without_numpy_which_can_still_be_imported_later(tmp_path):
    (tmp_path / "numpy.py").write_text("print('numpy')")
    script = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r});"
        "from hardware.lean_pygame import import_pygame;"
        "import_pygame(); print('pygame' in sys.modules); import numpy"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["True", "numpy"], "")


def test_an_inbox_keeps_the_order_and_gives_none_when_it_is_empty():
    inbox = Inbox()
    for item in "abc":
        inbox.put(item)
    assert [inbox.get(seconds) for seconds in (-1, 0, float("inf"), 0)] == ["a", "b", "c", None]
