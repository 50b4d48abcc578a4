"""A teacher's tools: their menu, and the setting up of any position."""

from hardware.panel import ROW_BUTTONS, Button, Pressed
from kiosk.games.rules import BadPosition
from kiosk.model.board import Cell, Ring
from kiosk.model.events import Input, Shortcut, Tapped
from kiosk.model.picture import Control, Phase, Picture
from kiosk.model.text import Refusal, say
from kiosk.visit.match import Match
from kiosk.visit.options import Opponent
from kiosk.visit.scenes.choices import Item, MenuScene
from kiosk.visit.scenes.scene import MatchScene, Move, Outcome, frame, row_controls
from kiosk.visit.session import Session

OPPONENTS = {
    Opponent.MACHINE: say("The machine"),
    Opponent.MACHINE_EXPLAINING: say("The machine, step by step"),
    Opponent.PERSON: say("A second person"),
}


class Presenter(MenuScene):
    def items(self) -> list[Item]:
        return [
            self.link(say("Take back a move"), Shortcut.UNDO),
            self.link(say("Set up a position"), Shortcut.SET_UP),
            self.link(say("Explain this position"), Shortcut.REASONING),
            self.setting(say("Opponent"), "opponent", OPPONENTS),
        ]

    def picture(self, now: float) -> Picture:
        keys = say("Keys during a game: U takes back, P sets up, E explains.")
        picture = self.menu_picture(say("Presenter"))
        return picture._replace(news=None if self.cabinet.touch_only else keys)


class ForAClass(MenuScene):
    def items(self) -> list[Item]:
        return [
            self.link(say("Next position"), Shortcut.NEXT_POSITION),
            self.setting(say("Hide the answer"), "answer_hidden"),
            *([self.setting(say("Large binary"), "large_binary")] if self.has_nim_sum else []),
        ]

    def picture(self, now: float) -> Picture:
        keys = say("Keys during a game: N next position, V hides the answer, B large binary.")
        picture = self.menu_picture(say("For a class"))
        return picture._replace(news=None if self.cabinet.touch_only else keys)


class SetUp(MatchScene):
    """A tap switches a lamp. `less` and `more` switch the one at a cursor that row buttons move."""

    def __init__(self, session: Session, match: Match) -> None:
        super().__init__(session, match)
        self._position = match.start if match.is_over else match.position
        self._cursor: Cell = (0, 0)

    def take(self, event: Input, now: float) -> Outcome | None:
        board = self.game.picker.board(self._position, self.cabinet)
        match event:
            case Tapped(cells):
                self._cursor = min(cells)
                for cell in cells:
                    self._switch(cell, not cells <= board.lit)
            case Pressed(Button.LESS | Button.MORE as button):
                self._switch(self._cursor, button is Button.MORE)
            case Pressed(Button.GO):
                if self.game.rules.is_over(self._position):
                    raise Refusal(say("There is no move to make here. Light some more."))
                return Move(self._position)
            case Pressed(button) if (row := ROW_BUTTONS.index(button)) < len(board.sockets):
                step = self._cursor[1] + 1 if self._cursor[0] == row else 0
                self._cursor = (row, step % board.sockets[row])
            case _:
                return super().take(event, now)
        return None

    def _switch(self, cell: Cell, on: bool) -> None:
        position = self.game.picker.switch(self._position, cell, on, self.cabinet)
        try:
            self.game.picker.check_fit(position, self.cabinet)
        except BadPosition:
            raise Refusal(say("This game has no room for that lamp.")) from None
        self._position = position

    def picture(self, now: float) -> Picture:
        board = self.game.picker.board(self._position, self.cabinet)
        return Picture(
            Phase.SET_UP,
            frame(board.lit),
            board._replace(rings=(Ring(frozenset([self._cursor])),)),
            say("Tap the lamps, or step along a row with its number."),
            heading=say("Set up a position"),
            controls=(
                Control(Button.LESS, say("Put out")),
                Control(Button.MORE, say("Light")),
                Control(Button.GO, say("Play"), bright=True),
            ),
            row_controls=row_controls(self.game, board, self.cabinet),
            position=self.game.rules.write(self._position),
        )
