"""Writing a file so that a power cut leaves the old content or the new, and never a part."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def write(path: Path, data: str | bytes, *, mode: int | None = None) -> None:
    """Replace the file with `data`. Text is written as UTF-8. Raises `OSError`."""
    with writing(path, mode=mode) as file:
        file.write(data.encode() if isinstance(data, str) else data)


@contextmanager
def writing(path: Path, *, mode: int | None = None) -> Iterator[BinaryIO]:
    """An open file that replaces `path` when the block ends without an error.

    A link is followed, and the file keeps its owner and its permissions unless `mode` is given.
    The folder must exist.
    """
    if path.exists() and not path.is_file():  # such as /dev/stdout, which cannot be replaced
        with path.open("wb") as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:40]}.new")
    try:
        draft.unlink(missing_ok=True)  # left by a power cut
        with draft.open("wb") as file:
            _copy_permissions(target, draft, mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.filename in (None, str(draft)):
            error.filename = str(path)  # the name that the user knows; a full disk gives none
            if os.name == "nt" and isinstance(error, PermissionError) and target.exists():
                error.strerror = "Windows refuses. If it is open in Excel or elsewhere, close it"
        raise
    # A rename is safe on the disk only after its folder is synced. On FAT the file must be synced
    # again too: until then its entry in the folder points to the old file's blocks, which are now
    # free.
    _sync(target)
    _sync(target.parent)


def _copy_permissions(old: Path, new: Path, mode: int | None) -> None:
    with suppress(OSError, AttributeError):  # only root may change the owner; Windows has no chown
        os.chown(new, old.stat().st_uid, old.stat().st_gid)
    with suppress(OSError):  # there may be no old file, and FAT has no permissions
        if mode is None:
            shutil.copymode(old, new)
        else:
            new.chmod(mode)


def _sync(path: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
