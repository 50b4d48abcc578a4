"""Nimbi: put out 1, 2 or 3 lamps that lie next to each other in a row or a column."""

from kiosk.games.game import LAST_LAMP, Difficulty, Game
from kiosk.games.grids import Grid, GridExplainer, GridPicker, GridRules, ends, full_grid
from kiosk.games.solvers.grid_solver import runs
from kiosk.model.board import Piece
from kiosk.model.text import Text, say


class NimbiPicker(GridPicker):
    piece = Piece.LAMP
    how_to_type = say("Type a lamp, like 2c, or the two ends of a run, like 2c 2e.")
    no_such_shape = say("Take 1, 2 or 3 neighbours, across or down.")

    def describe(self, position: Grid, move: Grid) -> Text:
        first, last = ends(position, move)
        if first == last:
            return say("take lamp {lamp}", lamp=first)
        return say("take lamps {first} to {last}", first=first, last=last)


_RULES = GridRules(full_grid(4, 8), runs((1, 2, 3)), book="nimbi")
NIMBI = Game(
    name="nimbi",
    title=say("Nimbi"),
    summary=NimbiPicker.no_such_shape,
    goals=LAST_LAMP,
    difficulty=Difficulty.HARD,
    rules=_RULES,
    picker=NimbiPicker(_RULES),
    explainer=GridExplainer(_RULES),
)
