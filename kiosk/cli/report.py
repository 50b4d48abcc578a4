"""`nimatron report`."""

import json
from dataclasses import asdict
from datetime import date, datetime
from pathlib import Path

import click

from kiosk.cli.options import config_option, json_option
from kiosk.cli.outputs import check_output
from kiosk.config.load import find, load
from kiosk.config.settings import Settings
from kiosk.errors import BadInput
from kiosk.records.place import records_path
from kiosk.records.reading import has_games, open_records
from kiosk.report.export import write_csv, write_html
from kiosk.report.period import Period
from kiosk.report.summary import count
from kiosk.report.wording import as_text
from kiosk.spelling import excerpt, printable

OUTPUT = click.Path(path_type=Path, dir_okay=False)
FROM_SIMULATOR = "These are the simulator's records. The exhibit's own records hold no games."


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

    With no DATABASE it reads the one that the settings name, or the simulator's if only that has
    games. With several it adds them up, and counts no game twice.
    """
    if databases and simulator:
        raise BadInput("Give either a DATABASE or --simulator, not both.")
    if sheet and page and sheet.resolve() == page.resolve():
        raise BadInput(f"--csv and --html both name {page}. Give each a file of its own.")
    period = Period(_day("--from", first), _day("--to", last))
    if period.first and period.last and period.first > period.last:
        raise BadInput(f"--from {period.first} is after --to {period.last}. Swap them.")
    try:
        settings = load(config_path)
    except BadInput as error:
        if not databases:
            raise
        settings = Settings(source=find(config_path))  # a database that is named needs none
        if page:
            click.echo(f"The page has no theme, because of this:\n{error}", err=True)
    exhibits, simulators = (records_path(settings.records.path, simulator=s) for s in (False, True))
    turn_to_simulator = not (databases or simulator or has_games(exhibits)) and has_games(
        simulators
    )
    paths = databases or [simulators if simulator or turn_to_simulator else exhibits]
    for target in filter(None, (sheet, page)):
        if not target.parent.is_dir():
            raise BadInput(f"{target} cannot be written: there is no folder {target.parent}.")
        check_output(target, settings, paths)

    with open_records(paths, named=bool(databases)) as records:
        if turn_to_simulator:
            records.notes.append(FROM_SIMULATOR)
        summary = count(records, period)
        if page:
            style = settings.load_theme().for_pages()
            for problem in style.problems:
                click.echo(problem, err=True)
            write_html(summary, page, style)
        if sheet:
            write_csv(records, sheet, period)

    for target in filter(None, (sheet, page)):
        click.echo(printable(f"Wrote {target}."), err=True)
    for note in summary.notes:
        click.echo(printable(note), err=True)
    click.echo(json.dumps(asdict(summary)) if as_json else as_text(summary))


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
