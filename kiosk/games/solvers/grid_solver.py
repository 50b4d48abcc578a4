"""Perfect play where a move puts out a shape of lamps, on a grid of up to 4 by 8.

A grid is an int with bit `row * 8 + column` set for each lit lamp. A move is the grid it leaves.
"""

from collections.abc import Iterable

from kiosk.games.solvers import book as books
from kiosk.games.solvers.subsets import Subsets, lamps_of

# The longest run is three, so every move from a grid of more lamps than this stays in the book.
MOST_LAMPS = 25


def runs(lengths: Iterable[int], rows: int = 4, columns: int = 8) -> tuple[int, ...]:
    """Every straight run of these lengths, once each."""
    found = (
        sum(1 << (row * 8 + column + step * nth) for nth in range(length))
        for length in lengths
        for row in range(rows)
        for column in range(columns)
        for step, room in [(1, columns - column), (8, rows - row)]
        if length <= room
    )
    return tuple(dict.fromkeys(found))


class GridSolver:
    """Finds a grid in the book, or otherwise solves all its subsets. For one thread at a time."""

    def __init__(self, shapes: tuple[int, ...], book: str | None = None) -> None:
        self._shapes = shapes
        self._book = book
        self._tables: tuple[Subsets, ...] = ()  # the latest two

    def forget(self) -> None:
        """Free the tables and the books. Only this method may be called from any thread."""
        self._tables = ()
        books.close_all()

    def is_safe(self, lit: int, misere: bool) -> bool:
        """Whether the player who leaves this grid wins."""
        if self._book and books.covers(lit):
            return books.is_safe(self._book, lit, misere)
        return self._table(lit, misere).is_safe(lit)

    def winning_moves(self, lit: int, misere: bool) -> list[int]:
        if self.is_safe(lit, misere):
            return []
        if not self._moves_stay_in_book(lit):
            self._table(lit, misere)  # one table answers for every move
        return [move for move in self._moves(lit) if self.is_safe(move, misere)]

    def winning_replies(self, lit: int, misere: bool) -> dict[int, int]:
        """How many winning replies each move leaves. Moves that are slow to judge are left out."""
        moves = self._moves(lit)
        if lit.bit_count() < MOST_LAMPS:
            self._table(lit, misere)
        elif in_book := [move for move in moves if self._moves_stay_in_book(move)]:
            moves = in_book
        else:
            # The moves that put out the same lamp share a table, of one lamp fewer.
            lamp = max(lamps_of(lit), key=lambda lamp: sum(not lamp & move for move in moves))
            moves = [move for move in moves if not lamp & move]
            self._table(lit ^ lamp, misere)
        return {move: len(self.winning_moves(move, misere)) for move in moves}

    def _moves(self, lit: int) -> list[int]:
        return [lit ^ shape for shape in self._shapes if shape & lit == shape]

    def _moves_stay_in_book(self, lit: int) -> bool:
        return self._book is not None and lit.bit_count() > MOST_LAMPS

    def _table(self, lit: int, misere: bool) -> Subsets:
        for table in self._tables:
            if table.misere == misere and lit & table.lit == lit:
                return table
        if lit.bit_count() > MOST_LAMPS:
            raise ValueError(f"A grid of more than {MOST_LAMPS} lamps needs a book.")
        table = Subsets(lit, self._shapes, misere)
        self._tables = (*self._tables[-1:], table)
        return table
