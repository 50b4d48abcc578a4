"""`kiosk.games.grid_solver` is now in `kiosk.games.solvers`."""

from kiosk.games.solvers.grid_solver import GridSolver, runs

__all__ = ["GridSolver", "runs"]
