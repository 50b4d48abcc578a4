"""The loop in real time, and the exhibit on its pins."""

import faulthandler
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from hardware.audio.voice import EspeakVoice, how_to_install, missing_packages
from hardware.gpio.pins import NO_GPIO, open_pins
from hardware.guard import guarded
from hardware.panel import HardwareFault
from hardware.part import Part
from hardware.system.clock import clock_is_right, set_by_network, system_time
from hardware.system.watchdog import Watchdog
from kiosk.app.clocks import RealClock
from kiosk.app.exhibit import Exhibit
from kiosk.app.faults import FaultLog
from kiosk.config.settings import Settings
from kiosk.model.events import Order
from kiosk.records.place import records_path
from kiosk.records.recorder import Recorder
from kiosk.replay.journal import Journal
from kiosk.views.sound import Sounds

if TYPE_CHECKING:
    from kiosk.app.display_thread import DisplayThread

# With Python's default, a press could wait 5 ms for another thread.
THREAD_SWITCH_SECONDS = 0.0002
FAULTS_IN_STATUS = 5
FIRST_FRAME_SECONDS = 90  # as long as systemd waits for a start

log = logging.getLogger(__name__)


def run_exhibit(
    settings: Settings,
    seed: int | None,
    faults: FaultLog,
    keep_as_good: Callable[[], None] | None = None,
) -> None:
    """`keep_as_good` is called once the exhibit runs with all its pins."""
    as_service = "NOTIFY_SOCKET" in os.environ
    with guarded(settings.lamps) as guard, Exhibit(settings, seed, stoppable_clock()) as exhibit:
        devices, exhibit.local_time = exhibit.devices, system_time
        devices.guard = guard
        if settings.pin_jobs:
            _add_pins(exhibit, keep_trying=as_service)
        watchdog = devices.watchdog = Watchdog(os.environ)
        faults.subscribe(lambda _: watchdog.status(" | ".join(faults.faults()[-FAULTS_IN_STATUS:])))
        if ram_folder := os.environ.get("RUNTIME_DIRECTORY"):
            exhibit.loop.journal = Journal(Path(ram_folder) / "visit.txt")
        exhibit.add_staff_tools(records_path(settings.records.path, simulator=False), faults.faults)
        keep_records(exhibit, faults, simulator=False)
        display = None
        if settings.screen.enabled or settings.gamepad.map:
            from kiosk.app.display_thread import add_display, make_window  # imports pygame

            window = make_window(settings, full_screen=True)
            exhibit.callback(window.close)
            display = add_display(exhibit, window, simulator=False, can_quit=not as_service)
        run(exhibit, display, keep_as_good)


def keep_records(exhibit: Exhibit, faults: FaultLog, *, simulator: bool) -> None:
    settings = exhibit.settings
    if simulator:  # it has no opening hours, and needs the date only for today's score
        exhibit.loop.local_time = system_time
    if not settings.records.enabled:
        return
    path = records_path(settings.records.path, simulator=simulator)
    recorder = Recorder(
        path, settings.exhibit.name, clock_synced=set_by_network, clock_right=clock_is_right()
    )
    exhibit.callback(recorder.close)
    faults.subscribe(recorder.note_fault)
    exhibit.devices.records = recorder


def stoppable_clock() -> RealClock:
    clock = RealClock()
    endings = [signal.SIGTERM, signal.SIGINT]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        endings.append(signal.SIGHUP)
    for number in endings:
        # On a new thread, because the signal may interrupt a thread that holds the queue's lock.
        signal.signal(number, lambda *_: Thread(target=clock.post, args=[Order.STOP]).start())
    return clock


def _add_pins(exhibit: Exhibit, *, keep_trying: bool) -> None:
    try:
        exhibit.add_pins(open_pins())
    except HardwareFault as fault:
        if str(fault) == NO_GPIO or not keep_trying:
            raise
        pins = Part("its lamps and buttons", lambda: exhibit.add_pins(open_pins()), is_slow=True)
        exhibit.devices.parts.append(pins)


def _add_sound(exhibit: Exhibit) -> None:
    def volume() -> int:
        return exhibit.settings.sound.volume if exhibit.settings.sound.enabled else 0

    sounds = Sounds(volume(), exhibit.settings.sound.card)
    exhibit.callback(sounds.close)
    exhibit.on_new_settings.append(lambda: sounds.set_volume(volume()))
    exhibit.devices.play = sounds.play
    exhibit.loop.on_picture.append(sounds.follow)
    voice = EspeakVoice(sounds.speaker, exhibit.clock.now)
    exhibit.callback(voice.close)
    exhibit.add_voice(voice)
    _warn_of_missing_programs(exhibit)
    exhibit.on_new_settings.append(lambda: _warn_of_missing_programs(exhibit))


def _warn_of_missing_programs(exhibit: Exhibit) -> None:
    speaks = exhibit.settings.sound.speech_in_use != "off"
    if speaks and (packages := missing_packages(tuple(exhibit.languages.names))):
        log.warning("A program for speech is missing. %s", how_to_install(" ".join(packages)))


def run(
    exhibit: Exhibit,
    display: "DisplayThread | None",
    keep_as_good: Callable[[], None] | None = None,
) -> None:
    loop, devices = exhibit.loop, exhibit.devices
    _add_sound(exhibit)
    if sys.stderr is sys.__stderr__ is not None:
        faulthandler.enable()  # when the watchdog ends a hung loop, the log shows where it hung
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    gc.freeze()  # a full garbage collection of all imported objects would delay a press
    loop.run(until=exhibit.clock.now())
    if display:
        devices.guard.allow("loop", FIRST_FRAME_SECONDS)
        display.run_once()
    if keep_as_good:
        loop.when_all_works = Thread(target=keep_as_good, name="last good").start
    loop.run(until=exhibit.clock.now())
    devices.watchdog.ready()
    if display:
        display.run_beside(loop.run)
    else:
        loop.run()
    devices.watchdog.stopping()
    loop.leave()
    loop.journal.close()
