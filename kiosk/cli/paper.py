"""`nimatron paper`."""

from pathlib import Path
from random import randrange

import click

from kiosk.cli.options import config_option
from kiosk.cli.outputs import check_output, write_output
from kiosk.config.load import load
from kiosk.errors import BadInput
from kiosk.i18n.language import BUILT_IN, Languages
from kiosk.paper.label import label_page
from kiosk.paper.worksheet import worksheet_page
from kiosk.spelling import choose

MAX_SHEETS = 10_000  # so that the number on a sheet is short


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@config_option
@click.option("--language", metavar="CODE", help="Left out: the language in the settings.")
@click.option("--cards", is_flag=True, help="A whole sheet of take-home cards, with no label.")
@click.option("--worksheet", is_flag=True, help="Puzzles and their answers, for a class.")
@click.option("--seed", type=int, help="The worksheet's number. Left out: a new worksheet.")
def paper(
    file: Path | None,
    config_path: Path | None,
    language: str | None,
    cards: bool,
    worksheet: bool,
    seed: int | None,
) -> None:
    """Write a page to print: the cabinet's label, and take-home cards with the trick."""
    if seed is not None and not worksheet:
        raise BadInput("--seed chooses the puzzles of a worksheet. Add --worksheet.")
    if cards and worksheet:
        raise BadInput("--cards and --worksheet are different pages. Give one of them.")
    settings = load(config_path, simulated=worksheet or cards)
    name = "worksheet" if worksheet else "cards" if cards else "paper"
    file = file or Path(f"nimatron-{name}.html")
    if file.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"{file}: The page is HTML. Give a name that ends in .html.")
    check_output(file, settings)
    codes = dict.fromkeys((*settings.exhibit.languages, *BUILT_IN))
    languages = Languages(codes, settings.exhibit.translations)
    style = settings.load_theme().for_pages()
    for trouble in (*languages.troubles, *style.problems):
        click.echo(trouble, err=True)
    names = {code: code for code in languages.names} | {
        name: code for code, name in languages.names.items()
    }
    code = names[
        choose(settings.exhibit.language if language is None else language, names, "language")
    ]
    if worksheet:
        seed = randrange(1, MAX_SHEETS) if seed is None else seed
        write_output(file, worksheet_page(seed, languages[code], style))
    else:
        write_output(file, label_page(settings, languages[code], style, cards_only=cards))
    click.echo(f"Wrote {file}. Open it in a browser and print it.", err=True)
    if worksheet:
        click.echo(f"Page 2 has the answers. For the same puzzles again: --seed {seed}", err=True)
