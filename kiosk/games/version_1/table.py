"""`kiosk.games.table` is now `kiosk.games.registry`."""

from kiosk.games.registry import GAMES, misfit

__all__ = ["GAMES", "misfit"]
