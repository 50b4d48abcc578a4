"""The machine's XOR, as relays: one for each size of bundle in each row."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from kiosk.model.board import Bundles, Cells, Ring, Tone


class Relays(NamedTuple):
    """A relay closes if its row has that bundle. A column with an odd number closed is lit."""

    heaps: tuple[int, ...]
    sizes: tuple[int, ...]  # of each column, largest first
    twins_win: bool = True  # false at the end of a misere game
    waiting: Cells = frozenset()  # the relays that have still to close
    resting: bool = False  # all are open, and say nothing about the game
    row_of_move: int | None = None  # of the machine's move

    @property
    def rows(self) -> list[list[int]]:
        """1 for each relay that is closed now."""
        return [
            [
                int(bool(heap & size) and not self.resting and (row, column) not in self.waiting)
                for column, size in enumerate(self.sizes)
            ]
            for row, heap in enumerate(self.heaps)
        ]

    @property
    def odd(self) -> list[int]:
        """The XOR of the rows."""
        return [sum(column) % 2 for column in zip(*self.rows, strict=True)]

    @property
    def is_counted(self) -> bool:
        return not (self.resting or self.waiting)

    @property
    def bundles(self) -> Bundles:
        """The twins to point out: none until all is counted, or where twins do not win."""
        heaps = self.heaps if self.is_counted and self.twins_win else ()
        return Bundles(heaps, self.sizes, 0, row_of_move=self.row_of_move)

    def rings(self) -> Iterator[Ring]:
        """For the board: a ring round the lamps that each closed relay stands for."""
        bundles = self.bundles
        for row, closed in enumerate(self.rows):
            first = 0
            for size in compress(self.sizes, closed):
                tone = Tone.LONE if bundles.lone.get(size) == row else Tone.GOOD
                cells = frozenset((row, first + at) for at in range(size))
                yield Ring(cells, tone if bundles.heaps else Tone.PLAIN)
                first += size
