"""`kiosk.games.figures` is now `kiosk.model.board` and `kiosk.model.cabinet`."""

from kiosk.games.version_1.one_class import Page
from kiosk.model.board import Board, Cell, Cells, Piece, Scale
from kiosk.model.cabinet import Cabinet as Layout

__all__ = ["Board", "Cell", "Cells", "Layout", "Page", "Piece", "Scale"]
