"""`nimatron replay`."""

import json
from pathlib import Path
from typing import Any

import click

from kiosk.app.faults import fault_log
from kiosk.app.mock_exhibit import MockExhibit
from kiosk.cli.options import config_option, json_option, seed_option
from kiosk.cli.outputs import check_output
from kiosk.config.load import load
from kiosk.errors import Fault
from kiosk.replay.script import Screenshot, Seed, Show, read_script
from kiosk.textio import read_input


@click.command()
@click.argument("script")
@config_option
@seed_option
@json_option
def replay(script: str, config_path: Path | None, seed: int | None, as_json: bool) -> None:
    """Play a SCRIPT of presses on mock pins and a virtual clock.

    One step on each line: press row2, down go, up go, wait 2.5, show, screenshot FILE.png.
    "-" reads standard input. No records are kept.
    """
    settings = load(config_path)
    name = "standard input" if script == "-" else script
    if not (steps := read_script(read_input(script), name)):
        click.echo(f"{name}: There is no step to play.", err=True)
    for path in {step.path for step in steps if isinstance(step, Screenshot)}:
        check_output(path, settings, [Path(script)])
    if seed is None and steps and isinstance(steps[0], Seed):
        seed = steps[0].number
    with fault_log() as log, MockExhibit(settings, seed, log.faults) as exhibit:
        for step in steps:
            exhibit.perform(step)
            if isinstance(step, Show):
                state = exhibit.state() | {"said": exhibit.voice.take_said()}
                click.echo(
                    json.dumps(state | {"words": exhibit.words()}) if as_json else _in_words(state)
                )
        if exhibit.loop.crashes:
            raise Fault("The program went wrong during this script; the details are above.")


def _in_words(state: dict[str, Any]) -> str:
    heading = [f"{state['time']:g} s", state["phase"], state["position"], *state["signs"]]
    lines = [*state["lamps"], state["news"], state["prompt"]]
    lines += (f"said: {sentence}" for sentence in state["said"])
    return "\n  ".join(["  ".join(filter(None, heading)), *filter(None, lines)])
