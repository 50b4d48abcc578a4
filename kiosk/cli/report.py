"""`nimatron report`."""

import json
from dataclasses import asdict
from datetime import date, datetime
from pathlib import Path

import click

from kiosk.cli.options import config_option, json_option
from kiosk.config.load import load
from kiosk.errors import BadInput
from kiosk.records.place import records_path
from kiosk.records.reading import open_records
from kiosk.report.export import begin_csv, check_target, write_html
from kiosk.report.period import ALL, Period
from kiosk.report.summary import count
from kiosk.report.wording import as_text
from kiosk.spelling import excerpt, printable
from kiosk.theme.page import PageStyle

OUTPUT = click.Path(path_type=Path, dir_okay=False)


@click.command()
@click.argument("databases", nargs=-1, type=click.Path(path_type=Path), metavar="[DATABASE]...")
@config_option
@click.option("--simulator", is_flag=True, help="Read the simulator's records, not the exhibit's.")
@click.option("--from", "first", metavar="DATE", help="The first day to count, as 2026-03-01.")
@click.option("--to", "last", metavar="DATE", help="The last day to count.")
@json_option
@click.option("--csv", "sheet", type=OUTPUT, help="Write every game to a file for a spreadsheet.")
@click.option("--html", "page", type=OUTPUT, help="Write a page with plots.")
def report(
    databases: tuple[Path, ...],
    config_path: Path | None,
    simulator: bool,
    first: str | None,
    last: str | None,
    as_json: bool,
    sheet: Path | None,
    page: Path | None,
) -> None:
    """Summarise the visits, lessons and games.

    With no DATABASE it reads the one that the settings name. With several it adds them up, and
    counts no game twice.
    """
    if databases and simulator:
        raise BadInput("Give either a DATABASE or --simulator, not both.")
    if sheet and page and sheet.resolve() == page.resolve():
        raise BadInput(f"--csv and --html both name {page}. Give each a file of its own.")
    period = Period(_day("--from", first), _day("--to", last))
    if period.first and period.last and period.first > period.last:
        raise BadInput(f"--from {period.first} is after --to {period.last}. Swap them.")
    paths = databases or [records_path(load(config_path).records.path, simulator=simulator)]
    for target in filter(None, (sheet, page)):
        check_target(target, paths)

    with open_records(paths, named=bool(databases)) as records:
        finish_csv = sheet and begin_csv(records, sheet, period)
        summary = count(records, period)
        if page:
            write_html(summary, page, _style(config_path))
        if finish_csv:
            finish_csv()

    for target in filter(None, (sheet, page)):
        click.echo(printable(f"Wrote {target}."), err=True)
    for note in summary.notes:
        click.echo(printable(note), err=True)
    if period == ALL and not (summary.starts or databases or simulator):
        click.echo("For games played in the simulator, add --simulator.", err=True)
    click.echo(json.dumps(asdict(summary)) if as_json else as_text(summary))


def _style(config_path: Path | None) -> PageStyle:
    """Broken settings must not stop a report on a database that was named."""
    try:
        style = load(config_path).load_theme().for_pages()
    except BadInput as error:
        style = PageStyle(problems=(f"The page has no theme, because of this:\n{error}",))
    for problem in style.problems:
        click.echo(problem, err=True)
    return style


def _day(option: str, text: str | None) -> date | None:
    if text is None:
        return None
    try:
        return datetime.strptime(text.strip(), "%Y-%m-%d").date()
    except ValueError:
        raise BadInput(
            f"{option} {excerpt(text, 40)} is not a date. Write the year, month and day, as in "
            "2026-03-01."
        ) from None
