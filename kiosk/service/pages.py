"""The pages that the service screen is made of: menus, and text to read.

Two row buttons and `go` reach everything. So do one row button, `more` and `go`, and so does touch.
"""

import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from hardware.panel import ROW_BUTTONS, Button, Frame, Pressed, Released
from kiosk.model.cabinet import Cabinet
from kiosk.model.events import Asked, Input, Picked
from kiosk.model.picture import Control, Line, Menu, Notes, Phase, Picture
from kiosk.model.text import verbatim

PAGE_LINES = 8
LINE_LETTERS = 60  # roughly where the screen wraps a note
CANCEL = "cancel"

Action = Callable[[], object]


class Page(Protocol):
    def handle(self, event: Input, now: float) -> None: ...

    def picture(self) -> Picture: ...


class MenuEntry(NamedTuple):
    """A line of a menu that does something."""

    label: str
    act: Action


@dataclass
class Selector:
    """A line of a menu that has one of several values."""

    label: str
    values: tuple[str, ...]
    chosen: int

    def step(self, by: int) -> None:
        self.chosen = (self.chosen + by) % len(self.values)


@dataclass
class MenuPage:
    """A line for each row button. If there are more lines, the last button turns the page."""

    cabinet: Cabinet
    heading: str
    lines: Callable[[], Sequence[MenuEntry | Selector]]
    go: MenuEntry
    prompt: str = "Choose a line."
    cancel: MenuEntry | None = None  # by touch only
    lamps: Frame = field(default_factory=Frame)
    news: str | None = None
    _page: int = 0
    _last_selector: Selector | None = None

    def handle(self, event: Input, now: float) -> None:
        if not isinstance(event, Released):
            self.news = None
        match event:
            case Pressed(Button.GO):
                self.go.act()
            case Asked(action) if action == CANCEL and self.cancel:
                self.cancel.act()
            case Pressed(button) if button in self._steppers() and (selector := self._selector()):
                selector.step(1 if button is Button.MORE else -1)
            case Pressed(button) | Picked(button):
                line = self._shown().get(button)
                if isinstance(line, MenuEntry):
                    line.act()
                elif line:
                    self._last_selector = line
                    line.step(event.index - line.chosen if isinstance(event, Picked) else 1)

    def picture(self) -> Picture:
        lines = tuple(
            Line(button, verbatim(line.label))
            if isinstance(line, MenuEntry)
            else Line(button, verbatim(line.label), tuple(map(verbatim, line.values)), line.chosen)
            for button, line in self._shown().items()
        )
        controls = [go_control(self.go.label)]
        if (selector := self._selector()) and len(selector.values) > 2:
            wired = {Button.LESS: self.cabinet.has_less, Button.MORE: self.cabinet.has_more}
            controls[:0] = [
                Control(b, verbatim(selector.label)) for b in self._steppers() if wired[b]
            ]
        if self.cancel:
            controls.append(cancel_control(self.cancel.label))
        picture = service_picture(self.heading, Menu(lines), self.prompt, controls)
        return picture._replace(lamps=self.lamps, news=verbatim(self.news) if self.news else None)

    def _shown(self) -> dict[Button, MenuEntry | Selector]:
        lines, buttons = list(self.lines()), self._line_buttons()
        if len(lines) > (room := len(buttons)):
            pages = math.ceil(len(lines) / (room - 1))
            page = self._page % pages
            more = MenuEntry(f"More… (page {page + 1} of {pages})", self._turn_page)
            shown = dict(zip(buttons[:-1], lines[page * (room - 1) :], strict=False))
            return shown | {buttons[-1]: more}
        return dict(zip(buttons, lines, strict=False))

    def _line_buttons(self) -> Sequence[Button]:
        if self.cabinet.row_buttons == 1 and self.cabinet.has_more:
            return Button.ROW1, Button.MORE
        return ROW_BUTTONS[: max(2, self.cabinet.row_buttons)]

    def _steppers(self) -> list[Button]:
        return [each for each in (Button.LESS, Button.MORE) if each not in self._line_buttons()]

    def _turn_page(self) -> None:
        self._page += 1

    def _selector(self) -> Selector | None:
        """The line that `less` and `more` change."""
        shown = [line for line in self._shown().values() if isinstance(line, Selector)]
        return self._last_selector if self._last_selector in shown else next(iter(shown), None)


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
        if not isinstance(event, Pressed) or now < self._ignore_until:
            return
        if event.button is Button.LESS:
            self._page = max(0, self._page - 1)
        elif event.button is Button.GO and self._page + 1 < len(self._pages):
            self._page += 1
        elif event.button is Button.GO:
            self._back()

    def picture(self) -> Picture:
        controls = [go_control("Next page" if self._page + 1 < len(self._pages) else "Back")]
        if self._page and self._cabinet.has_less:
            controls.insert(0, Control(Button.LESS, verbatim("Previous page")))
        prompt = f"Page {self._page + 1} of {len(self._pages)}."
        return service_picture(self._heading, notes(self._pages[self._page]), prompt, controls)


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
    heading: str, body: Menu | Notes, prompt: str, controls: Sequence[Control]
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


def notes(lines: Sequence[str]) -> Notes:
    return Notes(tuple(map(verbatim, lines)))


def go_control(label: str) -> Control:
    return Control(Button.GO, verbatim(label), bright=True)


def cancel_control(label: str) -> Control:
    return Control(None, verbatim(label), action=CANCEL)
