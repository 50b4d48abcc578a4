"""`nimatron paper`."""

from pathlib import Path

import click

from kiosk import safe_write
from kiosk.cli.options import config_option
from kiosk.config.load import load
from kiosk.errors import BadInput
from kiosk.games.nim import CHOOSE_ROW, KEEP_PAIRING, SORT, Nim
from kiosk.games.nim_sum import GROUP_NAMES, PAIR_UP, pairing
from kiosk.games.registry import GAMES
from kiosk.games.rules import Ending
from kiosk.i18n.language import BUILT_IN, Languages
from kiosk.model.text import say
from kiosk.spelling import choose
from kiosk.theme.page import page_style
from kiosk.views.paper import Column, Label, Trick, paper_page
from kiosk.visit.attract import HISTORY

EXAMPLE = (3, 4, 5)


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default="nimatron-paper.html")
@config_option
@click.option("--language", metavar="CODE", help="Left out: the language in the settings.")
def paper(file: Path, config_path: Path | None, language: str | None) -> None:
    """Write a page to print: the cabinet's label, and take-home cards with the trick."""
    settings = load(config_path)
    if file.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"{file}: The page is HTML. Give a name that ends in .html.")
    codes = dict.fromkeys((*settings.exhibit.languages, *BUILT_IN))
    languages = Languages(codes, settings.exhibit.translations)
    style = page_style(settings.load_theme())
    for trouble in (*languages.troubles, *style.problems):
        click.echo(trouble, err=True)
    names = {code: code for code in languages.names} | {
        name: code for code, name in languages.names.items()
    }
    code = names[
        choose(settings.exhibit.language if language is None else language, names, "language")
    ]
    game = GAMES[settings.game.name]
    rule = game.rule(settings.game.ending or game.ending)
    label = Label(settings.exhibit.name, rule, game.how_to_pick, HISTORY[:3:2])
    page = paper_page(label, _trick(), languages[code], style)
    try:
        safe_write.write(file, page)
    except OSError as error:
        raise BadInput(f"{file}: It cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote {file}. Open it in a browser and print it.", err=True)


def _trick() -> Trick:
    nim = Nim()
    best = next(nim.winning_moves(EXAMPLE, Ending.NORMAL))
    counts = {size: sum(bool(heap & size) for heap in EXAMPLE) for size in (4, 2, 1)}
    leave = say("Cover that row. Add up what is left over now, and leave that many in it.")
    return Trick(
        steps=(SORT, PAIR_UP, CHOOSE_ROW, leave),
        heaps=EXAMPLE,
        columns=tuple(
            Column(size, GROUP_NAMES[size], pairing(n), n % 2 == 1) for size, n in counts.items()
        ),
        move=say("{move}, and everything pairs up.", move=nim.describe(EXAMPLE, best)),
        advice=(
            KEEP_PAIRING,
            say("If it all pairs up from the start, let the other player go first."),
        ),
    )
