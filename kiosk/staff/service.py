"""The staff's screen, behind the key switch.

Three row buttons and `go` reach all of it, and nothing here touches the world: slow work goes
out to the loop as a `Think`.
"""

import math
import sqlite3
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hardware.panel import ROW_BUTTONS, Button, Frame, Pressed, Released
from kiosk.config.settings import Settings
from kiosk.errors import BadInput, Fault
from kiosk.model.events import Asked, Effect, Input, Think, Thought
from kiosk.model.picture import Control, Line, Menu, Notes, Picture
from kiosk.model.text import verbatim
from kiosk.staff import service_actions
from kiosk.staff.machine import Machine
from kiosk.staff.panel_tests import PRESS_SECONDS, ButtonCheck, LampCheck, Seen

IDLE_SECONDS = 300
DEAF_SECONDS = 1.5  # or one "yes" too many would dismiss the lamp test's result
PAGE_LINES = 8
LINE_LETTERS = 60  # roughly where the screen wraps a note
STOP = Control(None, verbatim("Stop the test"), action="stop")
LAMP_ANSWERS = {Seen.NO: "No", Seen.ANOTHER: "Another lamp is lit instead"}

Action = Callable[[], object]


class Choice(NamedTuple):
    label: str
    act: Action


class Choosing(NamedTuple):
    """A menu: a choice for each row button, from the top, and one for `go`."""

    heading: str
    rows: tuple[Choice, ...]
    go: Choice
    prompt: str = "Press a row's button."
    lamps: Frame = Frame()
    testing: bool = False


class Reading(NamedTuple):
    heading: str
    pages: list[list[str]]
    page: int = 0
    deaf_until: float = -math.inf


@dataclass(frozen=True)
class Waiting:
    heading: str
    question: Think


class ServiceScreen:
    def __init__(
        self,
        settings: Settings,
        records: Path | None,
        faults: Callable[[], Sequence[str]],
        stuck: Callable[[], Sequence[Button]],
        now: float,
        machine: Machine | None = None,
    ) -> None:
        self.done = False
        self._settings, self._records, self._faults, self._stuck = settings, records, faults, stuck
        self._machine = machine or Machine()
        self._now = self._touched = now
        self._held: set[Button] = set()
        self._effects: list[Effect] = []
        self._back: Action = self._main_menu
        self._page: Choosing | Reading | Waiting | ButtonCheck
        self._main_menu()

    def step(self, event: Input | Thought | None, now: float) -> list[Effect]:
        self._now, self._effects = now, []
        if isinstance(event, Pressed):
            self._held.add(event.button)
        elif isinstance(event, Released):
            self._held.discard(event.button)
        if event is not None:
            self._touched = now

        match self._page, event:
            case ((ButtonCheck() | Choosing(testing=True)), Asked(STOP.action)):
                self._back()
            case ButtonCheck() as check, _:
                check.step(event if isinstance(event, Pressed | Released) else None, now)
                self._follow_buttons(check)
            case Waiting(heading, question), Thought(asked, lines) if asked is question:
                self._read(heading, lines)
            case Choosing() as menu, Pressed(button):
                choices = dict(zip(ROW_BUTTONS, menu.rows, strict=False)) | {Button.GO: menu.go}
                if button in choices:
                    choices[button].act()
            case Reading() as reading, Pressed(button) if now >= reading.deaf_until:
                self._turn_page(reading, button)

        self.done |= now >= self._touched + IDLE_SECONDS
        return self._effects

    def deadline(self, now: float) -> float:
        moments = [self._touched + IDLE_SECONDS]
        if isinstance(self._page, ButtonCheck):
            moments.append(self._page.deadline)
        return min((moment for moment in moments if moment > now), default=math.inf)

    def picture(self, now: float) -> Picture:
        match self._page:
            case Choosing(heading, rows, go, prompt, lamps, testing):
                labels = (verbatim(choice.label) for choice in rows)
                menu = Menu(tuple(map(Line, ROW_BUTTONS, labels)))
                controls = [_go(go.label), *[STOP] * testing]
                return self._picture(heading, menu, prompt, controls)._replace(lamps=lamps)
            case Reading(heading, pages, page):
                controls = [_go("Next page" if page + 1 < len(pages) else "Back")]
                if page and self._settings.cabinet.has_less:
                    controls.insert(0, Control(Button.LESS, verbatim("Page before")))
                prompt = f"Page {page + 1} of {len(pages)}."
                return self._picture(heading, _notes(pages[page]), prompt, controls)
            case Waiting(heading):
                return self._picture(heading, _notes(["One moment…"]), "Please wait.", [])
            case ButtonCheck() as check:
                # No button is drawn, since a touch on it would pass for the real one.
                notes = _notes([check.question or ""])
                prompt = f"A button that gives no sign in {PRESS_SECONDS} s is passed over."
                return self._picture("Button test", notes, prompt, [STOP])

    def _picture(
        self, heading: str, body: Menu | Notes, prompt: str, controls: list[Control]
    ) -> Picture:
        return Picture(
            phase="service",
            lamps=Frame(),
            body=body,
            prompt=verbatim(prompt),
            heading=verbatim(heading),
            title=verbatim("Service"),
            controls=tuple(controls),
            held=frozenset(self._held),
        )

    def _main_menu(self) -> None:
        rows = (
            Choice("Tests", self._tests_menu),
            Choice("Counts, faults and the report", self._records_menu),
            Choice("Shut down", self._shutdown_menu),
        )
        faults = len(self._all_faults())
        heading = f"Faults since the start: {faults or 'none'}"
        self._page = Choosing(heading, rows, Choice("Leave", self._leave))

    def _tests_menu(self) -> None:
        health = partial(service_actions.health, self._machine, self._settings, self._records)
        self._submenu(
            "Tests",
            Choice("Lamps", lambda: self._follow_lamps(LampCheck(self._settings.lamps))),
            Choice("Buttons", self._test_buttons),
            self._errand("The computer", health),
        )

    def _records_menu(self) -> None:
        save = partial(service_actions.save_report, self._machine, self._settings, self._records)
        self._submenu(
            "Counts, faults and the report",
            self._errand("Counts", partial(service_actions.counts, self._records)),
            Choice("Faults", lambda: self._read("Faults", self._all_faults() or ["None."])),
            self._errand("Save the report to a USB stick", save),
        )

    def _shutdown_menu(self) -> None:
        # The yes is on another row than the one that led here, so a double press does nothing.
        self._submenu(
            "Shut down? To start again, switch off and on at the wall.",
            self._errand("Shut down now", partial(service_actions.shut_down, self._machine)),
        )

    def _submenu(self, heading: str, *rows: Choice) -> None:
        self._page = Choosing(heading, rows, Choice("Back", self._main_menu))
        self._back = partial(self._submenu, heading, *rows)

    def _leave(self) -> None:
        self.done = True

    def _all_faults(self) -> list[str]:
        return [*(f"The {button} button is stuck." for button in self._stuck()), *self._faults()]

    def _follow_lamps(self, check: LampCheck) -> None:
        def answer(seen: Seen) -> None:
            check.answer(seen)
            self._follow_lamps(check)

        if not (question := check.question):
            all_well = "Every lamp works." if check.lamps else "The settings have no lamps."
            pages = _paginate(check.problems or [all_well])
            self._page = Reading("Lamp test", pages, deaf_until=self._now + DEAF_SECONDS)
            return
        rows = tuple(
            Choice(label, partial(answer, seen))
            for seen, label in LAMP_ANSWERS.items()
            if seen in question.answers
        )
        yes = Choice("Yes", partial(answer, Seen.YES))
        prompt = "Look at the cabinet. Press go for yes."
        self._page = Choosing(question.words, rows, yes, prompt, question.frame, testing=True)

    def _test_buttons(self) -> None:
        self._follow_buttons(ButtonCheck(self._settings.buttons, self._stuck(), self._now))

    def _follow_buttons(self, check: ButtonCheck) -> None:
        self._page = check
        if not check.question:
            self._read("Button test", check.problems or ["Every button works."])

    def _errand(self, label: str, errand: Callable[[], list[str]]) -> Choice:
        def send() -> None:
            question = Think(partial(_attempt, errand))
            self._effects.append(question)
            self._page = Waiting(label, question)

        return Choice(label, send)

    def _read(self, heading: str, lines: Sequence[str]) -> None:
        self._page = Reading(heading, _paginate(lines))

    def _turn_page(self, reading: Reading, button: Button) -> None:
        if button is Button.LESS:
            self._page = reading._replace(page=max(0, reading.page - 1))
        elif button is Button.GO and reading.page + 1 < len(reading.pages):
            self._page = reading._replace(page=reading.page + 1)
        elif button is Button.GO:
            self._back()


def _attempt(errand: Callable[[], list[str]]) -> list[str]:
    try:
        return errand()
    except (BadInput, Fault, OSError, sqlite3.Error) as error:
        return ["That did not work.", str(error)]


def _paginate(notes: Sequence[str]) -> list[list[str]]:
    """Whole notes to a page, as far as they fit; one that is longer than a page is cut up."""
    pages: list[list[str]] = [[]]
    room = PAGE_LINES
    for note in notes:
        for piece in textwrap.wrap(note, LINE_LETTERS * (PAGE_LINES - 2)):
            height = len(textwrap.wrap(piece, LINE_LETTERS))
            if height > room:
                pages.append([])
                room = PAGE_LINES
            pages[-1].append(piece)
            room -= height
    return pages


def _notes(lines: Sequence[str]) -> Notes:
    return Notes(tuple(map(verbatim, lines)))


def _go(label: str) -> Control:
    return Control(Button.GO, verbatim(label), bright=True)
