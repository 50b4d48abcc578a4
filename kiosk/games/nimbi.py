"""Nimbi: put out 1, 2 or 3 lamps that lie next to each other in a row or a column."""

from kiosk.games.grids import Grid, GridGame, ends, full_grid
from kiosk.games.rules import Ending
from kiosk.games.solvers.grid_solver import GridSolver, runs
from kiosk.model.board import Piece
from kiosk.model.text import Text, say


class Nimbi(GridGame):
    name = "nimbi"
    title = say("Nimbi")
    start = full_grid(4, 8)
    piece = Piece.LAMP
    shapes = runs((1, 2, 3))
    solver = GridSolver(shapes, book="nimbi")
    how_to_pick = say("Press a row’s number to step along it. Then choose a shape.")
    how_to_type = say("Type a lamp, like 2c, or the two ends of a run, like 2c 2e.")
    no_such_shape = say("Take 1, 2 or 3 that lie next to each other in a row or a column.")
    step_labels = (say("Back"), say("Next shape"))

    def rule(self, ending: Ending) -> Text:
        if ending is Ending.NORMAL:
            return say("Take 1, 2 or 3 neighbours, across or down. Take the last lamp to win.")
        return say("Take 1, 2 or 3 neighbours, across or down. Whoever takes the last one loses.")

    def describe(self, position: Grid, move: Grid) -> Text:
        first, last = ends(position, move)
        if first == last:
            return say("take lamp {lamp}", lamp=first)
        return say("take lamps {first} to {last}", first=first, last=last)
