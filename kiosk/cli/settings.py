"""`nimatron init` and `nimatron check`."""

import json
from pathlib import Path

import click

from kiosk.cli.language_checks import font_troubles, progress
from kiosk.cli.options import config_option, json_option
from kiosk.config import screen_changes
from kiosk.config.load import FILE_NAME, load, understood
from kiosk.config.reference import reference
from kiosk.errors import BadInput
from kiosk.i18n.language import Languages
from kiosk.theme.theme import all_problems


@click.command()
@click.argument("path", metavar="[FILE]", type=click.Path(path_type=Path), default=FILE_NAME)
def init(path: Path) -> None:
    """Write a commented config.toml. It never overwrites."""
    if path.is_dir():
        raise BadInput(f"{path}: This is a folder. Name a file, such as {path / FILE_NAME}.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("xb")
    except (FileExistsError, NotADirectoryError) as error:
        raise BadInput(
            f"{error.filename}: This file exists already, and is not changed. "
            "Move it, or name another."
        ) from None
    try:
        with file:
            file.write(reference().encode())
    except OSError:
        path.unlink()  # a partly written file would block the next attempt
        raise
    click.echo(f"Wrote {path}. Edit it, and then run: nimatron check", err=True)


@click.command()
@config_option
@json_option
def check(config_path: Path | None, as_json: bool) -> None:
    """Check the settings, and name every fault."""
    settings = load(config_path)
    languages = Languages(settings.exhibit.languages, settings.exhibit.translations)
    theme = settings.load_theme()
    no_font = font_troubles(settings, languages, theme.font)
    for warning in (*settings.warnings, *languages.troubles, *no_font):
        click.echo(warning, err=True)
    if problems := all_problems(theme):
        click.echo("\n".join([*problems, "The exhibit runs without these theme files."]), err=True)
    if as_json:
        click.echo(json.dumps(understood(settings)))
    elif settings.source is None:
        click.echo(f"There is no {FILE_NAME}, so the defaults apply. `nimatron init` writes one.")
    else:
        click.echo(
            f"{settings.source} is valid. Games on offer: {', '.join(settings.offered_games)}."
        )
    for origin in screen_changes.origins(settings):
        click.echo(origin, err=as_json)
    if not as_json:
        click.echo("\n".join(progress(settings, languages)))
