"""Keys, touch and game pads, as SDL reports them, through the same loop as the pins."""

import pygame
import pytest

from hardware.panel import Button
from hardware.window import Window
from kiosk.app.parts import make_look
from kiosk.model.events import Asked, Picked, Tapped, Touched
from kiosk.views.display import Display
from kiosk.views.screen.layout import lay_out

SIZE = (800, 480)


@pytest.fixture
def exhibit(build):
    windows = []

    def exhibit(toml="", full_screen=True, wanted=True, **game):
        cabinet = build(f"[buttons]\nenabled = false\n{toml}", **{"start": "3,5,7"} | game)
        cabinet.window = Window("Nimatron", SIZE, full_screen=full_screen, wanted=wanted)
        windows.append(cabinet.window)
        cabinet.look = make_look(cabinet.settings, cabinet.languages, show_keys=True)
        cabinet.devices.view = Display(cabinet.window, cabinet.look, cabinet.settings.gamepad.map)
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
    tap(cabinet, Touched(Button.ROW4))
    tap(cabinet, Picked(Button.ROW1, 3))
    tap(cabinet, Touched(Button.GO))
    assert (cabinet.position, cabinet.language) == ("15", "fr")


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
    cabinet.devices.service = lambda now: pytest.fail("the service screen opened")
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
