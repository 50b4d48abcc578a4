"""The section [game]."""

from dataclasses import dataclass
from typing import Literal

from kiosk.config import value_types
from kiosk.config.option import option
from kiosk.config.value_types import one_of, or_keyword, seconds, set_of
from kiosk.games.registry import GAMES
from kiosk.games.rules import Ending, Level
from kiosk.model.text import Text

LEVEL = one_of(Level, easy="novice", beginner="novice", medium="intermediate", hard="expert")
GAME = one_of(GAMES)._replace(describe=lambda name: _title(GAMES[name].title))
OPENERS = {"auto": "Best for the visitor", "visitor": "The visitor", "machine": "The machine"}


def _title(title: Text) -> str:
    return title.message.format_map(dict(title.values))


@dataclass(frozen=True)
class GameSettings:
    """The game that a new visitor meets, and the others on offer."""

    name: str = option("nim", GAME, "The game that the first press starts.", label="First game")
    level: Level = option(
        Level.EXPERT,
        LEVEL._replace(describe=str.title),
        "How well the machine plays.",
        label="Level",
    )
    start: str | None = option(
        None,
        or_keyword("deal", value_types.POSITION),
        "Where the game named above starts. A deal is that game's fixed start if it has one, "
        "and otherwise a new one each time, which the visitor can win.",
    )
    positions: tuple[str, ...] = option(
        (),
        value_types.POSITIONS,
        "For a presenter: positions of the game named above. The key N opens the next one.",
        example=["3,5", "3,4,5"],
    )
    first: Literal["auto", "visitor", "machine"] = option(
        "auto",
        one_of(OPENERS)._replace(describe=OPENERS.__getitem__),
        "Who moves first. By default the visitor does, unless whoever opens must lose.",
        label="Who starts",
    )
    ending: Ending | None = option(
        None,
        one_of(Ending),
        'In the game named above, the last move wins ("normal") or loses ("misere"). '
        "Left out: each game has its own ending.",
        example="normal",
    )
    think_seconds: float = option(
        1.2,
        seconds(0, 30),
        "The machine's pause before it moves.",
        label="Seconds of thinking",
        steps=(0, 0.5, 1.2, 2, 3, 5),
    )
    show_nim_sum: bool = option(
        True,
        value_types.SWITCH,
        "Show who is winning: the nim-sum, and the relays.",
        label="Show the nim-sum",
    )
    show_columns: bool = option(
        False, value_types.SWITCH, "Start with the relays open to the visitor, as help."
    )
    show_hints: bool = option(
        False, value_types.SWITCH, "Show hints without being asked.", label="Show hints"
    )
    games: tuple[str, ...] | None = option(
        None,
        or_keyword("all", set_of(GAME, 'a list of games, like ["nim", "grundy"]')),
        'The games that a visitor may choose. "all" is every game that fits the cabinet. '
        "The first game is always among them.",
        label="Games offered",
    )
