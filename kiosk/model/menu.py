"""A menu for a few buttons, for visitors and for staff: each row's button works one line."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from hardware.panel import Button
from kiosk.model.picture import Line, Menu, Tile
from kiosk.model.text import Text

R = TypeVar("R")  # what working a line gives back


class MenuItem(NamedTuple, Generic[R]):
    """A line of a menu. `pick` gets the index of the chosen value, or 0 if it has no values."""

    label: Text
    pick: Callable[[int], R]
    values: tuple[Text, ...] = ()
    chosen: int = 0
    tiles: tuple[Tile, ...] = ()

    def step(self, by: int = 1) -> R:
        return self.pick((self.chosen + by) % (len(self.values) or 1))


def menu_page(
    items: Sequence[MenuItem[R]],
    buttons: Sequence[Button],
    turns: int,
    more: Callable[[int, int], MenuItem[R]],
) -> dict[Button, MenuItem[R]]:
    """The item of each button. If the items do not fit, the rest have `more(page, pages)`.

    So the last button turns every page, and a short page shows no gap in its numbers.
    With one button, each page has one item, and GO works it. The first page has no item.
    """
    if len(items) <= len(buttons):
        return dict(zip(buttons, items, strict=False))
    for_items = buttons[:-1] or [Button.GO]
    pages = [items[first:] for first in range(0, len(items), len(for_items))]
    if len(buttons) == 1:
        pages.insert(0, ())
    page = turns % len(pages)
    shown = dict(zip(for_items, pages[page], strict=False))
    return shown | dict.fromkeys((b for b in buttons if b not in shown), more(page + 1, len(pages)))


def as_menu(shown: dict[Button, MenuItem[R]]) -> Menu:
    """An item that several buttons work is shown once, with the first of them."""
    lines: dict[int, Line] = {}
    for button, item in shown.items():
        lines.setdefault(id(item), Line(button, item.label, item.values, item.chosen, item.tiles))
    return Menu(tuple(lines.values()))
