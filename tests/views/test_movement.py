"""Shapes go to their places by the clock, and the artwork is drawn as its files say."""

import io
import math
import re
from itertools import pairwise

import pygame
import pytest
from PIL import Image, ImageChops, ImageStat
from resvg_py import svg_to_bytes

from hardware.panel import Button
from kiosk.i18n.language import Languages
from kiosk.model.events import Asked
from kiosk.views.screen import art
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from kiosk.views.screen.movement import Movements
from kiosk.views.screen.palette import ENAMEL
from kiosk.views.screen.screen import Screen
from kiosk.views.screen.shapes import LIT, OUT, Area, Canvas

ENGLISH = Languages(["en"], None)["en"]


def blank():
    return Canvas(1, (0, 0), (1000, 1000), ENAMEL, ENGLISH)


def box_at(x, **motion):
    canvas = blank()
    with canvas.moving("box", **motion):
        canvas.box(Area(x, 0, 10, 10), ENAMEL.text)
    return canvas


def after(*layouts):
    movements = Movements()
    for now, canvas in layouts:
        movements.aim_at(canvas, now)
    return movements


def frames(movements, now):
    """Each frame that is asked for, with its time."""
    while now < math.inf:
        yield now, movements.shapes(now)
        assert movements.deadline > now
        now = movements.deadline


def test_a_shape_glides_at_60_frames_a_second_and_then_asks_for_no_more():
    shown = list(frames(after((0, box_at(0)), (5, box_at(900, seconds=0.5))), 5))
    places = [box.rect[0] for _, (box,) in shown]
    assert (places[0], places[-1], len(places)) == (0, 900, 31)
    assert places == sorted(places)
    assert shown[-1][0] == pytest.approx(5.5)


def test_a_slow_computer_shows_what_a_fast_one_shows_at_the_same_time():
    layouts = (0, box_at(0)), (5, box_at(900))
    for now, shapes in frames(after(*layouts), 5):
        assert after(*layouts).shapes(now) == shapes


def test_a_shape_that_is_sent_back_turns_round_where_it_is():
    movements = after((0, box_at(0)), (5, box_at(900)))
    (on_its_way,) = movements.shapes(5.1)
    movements.aim_at(box_at(0), 5.1)
    assert 0 < on_its_way.rect[0] < 900
    assert movements.shapes(5.1) == [on_its_way]
    assert movements.shapes(6)[0].rect[0] == 0


def test_a_new_shape_is_hidden_until_it_enters_and_enters_only_once():
    entering = box_at(500, enter=(-400, 0), delay=1)
    movements = after((0, blank()), (5, entering))
    assert (movements.shapes(5), movements.deadline) == ([], 6)
    assert movements.shapes(6)[0].rect[0] == 100
    movements.aim_at(entering, 7)
    assert movements.shapes(7) == entering.shapes


def test_nothing_glides_when_the_whole_picture_shifts():
    shifted = box_at(14)
    shifted.origin = (14, 0)
    assert after((0, box_at(0)), (5, shifted)).shapes(5) == shifted.shapes


def test_a_lamp_cools_step_by_step_and_shows_a_change_at_once():
    lit, out = blank(), blank()
    lit.lamp(Area(0, 0, 9, 9), 9, LIT, key=1)
    out.lamp(Area(0, 0, 9, 9), 9, OUT, key=1)
    heats = [lamp.heat for _, (lamp,) in frames(after((0, lit), (5, out)), 5)]
    assert heats == [6, 5, 4, 3, 2, 1, 0]


def test_a_beat_is_never_faster_than_twice_a_second():
    canvas, starts = blank(), []
    with canvas.beating(0.1):
        canvas.box(Area(0, 0, 9, 9), ENAMEL.text)
    for now, shapes in frames(after((0, canvas)), 0):
        starts += [now] if shapes else []
        if now > 3:
            break
    assert [later - start for start, later in pairwise(starts)] == pytest.approx([0.5] * 6)


@pytest.mark.parametrize("still", [False, True])
def test_a_screenshot_shows_the_movement_at_its_moment(build, still, tmp_path):
    cabinet = build(f'[screen]\nsize = "400x240"\nreduced_motion = {still}'.lower(), name="guess")
    cabinet.start()
    cabinet.wait(1)
    cabinet.contact(Button.ROW1, True)
    cabinet.wait(0.03)  # until the contact has settled
    seen = set()
    for _ in range(4):
        cabinet.screenshot(tmp_path / "now.png")
        seen.add((tmp_path / "now.png").read_bytes())
        cabinet.wait(0.04)
    assert len(seen) == (1 if still else 4)


def test_a_key_that_only_the_screen_has_goes_down_at_a_touch_and_comes_up_again(cabinet):
    cabinet.start()
    look, surface = Look("Nimatron", cabinet.languages), pygame.Surface((400, 240), depth=32)
    targets = lay_out(cabinet.picture, (400, 240), look).targets
    key = next(pygame.Rect(rect) for rect, event in targets if isinstance(event, Asked))
    screen = Screen(surface, look)
    screen.show(cabinet.picture, 0)
    up = pygame.image.tobytes(surface, "RGB")
    screen.touch(key.center)
    assert key.contains(*screen.show(cabinet.picture, 1))
    assert pygame.image.tobytes(surface, "RGB") != up
    screen.show(cabinet.picture, screen.deadline)
    assert (pygame.image.tobytes(surface, "RGB"), screen.deadline) == (up, math.inf)


@pytest.mark.parametrize("file", sorted(art.ARTWORK.glob("*.svg")), ids=lambda file: file.stem)
def test_artwork_looks_as_it_does_in_a_full_svg_renderer(file):
    """SDL knows only a part of SVG, and leaves out the rest without a word."""
    text = file.read_text(encoding="utf-8")
    assert not re.search(r"<(text|clipPath|mask|filter|pattern|style|image)\b", text)
    text = text.replace(' display="none"', "")  # so that all the states are compared at once
    whole = Image.open(io.BytesIO(svg_to_bytes(svg_string=text, width=240, skip_system_fonts=True)))
    shown = " ".join(re.findall(r'class="when ([\w -]+)"', text))
    sprite = art.render(file.stem, whole.size, ENAMEL, shown)
    ours = Image.frombytes("RGBA", whole.size, pygame.image.tobytes(sprite, "RGBA"))
    grey = Image.new("RGBA", whole.size, "grey")
    difference = ImageChops.difference(*(Image.alpha_composite(grey, one) for one in (ours, whole)))
    assert max(ImageStat.Stat(difference).mean) < 8
