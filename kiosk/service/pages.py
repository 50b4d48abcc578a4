"""The pages that the service screen is made of: menus, and text to read.

One row button and `go` reach everything, and so does touch.
"""

import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hardware.panel import ROW_BUTTONS, Button, Frame, Pressed, Released
from kiosk.model.cabinet import Cabinet
from kiosk.model.events import Asked, Input, Picked, Shortcut
from kiosk.model.menu import MenuItem, as_menu, menu_page
from kiosk.model.picture import Control, Keypad, Menu, Notes, Phase, Picture
from kiosk.model.text import Text, verbatim

PAGE_LINES = 8
LINE_LETTERS = 60  # roughly where the screen wraps a note
CANCEL = "cancel"
STOP = "Stop the test"
WAYS_BACK = tuple(map(verbatim, ("Back", "Cancel", "Leave", STOP)))  # every menu has one, for Esc
STEPS = {Button.LESS: -1, Button.MORE: 1}

Action = Callable[[], object]
Item = MenuItem[object]


class Page(Protocol):
    def handle(self, event: Input, now: float) -> None: ...

    def picture(self) -> Picture: ...


def entry(label: str, act: Action) -> Item:
    """A line of a menu that does something."""
    return Item(verbatim(label), lambda _: act())


@dataclass
class MenuPage:
    cabinet: Cabinet
    heading: str
    lines: Callable[[], Sequence[Item]]
    go: Item
    prompt: str = "Choose a line."
    cancel: Item | None = None  # by touch only
    lamps: Frame = field(default_factory=Frame)
    news: str | None = None
    _turns: int = 0
    _last_changed: Text | None = None

    def handle(self, event: Input, now: float) -> None:
        if not isinstance(event, Released):
            self.news = None
        shown = {Button.GO: self.go} | self._shown()
        match event:
            case Asked(action) if action == CANCEL and self.cancel:
                self.cancel.step()
            case Asked(Shortcut.BACK):
                ways_back = (self.cancel, self.go, *self.lines())
                next(each for each in ways_back if each and each.label in WAYS_BACK).step()
            case Pressed(button) | Picked(button) if line := shown.get(button):
                if line.values:
                    self._last_changed = line.label
                line.step(event.index - line.chosen if isinstance(event, Picked) else 1)
            case Pressed(button) if button in STEPS and (line := self._stepped_line()):
                line.step(STEPS[button])

    def picture(self) -> Picture:
        shown, prompt, controls = self._shown(), self.prompt, []
        if (line := self._stepped_line()) and len(line.values) > 2:
            wired = {Button.LESS: self.cabinet.has_less, Button.MORE: self.cabinet.has_more}
            controls += [
                Control(button, line.label)
                for button in STEPS
                if wired[button] and button not in shown
            ]
        if Button.GO in shown:
            prompt = "Press go for this line, or 1 for the next."
        else:
            controls.append(Control(Button.GO, self.go.label, bright=True))
        if self.cancel:
            controls.append(Control(None, self.cancel.label, action=CANCEL))
        picture = service_picture(self.heading, as_menu(shown), prompt, controls)
        return picture._replace(lamps=self.lamps, news=verbatim(self.news) if self.news else None)

    def _shown(self) -> dict[Button, Item]:
        buttons = ROW_BUTTONS[: self.cabinet.row_buttons]
        if len(buttons) == 1 and self.cabinet.has_more:
            buttons = (*buttons, Button.MORE)
        return menu_page(self.lines(), buttons, self._turns, self._more)

    def _more(self, page: int, pages: int) -> Item:
        return entry(f"More… (page {page} of {pages})", self._turn_page)

    def _turn_page(self) -> None:
        self._turns += 1

    def _stepped_line(self) -> Item | None:
        """The line that `less` and `more` change: the one last changed, or else the first."""
        lines = [line for line in self._shown().values() if line.values]
        return max(lines, key=lambda line: line.label == self._last_changed, default=None)


class TextPage:
    def __init__(
        self,
        cabinet: Cabinet,
        heading: str,
        notes: Sequence[str],
        back: Action,
        ignore_until: float = -math.inf,
    ) -> None:
        self._cabinet, self._heading, self._back = cabinet, heading, back
        self._pages, self._page = _paginate(notes), 0
        self._ignore_until = ignore_until

    def handle(self, event: Input, now: float) -> None:
        if event == Asked(Shortcut.BACK):
            self._back()
        if not isinstance(event, Pressed) or now < self._ignore_until:
            return
        if event.button is Button.LESS:
            self._page = max(0, self._page - 1)
        elif event.button is Button.GO and self._page + 1 < len(self._pages):
            self._page += 1
        elif event.button is Button.GO:
            self._back()

    def picture(self) -> Picture:
        go = "Next page" if self._page + 1 < len(self._pages) else "Back"
        controls = [Control(Button.GO, verbatim(go), bright=True)]
        if self._page and self._cabinet.has_less:
            controls.insert(0, Control(Button.LESS, verbatim("Previous page")))
        prompt = f"Page {self._page + 1} of {len(self._pages)}."
        return notes_picture(self._heading, self._pages[self._page], prompt, controls)


def _paginate(notes: Sequence[str]) -> list[list[str]]:
    """Each line of a note starts a new line here. It is split only if it is longer than a page."""
    pages: list[list[str]] = [[]]
    room = PAGE_LINES
    for line in "\n".join(notes).split("\n"):
        for piece in textwrap.wrap(line, LINE_LETTERS * (PAGE_LINES - 2)):
            height = len(textwrap.wrap(piece, LINE_LETTERS))
            if height > room:
                pages.append([])
                room = PAGE_LINES
            pages[-1].append(piece)
            room -= height
    return pages


def service_picture(
    heading: str, body: Menu | Notes | Keypad, prompt: str, controls: Sequence[Control]
) -> Picture:
    return Picture(
        phase=Phase.SERVICE,
        lamps=Frame(),
        body=body,
        prompt=verbatim(prompt),
        heading=verbatim(heading),
        title=verbatim("Service"),
        controls=tuple(controls),
    )


def notes_picture(heading: str, notes: list[str], prompt: str, controls: list[Control]) -> Picture:
    return service_picture(heading, Notes(tuple(map(verbatim, notes))), prompt, controls)
