"""Every game, by the name that the settings and the commands use."""

from random import Random

from kiosk.games.grundy import Grundy
from kiosk.games.guess import Guess
from kiosk.games.nim import Marienbad, Nim
from kiosk.games.nimbi import Nimbi
from kiosk.games.rules import AnyGame, BadPosition
from kiosk.games.squayles import Squayles
from kiosk.games.take_three import FortBoyard, Simple
from kiosk.games.wythoff import Wythoff
from kiosk.model.cabinet import Cabinet

_ALL: tuple[AnyGame, ...] = (
    Nim(),
    Marienbad(),
    FortBoyard(),
    Simple(),
    Wythoff(),
    Nimbi(),
    Grundy(),
    Squayles(),
    Guess(),
)
GAMES = {game.name: game for game in _ALL}


def misfit(game: AnyGame, cabinet: Cabinet) -> str | None:
    """Why this cabinet cannot show a start of the game's own, if it cannot."""
    try:
        game.check_fit(next(iter(game.deals(cabinet, Random(0))), game.start), cabinet)
    except BadPosition as reason:
        return str(reason)
    return None
