"""The loop in real time: the exhibit on its pins, and the simulator in its window."""

import faulthandler
import gc
import logging
import os
import signal
import sys
from _thread import start_new_thread
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from hardware.pins import open_pins
from hardware.watchdog import Watchdog
from kiosk.app.clocks import RealClock
from kiosk.app.faults import FaultLog
from kiosk.app.journal import Journal
from kiosk.app.loop import Devices, Loop, Service
from kiosk.app.parts import load_languages, make_look, make_visit, wire
from kiosk.config.settings import Settings
from kiosk.model.events import Order
from kiosk.records.place import records_path
from kiosk.records.recorder import Recorder
from kiosk.views.sound import Sounds

if TYPE_CHECKING:
    from hardware.window import Window

# With Python's default, a press could wait 5 ms for another thread.
THREAD_SWITCH_SECONDS = 0.0005

log = logging.getLogger(__name__)


def run_exhibit(settings: Settings, seed: int | None, faults: FaultLog) -> None:
    clock = _stoppable_clock()
    with ExitStack() as stack:
        devices = Devices()
        if settings.pin_jobs:
            factory = open_pins()
            stack.callback(factory.close)
            devices = wire(settings, factory, clock, stack)
        devices.watchdog = Watchdog(os.environ)
        faults.subscribe(devices.watchdog.status)
        if ram_folder := os.environ.get("RUNTIME_DIRECTORY"):
            devices.journal = Journal(Path(ram_folder) / "visit.txt")

        def open_service(now: float) -> Service:
            from kiosk.staff.service import ServiceScreen

            path = records_path(settings.records.path, simulator=False)
            stuck = devices.buttons.stuck if devices.buttons else lambda _: []
            return ServiceScreen(settings, path, faults.faults, lambda: stuck(clock.now()), now)

        devices.service = open_service
        window = None
        if settings.screen.enabled or settings.gamepad.map:
            from hardware.window import Window

            screen = settings.screen
            window = Window(
                settings.exhibit.name, screen.size, full_screen=True, wanted=screen.enabled
            )
        keep_records(settings, devices, faults, stack, simulator=False)
        _play(settings, seed, clock, devices, window, stack)


def run_simulator(settings: Settings, seed: int | None, faults: FaultLog) -> bool:
    """Returns False at once if there is no display."""
    from hardware.window import Window

    window = Window(settings.exhibit.name, settings.screen.size, full_screen=False)
    if not window.open():
        window.close()
        return False
    with ExitStack() as stack:
        devices = Devices()
        keep_records(settings, devices, faults, stack, simulator=True)
        _play(settings, seed, _stoppable_clock(), devices, window, stack)
    return True


def keep_records(
    settings: Settings, devices: Devices, faults: FaultLog, stack: ExitStack, *, simulator: bool
) -> None:
    if not settings.records.enabled:
        return
    path = records_path(settings.records.path, simulator=simulator)
    recorder = Recorder(path, settings.exhibit.name)
    stack.callback(recorder.close)
    faults.subscribe(recorder.note_fault)
    devices.records = recorder


def _stoppable_clock() -> RealClock:
    clock = RealClock()
    for number in (signal.SIGTERM, signal.SIGINT):
        # From a new thread, since the signal may have caught the loop holding the queue's lock.
        signal.signal(number, lambda *_: start_new_thread(clock.post, (Order.STOP,)))
    return clock


def _play(
    settings: Settings,
    seed: int | None,
    clock: RealClock,
    devices: Devices,
    window: "Window | None",
    stack: ExitStack,
) -> None:
    languages = load_languages(settings)
    if window:
        from kiosk.views.display import Display

        has_keys = not (window.full_screen and settings.buttons.enabled)
        devices.view = Display(
            window, make_look(settings, languages, has_keys), settings.gamepad.map
        )
        stack.callback(window.close)
    if settings.sound.enabled:
        sounds = Sounds(settings.sound.volume)
        stack.callback(sounds.close)
        devices.play = sounds.play
    loop = Loop(clock, make_visit(settings, languages, seed, clock.now()), devices)
    if sys.stderr is sys.__stderr__ is not None:
        faulthandler.enable()  # when the watchdog ends a hung loop, the log shows where it hung
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    gc.freeze()  # a full garbage collection of all imported objects would delay a press
    loop.run(until=clock.now())
    devices.watchdog.ready()
    loop.run()
    devices.watchdog.stopping()
    loop.leave()
    devices.journal.close()
