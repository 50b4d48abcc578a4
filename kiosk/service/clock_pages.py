"""The pages on which staff set the computer's clock: first the date, and then the time."""

from calendar import month_name
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from kiosk.service.pages import Action, Host, Item, MenuPage, TextPage, entry, selector

YEARS = range(2025, 2065)
FIELDS: dict[str, Sequence[object]] = {
    "Year": YEARS,
    "Month": month_name[1:],
    "Day": range(1, 32),
    "Hour": [f"{hour:02}" for hour in range(24)],
    # In two lines, because one button would need up to 59 presses.
    "Minutes": [f"{tens}0" for tens in range(6)],
    "Plus minutes": range(10),
}


def ask_time(host: Host, set_clock: Callable[[datetime], list[str]], back: Action) -> None:
    now = host.local_time() or datetime.now()
    year = YEARS.index(now.year) if now.year in YEARS else 0
    picks = [year, now.month - 1, now.day - 1, now.hour, *divmod(now.minute, 10)]
    cabinet = host.settings.cabinet

    def chosen() -> datetime:
        year, month, day, hour, tens, minutes = picks
        return datetime(YEARS[year], month + 1, day + 1, hour, 10 * tens + minutes)

    def ask(heading: str, fields: slice, go: Item) -> None:
        def lines() -> list[Item]:
            shown = list(enumerate(FIELDS.items()))[fields]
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
