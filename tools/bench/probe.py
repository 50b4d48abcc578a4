"""Closes mock pins, and notes when a lamp changes and when a frame is submitted.

It imports none of the watched program's libraries, and hooks each as the program imports it, so
that launch and memory are the program's own.
"""

import sys
import time
from bisect import bisect
from collections import deque
from collections.abc import Callable, Sequence
from importlib.machinery import PathFinder
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

HELD_SECONDS = 0.05
GAP_SECONDS = (0.04, 0.12)  # with the hold, between seven and eight presses a second
PATIENCE_SECONDS = 3.0

now = time.monotonic  # one clock for all processes


def wait_for(condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> bool:
    give_up = now() + seconds
    while not condition():
        if now() > give_up:
            return False
        time.sleep(0.02)
    return True


def peak_megabytes() -> float:
    """Not `ru_maxrss`, which a child inherits from its parent."""
    with open("/proc/self/status") as status:  # noqa: PTH123 (pathlib is slow to import)
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


class AfterImport:
    def __init__(self, hooks: dict[str, Callable[[Any], None]]) -> None:
        self._hooks = hooks

    def find_spec(self, name: str, path: Sequence[str] | None, _: Any = None) -> Any:
        if name not in self._hooks:
            return None
        spec: Any = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_hook(module: ModuleType) -> None:
            execute(module)
            self._hooks[name](module)

        spec.loader.exec_module = execute_and_hook
        return spec


class Press(NamedTuple):
    due: float
    edge: float
    lamp: float


class Probe:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.gap_seconds = GAP_SECONDS
        self.pins: dict[str, Any] = {}
        self.loop: Any = None  # the exhibit's. A baseline has none
        self.presses: list[Press] = []
        self.frames: list[float] = []  # when each was submitted
        self.present_seconds = 0.0  # how long submitting blocks, as it does with vsync
        self._pictures: deque[tuple[Any, float]] = deque(maxlen=100)  # newest first, and when made
        self._frames_made: list[float] = []  # when the picture in each frame was made
        self._drawing_made: float | None = None
        self._spi = b""
        self._lamp_at = 0.0  # the latest change, so the last pin of several
        self._press_was_seen = False
        self._answered_at: float | None = None
        hooks = {
            "gpiozero.pins.mock": self._watch_pins,
            "hardware.mock.pins": self._watch_spi,
            "pygame.display": self._watch_display,
            "kiosk.app.loop": self._watch_loop,
            "kiosk.views.display": self._watch_drawing,
        }
        sys.meta_path.insert(0, AfterImport(hooks))

    def press(self, number: int) -> bool:
        """False if no lamp answered."""
        pin = self.pins[f"GPIO{number}"]
        due = now() + self.random.uniform(*self.gap_seconds)
        time.sleep(max(0, due - now()))
        self._press_was_seen, self._answered_at = False, None
        edge = now()
        pin.drive_low()
        time.sleep(HELD_SECONDS)

        def lamp_at() -> float:
            return (self._answered_at or 0) if self.loop else self._lamp_at

        # No wait for the frame: the next press must be free to fall behind a slow one.
        if answered := wait_for(lambda: lamp_at() > edge):
            self.presses.append(Press(due, edge, lamp_at()))
        pin.drive_high()
        return answered

    def tap(self, number: int) -> None:
        """A press that is not timed. At a result, `go` acts only when it is let go."""
        pin = self.pins[f"GPIO{number}"]
        for drive in (pin.drive_low, pin.drive_high):
            drive()
            time.sleep(HELD_SECONDS)

    def delays(self) -> dict[str, list[float]]:
        """From when a press was due, they include the probe's own wait for Python's lock."""
        delays = {
            "lamp": [press.lamp - press.due for press in self.presses],
            "lamp_from_edge": [press.lamp - press.edge for press in self.presses],
        }
        if frames := self.frames:
            made = self._frames_made
            if not wait_for(lambda: made[-1] > self.presses[-1].lamp):
                raise TimeoutError("The screen did not follow the lamps.")
            delays["frame"] = [frames[bisect(made, lamp)] - due for due, _, lamp in self.presses]
        return delays

    def _watch_pins(self, mock: Any) -> None:
        create, change = mock.MockPin.__init__, mock.MockPin._change_state

        def created(pin: Any, factory: Any, info: Any) -> None:
            create(pin, factory, info)
            self.pins[info.name] = pin

        def changed(pin: Any, value: bool) -> bool:
            differs: bool = change(pin, value)
            if differs and pin._function == "output":
                self._lamp_at = now()
            return differs

        mock.MockPin.__init__, mock.MockPin._change_state = created, changed

    def _watch_spi(self, mock_pins: Any) -> None:
        transfer = mock_pins.ByteSPI.transfer

        def transferred(spi: Any, data: Sequence[int]) -> Any:
            answer = transfer(spi, data)
            if bytes(data) != self._spi:
                self._spi = bytes(data)
                self._lamp_at = now()
            return answer

        mock_pins.ByteSPI.transfer = transferred

    def _watch_loop(self, module: Any) -> None:
        create = module.Loop.__init__

        def created(loop: Any, *parts: Any) -> None:
            create(loop, *parts)
            loop.on_picture.append(self._note_picture)
            self.loop = loop

        module.Loop.__init__ = created

    def _note_picture(self, picture: Any) -> None:
        """Its lamps have just been written. A blink or a fade is no answer to a press."""
        self._press_was_seen |= bool(picture.held)
        is_awaited = self._press_was_seen and self._answered_at is None
        if is_awaited and picture.lamps != self._pictures[0][0].lamps:
            self._answered_at = self._lamp_at
        self._pictures.appendleft((picture, now()))

    def _watch_drawing(self, module: Any) -> None:
        draw = module.Display.show

        def drawn(display: Any, picture: Any, at: float) -> None:
            self._drawing_made = next(t for each, t in self._pictures.copy() if each is picture)
            draw(display, picture, at)

        module.Display.show = drawn

    def _watch_display(self, display: Any) -> None:
        def watched(submit: Callable[..., None]) -> Callable[..., None]:
            def submitted(*patches: Any) -> None:
                submit(*patches)
                if self.present_seconds:
                    time.sleep(self.present_seconds)
                self.frames.append(now())
                # A baseline lights and draws on one thread: a frame that ends later shows the lamp.
                self._frames_made.append(self._drawing_made or self.frames[-1])

            return submitted

        display.update, display.flip = watched(display.update), watched(display.flip)
