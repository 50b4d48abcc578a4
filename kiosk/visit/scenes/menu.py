"""What the visitor's menus have in common."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from hardware.panel import ROW_BUTTONS, Button, Pressed
from kiosk.model.events import Input, Picked, Shortcut
from kiosk.model.menu import MenuItem, as_menu, menu_page
from kiosk.model.picture import Control, Phase, Picture
from kiosk.model.text import Text, say
from kiosk.visit.scenes.game_picture import lesson_place
from kiosk.visit.scenes.scene import Choice, MatchScene, Request, Result, frame, wired

T = TypeVar("T")
Item = MenuItem[Request | None]

BACK = say("Back to the game")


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
        more: Item = Item(say("More choices"), self._turn_page)
        buttons = ROW_BUTTONS[: self.cabinet.row_buttons]
        return menu_page(self.items(), buttons, self.page, lambda page, pages: more)

    def take(self, event: Input, now: float) -> Result | None:
        lines = self._lines()
        match event:
            case Pressed(button) if button in lines:
                return lines[button].step()
            case Pressed(Button.GO):
                return self.leave()
            case Picked(button, index) if button in lines and index < len(lines[button].values):
                return lines[button].pick(index)
        return super().take(event, now)

    def menu_picture(self, title: Text, go_label: Text = BACK, *controls: Control) -> Picture:
        """With no screen, the number of lit lamps in a row shows which of its values is chosen."""
        menu = as_menu(lines := self._lines())
        lit = frozenset(
            (ROW_BUTTONS.index(line.button) if line.button in ROW_BUTTONS else 0, column)
            for line in menu.lines
            for column in range(line.chosen + 1)
        )
        go = [] if Button.GO in lines else [Control(Button.GO, go_label, bright=True)]
        return Picture(
            Phase.CHOICES,
            frame(lit),
            menu,
            say("Press a number to choose."),
            title=title,
            controls=wired(self.cabinet, *controls, *go),
            lesson=lesson_place(self.session, self.match),
            position=self.match.rules.write(self.match.position),
        )
