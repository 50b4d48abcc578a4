"""`nimatron rescue`."""

import sqlite3
from contextlib import suppress
from pathlib import Path

import click

from kiosk.errors import BadInput, Fault
from kiosk.records.database import Damaged, NotOurs, TooNew, creating, snapshot
from kiosk.records.place import PARTS, parts_present
from kiosk.records.rescue import Rescue


@click.command()
@click.argument("damaged", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
def rescue(damaged: Path, new: Path) -> None:
    """Copy every game that can still be read from a damaged records file into a new one.

    DAMAGED is not changed. NEW must not exist yet.
    """
    if not damaged.is_file():
        raise BadInput(f"There is no file {damaged}.")
    if taken := parts_present(new):
        raise BadInput(f"{new}{taken[0]} exists already. Give the new file another name.")
    if new.name.endswith((*PARTS[1:], "-token")):
        raise BadInput(f"{new} is the name of a working file of the records. Give another name.")
    if not new.parent.is_dir():
        raise BadInput(f"{new} cannot be written: there is no folder {new.parent}.")
    # A file that seems to be another program's may only have a damaged header.
    with suppress(Damaged, NotOurs, sqlite3.Error):
        try:
            with snapshot(damaged, timeout=0):
                pass
        except TooNew as reason:
            raise BadInput(f"{damaged} {reason}. Use that release to rescue it.") from reason
    work = Rescue(damaged.resolve())
    try:
        with creating(new) as database:
            for _ in work.copy_into(database):
                pass
            if not database.execute("SELECT 1 FROM runs").fetchone():
                raise BadInput(
                    f"{damaged} holds no Nimatron records that can be read. Use a backup."
                )
            (games,) = database.execute("SELECT count(*) FROM games").fetchone()
    except sqlite3.Error as error:
        raise Fault(f"{new} cannot be written ({error}). Check the disk and the folder.") from error
    click.echo(f"Rescued {games} game{'' if games == 1 else 's'} into {new}.")
