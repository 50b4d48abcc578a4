"""The numbers on Nim Champ tokens.

A number is reserved on the disk before it can be shown, so no crash and no second exhibit can give
it again. One that was not needed is given back, so that the numbers have no gaps.
"""

import os
from contextlib import closing
from pathlib import Path

from kiosk.records.database import LOCK_TIMEOUT, lock
from kiosk.records.place import lock_path, token_path


def reserve(records: Path, highest_recorded: int) -> int:
    with closing(lock(lock_path(records), LOCK_TIMEOUT)):
        number = max(_read(token_path(records)), highest_recorded) + 1
        _write(token_path(records), number)
    return number


def give_back(records: Path, number: int) -> None:
    with closing(lock(lock_path(records), LOCK_TIMEOUT)):
        # If the file has another number, a second exhibit has reserved a later one: leave it.
        if _read(token_path(records)) == number:
            _write(token_path(records), number - 1)


def _read(path: Path) -> int:
    try:
        return int(path.read_bytes()[:12])
    except (FileNotFoundError, ValueError):
        return 0


def _write(path: Path, number: int) -> None:
    """Overwrite in place, which needs no free space. The 13 bytes fit in one disk sector."""
    with path.open("r+b" if path.exists() else "wb", buffering=0) as file:
        file.write(b"%12d\n" % number)
        os.fsync(file.fileno())
