"""Keys, touch and game pads, as SDL reports them, through the same loop as the pins."""

import re
from pathlib import Path

import pygame
import pytest

from hardware.display.keys import PLACES, key_name
from hardware.display.window import Window
from hardware.panel import Button
from kiosk.app.parts import make_look
from kiosk.config.load import parse
from kiosk.errors import BadInput
from kiosk.model.events import Asked, Picked, Tapped, Touched
from kiosk.model.picture import Phase
from kiosk.views.display import Display, DisplayOptions
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.screen import Screen

SIZE = (800, 480)


@pytest.fixture
def exhibit(build):
    windows = []

    def exhibit(toml="", full_screen=True, wanted=True, simulator=False, **game):
        cabinet = build(f"[buttons]\nenabled = false\n{toml}", **{"start": "3,5,7"} | game)
        cabinet.window = Window("Nimatron", SIZE, full_screen=full_screen, wanted=wanted)
        windows.append(cabinet.window)
        cabinet.look = make_look(cabinet.settings, cabinet.languages, show_keys=True)
        settings = cabinet.settings
        options = DisplayOptions(
            settings.screen.rotate, settings.keys.map, simulator or not full_screen
        )
        cabinet.devices.view = Display(cabinet.window, cabinet.look, settings.gamepad.map, options)
        cabinet.wait(0.1)
        return cabinet

    yield exhibit
    for window in windows:
        window.close()


def post(cabinet, *events, pause=0.05):
    for kind, fields in events:
        pygame.event.post(pygame.event.Event(kind, fields))
    cabinet.wait(pause)


def type_keys(cabinet, *keys, mod=0):
    for key in keys:
        post(
            cabinet, *((kind, {"key": key, "mod": mod}) for kind in (pygame.KEYDOWN, pygame.KEYUP))
        )


def place_of(cabinet, event):
    (rect,) = [
        rect for rect, sent in lay_out(cabinet.picture, SIZE, cabinet.look).targets if sent == event
    ][:1]
    return pygame.Rect(rect).center


def tap(cabinet, event):
    """SDL reports a tap twice: as a finger, and as a mouse."""
    cabinet.wait(0.6)
    x, y = place_of(cabinet, event)
    finger = {"finger_id": 3, "x": x / SIZE[0], "y": y / SIZE[1]}
    mouse = {"pos": (x, y), "button": 1, "touch": True}
    post(cabinet, (pygame.FINGERDOWN, finger), (pygame.MOUSEBUTTONDOWN, mouse))
    post(cabinet, (pygame.FINGERUP, finger), (pygame.MOUSEBUTTONUP, mouse))


def test_a_whole_game_by_keyboard(exhibit):
    cabinet = exhibit(think_seconds=0)
    keys = {"less": pygame.K_LEFT, "more": pygame.K_RIGHT, "go": pygame.K_RETURN}
    keys |= {f"row{n}": ord(str(n)) for n in range(1, 5)}
    cabinet.press = lambda *buttons: type_keys(cabinet, *map(keys.get, buttons))
    cabinet.press("go", "row3", "more", "more", "less")
    assert cabinet.heaps == [3, 5, 5, 0]
    cabinet.press("less", "less")
    cabinet.play_well()
    assert cabinet.signs == ["you_win"]


def test_a_visit_by_touch_alone(exhibit):
    cabinet = exhibit(start="1,2", think_seconds=0)
    tap(cabinet, Touched(Button.GO))
    tap(cabinet, Touched(Button.ROW2))
    assert cabinet.heaps == [1, 1, 0, 0]
    tap(cabinet, Tapped(frozenset([(1, 0)])))
    assert cabinet.heaps == [1, 0, 0, 0]
    tap(cabinet, Touched(Button.GO))
    cabinet.wait(1)
    for button in (Button.ROW1, *[Button.GO] * 6):
        tap(cabinet, Touched(button))
    assert (cabinet.phase, cabinet.position, cabinet.picture.held) == (
        "visitor",
        "1,2",
        frozenset(),
    )
    tap(cabinet, Asked("choices"))
    tap(cabinet, Picked(Button.ROW3, 2))
    tap(cabinet, Touched(Button.GO))
    assert (cabinet.phase, cabinet.language) == ("visitor", "fr")


def test_a_click_anywhere_wakes_it_and_a_click_on_a_lamp_marks_the_rest_of_its_row(exhibit):
    cabinet = exhibit(full_screen=False)
    post(cabinet, (pygame.MOUSEBUTTONDOWN, {"pos": (2, 2), "button": 1}), pause=1)
    post(
        cabinet,
        (
            pygame.MOUSEBUTTONDOWN,
            {"pos": place_of(cabinet, Tapped(frozenset([(2, 2)]))), "button": 1},
        ),
    )
    assert cabinet.heaps == [3, 5, 2, 0]


def test_no_stray_key_quits_the_exhibit_or_opens_the_staffs_screen(exhibit):
    cabinet = exhibit()
    cabinet.loop.service = lambda now: pytest.fail("the service screen opened")
    for mod in (0, pygame.KMOD_CTRL, pygame.KMOD_ALT):
        type_keys(
            cabinet, pygame.K_ESCAPE, pygame.K_F4, pygame.K_q, pygame.K_s, pygame.K_c, mod=mod
        )
    post(cabinet, (pygame.QUIT, {}))
    assert not cabinet.loop.stopped
    type_keys(cabinet, pygame.K_q, mod=pygame.KMOD_LCTRL | pygame.KMOD_LALT)
    assert cabinet.loop.stopped


def test_the_simulators_window_can_be_closed(exhibit):
    cabinet = exhibit(full_screen=False)
    post(cabinet, (pygame.QUIT, {}))
    assert cabinet.loop.stopped


@pytest.mark.parametrize("screen", [True, False])
def test_an_encoder_follows_the_map_and_may_be_pulled_out_and_put_back(exhibit, screen):
    cabinet = exhibit('[gamepad]\nrow2 = 7\nmore = ["right", "up"]', wanted=screen)
    pause = 0.05 if screen else 3

    def push(pad, button):
        fields = {"instance_id": pad, "button": button}
        post(cabinet, (pygame.JOYBUTTONDOWN, fields), (pygame.JOYBUTTONUP, fields), pause=pause)

    push(0, 4)
    push(0, 7)
    leans = [
        (pygame.JOYAXISMOTION, {"instance_id": 0, "axis": 0, "value": v}) for v in (0.7, 0.55, 1, 0)
    ]
    post(cabinet, *leans, (pygame.JOYHATMOTION, {"instance_id": 0, "value": (0, 1)}), pause=pause)
    assert (cabinet.prompt, cabinet.picture.held) == ("Take 3 from row 2? Press GO.", {Button.MORE})
    post(cabinet, (pygame.JOYDEVICEREMOVED, {"instance_id": 0}), pause=pause)
    assert not cabinet.picture.held
    post(cabinet, (pygame.JOYDEVICEADDED, {"device_index": 0}), pause=pause)
    push(1, 7)
    assert cabinet.prompt == "Take 4 from row 2? Press GO."


def test_with_no_monitor_the_lamps_play_on_and_a_late_one_is_found(exhibit, monkeypatch, caplog):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none yet")
    cabinet = exhibit()
    cabinet.press("go", "row1")
    cabinet.wait(25)
    assert (cabinet.window.surface, cabinet.heaps) == (None, [2, 5, 7, 0])
    assert caplog.text.count("There is no screen") == 1
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    cabinet.wait(12)
    lamp = place_of(cabinet, Tapped(frozenset([(0, 0)])))
    assert cabinet.window.surface.get_at(lamp).r > 240


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_the_picture_and_the_touches_turn_clockwise(exhibit, rotate, tmp_path):
    cabinet = exhibit(f'[screen]\nrotate = {rotate}\nsize = "800x480"\nreduced_motion = true')
    upright = pygame.Surface(SIZE[::-1] if rotate % 180 else SIZE, depth=32)
    cabinet.start()
    targets = lay_out(cabinet.picture, upright.get_size(), cabinet.look).targets
    x, y = next(
        pygame.Rect(at).center for at, sent in targets if sent == Tapped(frozenset([(2, 2)]))
    )
    x, y = x / upright.get_width(), y / upright.get_height()
    x, y = {90: (1 - y, x), 180: (1 - x, 1 - y), 270: (y, 1 - x)}[rotate]
    cabinet.wait(0.6)
    post(cabinet, (pygame.FINGERDOWN, {"finger_id": 1, "x": x, "y": y}))
    assert cabinet.heaps == [3, 5, 2, 0]

    Screen(upright, cabinet.look).show(cabinet.picture, cabinet.clock.now())
    expected = pygame.image.tobytes(pygame.transform.rotate(upright, -rotate), "RGB")
    cabinet.screenshot(tmp_path / "turned.png")
    for surface in (cabinet.window.surface, pygame.image.load(tmp_path / "turned.png")):
        assert surface.get_size() == SIZE
        assert bool(pygame.image.tobytes(surface, "RGB") == expected)


@pytest.mark.parametrize(
    "waking",
    [
        (pygame.FINGERDOWN, {"finger_id": 1, "x": 0.1, "y": 0.1}),
        (pygame.KEYDOWN, {"key": pygame.K_x}),
    ],
)
def test_asleep_the_monitor_is_black_and_off_until_a_touch_or_a_key(exhibit, waking):
    cabinet = exhibit()
    display, window, calls = cabinet.devices.view, cabinet.window, []
    window.set_power, window.present = calls.append, lambda patches: calls.append("frame")
    for _ in range(2):
        display.show(cabinet.picture._replace(phase=Phase.ASLEEP), now=10)
    assert not any(pygame.image.tobytes(window.surface, "RGB"))
    pygame.event.post(pygame.event.Event(*waking))
    assert display.step(now=10)[0] == Touched(Button.GO)
    assert display.deadline >= 10.2
    display.show(cabinet.picture, now=11)
    assert calls == ["frame", False, True, "frame"]
    assert any(pygame.image.tobytes(window.surface, "RGB"))


@pytest.mark.parametrize(("x", "y"), [(0.02, 0.02), (0.3, 0.4), (0.1, 0.3), (0.5, 0.9)])
def test_a_finger_held_anywhere_and_the_code_open_the_service_screen(exhibit, x, y):
    cabinet = exhibit('[service]\ncode = "582047"\n[screen]\nreduced_motion = true')
    post(cabinet, (pygame.FINGERDOWN, {"finger_id": 1, "x": x, "y": y}), pause=8.1)
    post(cabinet, (pygame.FINGERUP, {"finger_id": 1}))
    for key in (*"582047", "Enter"):
        tap(cabinet, Asked(key))
    assert cabinet.phase == "service"


CODE, CTRL_ALT = '[service]\ncode = "481516"\n', pygame.KMOD_LCTRL | pygame.KMOD_LALT


def test_a_keyboard_must_give_the_code_and_the_journal_does_not_learn_it(exhibit):
    cabinet = exhibit(CODE)
    for _ in range(2):
        type_keys(cabinet, pygame.K_s, mod=CTRL_ALT)
    type_keys(cabinet, *b"481515\r")
    assert (cabinet.phase, cabinet.prompt) == ("code", "Wrong code. Wait 5 s.")
    type_keys(cabinet, pygame.K_ESCAPE)
    assert cabinet.phase == "attract"
    cabinet.wait(5)
    type_keys(cabinet, pygame.K_s, mod=CTRL_ALT)
    type_keys(cabinet, *b"48159\b16\r")
    assert cabinet.phase == "service"
    assert not re.search(r"(row|ask )\d", cabinet.loop.journal.script(0))


def test_an_encoder_cannot_type_on_a_pad_that_a_hold_opened(exhibit):
    cabinet = exhibit('[service]\ncode = "314213"')
    type_keys(cabinet, pygame.K_s, mod=CTRL_ALT)
    type_keys(cabinet, pygame.K_ESCAPE)
    post(cabinet, (pygame.MOUSEBUTTONDOWN, {"button": 1, "pos": (400, 240)}), pause=8.2)
    assert cabinet.phase == "code"
    type_keys(cabinet, *b"314213\r")
    assert cabinet.phase not in ("code", "service")


def test_keys_can_be_chosen_as_an_encoder_sends_them(exhibit):
    cabinet = exhibit(
        '[keys]\nrow1 = "Left Ctrl"\nrow2 = "alt"\nrow3 = "space, h"\n'
        'go = [1, "Enter"]\nless = false'
    )
    type_keys(cabinet, pygame.K_1, pygame.K_LCTRL)
    assert cabinet.heaps == [2, 5, 7, 0]
    type_keys(cabinet, pygame.K_LALT)
    assert cabinet.heaps == [3, 4, 7, 0]
    type_keys(cabinet, pygame.K_SPACE, pygame.K_h, pygame.K_LEFT, pygame.K_3)
    assert cabinet.heaps == [3, 5, 5, 0]
    type_keys(cabinet, pygame.K_q, pygame.K_s, mod=pygame.KMOD_LCTRL | pygame.KMOD_LALT)
    assert (cabinet.phase, cabinet.loop.stopped) == ("visitor", False)
    type_keys(cabinet, pygame.K_s, mod=pygame.KMOD_RCTRL | pygame.KMOD_RALT)
    assert cabinet.phase == "service"


@pytest.mark.parametrize(
    ("toml", "message"),
    [('go = "retrun"', '"return"'), ('go = ""', "a key or"), ('go = "z"\nmore = "Z"', "both")],
)
def test_a_wrong_key_is_named(toml, message):
    with pytest.raises(BadInput, match=message):
        parse(f"[keys]\n{toml}", Path("config.toml"))


def test_every_key_has_the_place_and_the_name_that_sdl_gives_it(exhibit):
    exhibit()
    for scancode, name in PLACES.items():
        sdl_name = re.sub(r"keypad (.)$", r"[\1]", name).replace("keypad enter", "enter")
        assert key_name(0, pygame.key.key_code(sdl_name)) == name
        assert key_name(scancode, ord("ж")) == name
    assert [PLACES[getattr(pygame, f"KSCAN_{key}")] for key in ("Z", "0", "SLASH", "MINUS")] == [
        *"z0/-"
    ]


@pytest.mark.parametrize(
    ("place", "character", "opens"),
    [
        ("S", "s", True),
        ("S", "ы", True),
        ("S", "ד", True),
        ("SEMICOLON", "s", True),
        ("S", "o", False),
    ],
    ids=["us", "russian", "hebrew", "dvorak", "dvorak-o"],
)
def test_a_shortcut_goes_by_its_letter_or_else_by_its_place(exhibit, place, character, opens):
    cabinet = exhibit()
    key = {"scancode": getattr(pygame, f"KSCAN_{place}"), "key": ord(character)}
    post(cabinet, (pygame.KEYDOWN, key | {"mod": pygame.KMOD_LCTRL | pygame.KMOD_LALT}))
    assert (cabinet.phase == "service") == opens


def test_f11_fills_the_screen_in_the_simulator_only_and_then_escape_never_ends_it(exhibit):
    cabinet = exhibit()
    type_keys(cabinet, pygame.K_F11)
    assert cabinet.window.full_screen
    cabinet = exhibit(full_screen=False)
    cabinet.start()
    type_keys(cabinet, pygame.K_F11)
    assert (cabinet.window.full_screen, cabinet.phase) == (True, "visitor")
    assert any(pygame.image.tobytes(cabinet.window.surface, "RGB"))
    cabinet.wait(70)
    type_keys(cabinet, pygame.K_ESCAPE, pygame.K_F11, pygame.K_ESCAPE)
    assert (cabinet.window.full_screen, cabinet.loop.stopped) == (False, False)


def test_only_the_chord_ends_a_simulator_that_began_in_full_screen(exhibit):
    cabinet = exhibit(simulator=True)
    type_keys(cabinet, pygame.K_ESCAPE, pygame.K_F11, pygame.K_ESCAPE)
    post(cabinet, (pygame.QUIT, {}))
    assert (cabinet.window.full_screen, cabinet.loop.stopped) == (True, False)
    assert not pygame.display.get_allow_screensaver()
    type_keys(cabinet, pygame.K_q, mod=CTRL_ALT)
    assert cabinet.loop.stopped


def test_escape_goes_back_and_closes_a_window_only_while_nobody_plays(exhibit):
    cabinet = exhibit(full_screen=False)
    cabinet.start()
    cabinet.hold_go()
    assert cabinet.phase == "choices"
    type_keys(cabinet, pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert (cabinet.phase, cabinet.position, cabinet.loop.stopped) == ("visitor", "3,5,7", False)
    cabinet.wait(70)
    type_keys(cabinet, pygame.K_ESCAPE)
    assert cabinet.loop.stopped


def test_escape_from_more_games_changes_nothing(exhibit):
    cabinet = exhibit()
    cabinet.start()
    cabinet.ask("more_games")
    cabinet.choose("row1")
    type_keys(cabinet, pygame.K_ESCAPE)
    assert (cabinet.phase, cabinet.position) == ("visitor", "3,5,7")
    cabinet.ask("more_games")
    assert cabinet.picture.body.lines[0].chosen == 0


def test_escape_from_see_why_returns_to_the_result(exhibit):
    cabinet = exhibit(start="1,2", think_seconds=0)
    cabinet.start()
    cabinet.play_badly()
    cabinet.wait(3)
    [see_why] = [c.button for c in cabinet.picture.controls if c.label.message == "See why"]
    cabinet.choose(see_why)
    assert cabinet.phase == "why"
    type_keys(cabinet, pygame.K_ESCAPE)
    assert (cabinet.phase, len(cabinet.games)) == ("over", 1)


def test_escape_goes_back_through_the_service_screen_and_saves_nothing(exhibit):
    cabinet = exhibit()
    type_keys(cabinet, pygame.K_s, mod=CTRL_ALT)
    type_keys(cabinet, *b"3221")  # Settings, Game, Level, its next value
    for _ in range(4):
        assert cabinet.phase == "service"
        type_keys(cabinet, pygame.K_ESCAPE)
    assert (cabinet.phase, cabinet.settings.screen_changes) == ("attract", ())
