"""A command's output files, which must never replace the settings, the records or other inputs."""

import re
from collections.abc import Iterable
from pathlib import Path

from kiosk import safe_write
from kiosk.config.settings import Settings
from kiosk.errors import BadInput
from kiosk.records.place import records_path

DATABASE_NAME = re.compile(r"\.(db|sqlite3?)$|-(wal|shm|token|lock\d*)$", re.IGNORECASE)
SETTINGS_NAME = re.compile(r"\.(toml|toml\.txt|po)$|^screen-settings\.json$", re.IGNORECASE)


def write_output(file: Path, text: str) -> None:
    try:
        safe_write.write(file, text)
    except OSError as error:
        raise BadInput(f"{file}: It cannot be written: {error.strerror}.") from None


def check_output(target: Path, settings: Settings, other_inputs: Iterable[Path] = ()) -> None:
    """Refuse a file that is, or may be, something that Nimatron reads. Links are followed."""
    name, theme = target.resolve().name, settings.theme
    inputs = [settings.source, theme.logo, theme.font, *other_inputs]
    inputs += theme.cards.glob("*") if theme.cards else ()
    if _is_database(target) or _same(target, records_path(settings.records.path, simulator=False)):
        reason = "looks like a database"
    elif SETTINGS_NAME.search(name):
        reason = "looks like a file of settings or translations"
    elif any(_same(target, path) for path in inputs if path):
        reason = "is a file that Nimatron reads"
    else:
        return
    raise BadInput(f"{target} {reason}, so it is not written. Give another name.")


def _same(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)  # also where the disk ignores capitals
    return one.resolve() == other.resolve()


def _is_database(path: Path) -> bool:
    if DATABASE_NAME.search(path.resolve().name):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
