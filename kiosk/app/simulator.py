"""`simulate` in a window: the screen alone or, with `--cabinet`, a whole cabinet on mock pins."""

import logging
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from hardware.display.window import Window
from hardware.mock.cabinet import MockCabinet
from hardware.panel import HardwareFault
from kiosk.app import live
from kiosk.app.display_thread import add_display, make_window
from kiosk.app.exhibit import Exhibit
from kiosk.app.faults import FaultLog, fault_log
from kiosk.cabinet.bench import Bench
from kiosk.cabinet.screen import CabinetDisplay
from kiosk.config.load import FILE_NAME
from kiosk.config.settings import Settings
from kiosk.errors import BadInput
from kiosk.model.events import Input, Order
from kiosk.model.picture import Cue
from kiosk.records.place import records_path
from kiosk.views.display import Display
from kiosk.views.sound import Sounds

LOOK_SECONDS = 0.25  # between two looks at the settings file

log = logging.getLogger(__name__)


class SettingsWatch:
    """Reads the file when it has changed and then rested, since an editor saves it in steps."""

    def __init__(self, read: Callable[[], Settings], settings: Settings) -> None:
        self._read, self.path = read, settings.source or Path(FILE_NAME)
        self._in_use = self._seen = self._stamp()
        self._look_at = 0.0
        self.unused: Settings | None = settings  # read, and not yet in a running exhibit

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
        self.unused = self._read()
        return self.unused


def run_simulator(
    first: Settings,
    read: Callable[[], Settings],
    seed: int | None,
    opening: Sequence[Input],
    *,
    cabinet: bool,
    full_screen: bool,
    display: int | None,
) -> bool:
    """Returns False at once if there is no display. The `opening` events come before any press.

    A cabinet is built again whenever good settings are saved.
    """
    watch = SettingsWatch(read, first)
    if cabinet:
        window = Window(first.exhibit.name, None, full_screen=full_screen, display=display)
    else:
        window = make_window(first, full_screen=full_screen, display=display)
    if not _open_window(window):
        return False
    while settings := watch.unused:
        watch.unused = None
        with fault_log() as faults, Exhibit(settings, seed, live.stoppable_clock()) as exhibit:
            kind = _add_cabinet(exhibit, faults, watch) if cabinet else Display
            records = records_path(settings.records.path, simulator=True)
            exhibit.add_staff_tools(records, faults.faults)
            live.keep_records(exhibit, faults, simulator=True)
            for event in opening:
                exhibit.clock.post(event)
            live.run(exhibit, add_display(exhibit, window, kind, simulator=True, can_quit=True))
    window.close()
    return True


def _open_window(window: Window) -> bool:
    """False if there is no display at all."""
    try:
        window.open()
    except HardwareFault:
        return False
    if (window.display or 1) > (found := window.monitors):
        window.close()
        raise BadInput(
            f"There is no monitor {window.display}: this computer shows {found}. Connect it, and "
            "set the desktop to extend, not to mirror."
        )
    return True


def _add_cabinet(
    exhibit: Exhibit, faults: FaultLog, watch: SettingsWatch
) -> Callable[..., Display]:
    """Wire the exhibit to mock pins. Returns the kind of display that draws them."""
    settings = exhibit.settings
    for warning in settings.warnings:
        log.warning("%s", warning)
    cabinet = MockCabinet(settings.buttons.pins, settings.buttons.key_switch, settings.lamps)
    exhibit.add_pins(cabinet.factory)
    bench = Bench(settings, cabinet, faults.faults)
    exhibit.on_new_settings.append(lambda: setattr(bench, "settings", exhibit.settings))

    def follow_the_file(now: float) -> None:
        try:
            if watch.saved(now):
                exhibit.clock.post(Order.STOP)
        except BadInput as mistake:
            bench.mistake = str(mistake).replace(str(watch.path), watch.path.name)
            print(mistake, file=sys.stderr)

    jobs: list[Callable[[float], None]] = [follow_the_file]
    if settings.lamps.has_relays:
        jobs.append(relay_clicks(exhibit, cabinet))
    return partial(CabinetDisplay, bench, jobs)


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
