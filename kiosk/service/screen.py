"""The staff's service screen: tests, counts, the report, the settings and shutting down.

It does no slow work itself. That goes to the loop as a `Think`.
"""

import math
import sqlite3
from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hardware.panel import Button, Pressed, Released
from kiosk.config.settings import Settings
from kiosk.errors import BadInput, Fault
from kiosk.model.events import Asked, Effect, Input, Shortcut, Think, Thought
from kiosk.model.picture import Control, Cue, Picture
from kiosk.model.text import verbatim
from kiosk.report.period import ALL, Period
from kiosk.service import actions as service_actions
from kiosk.service import pages
from kiosk.service.pages import STOP, Action, Item, MenuPage, Page, TextPage, entry
from kiosk.service.panel_tests import PRESS_SECONDS, ButtonCheck, LampCheck, Seen
from kiosk.service.settings_pages import SettingsPages
from kiosk.system.machine import Machine

IDLE_SECONDS = 300
RESULT_SECONDS = 1.5  # ignore presses this long, so an extra "yes" cannot close the result
LAMP_ANSWERS = {Seen.NO: "No", Seen.ANOTHER: "Another lamp is lit instead"}


class BusyPage(NamedTuple):
    """The page that is shown while work is done in the background."""

    heading: str
    question: Think
    then: Callable[[list[str]], object]

    def handle(self, event: Input, now: float) -> None:
        pass

    def picture(self) -> Picture:
        return pages.notes_picture(self.heading, ["One moment…"], "Please wait.", [])


class ServiceScreen:
    """`apply` makes the exhibit use new settings. `local_time` gives `None` if it may be wrong."""

    def __init__(
        self,
        settings: Settings,
        records: Path | None,
        faults: Callable[[], Sequence[str]],
        stuck: Callable[[], Sequence[Button]],
        now: float,
        machine: Machine | None = None,
        *,
        apply: Callable[[Settings], object] = lambda settings: None,
        local_time: Callable[[], datetime | None] = lambda: None,
        saves_settings: bool = True,
    ) -> None:
        self.done, self.saves_settings = False, saves_settings
        self.settings, self._apply, self.local_time = settings, apply, local_time
        self._records, self._faults, self._stuck = records, faults, stuck
        self._machine = machine or Machine()
        self._now = self._touched = now
        self._held: set[Button] = set()
        self._effects: list[Effect] = []
        self._back: Action = self._main_menu
        self._page: Page | ButtonCheck
        self._read_clock()
        self._main_menu()

    def step(self, event: Input | Thought | None, now: float) -> list[Effect]:
        self._now, self._effects = now, []
        if isinstance(event, Pressed):
            self._held.add(event.button)
        elif isinstance(event, Released):
            self._held.discard(event.button)
        if event is not None:
            self._touched = now

        if now >= self._clock_changes_at or isinstance(event, Thought):
            self._read_clock()

        page = self._page
        if isinstance(page, ButtonCheck):
            if event in (Asked(pages.CANCEL), Asked(Shortcut.BACK)):
                self._back()
            else:
                page.step(event if isinstance(event, Pressed | Released) else None, now)
                self._follow_buttons(page)
        elif isinstance(event, Thought):
            if isinstance(page, BusyPage) and event.question is page.question:
                page.then(event.answer)
        elif event is not None:
            page.handle(event, now)

        self.done |= now >= self._touched + IDLE_SECONDS
        return self._effects

    def deadline(self, now: float) -> float:
        moments = [self._touched + IDLE_SECONDS, self._clock_changes_at]
        if isinstance(self._page, ButtonCheck):
            moments.append(self._page.deadline)
        return min((moment for moment in moments if moment > now), default=math.inf)

    def picture(self, now: float) -> Picture:
        if isinstance(self._page, ButtonCheck):
            # No button is drawn, since a touch on it would count as a press of the real one.
            picture = pages.notes_picture(
                "Button test",
                [self._page.question or ""],
                f"A button that does not answer in {PRESS_SECONDS} s is skipped.",
                [Control(None, verbatim(STOP), action=pages.CANCEL)],
            )
        else:
            picture = self._page.picture()
        return picture._replace(held=frozenset(self._held), footer=verbatim(self._clock_words))

    def show(self, page: Page) -> None:
        self._page = page

    def use(self, settings: Settings) -> None:
        if settings.sound.volume != self.settings.sound.volume:
            self._effects.append(Cue.WIN)  # so that staff hear the new volume
        self.settings = settings
        self._apply(settings)

    def in_background(
        self, heading: str, work: Callable[[], list[str]], then: Callable[[list[str]], object]
    ) -> None:
        question = Think(partial(_attempt, work))
        self._effects.append(question)
        self._page = BusyPage(heading, question, then)

    def _main_menu(self) -> None:
        set_clock = partial(service_actions.set_clock, self._machine)
        lines = [
            entry("Tests", self._tests_menu),
            entry("Counts, faults and the report", self._records_menu),
            entry("Settings", SettingsPages(self, self._main_menu, set_clock).open),
        ]
        if not self.settings.simulated:
            lines.append(entry("Shut down", self._shutdown_menu))
        heading = f"Faults since the start: {len(self._all_faults()) or 'none'}"
        leave = entry("Leave", self._leave)
        self._page = MenuPage(self.settings.cabinet, heading, lambda: lines, leave)

    def _tests_menu(self) -> None:
        health = partial(service_actions.health, self._machine, self.settings, self._records)
        of_cabinet = (
            entry("Lamps", lambda: self._follow_lamps(LampCheck(self.settings.lamps))),
            entry("Buttons", self._test_buttons),
            self._task("The computer", health),
        )
        self._submenu(
            "Tests",
            *(() if self.settings.simulated else of_cabinet),
            self._task("The logo, font and cards", partial(service_actions.theme, self.settings)),
        )

    def _records_menu(self) -> None:
        counts = partial(service_actions.counts, self._records)
        save = partial(service_actions.save_report, self._machine, self.settings, self._records)
        place = "in Documents" if self.settings.simulated else "to a USB stick"
        self._submenu(
            "Counts, faults and the report",
            self._for_period("Counts", counts),
            entry("Faults", lambda: self._read("Faults", self._all_faults() or ["None."])),
            self._for_period(f"Save the report {place}", save),
        )

    def _for_period(self, label: str, work: Callable[[Period], list[str]]) -> Item:
        """A menu line that asks for a period, and then does `work` for that period."""

        def ask() -> None:
            local = self.local_time()
            today = local.date() if local else date.today()
            this, last = Period.this_month(today), Period.last_month(today)
            periods = {
                "All the records": ALL,
                f"This month, {this.first:%B %Y}": this,
                f"Last month, {last.first:%B %Y}": last,
            }
            lines = [self._task(name, partial(work, days)) for name, days in periods.items()]
            back = entry("Back", self._back)
            self._page = MenuPage(self.settings.cabinet, label, lambda: lines, back)

        return entry(label, ask)

    def _shutdown_menu(self) -> None:
        # "Shut down now" is on a different row from the line that opens this menu, so a double
        # press cannot shut the computer down.
        self._submenu(
            "Shut down? To start again, switch the power off and on.",
            self._task("Shut down now", partial(service_actions.shut_down, self._machine)),
        )

    def _submenu(self, heading: str, *lines: Item) -> None:
        back = entry("Back", self._main_menu)
        self._page = MenuPage(self.settings.cabinet, heading, lambda: lines, back)
        self._back = partial(self.show, self._page)

    def _leave(self) -> None:
        self.done = True

    def _all_faults(self) -> list[str]:
        return [*(f"The {button} button is stuck." for button in self._stuck()), *self._faults()]

    def _read_clock(self) -> None:
        known = self.local_time()
        local = known or datetime.now()
        self._clock_words = f"{local:%a %d %b %Y, %H:%M}" + ("" if known else " (may be wrong)")
        self._clock_changes_at = self._now + 60 - local.second

    def _follow_lamps(self, check: LampCheck) -> None:
        def answer(seen: Seen) -> None:
            check.answer(seen)
            self._follow_lamps(check)

        if not (question := check.question):
            all_well = "Every lamp works." if check.lamps else "The settings have no lamps."
            self._read("Lamp test", check.problems or [all_well], self._now + RESULT_SECONDS)
            return
        lines = [
            entry(label, partial(answer, seen))
            for seen, label in LAMP_ANSWERS.items()
            if seen in question.answers
        ]
        self._page = MenuPage(
            self.settings.cabinet,
            question.words,
            lambda: lines,
            entry("Yes", partial(answer, Seen.YES)),
            "Look at the cabinet. Press go for yes.",
            entry(STOP, self._back),
            question.frame,
        )

    def _test_buttons(self) -> None:
        self._follow_buttons(ButtonCheck(self.settings.buttons, self._stuck(), self._now))

    def _follow_buttons(self, check: ButtonCheck) -> None:
        self._page = check
        if not check.question:
            self._read("Button test", check.problems or ["Every button works."])

    def _task(self, label: str, work: Callable[[], list[str]]) -> Item:
        """A line that does `work` in the background, and shows the text that it returns."""
        return entry(label, lambda: self.in_background(label, work, partial(self._read, label)))

    def _read(self, heading: str, lines: Sequence[str], ignore_until: float = -math.inf) -> None:
        self._page = TextPage(self.settings.cabinet, heading, lines, self._back, ignore_until)


def _attempt(work: Callable[[], list[str]]) -> list[str]:
    try:
        return work()
    except (BadInput, Fault, OSError, sqlite3.Error) as error:
        return ["That did not work.", str(error)]
