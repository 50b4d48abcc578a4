import math
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hardware.lamps import LampWiring, open_lamps, ws2812
from hardware.mock.cabinet import MockCabinet
from hardware.panel import Frame, HardwareFault, Sign

STRIP = LampWiring("ws2812", brightness=15, max_milliamps=20000)
FIRST = frozenset({(0, 0)})
ALL = frozenset((row, column) for row in range(4) for column in range(8))


class Strip:
    """Reads the SPI bytes as Adafruit's neopixel_spi writes them, without the mock chip."""

    def __init__(self, **changes):
        self.wiring = replace(STRIP, **changes)
        self.cabinet = MockCabinet({}, None, self.wiring)
        self.lamps = open_lamps(self.wiring, self.cabinet.factory)
        self.now = 0

    @property
    def pixels(self):
        bits = "".join({0xC0: "0", 0xF0: "1"}[b] for b in self.cabinet.transfers[-1].strip(b"\0"))
        data, size = int(bits, 2).to_bytes(len(bits) // 8), len(self.wiring.pixel_order)
        return [tuple(data[at : at + size]) for at in range(0, len(data), size)]

    def fade_to(self, frame):
        """The pixels at each step."""
        self.lamps.show(frame)
        steps = [self.pixels]
        while self.lamps.deadline < math.inf:
            self.now = max(self.now, self.lamps.deadline)
            self.lamps.step(self.now)
            steps += [self.pixels] * (self.pixels != steps[-1])
        return steps


@pytest.mark.parametrize(
    ("order", "sent"),
    [
        ("GRB", (100, 200, 30)),
        ("BRG", (30, 200, 100)),
        ("GRBW", (70, 170, 0, 30)),
        ("WRGB", (30, 170, 70, 0)),
    ],
)
def test_the_colours_are_sent_in_the_strips_order(order, sent):
    strip = Strip(pixel_order=order, colour=(200, 100, 30))
    assert strip.fade_to(Frame(FIRST))[-1] == [sent, *[(0,) * len(order)] * 35]


@pytest.mark.parametrize(
    ("layout", "drawn"),
    [
        ({}, "abcdefg1234"),
        ({"back_and_forth": True}, "abedcfg4321"),
        ({"has_signs": False, "pixels_per_lamp": 2}, "aabbccddeeffgg"),
        ({"pixels_before": 2, "pixels_between_lamps": 1}, "..a.bc.d.ef.g1.2.3.4"),
        ({"pixels_between_rows": 3, "back_and_forth": True}, "ab...edc...fg...4321"),
    ],
)
def test_each_lamp_lights_its_own_pixels(layout, drawn):
    strip = Strip(row_lengths=(2, 3, 2), **layout)
    cells = [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1)]
    frames = [Frame(frozenset({cell})) for cell in cells]
    frames += [Frame(signs=frozenset({sign})) for sign in Sign]
    for name, frame in zip("abcdefg1234", frames, strict=True):
        assert [any(p) for p in strip.fade_to(frame)[-1]] == [letter == name for letter in drawn]


def test_a_lamp_warms_quickly_and_cools_slowly_through_red():
    strip = Strip(pixel_order="RGB")
    warming = [pixels[0] for pixels in strip.fade_to(Frame(FIRST))]
    assert strip.now == pytest.approx(2 / 15)
    cooling = [pixels[0] for pixels in strip.fade_to(Frame())]
    assert strip.now == pytest.approx(8 / 15)
    assert (warming[-1], cooling[-1]) == ((255, 128, 16), (0, 0, 0))
    for steps in (warming, cooling[-2::-1]):
        assert steps == sorted(steps)
        yellowness = [green / red for red, green, _ in steps]
        assert yellowness == sorted(yellowness)
        assert yellowness[0] < 0.1


def test_a_marked_lamp_is_blue_at_once_and_cools_when_it_is_taken():
    strip = Strip(pixel_order="RGB")
    strip.fade_to(Frame(FIRST))
    assert [pixels[0] for pixels in strip.fade_to(Frame(marked=FIRST))] == [(0, 24, 127)]
    assert strip.cabinet.frame == Frame(marked=FIRST)
    assert [pixels[0] for pixels in strip.fade_to(Frame(FIRST, marked=FIRST))] == [(0, 48, 255)]
    assert len(strip.fade_to(Frame())) == 7


def test_a_refresh_does_not_cut_a_fade_short_and_closing_does():
    strip = Strip()
    strip.fade_to(Frame(ALL))
    strip.lamps.show(Frame())
    glowing = strip.pixels
    strip.lamps.refresh()
    assert strip.pixels == glowing != [(0, 0, 0)] * 36
    strip.lamps.close()
    assert strip.pixels == [(0, 0, 0)] * 36


def test_a_failed_write_does_not_make_the_loop_spin():
    strip = Strip()
    strip.lamps.show(Frame(ALL))
    strip.lamps.step(0)
    strip.cabinet.spi_fails = True
    with pytest.raises(HardwareFault):
        strip.lamps.step(1)
    assert strip.lamps.deadline > 1


colours = st.tuples(*[st.integers(0, 255)] * 3)


@settings(derandomize=True, deadline=None, max_examples=8)
@given(
    colours, colours, st.sampled_from(["GRB", "RGBW"]), st.integers(1, 2), st.integers(200, 3000)
)
def test_the_limit_of_current_is_never_passed(colour, marked, order, pixels_per_lamp, limit):
    strip = Strip(
        colour=colour,
        marked_colour=marked,
        pixel_order=order,
        pixels_per_lamp=pixels_per_lamp,
        pixels_before=9,
        max_milliamps=limit,
    )
    assume(not list(ws2812.Ws2812.faults(strip.wiring)))
    for frame in (Frame(ALL, frozenset(Sign)), Frame(ALL, frozenset(Sign), ALL), Frame()):
        for pixels in strip.fade_to(frame):
            assert sum(1 + sum(pixel) * 20 / 255 for pixel in pixels) <= limit


def test_the_longest_strip_fits_one_transfer():
    strip = Strip(pixels_per_lamp=4, pixels_before=17)
    assert not list(ws2812.Ws2812.faults(strip.wiring))
    assert len(strip.pixels) == 161
    assert len(strip.cabinet.transfers[-1]) <= 4096


@pytest.mark.parametrize("core_hertz", [200e6, 250e6, 500e6], ids=["Pi 5", "Pi 3", "Pi 4"])
def test_the_timing_holds_at_the_rate_that_each_board_can_make(core_hertz):
    hertz = core_hertz / (2 * math.ceil(core_hertz / ws2812.SPI_HERTZ / 2))  # an even divider
    strip = Strip()
    strip.fade_to(Frame(FIRST))
    assert ws2812.decode(strip.cabinet.transfers[-1], hertz)[:3] == bytes((128, 255, 16))


@pytest.mark.parametrize(
    ("name", "wrong", "words"),
    [
        ("SPI_HERTZ", 4_000_000, "not a bit"),
        ("SPI_HERTZ", 10_240_000, "80 µs"),
        ("AFTER", bytes(40), "80 µs"),
    ],
)
def test_the_mock_refuses_a_wrong_timing(monkeypatch, name, wrong, words):
    monkeypatch.setattr(ws2812, name, wrong)
    with pytest.raises(HardwareFault, match=words):
        Strip()
