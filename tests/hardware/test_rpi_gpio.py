import subprocess
import sys
import textwrap

PREAMBLE = """
from tests.hardware.rpi_gpio import install
board = install()
from hardware.buttons import Buttons
from hardware.lamps import LampWiring, open_lamps
from hardware.panel import *
from hardware.gpio.pins import open_pins
factory = open_pins()
"""


def printed_by(script, root):
    code = PREAMBLE + textwrap.dedent(script)
    done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_buttons_and_direct_lamps_work_on_the_rpi_gpio_back_end(pytestconfig):
    script = """
        print(type(factory).__name__)
        edges, now = [], 0
        buttons = Buttons(factory, 0.005, lambda: now, edges.append)
        buttons.add(Button.GO, 26)
        for move in (board.down, board.up):
            move(26)
            now += 0.05
            changes = buttons.step(edges.pop(), now) + buttons.step(None, now)
            print(*(f"{type(change).__name__} {change.button}" for change in changes))
        lamps = open_lamps(LampWiring("direct", ((4,), (5, 6)), {Sign.YOU_WIN: 18}), factory)
        lamps.show(Frame(frozenset({(0, 0), (1, 1)}), frozenset({Sign.YOU_WIN})))
        print(sorted(board.high))
        lamps.close()
        buttons.close()
        factory.close()
        print(sorted(board.high), board.callbacks)
    """
    assert printed_by(script, pytestconfig.rootpath) == [
        "RPiGPIOFactory",
        "Pressed go",
        "Released go",
        "[4, 6, 18]",
        "[] {}",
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
