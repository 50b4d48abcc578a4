"""Every screen, in every language and at every size."""

from functools import cache

import pygame
import pytest

from hardware.panel import Button
from kiosk.i18n.language import BUILT_IN, Languages
from kiosk.model.board import Bundles, Piece
from kiosk.model.events import Tapped
from kiosk.theme.colours import WHITE, house_colours
from kiosk.views.screen import art
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from kiosk.views.screen.painter import Painter, sprite
from kiosk.views.screen.palette import ENAMEL, HIGH_CONTRAST, palette_for
from kiosk.views.screen.screen import Screen
from kiosk.views.screen.shapes import EMBER, GLASS_SHARE, LIT, OUT, Art, Box, Light, Words
from tests.gallery import SIZES, gallery

FRAMES = ("window", "slot", "plate", "nameplate", "sign", "key", "card")
LOOK = Look("Nimatron", Languages(BUILT_IN, None))


@cache
def ink_of(text, type):
    return sprite(Words((0, 0, 0, 0), text, type, (255, 255, 255))).get_bounding_rect(min_alpha=32)


def ink(words):
    return ink_of(words.text, words.type).move(words.rect[:2])


def glass(light):
    """The solid part, without its glow."""
    rect = pygame.Rect(light.rect)
    share = 1 - GLASS_SHARE * 0.9
    return rect if light.piece is Piece.STICK else rect.inflate(-rect.w * share, -rect.h * share)


def faults_of(canvas, size):
    words = [shape for shape in canvas.shapes if isinstance(shape, Words)]
    solids = [glass(shape) for shape in canvas.shapes if isinstance(shape, Light)]
    boxes = [pygame.Rect(shape.rect) for shape in canvas.shapes if isinstance(shape, Box)]
    frames = [shape for shape in canvas.shapes if isinstance(shape, Art) and shape.name in FRAMES]
    edge = -2 * int(4 * canvas.scale)
    boxes += [pygame.Rect(frame.rect).inflate(edge, edge) for frame in frames]
    # A plate may be screwed on to a window's frame.
    windows = {len(boxes) - len(frames) + at for at, f in enumerate(frames) if f.name == "window"}
    inks = list(map(ink, words))
    yield from (f"cut short: {text}" for text in canvas.cut)
    for shape, rect in zip(words, inks, strict=True):
        if not pygame.Rect((0, 0), size).contains(rect):
            yield f"off the screen: {shape.text}"
        if len(rect.collidelistall(inks)) > 1 or rect.collidelistall(solids):
            yield f"overlaps: {shape.text}"
        under = rect.collidelistall(boxes)
        if any(
            not boxes[at].contains(rect) for at in under if at not in windows or len(under) == 1
        ):
            yield f"crosses an edge: {shape.text}"


# The wide sizes share one layout, so most languages are tried only on the smallest and the upright.
@pytest.mark.parametrize(
    ("language", "size"),
    [
        (language, size)
        for language in BUILT_IN
        for size in SIZES
        if language in ("en", "de") or size in ((800, 480), (1080, 1920))
    ],
    ids=str,
)
def test_no_text_is_cut_off_or_overlaps(language, size):
    faults = {
        fault: name
        for name, picture in gallery().items()
        for fault in faults_of(lay_out(picture._replace(language=language), size, LOOK), size)
    }
    assert not faults


@pytest.mark.parametrize(
    "name", ["W" * 5000, "{} {0} %s %(x)s <b>", "", "a\0b\n\u200b", "\u0301", "Ним 尼姆 🙂"]
)
def test_any_exhibit_name_is_drawn_as_text_and_disturbs_nothing(name):
    for size in SIZES:
        canvas = lay_out(gallery()["attract"], size, LOOK._replace(name=name))
        Painter(pygame.Surface(size, depth=32), ENAMEL).paint(canvas.shapes)
        assert [fault for fault in faults_of(canvas, size) if "cut short: WWW" not in fault] == []
    if "{" in name:
        assert name.upper() in [shape.text for shape in canvas.shapes if isinstance(shape, Words)]


@pytest.mark.parametrize("size", [(1, 1), (40, 900), (900, 30), (1024, 768), (3840, 2160)], ids=str)
def test_a_window_of_any_size_can_be_drawn(size):
    screen = Screen(pygame.Surface(size, depth=32), LOOK)
    for name in ("mind", "champion", "more-games", "champion-why-3", "squayles-normal-marked"):
        assert screen.show(gallery()[name], 0)


@pytest.mark.parametrize(
    ("size", "in_columns", "share"),
    [
        ((800, 480), False, 1 / 10),
        ((1920, 1080), False, 1 / 10),
        ((1080, 1920), False, 1 / 11),
        ((1920, 1080), True, 1 / 12),
        ((1080, 1920), True, 1 / 11),
    ],
)
def test_touch_targets_are_as_large_as_the_build_guide_says(size, in_columns, share):
    look = Look("Nimatron", Languages(["en"], None, in_columns))
    for name, picture in gallery().items():
        is_larger_board = name.startswith(("eights-five-rows", "eights-full"))
        for rect, event in lay_out(picture, size, look).targets:
            is_piece = isinstance(event, Tapped)
            if is_piece and picture.phase == "why":
                continue  # a touch on a lamp does nothing there
            is_bundled = is_piece and isinstance(picture.body, Bundles)
            least = share / (2 if is_larger_board else 1) / (2 if is_bundled else 1)
            if not (is_piece or is_larger_board or in_columns) and size[0] > size[1]:
                least = 2 / 15
            assert min(rect[2:]) >= int(min(size) * least), (name, event)


def test_a_touch_in_the_middle_of_each_target_sends_its_event():
    screen = Screen(pygame.Surface((800, 480), depth=32), LOOK)
    for name in (
        "mind",
        "more-games-heap",
        "squayles-normal-marked",
        "champion",
        "guess-normal-turn",
    ):
        screen.show(gallery()[name], 0)
        for rect, event in lay_out(gallery()[name], (800, 480), LOOK).targets:
            assert screen.touch(pygame.Rect(rect).center) == event


def test_drawing_only_what_changed_gives_the_same_pixels_as_drawing_it_all():
    size, look = (400, 240), LOOK._replace(still=True)
    patched = pygame.Surface(size, depth=32)
    screen = Screen(patched, look)
    for name, picture in gallery().items():
        screen.show(picture, 0)
        Screen(whole := pygame.Surface(size, depth=32), look).show(picture, 0)
        assert pygame.image.tobytes(patched, "RGB") == pygame.image.tobytes(whole, "RGB"), name


def luminance(colour):
    """As WCAG 2 defines it."""
    shares = [level / 255 for level in colour[:3]]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first, second):
    dark, light = sorted((luminance(first), luminance(second)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(
    ("palette", "least"),
    [
        (ENAMEL, 4.5),
        (HIGH_CONTRAST, 7),
        (palette_for(house_colours(WHITE, None, (179, 32, 44), None)), 4.5),
    ],
)
def test_all_text_stands_out_from_the_pixels_behind_it(palette, least):
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    surface = pygame.Surface((800, 480), depth=32)
    painter = Painter(surface, palette)
    for name, picture in gallery().items():
        canvas = lay_out(picture, (800, 480), LOOK._replace(palette=palette))
        if painter.setting != (palette, canvas.backdrop):
            painter.begin(palette, canvas.backdrop)
        shapes = canvas.shapes
        painter.paint([shape for shape in shapes if not isinstance(shape, Words)])
        for words in (shape for shape in shapes if isinstance(shape, Words)):
            rect = ink(words)
            for point in (rect.midleft, rect.center, rect.midright):
                assert contrast(words.colour, surface.get_at(point)) >= least, (name, words.text)


@pytest.mark.parametrize("piece", Piece)
@pytest.mark.parametrize("palette", [ENAMEL, HIGH_CONTRAST])
def test_a_lit_piece_stands_out_from_one_that_is_out_or_marked(piece, palette):
    def colour(heat):
        size = (50, 100) if piece is Piece.STICK else (100, 100)
        surface = pygame.Surface(size, depth=32)
        surface.fill(palette.panel)
        surface.blit(art.light(piece, size, heat, False, palette), (0, 0))
        return pygame.transform.average_color(surface, (size[0] // 2 - 3, 55, 4, 10))

    for other in (colour(OUT), colour(EMBER), palette.panel):
        assert contrast(colour(LIT), other) >= 3


@pytest.mark.parametrize(
    ("game", "presses", "count"),
    [("nim", [], 0), ("nim", ["row3", "more", "more", "less"], 2), ("squayles", ["row1"], 4)],
)
def test_the_counter_shows_how_many_pieces_are_marked(build, game, presses, count):
    cabinet = build(name=game, first="visitor", **({"start": "3,5,7"} if game == "nim" else {}))
    cabinet.start()
    cabinet.press(*presses)
    shapes = lay_out(cabinet.picture, (800, 480), LOOK).shapes
    (wheel,) = (at for at, s in enumerate(shapes) if isinstance(s, Art) and s.name == "drum")
    assert shapes[wheel + 1].text == str(count)
    assert sum(isinstance(shape, Light) and shape.marked for shape in shapes) == count


def distinct_frames(cabinet, look, press):
    surface = pygame.Surface((400, 240), depth=32)
    screen, frames = Screen(surface, look), []
    screen.show(cabinet.picture, cabinet.clock.now())
    cabinet.press(press)
    for _ in range(24):
        screen.show(cabinet.picture, cabinet.clock.now())
        frames.append(pygame.image.tobytes(surface, "RGB"))
        cabinet.wait(0.051)
    return len(set(frames))


def test_filaments_cool_over_several_frames_unless_motion_is_reduced(cabinet):
    cabinet.start()
    assert distinct_frames(cabinet, LOOK, "row1") >= 4
    assert distinct_frames(cabinet, LOOK._replace(still=True), "row2") == 1


@pytest.mark.parametrize("name", ["nim", "nimbi", "guess"])
def test_in_attract_nothing_stays_in_one_place_for_a_minute(build, name):
    cabinet, ages = build(name=name), {}
    for _ in range(200):
        places = {shape.rect for shape in lay_out(cabinet.picture, (800, 480), LOOK).shapes}
        ages = {place: ages.get(place, 0) + 1 for place in places}
        assert max(ages.values()) < 45
        cabinet.wait(1)


def test_every_press_changes_the_screen_even_one_that_is_refused(cabinet):
    screen = Screen(pygame.Surface((400, 240), depth=32), LOOK._replace(still=True))
    phases = set()

    def presses():
        yield from ("go", "row4", "row4", "go", "go", "less")
        for button in ["row1", "row2", "row3", "go", "more"] * 40:
            if cabinet.phase == "over":
                break
            yield button
        yield from ("row1", "row1", "row1", "row1", "row4", "row4")

    for button in presses():
        screen.show(cabinet.picture, cabinet.clock.now())
        phases.add(cabinet.phase)
        cabinet.contact(Button(button), True)
        cabinet.wait(0.01)
        assert screen.show(cabinet.picture, cabinet.clock.now()), (cabinet.phase, button)
        cabinet.contact(Button(button), False)
        cabinet.wait(0.4)
    assert phases >= {"attract", "visitor", "machine", "over", "why"}
