"""The `nimatron` command."""

import os
import sys
from importlib import import_module

import click

from hardware.panel import HardwareFault
from kiosk.errors import BadInput, Fault

# Each command's module is imported only when it runs, so that the exhibit starts quickly.
COMMANDS = {
    "simulate": "play",
    "run": "play",
    "replay": "replay",
    "solve": "solve",
    "init": "settings",
    "check": "settings",
    "translate": "translate",
    "paper": "paper",
    "report": "report",
    "rescue": "rescue",
    "selftest": "staff",
    "doctor": "staff",
    "wiring": "staff",
    "install": "staff",
    "uninstall": "staff",
    "protect": "staff",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"kiosk.cli.{COMMANDS[cmd_name]}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["simulate", *args]
        return super().parse_args(ctx, args)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nimatron")
def nimatron() -> None:
    """A Nim exhibit in tribute to the 1940 Nimatron. With no command it opens the simulator."""


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # Windows would give a pipe or a file a charset of one alphabet. An old terminal may
            # have one, and there a replacement character is better than a crash.
            keep = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keep else "utf-8", errors="replace")
    try:
        nimatron()
    except (BadInput, Fault, HardwareFault) as error:
        click.echo(str(error), err=True)
        sys.exit(2 if isinstance(error, BadInput) else 1)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        click.echo(f"{where}{error.strerror or error}", err=True)
        sys.exit(1)
