"""Options that several commands share."""

from pathlib import Path

import click

config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The settings. Left out: ./config.toml, else the one in your config folder.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, one object on each line."
)
seed_option = click.option(
    "--seed", type=int, help="Make the starts and the machine's moves repeatable."
)
