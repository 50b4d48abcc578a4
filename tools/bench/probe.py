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
from typing import Any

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


class Probe:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.pins: dict[str, Any] = {}
        self.spi = b""
        self.frames: list[float] = []  # when each was submitted
        self.present_seconds = 0.0  # how long submitting blocks, as it does with vsync
        self._frames_began: list[float] = []
        self._handed: deque[tuple[object, float]] = deque(maxlen=100)  # pictures, and when
        self._drawing_since: float | None = None
        self.presses: list[tuple[float, float, float]] = []  # when due, closed and answered
        self._lamp_at = 0.0  # the latest change, so the last pin of several
        hooks = {
            "gpiozero.pins.mock": self._watch_pins,
            "hardware.mock_pins": self._watch_spi,
            "pygame.display": self._watch_display,
            "kiosk.app.display_thread": self._watch_display_thread,
            "kiosk.views.display": self._watch_drawing,
        }
        sys.meta_path.insert(0, AfterImport(hooks))

    def press(self, number: int) -> bool:
        """Time one press from when it was due, so that a wait for the GIL counts too."""
        pin = self.pins[f"GPIO{number}"]
        due = now() + self.random.uniform(*GAP_SECONDS)
        time.sleep(max(0, due - now()))
        closed = now()
        pin.drive_low()
        time.sleep(HELD_SECONDS)
        # No wait for the frame: the next press must be free to fall behind a slow one.
        if answered := wait_for(lambda: self._lamp_at > closed):
            self.presses.append((due, closed, self._lamp_at))
        pin.drive_high()
        return answered

    def delays(self) -> dict[str, list[float]]:
        delays = {
            "lamp": [lamp - due for due, _, lamp in self.presses],
            "lamp_from_edge": [lamp - closed for _, closed, lamp in self.presses],
        }
        if frames := self.frames:
            began = self._frames_began
            if not wait_for(lambda: began[-1] > self.presses[-1][-1]):
                raise TimeoutError("The screen did not follow the lamps.")
            delays["frame"] = [frames[bisect(began, lamp)] - due for due, _, lamp in self.presses]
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
            if bytes(data) != self.spi:
                self.spi = bytes(data)
                self._lamp_at = now()
            return answer

        mock_pins.ByteSPI.transfer = transferred

    def _watch_display_thread(self, module: Any) -> None:
        """A frame shows a press only if its picture was handed over after the lamp changed."""
        hand_over = module.DisplayThread.show

        def handed_over(thread: Any, picture: object, at: float) -> None:
            self._handed.appendleft((picture, now()))
            hand_over(thread, picture, at)

        module.DisplayThread.show = handed_over

    def _watch_drawing(self, module: Any) -> None:
        draw = module.Display.show

        def drawn(display: Any, picture: Any, at: float) -> None:
            self._drawing_since = next(t for each, t in self._handed.copy() if each is picture)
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
                self._frames_began.append(self._drawing_since or self.frames[-1])

            return submitted

        display.update, display.flip = watched(display.update), watched(display.flip)
