import subprocess
import sys
import textwrap

PREAMBLE = """
import os
from hardware.mock import fake_rpi_factory
board = fake_rpi_factory().board
from RPi import GPIO
os.environ["GPIOZERO_PIN_FACTORY"] = "rpigpio"
high = lambda: board.switched_on({pin: pin for pin in range(28)})
from hardware.buttons import Buttons
from hardware.lamps import LampWiring, open_lamps
from hardware.panel import *
from hardware.gpio.pins import open_pins
factory = open_pins()
"""


def printed_by(script, root, preamble=PREAMBLE):
    code = preamble + textwrap.dedent(script)
    done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_buttons_and_direct_lamps_work_on_the_rpi_gpio_back_end(pytestconfig):
    script = """
        print(type(factory).__name__)
        edges, now = [], 0
        buttons = Buttons(factory, 0.005, lambda: now, edges.append)
        buttons.add(Button.GO, 26)
        for level in (0, 1):
            GPIO.set_input(26, level)
            now += 0.05
            changes = buttons.step(edges.pop(), now) + buttons.step(None, now)
            print(*(f"{type(change).__name__} {change.button}" for change in changes))
        lamps = open_lamps(LampWiring("direct", ((4,), (5, 6)), {Sign.YOU_WIN: 18}), factory)
        lamps.show(Frame(frozenset({(0, 0), (1, 1)}), frozenset({Sign.YOU_WIN})))
        print(high())
        lamps.close()
        buttons.close()
        factory.close()
        print(high(), board.pin(26).when_changed)
    """
    assert printed_by(script, pytestconfig.rootpath) == [
        "RPiGPIOFactory",
        "Pressed go",
        "Released go",
        "[4, 6, 18]",
        "[] None",
    ]


def test_spi_without_spidev_is_one_message_and_no_noise(pytestconfig):
    script = """
        from gpiozero.pins import local
        local.SpiDev = None
        try:
            open_lamps(LampWiring("max7219"), factory)
        except HardwareFault as fault:
            print(fault)
    """
    [message] = printed_by(script, pytestconfig.rootpath)
    assert "python3-spidev" in message


def test_each_board_is_new_and_plays_with_lamps_on_spi(pytestconfig):
    script = """
        from gpiozero import LED, Button
        from kiosk.testing import Exhibit
        old = LED(26, pin_factory=fake_rpi_factory())
        button = Button(26, pin_factory=fake_rpi_factory())
        button.when_pressed = lambda: print("pressed")
        old.close()
        GPIO.set_input(26, 0)
        settings = 'lamps.driver = "max7219"\\ngame.start = "3,5,7"'
        exhibit = Exhibit(settings, factory=fake_rpi_factory())
        exhibit.start()
        print(type(exhibit.factory).__name__, exhibit.heaps)
    """
    assert printed_by(script, pytestconfig.rootpath) == ["pressed", "RPiGPIOFactory [3, 5, 7, 0]"]


def test_the_usual_set_up_of_fake_rpi_is_told_what_to_do(pytestconfig):
    script = """
        import os, sys, fake_rpi
        sys.modules.update({"RPi": fake_rpi.RPi, "RPi.GPIO": fake_rpi.RPi.GPIO})
        os.environ["GPIOZERO_PIN_FACTORY"] = "rpigpio"
        from hardware.gpio import pins
        pins.local.get_pi_revision = lambda: int("not a Pi")
        try:
            pins.open_pins()
        except pins.HardwareFault as fault:
            print(fault)
    """
    message = printed_by(script, pytestconfig.rootpath, preamble="")[-1]
    assert ("fake_rpi_factory()" in message, "make install" in message) == (True, False)
