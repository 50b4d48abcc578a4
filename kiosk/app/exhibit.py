"""The loop with its devices and settings. The settings can be changed while it runs."""

import math
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import datetime
from functools import partial
from pathlib import Path

from gpiozero import Factory

from hardware.buttons import Buttons
from hardware.lamps import open_lamps
from hardware.panel import Button, KeyTurned, Voice
from hardware.part import Part
from hardware.token_pin import TokenPin
from kiosk.app.clocks import Clock
from kiosk.app.faulty_buttons import FaultyButtons
from kiosk.app.loop import Loop, Service
from kiosk.app.parts import load_languages, make_visit
from kiosk.config.load import OUTPUTS_OFF
from kiosk.config.settings import Settings
from kiosk.model.text import say
from kiosk.service.door import Door
from kiosk.views.speech import Narrator


class Exhibit(ExitStack):
    """It starts with no devices. Add each to `devices`, and to this `ExitStack` to close it."""

    saves_settings = True  # those that are changed on the service screen

    def __init__(self, settings: Settings, seed: int | None, clock: Clock) -> None:
        super().__init__()
        self.settings, self.clock = settings, clock
        self.languages = load_languages(settings)
        self.local_time: Callable[[], datetime | None] = lambda: None  # `None` if it may be wrong
        self.on_new_settings: list[Callable[[], None]] = []
        self.loop = Loop(clock, make_visit(settings, self.languages, seed, clock.now()))
        self.devices = self.loop.devices
        self.loop.local_time = lambda: self.local_time()
        self.loop.opening = self._check_opening_hours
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

    def _check_opening_hours(self) -> tuple[bool, float]:
        """A check every minute also notices summer time, and a clock that is set meanwhile."""
        if self.settings.hours.always_open:
            return True, math.inf
        if (local := self.local_time()) is None:
            return True, 60
        return self.settings.hours.is_open(local), 60 - local.second - local.microsecond / 1e6

    def add_pins(self, factory: Factory) -> None:
        """Add the lamps and the buttons. The loop opens each part, and retries those that fail."""
        lamps, wired, devices = self.settings.lamps, self.settings.buttons, self.devices

        def add_lamps() -> None:
            devices.lamps = self.enter_context(closing(open_lamps(lamps, factory)))

        def add_token() -> None:
            devices.token = self.enter_context(closing(TokenPin(lamps, factory)))

        self.callback(factory.close)
        buttons = Buttons(factory, wired.settle_ms / 1000, self.clock.now, self.clock.post)
        devices.buttons = self.enter_context(closing(buttons))
        if lamps.token is not None:
            devices.parts.append(Part("the token pin", add_token))
        devices.parts.append(Part("the lamps", add_lamps, is_slow=True))
        for button, pin in wired.pins.items():
            devices.parts.append(Part(f"the {button} button", partial(buttons.add, button, pin)))
        if (key := wired.key_switch) is not None:
            devices.parts.append(Part("the key switch", partial(buttons.add, None, key)))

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
                saves_settings=self.saves_settings,
            )

        self.loop.service = open_service
        if code := self.settings.service.code:
            unlock = partial(self.clock.post, KeyTurned(on=True))
            self.loop.door = Door(code, unlock, in_any_phase=self.settings.exhibit.presenter)
        # A teacher may press only one key for many minutes, to step through an explanation.
        if not (self.settings.exhibit.presenter or self.settings.simulated):
            self.loop.faulty_buttons = FaultyButtons()
