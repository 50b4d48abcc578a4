"""Writes and removes the system files that `install` and `protect` make from kiosk/system/files."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from importlib.resources import files
from pathlib import Path, PurePosixPath

from kiosk import safe_write
from kiosk.system.machine import GROUPS, STATE, UNIT, USER, Machine, text_of

OUR_MARK = "Written by `nimatron "  # every template starts with this
COMMON_VALUES = {"state": str(STATE), "user": USER, "groups": " ".join(GROUPS)}

Templates = Mapping[PurePosixPath, str]  # where a file goes, and its name in kiosk/system/files


def write_templates(machine: Machine, templates: Templates, **values: str) -> Iterator[str]:
    """Write the files, with each @name@ filled in. A file that is not ours is renamed first."""
    values |= COMMON_VALUES
    for place, name in templates.items():
        path = machine.path(place)
        template = (files("kiosk.system") / "files" / name).read_text(encoding="utf-8")
        text = re.sub(r"@(\w+)@", lambda found: values[found[1]], template)
        if os.path.lexists(path) and not _is_ours(path) and not os.path.lexists(_backup(path)):
            path.rename(_backup(path))
            yield f"Moved your {path} to {_backup(path).name}"
        write(path, text, mode=0o755 if text.startswith("#!") else 0o644)
        yield f"Wrote {path}"


def remove_templates(machine: Machine, templates: Templates) -> Iterator[str]:
    """Remove the files in reverse order, so that the first exists until all the others are gone."""
    for path in map(machine.path, reversed(list(templates))):
        if os.path.lexists(_backup(path)):
            _backup(path).replace(path)
            yield f"Put back your {path}"
        elif _is_ours(path):
            path.unlink()
            yield f"Removed {path}"


def start_at_boot(machine: Machine, unit: PurePosixPath, enabled: bool) -> None:
    link = machine.path(UNIT.parent / "multi-user.target.wants" / unit.name)
    link.unlink(missing_ok=True)
    if enabled:
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(f"../{unit.name}")


def edit(path: Path, change: Callable[[str], str]) -> Iterator[str]:
    """Change one of the firmware's files. A missing file is not created."""
    if not path.exists():
        yield f"There is no {path} to change."
        return
    old = path.read_bytes().decode("utf-8", "surrogateescape")
    if (new := change(old)) != old:
        write(path, new)
        yield f"Changed {path}"


def write(path: Path, text: str, mode: int | None = None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    safe_write.write(path, text.encode("utf-8", "surrogateescape"), mode=mode)


def _is_ours(path: Path) -> bool:
    return not path.is_symlink() and OUR_MARK in text_of(path)


def _backup(path: Path) -> Path:
    return path.with_name(f"{path.name}.before-nimatron")
