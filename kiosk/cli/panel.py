"""`nimatron wiring --panel`."""

from pathlib import Path

import click

from kiosk.app.parts import load_languages, make_look
from kiosk.cabinet.geometry import HIGHEST_REACH, plan_panel
from kiosk.cabinet.panel_svg import panel_svg
from kiosk.cli.outputs import check_output, write_output
from kiosk.config.settings import Settings
from kiosk.errors import BadInput


def write_panel(file: Path, settings: Settings) -> None:
    if file.suffix.lower() != ".svg":
        raise BadInput(f"{file}: The panel is SVG. Give a name that ends in .svg.")
    check_output(file, settings)
    if (panel := plan_panel(settings)).is_empty:
        raise BadInput("These settings have no lamps and no wired buttons, so there is no panel.")
    look = make_look(settings, load_languages(settings), show_keys=False)
    write_output(file, panel_svg(panel, look, settings.exhibit.language))
    _, _, width, height = panel.outline
    highest = min((hole.y for hole in panel.buttons.values()), default=0)
    click.echo(
        f"Wrote {file}: {width} by {height} mm. Cut red, engrave black; blue is for the signs.\n"
        f"For a wheelchair user, mount its top at most {int(HIGHEST_REACH + highest)} mm high.",
        err=True,
    )
