"""Every game, by the name that the settings and the commands use."""

from importlib import import_module
from random import Random

from kiosk.games.game import AnyGame
from kiosk.games.rules import BadPosition
from kiosk.model.cabinet import Cabinet

# Each line is a file of this package and a `Game` in it, in the order of the menu.
_LISTED = (
    ("nim.engine", "NIM"),
    ("nim.engine", "MARIENBAD"),
    ("take_three", "FORT_BOYARD"),
    ("take_three", "SIMPLE"),
    ("wythoff", "WYTHOFF"),
    ("nimbi", "NIMBI"),
    ("grundy", "GRUNDY"),
    ("squayles", "SQUAYLES"),
    ("guess", "GUESS"),
)
_ALL = (getattr(import_module(f"kiosk.games.{file}"), name) for file, name in _LISTED)
GAMES: dict[str, AnyGame] = {game.name: game for game in _ALL}


def misfit(game: AnyGame, cabinet: Cabinet) -> str | None:
    """Why this cabinet cannot show the game's default start, or `None` if it can."""
    start = next(iter(game.rules.deals(cabinet, Random(0))), game.rules.start)
    try:
        game.picker.check_fit(start, cabinet)
    except BadPosition as reason:
        return str(reason)
    return None
