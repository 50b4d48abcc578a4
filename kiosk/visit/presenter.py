"""A teacher's tools: their menu, and the setting up of any position."""

from hardware.panel import ROW_BUTTONS, Button, Pressed
from kiosk.games.rules import BadPosition
from kiosk.model.board import Cell
from kiosk.model.events import Input, Tapped
from kiosk.model.picture import Control, Picture
from kiosk.model.text import Refusal, say
from kiosk.visit.menu import Item, MenuScene, choice, link
from kiosk.visit.scene import Scene, frame, row_controls
from kiosk.visit.session import Next, Opponent, Session

SHORTCUTS = frozenset({Next.PRESENTER, Next.UNDO, Next.SET_UP, Next.REASONING})
OPPONENTS = {
    Opponent.MACHINE: say("The machine"),
    Opponent.MACHINE_EXPLAINING: say("The machine, step by step"),
    Opponent.PERSON: say("A second person"),
}


class Presenter(MenuScene):
    def items(self) -> list[Item]:
        session = self.session
        opponent = session.choices.opponent
        return [
            link(say("Take back a move"), Next.UNDO),
            link(say("Set up a position"), Next.SET_UP),
            link(say("Explain this position"), Next.REASONING),
            choice(say("Opponent"), OPPONENTS, opponent, lambda to: session.choose(opponent=to)),
        ]

    def leave(self) -> Next:
        return Next.PLAY

    def picture(self, now: float) -> Picture:
        back = Control(Button.GO, say("Back to the game"), bright=True)
        picture = self.menu_picture(say("Presenter"), say("Press a number to choose."), back)
        return picture._replace(
            news=say("Keys during a game: U takes back, P sets up, E explains.")
        )


class SetUp(Scene):
    """A tap switches a lamp. So do `less` and `more`, at a cursor that the row buttons step."""

    def __init__(self, session: Session, now: float) -> None:
        super().__init__(session, now)
        match = session.match
        self._game = match.game
        self._position = match.start if match.is_over else match.position
        self._cursor: Cell = (0, 0)

    def take(self, event: Input, now: float) -> Next | None:
        board = self._game.board(self._position, self.cabinet)
        match event:
            case Tapped(cells):
                self._cursor = min(cells)
                for cell in cells:
                    self._switch(cell, not cells <= board.lit)
            case Pressed(Button.LESS | Button.MORE as button):
                self._switch(self._cursor, button is Button.MORE)
            case Pressed(Button.GO):
                if self._game.is_over(self._position):
                    raise Refusal(say("There is no move to make here. Light some more."))
                start = self._game.rewind(self._position, self.session.random)
                self.session.begin(
                    start, self._game.solo or self.session.choices.first != "machine", now
                )
                return Next.PLAY
            case Pressed(button) if (row := ROW_BUTTONS.index(button)) < len(board.sockets):
                step = self._cursor[1] + 1 if self._cursor[0] == row else 0
                self._cursor = (row, step % board.sockets[row])
            case _:
                return super().take(event, now)
        return None

    def _switch(self, cell: Cell, on: bool) -> None:
        position = self._game.switch(self._position, cell, on, self.cabinet)
        try:
            self._game.check_fit(position, self.cabinet)
        except BadPosition:
            raise Refusal(say("This game has no room for that lamp.")) from None
        self._position = position

    def picture(self, now: float) -> Picture:
        board = self._game.board(self._position, self.cabinet)
        return Picture(
            "set_up",
            frame(board.lit),
            board._replace(rings=(frozenset([self._cursor]),)),
            say("Tap the lamps, or step along a row with its number."),
            title=say("Set up a position"),
            heading=self._game.rule(self.session.match.ending),
            controls=(
                Control(Button.LESS, say("Put out")),
                Control(Button.MORE, say("Light")),
                Control(Button.GO, say("Play"), bright=True),
            ),
            row_controls=row_controls(self._game, board, self.cabinet),
            position=self._game.write(self._position),
        )
