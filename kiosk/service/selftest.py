"""The lamp and button tests as questions in the terminal, with the exhibit paused."""

import math
import queue
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, closing, contextmanager
from functools import partial
from tempfile import TemporaryDirectory

from gpiozero import Factory

from hardware.buttons import Buttons
from hardware.gpio.header import pin_name
from hardware.gpio.pins import open_pins
from hardware.guard import Guard, guarded
from hardware.lamps import all_lamps, open_lamps
from hardware.panel import Edge, KeyTurned
from hardware.token_pin import TokenPin
from kiosk.config.settings import Settings
from kiosk.errors import Fault
from kiosk.service.panel_tests import PRESS_SECONDS, ButtonCheck, LampCheck, Seen
from kiosk.system.machine import SERVICE, Machine
from kiosk.textio import typed_lines

REPLIES = {Seen.YES: "yes", Seen.NO: "no", Seen.ANOTHER: "another lamp is"}


class Terminal:
    """The terminal and the clock, which the tests replace."""

    def __init__(self) -> None:
        self.edges: queue.Queue[Edge] = queue.Queue()
        self.clock: Callable[[], float] = time.monotonic
        self._lines = typed_lines()

    def say(self, words: str) -> None:
        print(words, flush=True)

    def ask(self, words: str) -> str | None:
        """The line typed in reply; `None` at the end of the input."""
        print(words, end=" ", flush=True)
        line = next(self._lines, None)
        if line is None or not sys.stdin.isatty():
            self.say((line or "").strip())
        return line

    def wait(self, until: float) -> Edge | None:
        try:
            return self.edges.get(timeout=max(0, until - self.clock()))
        except queue.Empty:
            return None


def self_test(settings: Settings, machine: Machine, terminal: Terminal) -> list[str]:
    """Test all that is wired to the pins, and return what is wrong."""
    if not (settings.buttons.pins or settings.lamps.token is not None or all_lamps(settings.lamps)):
        raise Fault(
            "These settings wire no lamp or button to the pins. "
            "The service screen tests a USB encoder: press Ctrl+Alt+S."
        )
    # lgpio makes a pipe in the working directory, and leaves it there.
    with (
        paused(machine, terminal.say),
        TemporaryDirectory() as scratch,
        chdir(scratch),
        guarded(settings.lamps) as guard,
        closing(open_pins()) as factory,
    ):
        tests = (_test_lamps, _test_buttons, partial(_test_token, guard))
        return [problem for test in tests for problem in test(settings, factory, terminal)]


@contextmanager
def paused(machine: Machine, say: Callable[[str], None]) -> Iterator[None]:
    """Stop a running exhibit to free its pins, and start it again however the test ends."""
    if machine.service_state() not in ("active", "activating"):
        yield
        return
    say("The exhibit is paused until the test ends.")
    # A kill or a lost SSH connection ends the test like Ctrl+C, so the `finally` still runs.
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


def _test_lamps(settings: Settings, factory: Factory, terminal: Terminal) -> list[str]:
    check = LampCheck(settings.lamps)
    with closing(open_lamps(settings.lamps, factory)) as lamps:
        while question := check.question:
            lamps.show(question.frame)
            while lamps.deadline < math.inf:  # go straight to the end of a fade
                lamps.step(0)
            replies = {REPLIES[seen][0]: seen for seen in question.answers}
            choices = ", ".join(f"{key} = {REPLIES[seen]}" for key, seen in replies.items())
            line = terminal.ask(f"{question.words} [Enter or {choices}]")
            if line is None:
                return [*check.problems, f'Not tested: the input ended at "{question.words}"']
            if seen := replies.get(line.strip().lower()[:1] or "y"):
                check.answer(seen)
    return check.problems


def _test_buttons(settings: Settings, factory: Factory, terminal: Terminal) -> list[str]:
    wired = settings.buttons
    if not wired.pins:
        return []
    terminal.say(f"Now the buttons. One that is not pressed in {PRESS_SECONDS} s is skipped.")
    settle = wired.settle_ms / 1000
    with closing(Buttons(factory, settle, terminal.clock, terminal.edges.put)) as buttons:
        for button, pin in wired.pins.items():
            buttons.add(button, pin)
        down_already = buttons.stuck(math.inf)
        check = ButtonCheck(wired, down_already, terminal.clock())
        asked = None
        while check.question:
            if check.question != asked:
                terminal.say(asked := check.question)
            edge = terminal.wait(min(check.deadline, buttons.deadline))
            now = terminal.clock()
            for change in buttons.step(edge, now):
                if not isinstance(change, KeyTurned):
                    check.step(change, now)
            check.step(None, now)
    return check.problems


def _test_token(
    guard: Guard, settings: Settings, factory: Factory, terminal: Terminal
) -> list[str]:
    """It asks first, since a dispenser gives out a real token."""
    if (pin := settings.lamps.token) is None:
        return []
    with closing(TokenPin(settings.lamps, factory)) as token:
        line = terminal.ask("Send one token pulse now? [y = yes, Enter or n = no]")
        if not (line or "").strip().lower().startswith("y"):
            terminal.say("The token was not tested.")
            return []
        token.pulse(terminal.clock(), guard)
        while terminal.clock() < token.deadline:
            terminal.wait(token.deadline)
        token.step(math.inf)
        line = terminal.ask("Did it give one token, or ring once? [Enter or y = yes, n = no]")
    if line is not None and line.strip().lower()[:1] in ("", "y"):
        return []
    return [f"Token: check the wire on {pin_name(pin)}, then token_seconds and token_active_low."]
