from dataclasses import replace

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockSPIDevice
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.gpio.pins import open_pins
from hardware.lamps import DRIVERS, LampWiring, lamps_per_row, open_lamps, pin_jobs
from hardware.lamps.driver import SpiDriver
from hardware.mock.cabinet import MockCabinet
from hardware.mock.pins import HISTORY, MockPins, WiredPin
from hardware.panel import Button, Frame, HardwareFault, Sign

DIRECT = LampWiring("direct", ((4,), (5, 6, 12), (7, 8, 9, 10, 11)), {Sign.YOUR_MOVE: 18})
SHIFT, MAX7219 = LampWiring("shift_register"), LampWiring("max7219", brightness=3)
CHIP_WIRINGS = pytest.mark.parametrize("wiring", [SHIFT, MAX7219], ids=lambda w: w.driver)
RELAYS = [replace(DIRECT, active_low=True), replace(SHIFT, active_low=True, output_enable=5)]
WIRINGS = pytest.mark.parametrize(
    "wiring", [DIRECT, SHIFT, MAX7219, LampWiring("ws2812"), *RELAYS], ids=lambda w: w.driver
)


def frame(*lit, signs=()):
    return Frame(frozenset(lit), frozenset(signs))


SOME = frame((0, 0), (1, 1), (1, 2), (2, 4), signs=[Sign.YOUR_MOVE])


def opened(wiring):
    cabinet = MockCabinet({}, None, wiring)
    return cabinet, open_lamps(wiring, cabinet.factory)


class Listener(MockSPIDevice):
    """gpiozero's own decoder, on the clock, data and CE0 pins."""

    def __init__(self, factory):
        self.factory = factory
        self.transfers = []
        super().__init__(11, 10, 9, 8, pin_factory=factory)

    def on_select(self):
        if self.select_pin.state and self.rx_buf:
            self.transfers.append(self.rx_word().to_bytes(len(self.rx_buf) // 8).hex())
        super().on_select()


@pytest.fixture
def listener(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    with Listener(MockPins()) as listener:
        yield listener


frames = st.builds(
    Frame,
    st.frozensets(st.tuples(st.integers(-1, 4), st.integers(-1, 8)), max_size=20),
    st.frozensets(st.sampled_from(Sign)),
)


@WIRINGS
@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.lists(frames, min_size=2, max_size=4))
def test_the_lamps_show_all_of_each_frame_that_is_wired(wiring, shown):
    cabinet, lamps = opened(wiring)
    lengths, signs = ((1, 3, 5), {Sign.YOUR_MOVE}) if wiring.pins else ((8,) * 4, set(Sign))
    wired = {(row, column) for row, length in enumerate(lengths) for column in range(length)}
    assert lamps_per_row(wiring) == lengths
    for each in shown:
        lamps.show(each)
        assert cabinet.frame == Frame(each.lit & wired, each.signs & signs)
    lamps.close()


def test_a_shift_register_frame_is_signs_first_and_row_one_last(listener):
    lamps = open_lamps(SHIFT, listener.factory)
    lamps.show(frame((0, 0), (1, 1), (1, 2), (2, 4), (3, 7), signs=[Sign.MACHINE_WINS]))
    lamps.close()
    assert listener.transfers == ["0000000000", "0880100601", "0000000000"]


def test_a_max7219_is_set_up_dark_then_woken_and_then_sent_only_what_changed(listener):
    lamps = open_lamps(MAX7219, listener.factory)
    lamps.show(frame((1, 0), (1, 7), signs=[Sign.YOU_WIN]))
    sent = " ".join(listener.transfers)
    lamps.close()
    assert sent == "0f00 0900 0b04 0a03 0100 0200 0300 0400 0500 0c01 0281 0504"


@CHIP_WIRINGS
def test_the_same_frame_is_not_sent_twice(wiring):
    cabinet, lamps = opened(wiring)
    lamps.show(SOME)
    cabinet.transfers.clear()
    lamps.show(Frame(*SOME))
    assert not cabinet.transfers


def test_direct_writes_only_the_pins_that_change_until_a_refresh():
    cabinet, lamps = opened(DIRECT)
    cabinet.factory.pin(4).state = True
    lamps.show(frame((1, 0)))
    assert cabinet.frame == frame((0, 0), (1, 0))
    lamps.refresh()
    assert cabinet.frame == frame((1, 0))


@CHIP_WIRINGS
def test_whatever_the_chips_showed_is_put_out_at_open(wiring):
    cabinet, _ = opened(wiring)
    cabinet.chip.receive(b"\x01\xff")
    assert cabinet.frame != Frame()
    open_lamps(wiring, cabinet.factory)
    assert cabinet.frame == Frame()


@WIRINGS
def test_closing_puts_the_lamps_out_and_frees_the_pins(wiring):
    cabinet, lamps = opened(wiring)
    lamps.show(SOME)
    lamps.close()
    lamps.close()
    assert cabinet.frame == Frame()
    assert cabinet.factory.pin(4).function == "input"
    again = open_lamps(wiring, cabinet.factory)
    again.show(SOME)
    assert cabinet.frame == SOME


@CHIP_WIRINGS
def test_a_refresh_mends_a_scrambled_chip(wiring):
    cabinet, lamps = opened(wiring)
    lamps.show(SOME)
    for seed in range(20):
        cabinet.scramble(seed)
        assert cabinet.frame != SOME
        lamps.refresh()
        assert cabinet.frame == SOME


@CHIP_WIRINGS
@pytest.mark.parametrize("retry", [lambda lamps: lamps.show(SOME), lambda lamps: lamps.refresh()])
def test_after_a_failed_write_everything_is_sent_again(wiring, retry):
    cabinet, lamps = opened(wiring)
    cabinet.spi_fails = True
    with pytest.raises(HardwareFault, match="SPI transfer failed"):
        lamps.show(SOME)
    cabinet.spi_fails = False
    cabinet.scramble()
    retry(lamps)
    assert cabinet.frame == SOME


def test_lamps_that_cannot_be_written_still_close():
    cabinet, lamps = opened(SHIFT)
    cabinet.spi_fails = True
    lamps.close()
    assert lamps.spi.closed


@pytest.mark.parametrize(
    ("command", "rows", "signs"),
    [
        (b"\x0c\x00", [], []),
        (b"\x0b\x00", [[0]], []),
        (b"\x0f\x01", [range(8)] * 4, Sign),
        (b"\x09\x01", [[4, 5], [1, 2], [4]], [Sign.YOUR_MOVE]),  # "1" is segments B and C
    ],
    ids=["shutdown", "scan limit", "test", "decode"],
)
def test_the_mock_max7219_shows_a_wrong_set_up(command, rows, signs):
    cabinet, lamps = opened(MAX7219)
    lamps.show(SOME)
    cabinet.chip.receive(command)
    lit = [(row, column) for row, columns in enumerate(rows) for column in columns]
    assert cabinet.frame == frame(*lit, signs=signs)


def test_active_low_inverts_every_output_of_the_shift_registers(listener):
    lamps = open_lamps(replace(SHIFT, active_low=True, row_lengths=(7, 7)), listener.factory)
    lamps.show(frame((0, 0), (1, 6), (1, 7), (2, 0), signs=[Sign.YOUR_MOVE]))
    lamps.close()
    assert listener.transfers == ["ffffffffff", "feffffbffe", "ffffffffff"]


def test_active_low_pins_are_low_when_lit():
    cabinet, lamps = opened(RELAYS[0])
    lamps.show(frame((1, 0)))
    assert [cabinet.factory.pin(pin).state for pin in (4, 5, 6)] == [True, False, True]


@pytest.mark.parametrize("wiring", RELAYS, ids=lambda w: w.driver)
def test_no_relay_closes_at_any_moment_of_a_start_or_a_stop(wiring, monkeypatch):
    cabinet = MockCabinet({}, None, wiring)
    seen = [cabinet.frame]
    for method in ("_set_state", "_set_function"):

        def watched(pin, value, change=getattr(WiredPin, method)):  # noqa: B008
            change(pin, value)
            seen.append(cabinet.frame)

        monkeypatch.setattr(WiredPin, method, watched)
    open_lamps(wiring, cabinet.factory).close()
    assert len(seen) > 3
    assert set(seen) == {Frame()}


@pytest.mark.parametrize("driver", DRIVERS)
def test_button_lamps_are_high_when_lit_with_every_driver(driver):
    buttons = {Button.GO: 16, Button.LESS: 13}
    cabinet, lamps = opened(LampWiring(driver, active_low=True, buttons=buttons))
    lamps.show(Frame(buttons=frozenset({Button.GO, Button.ROW1})))
    assert [cabinet.factory.pin(pin).state for pin in (16, 13)] == [True, False]
    lamps.close()
    assert not cabinet.factory.pin(16).state


def test_no_lamps_need_no_pins():
    wiring = LampWiring("none")
    lamps = open_lamps(wiring, None)
    lamps.show(SOME)
    lamps.close()
    assert pin_jobs(wiring) == {}
    assert lamps_per_row(wiring) == (8, 8, 8, 8)
    assert MockCabinet({}, None, wiring).frame is None


def test_each_driver_says_what_its_pins_do():
    assert pin_jobs(DIRECT)[12] == "lamp 3 of row 2"
    assert pin_jobs(DIRECT)[18] == 'the "your move" sign'
    assert pin_jobs(SHIFT)[10] == "the lamps' SPI data line"
    assert sorted(pin_jobs(MAX7219)) == [7, 8, 9, 10, 11]


def test_a_new_driver_is_one_class_and_one_line(monkeypatch):
    class Counter(SpiDriver):
        def write(self, frame, shown):
            self.spi.write([len(frame.lit)])

    monkeypatch.setitem(DRIVERS, "counter", Counter)
    wiring = LampWiring("counter")
    cabinet, lamps = opened(wiring)
    lamps.show(SOME)
    assert list(cabinet.transfers) == [b"\0", b"\4"]
    assert cabinet.frame is None
    assert pin_jobs(wiring) == pin_jobs(SHIFT)


@WIRINGS
def test_mock_pins_from_the_environment_keep_a_short_history(wiring, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    factory = open_pins()
    lamps = open_lamps(wiring, factory)
    for each in [SOME, Frame()] * HISTORY:
        lamps.show(each)
    assert max(len(pin.states) for pin in factory.pins.values()) <= HISTORY
