"""The real gpiozero lgpio back end, over a small stand-in for the lgpio library."""

import gc
import os
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from gpiozero import PinUnknownPi
from gpiozero.pins import local

from hardware.buttons import Buttons, Edge
from hardware.gpio import pins
from hardware.gpio.pins import open_pins
from hardware.lamps import LampWiring, open_lamps
from hardware.panel import Button, Frame, HardwareFault, Pressed
from hardware.token_pin import TokenPin

# A warning from gpiozero, or an exception in a finaliser, would reach staff as noise.
pytestmark = pytest.mark.filterwarnings("error")

PI_5 = 0xC04170
BACK_END = "gpiozero.pins.lgpio"
ONE_LAMP = Frame(frozenset({(0, 0)}))


class FakeLgpio:
    """Its results and its errors' texts are those of lgpio 0.2.2."""

    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    IS_OUTPUT = 2

    class error(Exception):
        pass

    def __init__(self, devices):
        self.devices = devices
        self.labels, self.modes, self.levels, self.callbacks = {}, {}, {}, {}
        self.open_chips, self.sent, self.written = [], [], []
        self.busy = set()
        self.permitted = True

    def has_chips(self, labels):
        self.labels = labels
        for chip in self.devices.glob("gpiochip*"):
            chip.unlink()
        for number in labels:
            (self.devices / f"gpiochip{number}").touch()

    def gpiochip_open(self, chip):
        if not self.permitted or chip not in self.labels:
            raise self.error("can not open gpiochip")
        self.open_chips.append(chip)
        return chip

    def gpiochip_close(self, handle):
        self.open_chips.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpio_claim_input(self, handle, pin, flags=0):
        if pin in self.busy:
            raise self.error("GPIO busy")
        self.modes[pin] = flags

    def gpio_claim_output(self, handle, pin, level=0):
        self.modes[pin] = self.IS_OUTPUT
        self.gpio_write(handle, pin, level)

    def gpio_get_mode(self, handle, pin):
        return self.modes[pin]

    def gpio_read(self, handle, pin):
        return self.levels.get(pin, self.modes[pin] == self.SET_PULL_UP)

    def gpio_write(self, handle, pin, level):
        self.levels[pin] = level
        self.written.append((pin, level))

    def callback(self, handle, pin, edges, function):
        self.callbacks[pin] = function
        return SimpleNamespace(cancel=lambda: self.callbacks.pop(pin))

    def spi_open(self, port, device, baud, flags):
        if not self.permitted or not (self.devices / f"spidev{port}.{device}").exists():
            raise self.error("can not open SPI device")
        self.baud = baud
        return 1

    def spi_write(self, handle, data):
        self.sent.append(bytes(data))
        return len(data)

    def accept(self, *arguments):
        return 0

    gpio_free = gpio_claim_alert = gpio_set_debounce_micros = spi_close = accept


@pytest.fixture
def lgpio(tmp_path, monkeypatch):
    fake = FakeLgpio(tmp_path)
    fake.has_chips({0: "pinctrl-rp1"})
    monkeypatch.setitem(sys.modules, "lgpio", fake)
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    yield fake
    sys.modules.pop(BACK_END, None)  # it is bound to this test's stand-in


@pytest.fixture
def factory(lgpio):
    with open_pins() as factory:
        yield factory
        gc.collect(1)


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "raspberrypi-exp-gpio", 1: "pinctrl-bcm2711"}, 1),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({4: "gpio-brcmstb@107d508500", 11: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_headers_chip_is_found_by_its_label(lgpio, labels, header):
    lgpio.has_chips(labels)
    with open_pins():
        assert lgpio.open_chips == [header]


@pytest.mark.parametrize("labels", [{}, {0: "INT34C5:00"}])
def test_with_no_header_the_message_offers_the_simulator(lgpio, labels):
    lgpio.has_chips(labels)
    with pytest.raises(HardwareFault, match="nimatron simulate"):
        open_pins()


def test_a_laptops_locked_gpiochip_is_not_taken_for_a_pi(lgpio, monkeypatch):
    def no_revision():
        raise PinUnknownPi

    monkeypatch.setattr(local, "get_pi_revision", no_revision)
    lgpio.permitted = False
    with pytest.raises(HardwareFault, match="no Raspberry Pi GPIO"):
        open_pins()


def test_without_permission_the_message_names_the_group(lgpio):
    lgpio.permitted = False
    with pytest.raises(HardwareFault, match="usermod -aG gpio"):
        open_pins()


@pytest.mark.parametrize("module", [None, SimpleNamespace()], ids=["absent", "empty"])
def test_without_lgpio_the_message_names_the_package(lgpio, monkeypatch, module):
    monkeypatch.setitem(sys.modules, "lgpio", module)
    with pytest.raises(HardwareFault, match="apt install python3-lgpio"):
        open_pins()


def test_where_lgpio_cannot_make_its_pipe_the_message_names_the_folder(
    lgpio, monkeypatch, tmp_path
):
    (tmp_path / "lgpio.py").write_text("raise FileNotFoundError('.lgd-nfy-3')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "lgpio")
    with pytest.raises(HardwareFault, match="working folder"):
        open_pins()


def test_an_unknown_back_end_lists_the_known_ones(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mok")
    with pytest.raises(HardwareFault, match=r'"mok".*lgpio, mock'):
        open_pins()


def test_a_back_end_that_is_not_installed_is_named(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "rpigpio")
    monkeypatch.setitem(sys.modules, "RPi", None)
    with pytest.raises(HardwareFault, match="through rpigpio"):
        open_pins()


def test_a_button_is_pulled_up_and_posts_its_edges_until_closed(lgpio, factory):
    edges = []
    buttons = Buttons(factory, 0, lambda: 7.0, edges.append)
    buttons.add(Button.GO, 26)
    gc.collect(1)
    assert lgpio.modes[26] == lgpio.SET_PULL_UP
    lgpio.callbacks[26](0, 26, 0, -1e12)
    assert edges == [Edge(26, closed=True, time=7.0)]
    buttons.close()
    assert lgpio.callbacks == {}


def test_a_press_counts_even_if_both_of_its_edges_arrive_late(lgpio, factory, monkeypatch):
    edges, clock = [], SimpleNamespace(now=0.0)
    monkeypatch.setattr(factory, "ticks", lambda: 1000 + clock.now)
    buttons = Buttons(factory, 0.005, lambda: clock.now, edges.append)
    buttons.add(Button.GO, 26)
    clock.now = 0.5
    lgpio.callbacks[26](0, 26, 0, 1000.1e9)
    lgpio.callbacks[26](0, 26, 1, 1000.2e9)
    assert [buttons.step(edge, clock.now) for edge in edges] == [[], [Pressed(Button.GO)]]


def test_a_button_held_by_another_program_is_named_and_the_rest_let_go(lgpio, factory):
    lgpio.busy = {26}
    buttons = Buttons(factory, 0, lambda: 0, print)
    buttons.add(Button.ROW1, 17)
    with pytest.raises(HardwareFault, match="GPIO 26 is held by another program"):
        buttons.add(Button.GO, 26)
    buttons.close()
    assert lgpio.callbacks == {}


def test_a_pin_and_spi_can_be_taken_once_they_are_free(lgpio, factory, tmp_path):
    buttons = Buttons(factory, 0, lambda: 0.0, lambda edge: None)
    lgpio.busy = {26}
    # The errors are kept, as a reference cycle keeps them until the next garbage collection.
    with pytest.raises(HardwareFault, match="held") as _held:
        buttons.add(Button.GO, 26)
    with pytest.raises(HardwareFault, match="switched off") as _off:
        pins.open_spi(factory)
    lgpio.busy = set()
    (tmp_path / "spidev0.0").touch()
    buttons.add(Button.GO, 26)
    pins.open_spi(factory).write([7])
    assert 26 in lgpio.callbacks
    assert lgpio.sent == [b"\x07"]


def test_a_direct_lamp_on_a_pin_that_spi_holds_says_so(lgpio, factory, tmp_path):
    (tmp_path / "spidev0.0").touch()
    lgpio.busy = {8}
    with pytest.raises(HardwareFault, match="GPIO 8 is held by SPI"):
        open_lamps(LampWiring("direct", ((4, 8),)), factory)


def test_a_pin_that_the_board_lacks_is_named(factory):
    with pytest.raises(HardwareFault, match="GPIO 99 cannot be used"):
        open_lamps(LampWiring("direct", ((99,),)), factory)


def test_lamps_go_through_the_spi_hardware(lgpio, factory, tmp_path):
    (tmp_path / "spidev0.0").touch()
    lamps = open_lamps(LampWiring(), factory)
    lamps.show(ONE_LAMP)
    lamps.close()
    assert lgpio.sent == [bytes(5), b"\0\0\0\0\1", bytes(5)]


@pytest.mark.filterwarnings("ignore::gpiozero.SPISoftwareFallback")
def test_with_spi_off_nothing_falls_back_to_software(lgpio, factory):
    with pytest.raises(HardwareFault, match="do_spi 0"):
        open_lamps(LampWiring(), factory)
    assert lgpio.modes == {}


def test_without_permission_for_spi_the_message_names_its_group(
    lgpio, factory, tmp_path, monkeypatch
):
    (tmp_path / "spidev0.0").touch()
    lgpio.permitted = False
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(HardwareFault, match="usermod -aG spi"):
        open_lamps(LampWiring(), factory)


def test_an_active_low_pin_is_never_low_at_start_or_stop(lgpio):
    wiring = LampWiring("direct", ((4, 5, 6),), active_low=True, token=12, token_active_low=True)
    with closing(open_pins()) as factory:
        open_lamps(wiring, factory).close()
        TokenPin(wiring, factory).close()
    assert set(lgpio.written) == {(4, 1), (5, 1), (6, 1), (12, 1)}


def test_a_strip_is_sent_in_one_transfer_at_its_own_rate(lgpio, tmp_path):
    (tmp_path / "spidev0.0").touch()
    with closing(open_pins()) as factory:
        open_lamps(LampWiring("ws2812"), factory).close()
    assert lgpio.baud == 6_400_000
    assert [sent.strip(b"\0") for sent in lgpio.sent] == [b"\xc0" * 36 * 24] * 2
