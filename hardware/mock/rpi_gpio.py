"""gpiozero's RPi.GPIO back end on fake-rpi, which by itself remembers no pin and sends no edge."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from gpiozero import Factory

from hardware.mock.pins import MockPins

PI_3B = 0xA02082


def fake_rpi_factory() -> Factory:
    """A new board. From now on `import RPi.GPIO` gives fake-rpi, in the whole process.

    `GPIO.set_input(pin, 0)` closes a button, and `GPIO.input(pin)` reads any pin. The levels are
    kept in `factory.board`, which is mock pins.
    """
    with redirect_stdout(io.StringIO()):  # it announces itself
        import fake_rpi
    fake_rpi.toggle_print(False)
    gpio, board = fake_rpi.RPi.GPIO, MockPins()
    sys.modules.update({"RPi": fake_rpi.RPi, "RPi.GPIO": gpio})
    from gpiozero.pins import rpigpio

    rpigpio.GPIO = gpio  # on a Pi, it may have imported the real one already
    rpigpio.RPiGPIOFactory._get_revision = lambda self: PI_3B
    factory = rpigpio.RPiGPIOFactory()
    # All these factories share their pins and reservations, so forget those of an earlier test.
    factory.close()
    factory._reservations.clear()
    factory.board, factory.ticks_diff = board, board.ticks_diff
    factory.spi, factory._get_spi_class = board.spi, board._get_spi_class  # fake-rpi has no SPI
    listeners: dict[int, Callable[..., None]] = {}  # a mock pin keeps only a weak reference

    def setup(pin: int, function: int, pull_up_down: int | None = None, initial: int = 0) -> None:
        if function == gpio.OUT:
            board.pin(pin).output_with_state(initial)
        else:
            pull = {gpio.PUD_UP: "up", gpio.PUD_DOWN: "down"}.get(pull_up_down, "floating")
            board.pin(pin).input_with_pull(board.pin(pin).info.pull or pull)

    def add_event_detect(pin: int, edge: int, callback: Any = None, bouncetime: int = 0) -> None:
        board.pin(pin).edges = {gpio.RISING: "rising", gpio.FALLING: "falling"}.get(edge, "both")
        board.pin(pin).when_changed = listeners[pin] = lambda *_: callback and callback(pin)

    gpio.setup, gpio.add_event_detect = setup, add_event_detect
    gpio.remove_event_detect = lambda pin: setattr(board.pin(pin), "when_changed", None)
    gpio.gpio_function = lambda pin: gpio.OUT if board.pin(pin).function == "output" else gpio.IN
    gpio.input = lambda pin: int(board.pin(pin).state)
    gpio.output = lambda pin, level: setattr(board.pin(pin), "state", level)
    gpio.set_input = lambda pin, high: (
        board.pin(pin).drive_high if high else board.pin(pin).drive_low
    )()
    return factory
