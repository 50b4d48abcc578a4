"""A whole game against `nimatron run`, on gpiozero's RPi.GPIO back end over fake-rpi.

The visitor sees nothing but the output pins. It sees every whole frame, in order, so that a slow
machine cannot make it miss one or read half of one.
"""

import os
import signal
import sys
import time
import tomllib
from queue import Queue
from threading import Thread

from hardware.buttons import OPEN_SECONDS
from hardware.lamps.direct import Direct
from hardware.mock import fake_rpi_factory
from tests import brute
from tests.examples import example

PINS = tomllib.loads(example("breadboard"))
ROWS, ROW_BUTTONS, GO = PINS["lamps"]["pins"], PINS["buttons"]["rows"], PINS["buttons"]["go"]
YOUR_MOVE, YOU_WIN = 7, 8

board, frames, write = fake_rpi_factory().board, Queue(), Direct.write
os.environ["GPIOZERO_PIN_FACTORY"] = "rpigpio"


def high():
    return board.switched_on({pin: pin for pin in range(28)})


def write_and_look(*arguments):
    write(*arguments)
    frames.put(frozenset(high()))


def until(seen):
    while not seen(lit := frames.get(timeout=60)):
        pass
    return lit


def heaps(lit):
    return [len(lit.intersection(row)) for row in ROWS]


def press(pin, seen):
    board.pin(pin).drive_low()
    lit = until(seen)
    board.pin(pin).drive_high()
    time.sleep(2 * OPEN_SECONDS)  # a finger is slower than a bounce
    return lit


def visit():
    try:
        until(lambda lit: heaps(lit) == [1, 2, 2])
        lit = press(GO, lambda lit: YOUR_MOVE in lit)
        while YOU_WIN not in lit:
            before = heaps(lit)
            best = min(brute.winning_moves("nim", ",".join(map(str, before)), "normal"))
            after = [int(heap) for heap in best.split(",")]
            row = next(row for row in range(3) if after[row] < before[row])
            for left in range(before[row] - 1, after[row] - 1, -1):
                press(ROW_BUTTONS[row], lambda lit, row=row, left=left: heaps(lit)[row] == left)
            lit = press(GO, lambda lit: YOUR_MOVE not in lit)
            if YOU_WIN not in lit:
                lit = until(lambda lit: lit & {YOUR_MOVE, YOU_WIN})
        print("won")
    finally:
        os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    from kiosk.cli import main

    Direct.write = write_and_look
    Thread(target=visit, daemon=True).start()
    try:
        main()
    finally:
        print("lit at the end:", high(), file=sys.stdout)
