"""How a game is shown on the lamps, and how a visitor picks a move in it."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic

from kiosk.games.rules import P
from kiosk.model.board import Board, Cell, Cells
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Text, say

GONE = say("That one is gone. Choose another.")
CHOOSE_A_ROW = say("Choose a row first.")


class Picker(ABC, Generic[P]):
    how_to_pick: Text  # at a game's first move, in at most eight words
    reminder: ClassVar[Text] = say("Now choose a row.")  # at its later moves
    other_row: ClassVar[Text | None] = None  # when a press in another row starts the move again
    how_to_vary: ClassVar[Text | None] = None  # what `more` does, if it does not take one more
    how_to_type: ClassVar[Text]
    row_labels: ClassVar[tuple[str, ...]] = ()  # if empty, the rows' numbers are shown
    picks_rows: ClassVar[bool] = True  # false where it does not matter which row is pressed

    @abstractmethod
    def check_fit(self, position: P, cabinet: Cabinet) -> None:
        """Raises `BadPosition` unless a whole game from here can be shown and played."""

    @abstractmethod
    def board(self, position: P, cabinet: Cabinet) -> Board: ...

    def preview(self, position: P, move: P | None, cabinet: Cabinet) -> Board:
        """The board with the lamps marked that the move would put out."""
        before = self.board(position, cabinet)
        if move is None:
            return before
        after = self.board(move, cabinet)
        lit, marked = before.lit | after.lit, before.lit - after.lit
        return after._replace(lit=lit, marked=marked, in_words=before.in_words)

    def sockets(self, start: P, cabinet: Cabinet) -> tuple[int, ...]:
        """How many lamps of each row a game from this start uses."""
        ends = {row: column + 1 for row, column in sorted(self.board(start, cabinet).lit)}
        return tuple(ends.get(row, 0) for row in range(max(ends, default=0) + 1))

    @abstractmethod
    def describe(self, position: P, move: P) -> Text:
        """The move as an instruction, with no capital or full stop: "take 2 from row 1"."""

    def announce(self, position: P, move: P) -> Text:
        """The machine's move, once it is made: "I took 2 from row 1." """
        return say("My move: {move}.", move=self.describe(position, move))

    # Each of the next four methods returns the move that is now marked, or raises `Refusal`.

    @abstractmethod
    def press_row(self, position: P, marked: P | None, row: int, cabinet: Cabinet) -> P: ...

    @abstractmethod
    def press_step(self, position: P, marked: P | None, step: int) -> P | None:
        """`more` is a step of 1, and `less` of -1."""

    @abstractmethod
    def tap(self, position: P, marked: P | None, cells: Cells, cabinet: Cabinet) -> P: ...

    @abstractmethod
    def type_move(self, position: P, line: str) -> P: ...

    @abstractmethod
    def switch(self, position: P, cell: Cell, on: bool, cabinet: Cabinet) -> P:
        """The position with one lamp lit or put out, for a presenter who sets it up."""
