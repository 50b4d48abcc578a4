"""The lamp and button tests as a talk in the terminal, with the exhibit paused."""

import math
import queue
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, closing, contextmanager
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from hardware.buttons import Buttons, Edge
from hardware.lamps import open_lamps
from hardware.panel import KeyTurned
from hardware.pins import open_pins
from kiosk.config.settings import Settings
from kiosk.errors import Fault
from kiosk.staff.machine import SERVICE, Machine
from kiosk.staff.panel_tests import PRESS_SECONDS, ButtonCheck, LampCheck, Seen

if TYPE_CHECKING:
    from gpiozero import Factory

REPLIES = {Seen.YES: "yes", Seen.NO: "no", Seen.ANOTHER: "another lamp is"}


class Bench:
    """The person at the terminal, and time as it passes for them."""

    def __init__(self) -> None:
        self.edges: queue.Queue[Edge] = queue.Queue()
        self.clock: Callable[[], float] = time.monotonic

    def say(self, words: str) -> None:
        print(words, flush=True)

    def ask(self, words: str) -> str | None:
        """The line typed in reply; `None` at the end of the input."""
        print(words, end=" ", flush=True)
        line = sys.stdin.buffer.readline(200).decode(errors="replace")
        if not line or not sys.stdin.isatty():
            self.say(line.strip())
        return line or None

    def wait(self, until: float) -> Edge | None:
        try:
            return self.edges.get(timeout=max(0, until - self.clock()))
        except queue.Empty:
            return None


def self_test(settings: Settings, machine: Machine, bench: Bench) -> list[str]:
    """Test all that is wired to the pins, and return what is wrong."""
    if not (settings.buttons.pins or LampCheck(settings.lamps).lamps):
        raise Fault(
            "These settings wire no lamp or button to the pins. "
            "The service screen tests a USB encoder: press Ctrl+Alt+S."
        )
    # lgpio makes a pipe in the working directory, and leaves it there.
    with (
        paused(machine, bench.say),
        TemporaryDirectory() as scratch,
        chdir(scratch),
        closing(open_pins()) as factory,
    ):
        return _test_lamps(settings, factory, bench) + _test_buttons(settings, factory, bench)


@contextmanager
def paused(machine: Machine, say: Callable[[str], None]) -> Iterator[None]:
    """Take the pins from a running exhibit, and give them back however the test ends."""
    if machine.service_state() not in ("active", "activating"):
        yield
        return
    say("The exhibit is paused until the test ends.")
    # A kill or a dropped SSH connection ends the test as Ctrl+C does, by way of the `finally`.
    endings = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    before = {ending: signal.signal(ending, signal.default_int_handler) for ending in endings}
    try:
        machine.run("systemctl", "stop", SERVICE)
        yield
    finally:
        for ending in endings:
            signal.signal(ending, signal.SIG_IGN)
        try:
            machine.run("systemctl", "start", "--no-block", SERVICE)
        finally:
            for ending, handler in before.items():
                signal.signal(ending, handler)


def _test_lamps(settings: Settings, factory: "Factory", bench: Bench) -> list[str]:
    check = LampCheck(settings.lamps)
    with closing(open_lamps(settings.lamps, factory)) as lamps:
        while question := check.question:
            lamps.show(question.frame)
            replies = {REPLIES[seen][0]: seen for seen in question.answers}
            choices = ", ".join(f"{key} = {REPLIES[seen]}" for key, seen in replies.items())
            line = bench.ask(f"{question.words} [Enter or {choices}]")
            if line is None:
                return [*check.problems, f'Not tested: the input ended at "{question.words}"']
            if seen := replies.get(line.strip().lower()[:1] or "y"):
                check.answer(seen)
    return check.problems


def _test_buttons(settings: Settings, factory: "Factory", bench: Bench) -> list[str]:
    wired = settings.buttons
    if not wired.pins:
        return []
    bench.say(f"Now the buttons. One that gives no sign in {PRESS_SECONDS} s is passed over.")
    settle = wired.settle_ms / 1000
    buttons = Buttons(factory, wired.pins, None, settle, bench.clock, bench.edges.put)
    with closing(buttons):
        down_already = buttons.stuck(math.inf)
        check = ButtonCheck(wired, down_already, bench.clock())
        asked = None
        while check.question:
            if check.question != asked:
                bench.say(asked := check.question)
            edge = bench.wait(min(check.deadline, buttons.deadline))
            now = bench.clock()
            for change in buttons.step(edge, now):
                if not isinstance(change, KeyTurned):
                    check.step(change, now)
            check.step(None, now)
    return check.problems
