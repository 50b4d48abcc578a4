"""Where the records are kept, and the names of the files that may stand beside them."""

import os
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from kiosk.records.schema import VERSION

# SQLite keeps a database in up to three files, which differ by these endings.
PARTS = ("", "-wal", "-shm")
FSTAB = Path("/etc/fstab")
MOUNTS = Path("/proc/self/mounts")


def records_path(configured: Path | None, *, simulator: bool) -> Path:
    path = configured or user_data_path("nimatron", appauthor=False) / "nimatron.db"
    return _tagged(path, "simulator") if simulator else path


def spare_paths(path: Path) -> list[Path]:
    """Where each release puts its games while it cannot use `path`. The last is this release's."""
    return [_tagged(path, f"v{version}") for version in range(1, VERSION + 1)]


def token_path(path: Path) -> Path:
    """The file with the last token number. It is separate, so database damage cannot lose it."""
    return part(path, "-token")


def lock_path(path: Path, slot: int | None = None) -> Path:
    return part(path, f"-lock{slot or ''}")


def missing_volume(path: Path) -> Path | None:
    """A mount point above `path` that is listed in /etc/fstab but is not mounted."""
    try:
        unmounted = _mount_points(FSTAB) - _mount_points(MOUNTS)
    except OSError:  # not Linux
        return None
    return next((folder for folder in path.parents if folder in unmounted), None)


def next_damaged_path(path: Path) -> Path:
    names = (_tagged(path, f"damaged-{number}") for number in count(1))
    return next(name for name in names if not parts_present(name))


def damaged_paths(path: Path) -> list[Path]:
    """The damaged files that have been renamed and kept."""
    found = path.parent.glob("*.damaged-*") if path.parent.is_dir() else ()
    ours = tuple(f"{file.stem}.damaged-" for file in (path, *spare_paths(path)))
    return sorted(f for f in found if f.name.startswith(ours) and not f.name.endswith(PARTS[1:]))


def part(path: Path, ending: str) -> Path:
    return path.parent / (path.name + ending)


def parts_present(path: Path) -> list[str]:
    return [ending for ending in PARTS if part(path, ending).exists()]


def _tagged(path: Path, tag: str) -> Path:
    return path.parent / f"{path.stem}.{tag}{path.suffix}"


def _mount_points(table: Path) -> set[Path]:
    lines = (os.fsdecode(line).split() for line in table.read_bytes().splitlines())
    used = (fields for fields in lines if len(fields) > 1 and not fields[0].startswith("#"))
    return {Path(fields[1].replace(r"\040", " ")) for fields in used}
