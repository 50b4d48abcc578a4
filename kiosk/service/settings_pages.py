"""The settings on the service screen. Every setting whose definition has a label is here."""

from collections.abc import Callable
from functools import partial

from kiosk.config import forms, screen_changes
from kiosk.config.option import Key
from kiosk.config.settings import OPTIONS, Settings
from kiosk.errors import BadInput
from kiosk.service.pages import Action, Host, Item, MenuPage, TextPage, entry, selector

NAMES = {"hours": "Hours and the clock"}
NOT_SAVED = "The change works now, but it could not be saved. It is lost at the next start."


class SettingsPages:
    def __init__(self, host: Host, back: Action, set_clock: Callable[[Action], None]) -> None:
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
        def lines() -> list[Item]:
            clock = entry("Set the clock", lambda: self._set_clock(partial(self._section, section)))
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
        return f"{OPTIONS[key[0]][key[1]].label}: {forms.describe(settings, key)}{origin}"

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

        self._host.show(
            MenuPage(
                self._cabinet,
                OPTIONS[key[0]][key[1]].help.replace("Left out:", "Not set:"),
                lines,
                entry("Save", save),
                "Choose, and then save.",
            )
        )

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
                store()
            except OSError as error:
                return [NOT_SAVED, f"{screen_changes.path()}: {error.strerror}."]
            return []

        def show_result(problem: list[str]) -> None:
            back = partial(self._host.show, parent)
            parent.news = None if problem else "Saved."
            self._host.show(
                TextPage(self._cabinet, "Not saved", problem, back) if problem else parent
            )

        self._host.use(settings)
        self._host.in_background("Saving", store_and_list_errors, show_result)
