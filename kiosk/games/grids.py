"""Shared code for the games in which a move switches off a short line of lamps in a grid."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from kiosk.games.explainer import Explainer
from kiosk.games.notation import quoted
from kiosk.games.picker import CHOOSE_A_ROW, GONE, Picker
from kiosk.games.rows import check_rows
from kiosk.games.rules import BadPosition, Ending, Rules, fewest_replies
from kiosk.games.solvers.grid_solver import GridSolver
from kiosk.model.board import Board, Cell, Cells, Piece
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Refusal, Text, say

STRIDE = 8  # the lamp at (row, column) is bit row * STRIDE + column
COLUMN_NAMES = "abcdefgh"
NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Grid(NamedTuple):
    rows: int
    columns: int
    lit: int


def full_grid(rows: int, columns: int) -> Grid:
    return Grid(rows, columns, sum(((1 << columns) - 1) << STRIDE * row for row in range(rows)))


def cells_of(mask: int) -> Cells:
    return frozenset(divmod(bit, STRIDE) for bit in range(mask.bit_length()) if mask >> bit & 1)


def mask_of(cells: Cells) -> int:
    return sum(1 << row * STRIDE + column for row, column in cells)


def first_cell(mask: int) -> Cell:
    return divmod((mask & -mask).bit_length() - 1, STRIDE)


def without(position: Grid, shape: int) -> Grid:
    return position._replace(lit=position.lit & ~shape)


def ends(position: Grid, move: Grid) -> tuple[str, str]:
    """The names of the first and the last lamp that a move puts out."""
    cells = sorted(cells_of(position.lit ^ move.lit))
    names = [f"{row + 1}{COLUMN_NAMES[column]}" for row, column in cells]
    return names[0], names[-1]


def islands(cells: Cells) -> Iterator[Cells]:
    """The groups of cells that touch each other in a row or a column."""
    left = set(cells)
    while left:
        island = [min(left)]
        left.remove(island[0])
        for row, column in island:
            near = left & {(row + down, column + across) for down, across in NEIGHBOURS}
            island += near
            left -= near
        yield frozenset(island)


def outline(island: Cells) -> tuple[Cell, ...]:
    """A key that is equal for islands of one shape, however they are placed, turned or flipped."""
    views = []
    for cells in (island, {(column, row) for row, column in island}):
        for down, across in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            turned = sorted((row * down, column * across) for row, column in cells)
            views.append(tuple((r - turned[0][0], c - turned[0][1]) for r, c in turned))
    return min(views)


class GridRules(Rules[Grid]):
    slow_to_solve = True

    def __init__(self, start: Grid, shapes: tuple[int, ...], book: str | None = None) -> None:
        self.start, self.shapes = start, shapes
        self.solver = GridSolver(shapes, book)

    def read(self, text: str) -> Grid:
        rows = re.split(r" ?[/,;|] ?| ", " ".join(text.lower().replace("…", "...").split()))
        example = "Write x for a lit lamp and . for a dark one, row by row: xx.x/xxxx."
        if stray := re.search(r"[^x.]", "".join(rows)):
            raise BadPosition(f"{quoted(stray[0])} does not belong in a grid. {example}")
        if not all(rows):
            raise BadPosition(f"The grid has an empty row. {example}")
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise BadPosition(
                    f"The rows differ in length: row 1 is {len(rows[0])} long and row {number} is "
                    f"{len(row)}. Fill the short one with dots."
                )
        if len(rows) > self.start.rows or len(rows[0]) > self.start.columns:
            raise BadPosition(
                f"The grid is {len(rows)} by {len(rows[0])}, "
                f"and the limit is {self.start.rows} by {self.start.columns}."
            )
        lit = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "x"}
        return Grid(len(rows), len(rows[0]), mask_of(frozenset(lit)))

    def write(self, position: Grid) -> str:
        return "/".join(
            "".join(".x"[position.lit >> row * STRIDE + at & 1] for at in range(position.columns))
            for row in range(position.rows)
        )

    def lit_shapes(self, position: Grid) -> list[int]:
        """The shapes that are all lit: by their first lamp, and then across before down."""
        fits = [shape for shape in self.shapes if position.lit & shape == shape]
        return sorted(fits, key=lambda shape: (shape & -shape, shape))

    def moves(self, position: Grid) -> Iterator[Grid]:
        return (without(position, shape) for shape in self.lit_shapes(position))

    def material(self, position: Grid) -> int:
        return position.lit.bit_count()

    def is_safe(self, position: Grid, ending: Ending) -> bool:
        return self.solver.is_safe(position.lit, ending is Ending.MISERE)

    def winning_moves(self, position: Grid, ending: Ending) -> Iterator[Grid]:
        left = self.solver.winning_moves(position.lit, ending is Ending.MISERE)
        return (position._replace(lit=lit) for lit in left)

    def hardest_moves(self, position: Grid, ending: Ending) -> list[Grid]:
        replies = self.solver.winning_replies(position.lit, ending is Ending.MISERE)
        return [position._replace(lit=lit) for lit in fewest_replies(replies)]

    def earns_token(self, start: Grid, ending: Ending) -> bool:
        return True  # a grid has too many games to count, and random play seldom wins a full grid

    def free_memory(self) -> None:
        self.solver.forget()


class GridPicker(Picker[Grid]):
    piece: ClassVar[Piece]
    no_such_shape: ClassVar[Text]
    how_to_pick = say("Press a row to step along it.")
    how_to_vary = say("Press + for another way.")

    def __init__(self, rules: GridRules) -> None:
        self.start, self.shapes, self.lit_shapes = rules.start, rules.shapes, rules.lit_shapes

    def check_fit(self, position: Grid, cabinet: Cabinet) -> None:
        lit = position.lit
        check_rows(
            tuple((lit >> r * STRIDE & 0xFF).bit_length() for r in range(position.rows)), cabinet
        )

    def board(self, position: Grid, cabinet: Cabinet) -> Board:
        sockets = tuple(min(lamps, self.start.columns) for lamps in cabinet.rows)
        return Board(sockets, cells_of(position.lit), self.piece, lettered=True)

    def sockets(self, start: Grid, cabinet: Cabinet) -> tuple[int, ...]:
        return self.board(start._replace(lit=0), cabinet).sockets[: start.rows]

    def announce(self, position: Grid, move: Grid) -> Text:
        cells = cells_of(position.lit ^ move.lit)
        first, last = min(cells)[0] + 1, max(cells)[0] + 1
        count = 1 if self.piece is Piece.STICK else len(cells)
        if first == last:
            return say("I took {count} from row {row}.", count=count, row=first)
        return say(
            "I took {count} from rows {first} to {last}.", count=count, first=first, last=last
        )

    def press_row(self, position: Grid, marked: Grid | None, row: int, cabinet: Cabinet) -> Grid:
        """Move the cursor along the row. With no `more` button, it also stops at every shape."""
        shapes = [shape for shape in self.lit_shapes(position) if first_cell(shape)[0] == row]
        if not shapes:
            raise Refusal(say("No move starts in row {row}. Choose another.", row=row + 1))
        current = 0 if marked is None else position.lit ^ marked.lit
        later = shapes[shapes.index(current) + 1 :] if current in shapes else []
        if cabinet.has_more:
            later = [shape for shape in later if first_cell(shape) != first_cell(current)]
        return without(position, (later or shapes)[0])

    def press_step(self, position: Grid, marked: Grid | None, step: int) -> Grid | None:
        if marked is None:
            raise Refusal(CHOOSE_A_ROW)
        current = position.lit ^ marked.lit
        here = [
            shape for shape in self.lit_shapes(position) if first_cell(shape) == first_cell(current)
        ]
        index = here.index(current) + step
        return without(position, here[index % len(here)]) if index >= 0 else None

    def tap(self, position: Grid, marked: Grid | None, cells: Cells, cabinet: Cabinet) -> Grid:
        """Extend the marked line to the tapped lamp. If that fails, start a new line there."""
        tapped = mask_of(cells)
        current = 0 if marked is None else position.lit ^ marked.lit
        for wanted in (tapped if tapped & current else tapped | current, tapped):
            if shapes := [shape for shape in self.lit_shapes(position) if shape & wanted == wanted]:
                return without(position, min(shapes, key=int.bit_count))
        raise Refusal(GONE)

    def type_move(self, position: Grid, line: str) -> Grid:
        names = re.findall(r"([1-4]) ?([a-h])|([a-h]) ?([1-4])", line.lower())
        if not names or len(names) != len(re.findall(r"\d", line)):
            raise Refusal(self.how_to_type)
        cells = sorted((int(r or r2) - 1, COLUMN_NAMES.index(c or c2)) for r, c, c2, r2 in names)
        wanted = mask_of(frozenset(cells))
        for shape in self.shapes:
            span = cells_of(shape)
            if shape & wanted == wanted and (min(span), max(span)) == (cells[0], cells[-1]):
                if position.lit & shape != shape:
                    raise Refusal(GONE)
                return without(position, shape)
        raise Refusal(self.no_such_shape)

    def switch(self, position: Grid, cell: Cell, on: bool, cabinet: Cabinet) -> Grid:
        bit = mask_of(frozenset([cell]))
        size = max(position.rows, cell[0] + 1), max(position.columns, cell[1] + 1)
        return Grid(*size, position.lit | bit if on else position.lit & ~bit)


class GridExplainer(Explainer[Grid]):
    def __init__(self, rules: GridRules) -> None:
        self.lit_shapes = rules.lit_shapes

    def method(self, ending: Ending) -> tuple[Text, ...]:
        """Matching halves win, but most winning moves do not leave them."""
        return (say("This game has no simple rule."),)

    def idea(self, position: Grid, best: Grid, ending: Ending) -> Text | None:
        if ending is Ending.MISERE or not self.has_only_paired_islands(best):
            return None
        if not self.lit_shapes(best):
            return say("Leave me no move to make.")
        return say("Leave two separate halves that match.")

    def has_only_paired_islands(self, position: Grid) -> bool:
        """Whether the lamps fall into separate pieces, with an even number of each shape."""
        playable = frozenset[Cell]().union(*map(cells_of, self.lit_shapes(position)))
        return not any(n % 2 for n in Counter(map(outline, islands(playable))).values())

    def is_mirrored(self, position: Grid) -> bool:
        """Whether each move has a mirror image that it does not affect, so that copying wins."""
        cells = cells_of(position.lit)
        opposite = {(position.rows - 1 - row, position.columns - 1 - at) for row, at in cells}
        even = position.rows % 2 == position.columns % 2 == 0
        return (even and opposite == cells) or self.has_only_paired_islands(position)

    def reason(self, position: Grid, ending: Ending) -> Iterator[str]:
        if ending is Ending.NORMAL and self.is_mirrored(position):
            yield "The grid has two halves that match: the second player mirrors every move."
        else:
            yield "The answer comes from solving every grid that can be reached from this one."
