"""Squayles: take a stick, and every stick that touches it.

That is the same as putting out the two corners at the stick's ends, so a position is the grid of
corners, and the game is Cram.
"""

from kiosk.games.game import Difficulty, Game
from kiosk.games.grids import Grid, GridExplainer, GridPicker, GridRules, ends, full_grid
from kiosk.games.rules import Ending
from kiosk.games.solvers.grid_solver import runs
from kiosk.model.board import Piece
from kiosk.model.text import Text, say


class SquaylesRules(GridRules):
    def earns_token(self, start: Grid, ending: Ending) -> bool:
        return ending is Ending.NORMAL  # under misere, `chance_of_luck` is 2.5%


class SquaylesPicker(GridPicker):
    piece = Piece.STICK
    how_to_type = say("Type the two ends of a stick, like 2c 3c.")
    no_such_shape = say("No stick lies there. Its two ends must be neighbours.")

    def describe(self, position: Grid, move: Grid) -> Text:
        first, last = ends(position, move)
        return say("take stick {first}–{last}", first=first, last=last)


_RULES = SquaylesRules(full_grid(4, 5), runs((2,), 4, 5))
SQUAYLES = Game(
    name="squayles",
    title=say("Squayles"),
    summary=say("Take a stick and all that touch it."),
    goals=(say("The last stick wins"), say("Avoid the last stick")),
    difficulty=Difficulty.HARD,
    rules=_RULES,
    picker=SquaylesPicker(_RULES),
    explainer=GridExplainer(_RULES),
)
