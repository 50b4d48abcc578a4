"""Draws on the main thread, as SDL needs, while the loop runs on another.

So the lamps never wait for a frame, even when presenting one waits for the monitor's refresh.
"""

import math
from collections.abc import Callable
from queue import Queue
from threading import Thread

from hardware.display.window import Window
from kiosk.app.clocks import Clock, Failed, take
from kiosk.app.exhibit import Exhibit
from kiosk.app.loop import View
from kiosk.app.parts import make_look
from kiosk.config.settings import Settings
from kiosk.model.events import Input, Order
from kiosk.model.picture import Picture
from kiosk.views.display import Display, DisplayOptions
from kiosk.views.screen.look import Look

HUNG_SECONDS = 5.0


class DisplayThread:
    """For the loop it is a `View` that returns at once. The main thread calls `run`."""

    deadline = math.inf

    def __init__(self, view: View, clock: Clock) -> None:
        self._view, self._clock = view, clock
        self._inbox: Queue[Picture | Callable[[], object]] = Queue()
        self._busy_since = math.inf
        self._stopped = self._failed = False

    def show(self, picture: Picture, now: float) -> None:
        self._inbox.put(picture)

    def step(self, now: float) -> list[Input | Order]:
        return []  # `run` posts the events itself

    def call(self, action: Callable[[], object]) -> None:
        """Run the action on the main thread."""
        self._inbox.put(action)

    def stop(self) -> None:
        self.call(lambda: setattr(self, "_stopped", True))

    def responds(self) -> bool:
        return self._clock.now() < self._busy_since + HUNG_SECONDS

    def run_beside(self, run_loop: Callable[[], None]) -> None:
        def run_then_stop() -> None:
            try:
                run_loop()
            finally:
                self.stop()

        thread = Thread(target=run_then_stop, name="loop", daemon=True)
        thread.start()
        self.run()
        thread.join()

    def run(self) -> None:
        while not self._stopped:
            self.run_once()

    def run_once(self) -> None:
        """Wait for a picture or for the view's deadline. Only the newest picture is drawn."""
        received = []
        # After an error it waits for the loop, which decides when to try again.
        seconds = math.inf if self._failed else self._view.deadline - self._clock.now()
        while (item := take(self._inbox, seconds)) is not None:
            received.append(item)
            seconds = 0
        if self._failed and not received:
            return
        now = self._busy_since = self._clock.now()
        self._failed = False
        try:
            picture = None
            for item in received:
                if isinstance(item, Picture):
                    picture = item
                else:
                    item()
            if picture:
                self._view.show(picture, now)
            for event in self._view.step(now):
                self._clock.post(event)
        except Exception as error:
            self._failed = True
            self._clock.post(Failed(error, in_view=True))
        self._busy_since = math.inf


def make_window(settings: Settings, *, full_screen: bool, display: int | None = None) -> Window:
    screen = settings.screen
    return Window(
        settings.exhibit.name,
        screen.size,
        full_screen=full_screen,
        wanted=screen.enabled,
        upright=screen.rotate % 180 != 0,
        display=display,
    )


def add_display(
    exhibit: Exhibit,
    window: Window,
    kind: Callable[..., Display] = Display,
    *,
    simulator: bool,
    can_quit: bool,
) -> DisplayThread:
    def configuration() -> tuple[Look, DisplayOptions]:
        settings = exhibit.settings
        # The screen's line about keys names the default ones.
        show_keys = simulator and settings.buttons.enabled and not settings.keys.chosen
        look = make_look(settings, exhibit.languages, show_keys)
        return look, DisplayOptions(settings.screen.rotate, settings.keys.map, simulator, can_quit)

    look, options = configuration()
    display = kind(window, look, exhibit.settings.gamepad.map, options)
    thread = DisplayThread(display, exhibit.clock)
    exhibit.on_new_settings.append(lambda: thread.call(lambda: display.configure(*configuration())))
    exhibit.devices.view, exhibit.loop.view_responds = thread, thread.responds
    return thread
