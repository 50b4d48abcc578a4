"""A menu that seven buttons can work: each row's button steps through one line."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from hardware.panel import ROW_BUTTONS, Button, Pressed
from kiosk.model.events import Input, Picked
from kiosk.model.picture import Control, Line, Menu, Picture
from kiosk.model.text import Text, say
from kiosk.visit.scene import Scene, frame, wired
from kiosk.visit.session import Next, Session

T = TypeVar("T")


class Item(NamedTuple):
    label: Text
    pick: Callable[[int], Next | None]
    values: tuple[Text, ...] = ()
    chosen: int = 0

    def step(self, by: int) -> Next | None:
        return self.pick((self.chosen + by) % (len(self.values) or 1))


def link(label: Text, target: Next) -> Item:
    return Item(label, lambda _: target)


def choice(label: Text, names: dict[T, Text], current: T, choose: Callable[[T], None]) -> Item:
    keys = list(names)
    chosen = keys.index(current) if current in keys else 0
    return Item(label, lambda index: choose(keys[index]), tuple(names.values()), chosen)


class MenuScene(Scene):
    def __init__(self, session: Session, now: float) -> None:
        super().__init__(session, now)
        self._page = 0

    @abstractmethod
    def items(self) -> Sequence[Item]: ...

    @abstractmethod
    def leave(self) -> Next: ...

    def _turn_page(self, _: int) -> Next:
        self._page += 1
        return Next.PAGE

    def _lines(self) -> dict[Button, Item]:
        """Where the items outnumber the row buttons, the last of those turns the page."""
        items, buttons = list(self.items()), ROW_BUTTONS[: self.cabinet.row_buttons]
        if len(items) > len(buttons) > 1:
            room = len(buttons) - 1
            first = self._page % -(-len(items) // room) * room
            turn = Item(say("More choices"), self._turn_page)
            return {
                **dict(zip(buttons, items[first : first + room], strict=False)),
                buttons[-1]: turn,
            }
        return dict(zip(buttons, items, strict=False))

    def take(self, event: Input, now: float) -> Next | None:
        lines = self._lines()
        match event:
            case Pressed(Button.GO):
                return self.leave()
            case Pressed(button) if button in lines:
                return lines[button].step(1)
            case Picked(button, index) if button in lines and index < len(lines[button].values):
                return lines[button].pick(index)
        return super().take(event, now)

    def menu_picture(self, title: Text, prompt: Text, *controls: Control) -> Picture:
        """With no screen, each row's lamps count out the place of its chosen value."""
        lines = self._lines()
        lit = frozenset(
            (ROW_BUTTONS.index(button), column)
            for button, item in lines.items()
            for column in range(item.chosen + 1)
        )
        menu = Menu(
            tuple(
                Line(button, item.label, item.values, item.chosen) for button, item in lines.items()
            )
        )
        match = self.session.match
        return Picture(
            "choices",
            frame(lit),
            menu,
            prompt,
            title=title,
            controls=wired(self.cabinet, *controls),
            position=match.game.write(match.position),
        )
