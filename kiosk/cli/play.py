"""`nimatron simulate` and `nimatron run`."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from kiosk.app.console import play_in_terminal
from kiosk.app.faults import fault_log
from kiosk.app.live import run_exhibit
from kiosk.cli.options import config_option, seed_option
from kiosk.config import screen_changes
from kiosk.config.checks import start_fault
from kiosk.config.load import (
    keep_as_last_good,
    last_good_copy,
    load,
    load_in_use,
)
from kiosk.config.option import Key
from kiosk.config.settings import Settings
from kiosk.errors import BadInput, Fault
from kiosk.games.registry import GAMES, misfit
from kiosk.model.events import PRESS_GO, Asked, Input, Shortcut
from kiosk.spelling import choose, excerpt, plain

log = logging.getLogger(__name__)


@click.command()
@config_option
@click.option("--game", metavar="NAME", help=f"The game to begin with: {', '.join(GAMES)}.")
@click.option("--start", metavar="POSITION", help="Start from this position, such as 3,5,9.")
@click.option("--lesson", is_flag=True, help="Start with the lesson.")
@seed_option
@click.option("--terminal", is_flag=True, help="Play here, by typing, and open no window.")
@click.option("--presenter", is_flag=True, help="A teacher's tools, and no time-out.")
@click.option("--fullscreen", is_flag=True, help="Fill the screen. Only Ctrl+Alt+Q ends it.")
@click.option("--display", type=click.IntRange(1), metavar="N", help="Open on monitor N.")
@click.option("--cabinet", is_flag=True, help="Draw the settings' own cabinet, on mock pins.")
def simulate(
    config_path: Path | None,
    game: str | None,
    start: str | None,
    lesson: bool,
    seed: int | None,
    terminal: bool,
    presenter: bool,
    fullscreen: bool,
    display: int | None,
    cabinet: bool,
) -> None:
    """Play in a window, or in the terminal. No pin is touched."""

    def read() -> Settings:
        settings = load(config_path, simulated=not cabinet)
        if not cabinet:
            settings = _with(settings, {("screen", "enabled"): True})
        if presenter:
            settings = _with(settings, {("exhibit", "presenter"): True})
        if game is not None:
            settings = _with_game(settings, choose(game, GAMES, "game"))
        return settings if start is None else _with_start(settings, start)

    if cabinet and terminal:
        raise BadInput("--cabinet needs a window. Leave out --terminal.")
    settings = read()
    opening: Sequence[Input] = () if start is None else PRESS_GO
    if lesson:
        opening = [Asked(Shortcut.LESSON)]
    if not terminal:
        from kiosk.app.simulator import run_simulator  # imports pygame

        if run_simulator(
            settings, read, seed, opening, cabinet=cabinet, full_screen=fullscreen, display=display
        ):
            return
        if cabinet:
            raise Fault("There is no display. For a picture, use the replay step: cabinet FILE.png")
        click.echo("There is no display, so the game is played here in the terminal.", err=True)
    with fault_log() as faults:
        play_in_terminal(settings, seed, faults, opening)


def _with(settings: Settings, values: Mapping[Key, Any]) -> Settings:
    """An option counts as part of the file, so that a change on the service screen keeps it."""
    file = settings.from_file and settings.from_file.changed(values)
    return replace(settings.changed(values), from_file=file)


def _with_game(settings: Settings, name: str) -> Settings:
    if name == settings.game.name:
        return settings
    if reason := misfit(GAMES[name], settings.cabinet):
        raise BadInput(f'"{name}" does not fit the cabinet in {settings.source}. {reason}')
    own = {"name": name, "start": None, "ending": None, "positions": ()}
    return _with(settings, {("game", key): value for key, value in own.items()})


def _with_start(settings: Settings, typed: str) -> Settings:
    start = plain(typed)
    if why := start_fault(settings, start):
        raise BadInput(f'--start "{excerpt(typed)}" {why}')
    first = settings.game.first
    if settings.exhibit.presenter and first == "auto":
        first = "visitor"  # otherwise the machine's first move would reveal the answer
    return _with(settings, {("game", "start"): start, ("game", "first"): first})


@click.command()
@config_option
@seed_option
def run(config_path: Path | None, seed: int | None) -> None:
    """Run the exhibit, on the cabinet's pins and the whole screen.

    To end it, press Ctrl+Alt+Q, or Ctrl+C in its terminal.
    """
    with fault_log() as faults:
        settings, trouble = load_in_use(config_path)
        copy = last_good_copy()
        keep_as_good = partial(keep_as_last_good, settings, copy) if copy else None
        screen_changes.forget_outdated(settings.source)
        for warning in filter(None, (trouble, *settings.warnings)):
            log.warning("%s", warning)
        run_exhibit(settings, seed, faults, keep_as_good)
