"""The service screen's pages for the clock, and for each setting whose definition has a label."""

from calendar import month_name
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from operator import setitem
from typing import Protocol

from kiosk.config import forms, screen_changes
from kiosk.config.option import Key
from kiosk.config.settings import OPTION_OF, Settings
from kiosk.errors import BadInput
from kiosk.model.text import verbatim
from kiosk.service.pages import Action, Item, MenuPage, Page, TextPage, entry

NAMES = {"hours": "Hours and the clock"}
NOT_SAVED = "The change works now, but it could not be saved. It is lost at the next start."
YEARS = range(2025, 2065)
CLOCK_FIELDS: dict[str, Sequence[object]] = {
    "Year": YEARS,
    "Month": month_name[1:],
    "Day": range(1, 32),
    "Hour": [f"{hour:02}" for hour in range(24)],
    # In two lines, because one button would need up to 59 presses.
    "Minutes": [f"{tens}0" for tens in range(6)],
    "Plus minutes": range(10),
}

SetClock = Callable[[datetime], list[str]]


class Host(Protocol):
    """What these pages need from the service screen."""

    settings: Settings
    saves_settings: bool
    local_time: Callable[[], datetime | None]

    def show(self, page: Page) -> None: ...

    def use(self, settings: Settings) -> None: ...

    def in_background(
        self, heading: str, work: Callable[[], list[str]], then: Callable[[list[str]], object]
    ) -> None: ...


def selector(label: str, values: Sequence[str], picks: list[int], at: int) -> Item:
    """A line of a menu that has one of several values. Its choice is kept in `picks[at]`."""
    pick = partial(setitem, picks, at)
    return Item(verbatim(label), pick, tuple(map(verbatim, values)), picks[at])


class SettingsPages:
    def __init__(self, host: Host, back: Action, set_clock: SetClock) -> None:
        self._host, self._set_clock = host, set_clock
        self._cabinet = host.settings.cabinet
        self._keys: dict[str, list[Key]] = {}
        for key in screen_changes.ON_SCREEN.values():
            self._keys.setdefault(key[0], []).append(key)
        if host.settings.simulated:
            del self._keys["hours"]  # the simulator never sleeps
        self._top = MenuPage(self._cabinet, "Settings", self._sections, entry("Back", back))

    def open(self) -> None:
        self._host.show(self._top)

    def _sections(self) -> list[Item]:
        lines = [entry(NAMES.get(n, n.title()), partial(self._section, n)) for n in self._keys]
        if self._host.settings.screen_changes:
            lines.append(entry("Undo all changes made on this screen", self._ask_undo))
        return lines

    def _section(self, section: str) -> None:
        back = partial(self._section, section)

        def lines() -> list[Item]:
            clock = entry("Set the clock", partial(_ask_time, self._host, self._set_clock, back))
            return ([clock] if section == "hours" else []) + [
                entry(self._summary(key), partial(self._edit, key, page))
                for key in self._keys[section]
            ]

        heading = f"Settings: {section}"
        if section == "hours" and not self._host.local_time():
            heading = "Opening hours are not in use until you set the clock."
        page = MenuPage(self._cabinet, heading, lines, entry("Back", self.open))
        self._host.show(page)

    def _summary(self, key: Key) -> str:
        settings = self._host.settings
        origin = " (set here)" if key in settings.screen_changes else ""
        return f"{OPTION_OF[key].label}: {forms.describe(settings, key)}{origin}"

    def _edit(self, key: Key, parent: MenuPage) -> None:
        form = forms.form(self._host.settings, key)
        picks = [field.chosen for field in form.fields]
        back = partial(self._host.show, parent)

        def lines() -> list[Item]:
            fields = enumerate(form.fields[: form.shown(picks)])
            selectors = (selector(field.label, field.values, picks, at) for at, field in fields)
            return [*selectors, entry("Cancel", back)]

        def save() -> None:
            if picks == [field.chosen for field in form.fields]:
                back()
                return
            value = form.value(picks)
            try:
                settings = screen_changes.with_changes(self._host.settings, {key: value})
            except BadInput as conflict:
                self._host.show(TextPage(self._cabinet, "Not changed", [str(conflict)], back))
            else:
                self._change(settings, partial(screen_changes.save, settings, key), parent)

        heading = OPTION_OF[key].help.replace("Left out:", "Not set:")
        go = entry("Save", save)
        self._host.show(MenuPage(self._cabinet, heading, lines, go, "Choose, and then save."))

    def _ask_undo(self) -> None:
        def undo() -> None:
            file = self._host.settings.from_file or self._host.settings
            self._change(file, partial(screen_changes.forget_all, file.source), self._top)

        def lines() -> list[Item]:
            return [selector("Undo", ("no", "yes"), picks, 0), entry("Cancel", self.open)]

        heading = "Undo all changes made on this screen, and use only the settings file?"
        picks = [0]
        done = entry("Continue", lambda: undo() if picks[0] else self.open())
        self._host.show(MenuPage(self._cabinet, heading, lines, done, "Choose, and then continue."))

    def _change(self, settings: Settings, store: Action, parent: MenuPage) -> None:
        def store_and_list_errors() -> list[str]:
            try:
                if self._host.saves_settings:
                    store()
            except OSError as error:
                return [NOT_SAVED, f"{screen_changes.path()}: {error.strerror}."]
            return []

        def show_result(problem: list[str]) -> None:
            back = partial(self._host.show, parent)
            parent.news = None if problem else "Saved."
            page = TextPage(self._cabinet, "Not saved", problem, back) if problem else parent
            self._host.show(page)

        self._host.use(settings)
        self._host.in_background("Saving", store_and_list_errors, show_result)


def _ask_time(host: Host, set_clock: SetClock, back: Action) -> None:
    """First the date, and then the time of day."""
    now = host.local_time() or datetime.now()
    year = YEARS.index(now.year) if now.year in YEARS else 0
    picks = [year, now.month - 1, now.day - 1, now.hour, *divmod(now.minute, 10)]
    cabinet = host.settings.cabinet

    def chosen() -> datetime:
        year, month, day, hour, tens, minutes = picks
        return datetime(YEARS[year], month + 1, day + 1, hour, 10 * tens + minutes)

    def ask(heading: str, fields: slice, go: Item) -> None:
        def lines() -> list[Item]:
            shown = list(enumerate(CLOCK_FIELDS.items()))[fields]
            selectors = (selector(name, [*map(str, of)], picks, at) for at, (name, of) in shown)
            return [*selectors, entry("Cancel", back)]

        host.show(MenuPage(cabinet, heading, lines, go, "Choose, and then press go."))

    def ask_date(heading: str = "What is the date today?") -> None:
        ask(heading, slice(3), entry("Next", ask_time_of_day))

    def ask_time_of_day() -> None:
        try:
            heading = f"What is the time now, on {chosen():%A %d %B %Y}?"
        except ValueError:
            ask_date("That month has no such day. What is the date today?")
        else:
            ask(heading, slice(3, None), entry("Set the clock", save))

    def save() -> None:
        def show(lines: list[str]) -> None:
            host.show(TextPage(cabinet, "The clock", lines, back))

        host.in_background("The clock", partial(set_clock, chosen()), show)

    ask_date()
