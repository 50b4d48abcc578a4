"""`simulate --cabinet`: the exhibit in real time on mock pins, with its cabinet in a window."""

import logging
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from hardware.display.window import Window
from hardware.mock.cabinet import MockCabinet
from kiosk.app import live
from kiosk.app.exhibit import Exhibit
from kiosk.app.faults import FaultLog, fault_log
from kiosk.cabinet.bench import Bench
from kiosk.cabinet.screen import CabinetDisplay
from kiosk.config.load import FILE_NAME
from kiosk.config.settings import Settings
from kiosk.errors import BadInput, Fault
from kiosk.model.events import Input, Order
from kiosk.model.picture import Cue
from kiosk.records.place import records_path
from kiosk.views.sound import Sounds

LOOK_SECONDS = 0.25  # between two looks at the settings file

log = logging.getLogger(__name__)


class SettingsWatch:
    """Reads the file when it has changed and then rested, since an editor saves it in steps."""

    def __init__(self, read: Callable[[], Settings], settings: Settings) -> None:
        self._read, self.path = read, settings.source or Path(FILE_NAME)
        self._in_use = self._seen = self._stamp()
        self._look_at = 0.0

    def _stamp(self) -> tuple[int, int] | None:
        try:
            stat = self.path.stat()
        except OSError:
            return None
        return stat.st_mtime_ns, stat.st_size

    def saved(self, now: float) -> Settings | None:
        """The new settings, once for each save. Raises `BadInput` if they have a mistake."""
        if now < self._look_at:
            return None
        before, self._seen, self._look_at = self._seen, self._stamp(), now + LOOK_SECONDS
        if self._seen != before or self._seen in (self._in_use, None):
            return None
        self._in_use = self._seen
        return self._read()


def run_cabinet(
    first: Settings,
    read: Callable[[], Settings],
    seed: int | None,
    opening: Sequence[Input],
    *,
    full_screen: bool,
    display: int | None = None,
) -> None:
    """Builds the cabinet, and builds it again whenever good settings are saved."""
    settings: Settings | None = first
    watch = SettingsWatch(read, first)
    window = Window(first.exhibit.name, None, full_screen=full_screen, display=display)
    if not live.open_window(window):
        raise Fault("There is no display. For a picture, use the replay step: cabinet FILE.png")
    while settings:
        with fault_log() as faults, Exhibit(settings, seed, live.stoppable_clock()) as exhibit:
            for event in opening:
                exhibit.clock.post(event)
            settings = _play(exhibit, faults, window, watch)
    window.close()


def _play(
    exhibit: Exhibit, faults: FaultLog, window: Window, watch: SettingsWatch
) -> Settings | None:
    """Returns the settings that were saved, or `None` if the window was closed."""
    settings, saved = exhibit.settings, None
    for warning in settings.warnings:
        log.warning("%s", warning)
    cabinet = MockCabinet(settings.buttons.pins, settings.buttons.key_switch, settings.lamps)
    exhibit.add_pins(cabinet.factory)
    exhibit.add_staff_tools(records_path(settings.records.path, simulator=True), faults.faults)
    live.keep_records(exhibit, faults, simulator=True)
    bench = Bench(settings, cabinet, faults.faults)
    exhibit.on_new_settings.append(lambda: setattr(bench, "settings", exhibit.settings))

    def follow_the_file(now: float) -> None:
        nonlocal saved
        try:
            if new := watch.saved(now):
                saved = new
                exhibit.clock.post(Order.STOP)
        except BadInput as mistake:
            bench.mistake = str(mistake).replace(str(watch.path), watch.path.name)
            print(mistake, file=sys.stderr)

    jobs: list[Callable[[float], None]] = [follow_the_file]
    if settings.lamps.has_relays:
        jobs.append(relay_clicks(exhibit, cabinet))
    kind = partial(CabinetDisplay, bench, jobs)
    live.run(exhibit, live.add_display(exhibit, window, kind, simulator=True, can_quit=True))
    return saved


def relay_clicks(exhibit: Exhibit, cabinet: MockCabinet) -> Callable[[float], None]:
    """Relays are heard even where the exhibit's own sound is switched off."""
    sound, closed = exhibit.settings.sound, cabinet.chip.colours
    own = Sounds(sound.volume)
    exhibit.callback(own.close)

    def click(now: float) -> None:
        nonlocal closed
        before, closed = closed, cabinet.chip.colours
        play = exhibit.devices.play if exhibit.settings.sound.enabled else own.play
        if play and closed != before:
            play(Cue.RELAY)

    return click
