"""`nimatron solve`."""

import json
import re
import sys
from collections.abc import Hashable

import click

from kiosk.cli.options import json_option
from kiosk.errors import BadInput
from kiosk.games.game import AnyGame
from kiosk.games.registry import GAMES
from kiosk.games.rules import BadPosition, Ending
from kiosk.i18n.language import SOURCE_LANGUAGE, Languages
from kiosk.spelling import choose, find_name, plain
from kiosk.textio import read_input

LONGEST_SHOWN = 200  # a longer position is not repeated beside each move
QUOTED_CELL = re.compile(r"""(?<![^\s,;])(["'])(\s*\d+\s*|)\1(?![^\s,;])""")  # as in "3","5","7"


# Unknown options are accepted, so that "-3" is reported as a negative heap.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("game_name", metavar="GAME")
@click.argument("words", metavar="[POSITION]", nargs=-1)
@click.option("--ending", metavar="E", help="normal or misere. Left out: the game's own.")
@json_option
def solve(game_name: str, words: tuple[str, ...], ending: str | None, as_json: bool) -> None:
    """Say who wins, and list every winning move.

    Heaps are written 3,5,7 and grids xx.x/xxxx. With no POSITION the game's start is solved;
    with "-", a position on each line of standard input.
    """
    if unknown := [word for word in (game_name, *words) if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0])
    if words and (two_words := find_name(game_name + words[0], GAMES)) and words[0].isalpha():
        game_name, words = two_words, words[1:]
    game = GAMES[choose(game_name, GAMES, "game")]
    if game.rules.solo:
        two_player = ", ".join(name for name in GAMES if not GAMES[name].rules.solo)
        raise BadInput(
            f'"{game.name}" has one player and nothing to solve. Choose from: {two_player}.'
        )
    rule = game.ending if ending is None else Ending(choose(ending, Ending, "ending"))
    if words != ("-",):
        lines = [("", " ".join(words) if words else game.rules.write(game.rules.start))]
    else:
        numbered = enumerate(plain(read_input("-")).split("\n"), 1)
        bare = ((number, line.partition("#")[0]) for number, line in numbered)
        lines = [(f"line {number}: ", line) for number, line in bare if line.strip(' \t,;"')]
    if not lines:
        click.echo("Standard input holds no position.", err=True)
    failed = False
    for place, line in lines:
        try:
            position = game.rules.read(_unquoted(plain(line)))
            mover_wins = not game.rules.is_safe(position, rule)
        except BadPosition as fault:
            click.echo(f"{place}{fault}", err=True)
            failed = True
        else:
            (_write_json if as_json else _write_words)(game, position, rule, mover_wins)
    if failed:
        sys.exit(2)


def _unquoted(line: str) -> str:
    """A spreadsheet may quote each cell or the whole position, and add empty cells."""
    return QUOTED_CELL.sub(r"\2", line).strip().rstrip(",; \t").strip("\"'")


def _write_json(game: AnyGame, position: Hashable, ending: Ending, mover_wins: bool) -> None:
    """Write one move at a time: the winning moves of 10,000 heaps can take a gigabyte."""
    head = {
        "game": game.name,
        "position": game.rules.write(position),
        "ending": ending,
        "mover_wins": mover_wins,
    }
    sys.stdout.write(json.dumps(head)[:-1] + ', "winning_moves": [')
    for index, move in enumerate(game.rules.winning_moves(position, ending)):
        sys.stdout.write(f'{", " if index else ""}"{game.rules.write(move)}"')
    sys.stdout.write("]}\n")


def _write_words(game: AnyGame, position: Hashable, ending: Ending, mover_wins: bool) -> None:
    english, written = Languages([], None)[SOURCE_LANGUAGE], game.rules.write(position)
    short = len(written) <= LONGEST_SHOWN
    last_move = "wins" if ending is Ending.NORMAL else "loses"
    shown = written if short else f"{written[:LONGEST_SHOWN]}..."
    print(f"{english.read(game.title)} at {shown} ({ending}: the last move {last_move})")
    print(f"The player to move {'wins' if mover_wins else 'loses against perfect play'}.")
    if game.rules.is_over(position):
        print("There is no move left to make.\n")
        return
    print(*game.explainer.reason(position, ending), sep="\n")
    print("Winning moves:" if mover_wins else "There is no winning move.")
    for move in game.rules.winning_moves(position, ending):
        leaving = f", leaving {game.rules.write(move)}" if short else ""
        print(f"  {english.read(game.picker.describe(position, move))}{leaving}")
    print()
