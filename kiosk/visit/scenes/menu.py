"""A menu for a few buttons: each row's button steps through the values of one line."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from hardware.panel import ROW_BUTTONS, Button, Pressed
from kiosk.model.events import Input, Picked, Shortcut
from kiosk.model.picture import Control, Line, Menu, Phase, Picture, Tile
from kiosk.model.text import Text, say
from kiosk.visit.scenes.scene import Choice, MatchScene, Request, Result, frame, wired

T = TypeVar("T")

MOST_LINES = 4
BACK = say("Back to the game")


class Item(NamedTuple):
    label: Text
    pick: Callable[[int], Request | None]
    values: tuple[Text, ...] = ()
    chosen: int = 0
    tiles: tuple[Tile, ...] = ()

    def step(self, by: int) -> Request | None:
        return self.pick((self.chosen + by) % (len(self.values) or 1))


def choice(label: Text, names: Mapping[T, Text], current: T, choose: Callable[[T], None]) -> Item:
    keys = list(names)
    chosen = keys.index(current) if current in keys else 0
    return Item(label, lambda index: choose(keys[index]), tuple(names.values()), chosen)


class MenuScene(MatchScene):
    @abstractmethod
    def items(self) -> Sequence[Item]: ...

    def leave(self) -> Request:
        return Choice.BACK

    def link(self, label: Text, request: Request) -> Item:
        return Item(
            label, lambda _: self.ask(request) if isinstance(request, Shortcut) else request
        )

    def switch(self, label: Text, name: str) -> Item:
        """A line that turns one of the visitor's choices on and off."""
        session, names = self.session, {False: say("No"), True: say("Yes")}
        is_on = getattr(session.choices, name)
        return choice(label, names, is_on, lambda on: session.choose(**{name: on}))

    def _turn_page(self, _: int) -> None:
        self.page += 1

    def _lines(self) -> dict[Button, Item]:
        """The item of each button. If the items do not fit, the last button turns the page.

        With one row button, each page has one item, and GO operates it. The first page has no item.
        """
        items, buttons = list(self.items()), ROW_BUTTONS[: self.cabinet.row_buttons][:MOST_LINES]
        if len(items) <= len(buttons):
            return dict(zip(buttons, items, strict=False))
        turn = {buttons[-1]: Item(say("More choices"), self._turn_page)}
        if len(buttons) == 1:
            place = self.page % (len(items) + 1)
            return {Button.GO: items[place - 1], **turn} if place else turn
        room = len(buttons) - 1
        first = self.page % -(-len(items) // room) * room
        return dict(zip(buttons, items[first : first + room], strict=False)) | turn

    def take(self, event: Input, now: float) -> Result | None:
        lines = self._lines()
        match event:
            case Pressed(button) if button in lines:
                return lines[button].step(1)
            case Pressed(Button.GO):
                return self.leave()
            case Picked(button, index) if button in lines and index < len(lines[button].values):
                return lines[button].pick(index)
        return super().take(event, now)

    def menu_picture(self, title: Text, go_label: Text = BACK, *controls: Control) -> Picture:
        """With no screen, the number of lit lamps in a row shows which of its values is chosen."""
        lines, lesson = self._lines(), self.match.lesson
        lit = frozenset(
            (ROW_BUTTONS.index(button) if button in ROW_BUTTONS else 0, column)
            for button, item in lines.items()
            for column in range(item.chosen + 1)
        )
        menu = Menu(
            tuple(
                Line(button, item.label, item.values, item.chosen, item.tiles)
                for button, item in lines.items()
            )
        )
        go = [] if Button.GO in lines else [Control(Button.GO, go_label, bright=True)]
        return Picture(
            Phase.CHOICES,
            frame(lit),
            menu,
            say("Press a number to choose."),
            title=title,
            controls=wired(self.cabinet, *controls, *go),
            lesson=lesson.progress if lesson else None,
            position=self.match.rules.write(self.match.position),
        )
