"""`nimatron paper`."""

from pathlib import Path

import click

from kiosk.cli.options import config_option
from kiosk.config.load import load
from kiosk.errors import BadInput
from kiosk.games.registry import GAMES
from kiosk.i18n.language import BUILT_IN, Languages
from kiosk.spelling import choose
from kiosk.views.paper import paper_page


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
    for trouble in languages.troubles:
        click.echo(trouble, err=True)
    names = {code: code for code in languages.names} | {
        name: code for code, name in languages.names.items()
    }
    code = names[
        choose(settings.exhibit.language if language is None else language, names, "language")
    ]
    game = GAMES[settings.game.name]
    page = paper_page(
        settings.exhibit.name, game, settings.game.ending or game.ending, languages[code]
    )
    try:
        file.write_text(page, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"{file}: It cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote {file}. Open it in a browser and print it.", err=True)
