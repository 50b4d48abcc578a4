"""The loop with its devices and settings. The settings can be changed while it runs."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from hardware.panel import Button, KeyTurned, Voice
from kiosk.app.clocks import Clock
from kiosk.app.devices import Devices
from kiosk.app.faulty_buttons import FaultyButtons
from kiosk.app.loop import Loop, Service
from kiosk.app.opening import LocalTime, check_opening_hours
from kiosk.app.parts import load_languages, make_visit
from kiosk.config.load import OUTPUTS_OFF
from kiosk.config.settings import Settings
from kiosk.model.text import say
from kiosk.service.door import Door
from kiosk.views.speech import Narrator


class Exhibit(ExitStack):
    """It starts with no devices. Add each to `devices`, and to this `ExitStack` to close it."""

    def __init__(self, settings: Settings, seed: int | None, clock: Clock) -> None:
        super().__init__()
        self.settings, self.clock = settings, clock
        self.languages = load_languages(settings)
        self.local_time: LocalTime = lambda: None
        self.devices = Devices()
        self.on_new_settings: list[Callable[[], None]] = []
        visit = make_visit(settings, self.languages, seed, clock.now())
        self.loop = Loop(clock, visit, self.devices)
        self.loop.local_time = lambda: self.local_time()
        self.loop.opening = lambda: check_opening_hours(self.settings.hours, self.local_time)
        if OUTPUTS_OFF in settings.warnings:
            self.loop.notice = say("The cabinet’s lamps are off: the settings have a mistake.")

    def apply(self, settings: Settings) -> None:
        """Use new settings from now on. Call it on the loop's thread.

        The visit starts again, and an open service screen stays open. A change to the pins, the
        lamps, the records, the screen's size or the sound card needs a restart.
        """
        self.settings, self.languages = settings, load_languages(settings)
        seed = self.loop.visit.seed
        self.loop.replace_visit(make_visit(settings, self.languages, seed, self.clock.now()))
        for listener in self.on_new_settings:
            listener()

    def add_voice(self, voice: Voice) -> None:
        narrator = Narrator(voice, self.languages)
        self.on_new_settings.append(lambda: setattr(narrator, "languages", self.languages))
        self.loop.on_picture.append(narrator.follow)
        self.devices.voice = voice

    def add_staff_tools(self, records: Path | None, faults: Callable[[], list[str]]) -> None:
        """Add the service screen, its code, and the watch for faulty buttons."""

        def stuck() -> list[Button]:
            return self.devices.buttons.stuck(self.clock.now()) if self.devices.buttons else []

        def open_service(now: float) -> Service:
            from kiosk.service.screen import ServiceScreen

            return ServiceScreen(
                self.settings,
                records,
                faults,
                stuck,
                now,
                apply=self.apply,
                local_time=self.loop.local_time,
            )

        self.loop.service = open_service
        if code := self.settings.service.code:
            unlock = partial(self.clock.post, KeyTurned(on=True))
            self.loop.door = Door(code, unlock, in_any_phase=self.settings.exhibit.presenter)
        # A teacher may press only one key for many minutes, to step through an explanation.
        if not (self.settings.exhibit.presenter or self.settings.simulated):
            self.loop.faulty_buttons = FaultyButtons()
