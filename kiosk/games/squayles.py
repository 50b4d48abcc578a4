"""Squayles: take a stick, and every stick that touches it.

That is the same as putting out the two corners at the stick's ends, so a position is the grid of
corners, and the game is Cram.
"""

from kiosk.games.grids import Grid, GridGame, ends, full_grid
from kiosk.games.rules import Ending
from kiosk.games.solvers.grid_solver import GridSolver, runs
from kiosk.model.board import Piece
from kiosk.model.text import Text, say


class Squayles(GridGame):
    name = "squayles"
    title = say("Squayles")
    start = full_grid(4, 5)
    piece = Piece.STICK
    shapes = runs((2,), 4, 5)
    solver = GridSolver(shapes)
    how_to_pick = say("Press a row’s number to step along it. Then turn the stick.")
    how_to_type = say("Type the two ends of a stick, like 2c 3c.")
    no_such_shape = say("No stick lies there. Its two ends must be neighbours.")
    step_labels = (say("Back"), say("Turn"))

    def rule(self, ending: Ending) -> Text:
        if ending is Ending.NORMAL:
            return say("Take a stick and all that touch it. Take the last stick to win.")
        return say("Take a stick and all that touch it. Whoever takes the last stick loses.")

    def describe(self, position: Grid, move: Grid) -> Text:
        first, last = ends(position, move)
        return say("take the stick from {first} to {last}", first=first, last=last)
