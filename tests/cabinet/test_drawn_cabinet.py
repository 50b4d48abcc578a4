"""The drawn cabinet, played by mouse on a virtual clock, and read from the window's pixels."""

import os
from contextlib import ExitStack

import pygame
import pytest

from hardware.display.window import Window
from hardware.mock.hands import Hands, Trouble
from hardware.panel import Button
from kiosk.app.parts import make_look
from kiosk.app.simulator import SettingsWatch, relay_clicks
from kiosk.cabinet.bench import Bench
from kiosk.cabinet.screen import CabinetDisplay
from kiosk.config.load import load
from kiosk.errors import BadInput
from kiosk.model.events import Asked, Touched
from kiosk.model.picture import Cue
from kiosk.replay.script import read_script
from kiosk.views.screen.shapes import Light, Words
from tests.examples import example
from tests.visitor import Exhibit

LAMPS_ALONE = "[screen]\nenabled = false\n[buttons]\nkey_switch = 16"


class Maker:
    def __init__(self, exhibit, window):
        self.exhibit, self.window = exhibit, window
        bench = Bench(exhibit.settings, exhibit.cabinet)
        look = make_look(exhibit.settings, exhibit.languages, show_keys=False)
        exhibit.devices.view = self.display = CabinetDisplay(bench, [], window, look, {})
        exhibit.press("go")
        exhibit.wait(1)

    @property
    def canvas(self):
        return self.display._screen.canvas

    def click(self, event):
        """Down and up at once, as a touch pad does."""
        rect = next(rect for rect, each in self.canvas.targets if each == event)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.event.Event(kind, button=1, pos=pygame.Rect(rect).center))
        self.exhibit.wait(0.4)

    def colours(self):
        lamps = (pygame.Rect(s.rect) for s in self.canvas.shapes if isinstance(s, Light))
        return [self.window.surface.get_at(lamp.move(0, lamp.h // 6).center) for lamp in lamps]

    def lit(self):
        return sum(colour.r > 200 for colour in self.colours())

    def words(self):
        return [shape.text for shape in self.canvas.shapes if isinstance(shape, Words)]


@pytest.fixture
def build(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with ExitStack() as stack:

        def build(toml):
            window = Window("", (960, 540), full_screen=False)
            window.open()
            stack.callback(window.close)
            return Maker(stack.enter_context(Exhibit(toml)), window)

        yield build


def test_a_click_goes_through_the_pin_and_a_bouncing_button_counts_once(build):
    maker = build('[buttons]\nsettle_ms = 40\n[lamps]\nrelays = true\n[game]\nstart = "3,5,7"')
    assert maker.lit() == 15
    maker.click(Asked("row3 bounces"))
    maker.click(Touched(Button.ROW3))
    assert maker.lit() == 14
    assert "22 edges" in maker.words()
    assert "The lamps draw about 300 mA" in maker.words()  # 14 lamps and a sign


def test_a_pixel_has_the_colour_that_the_strip_received(build):
    maker = build(example("neopixel-box").replace('"GRB"', '"BRG"'))
    maker.click(Touched(Button.ROW1))
    marked, lit = maker.colours()[:2]
    assert marked.b > marked.g > marked.r
    assert lit.r > lit.g > lit.b


def test_the_lamps_stand_still_while_spi_fails_and_then_catch_up(build):
    maker = build(f"{LAMPS_ALONE}\n[lamps]\nrelays = true")
    before = maker.lit()
    maker.click(Asked("SPI fails"))
    maker.click(Touched(Button.ROW1))
    assert maker.lit() == before
    maker.click(Asked("SPI fails"))
    maker.exhibit.wait(3.1)
    assert maker.lit() == before - 1


def test_a_stuck_button_holds_its_pin_low_until_it_is_freed(build):
    maker = build(LAMPS_ALONE)
    pin = maker.exhibit.cabinet.factory.pin(17)
    maker.click(Asked("row1 sticks"))
    maker.click(Touched(Button.ROW1))
    assert not pin.state
    assert maker.words().count("low") == 1
    maker.click(Asked("row1 sticks"))
    assert pin.state


def test_a_loose_button_loses_presses_and_presses_itself(build):
    maker = build(LAMPS_ALONE)
    maker.click(Asked("row1 loose"))
    maker.click(Touched(Button.ROW1))
    assert "2 edges" not in maker.words()[: maker.words().index("row2")]
    maker.exhibit.wait(19)
    assert "2 edges" in maker.words()[: maker.words().index("row2")]


def test_staff_are_told_of_a_stuck_and_of_a_loose_button(caplog):
    for trouble, seconds in ((Trouble.STICKS, 65), (Trouble.LOOSE, 345)):
        caplog.clear()
        with Exhibit(LAMPS_ALONE) as exhibit:
            hands = Hands(exhibit.cabinet)
            hands.switch_trouble(Button.ROW2, trouble)
            hands.press(Button.ROW2, 0)
            hands.release(Button.ROW2)
            for _ in range(seconds * 4):
                hands.step(exhibit.clock.now())
                exhibit.wait(0.25)
        assert "row2 button" in caplog.text


def test_relays_are_heard_when_they_switch_and_only_then():
    with Exhibit("[lamps]\nrelays = true") as exhibit:
        click = relay_clicks(exhibit, exhibit.cabinet)
        exhibit.start()
        exhibit.cues.clear()
        click(0)
        click(1)
        assert exhibit.cues == [Cue.RELAY]


def test_the_replay_step_draws_the_cabinet(tmp_path):
    with Exhibit(example("breadboard")) as exhibit:
        exhibit.perform(*read_script(f"cabinet {tmp_path / 'a.png'}", "script"))
        exhibit.screenshot(tmp_path / "b.png")
    assert (tmp_path / "a.png").read_bytes() != (tmp_path / "b.png").read_bytes()


def test_the_key_opens_the_service_screen(build):
    maker = build(LAMPS_ALONE)
    maker.click(Asked("key"))
    assert maker.exhibit.picture.phase == "service"


def test_a_save_is_read_once_and_only_when_it_is_finished(tmp_path):
    path = tmp_path / "config.toml"
    path.write_text("#")
    watch = SettingsWatch(lambda: load(path), load(path))
    for now, text in enumerate(("", "[buttons]\ngo = 21")):
        path.write_text(text)
        assert watch.saved(now) is None
    assert watch.saved(2).buttons.go == 21
    assert watch.saved(3) is None
    path.write_text("[buttons]\ngo = 17")
    os.utime(path, (1, 1))
    assert watch.saved(4) is None
    with pytest.raises(BadInput, match="17"):
        watch.saved(5)


def test_with_lamps_alone_only_go_is_lit_at_the_result():
    with Exhibit(example("neopixel-box")) as exhibit:
        exhibit.start()
        exhibit.play_badly()
        exhibit.wait(2)
        assert exhibit.state()["button_lamps"] == ["go"]
