"""Settings that were changed on the service screen.

They are saved in the data folder. `config.toml` is never written: it may be on a read-only card.

The last change wins, and no clock is needed to tell which that is. Each change is saved with
what the file said about that setting at the time. If the file now says something else, it was
edited later.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from kiosk import safe_write
from kiosk.config import checks
from kiosk.config.option import Key
from kiosk.config.reading import read_settings
from kiosk.config.settings import OPTION_OF, Settings
from kiosk.config.statements import write
from kiosk.config.value_types import InvalidValue
from kiosk.errors import BadInput
from kiosk.textio import read_text

ON_SCREEN = {".".join(key): key for key, option in OPTION_OF.items() if option.label}
UNREADABLE = object()  # stands for the value of a setting when config.toml has a fault

# For example {"game.level": {"value": "novice", "file": None}}. "value" was chosen on the screen.
# "file" is the value that config.toml had at that time, or `None` if it had none.
Saved = dict[str, dict[str, Any]]


def path() -> Path:
    return user_data_path("nimatron", appauthor=False) / "screen-settings.json"


def with_changes(settings: Settings, changes: Mapping[Key, Any]) -> Settings:
    """The file's settings, with the old and the new changes. Raises `BadInput` on a conflict."""
    file = settings.from_file or settings
    changes = {**{key: settings.value(key) for key in settings.screen_changes}, **changes}
    new = file.changed(changes)
    if new.game.name != file.game.name:  # the file's start and ending are for the file's game
        new = new.changed({("game", "start"): None, ("game", "ending"): None})
    if new.exhibit.language not in new.exhibit.languages:
        new = new.changed(
            {("exhibit", "languages"): (new.exhibit.language, *new.exhibit.languages)}
        )
    for _keys, text in checks.faults(new):
        raise BadInput(text)
    return replace(new, screen_changes=tuple(changes), from_file=file)


def apply(settings: Settings) -> Settings:
    """The settings of a file, with the saved changes that are newer than the file's values."""
    try:
        saved = _current(settings.source)
    except BadInput as damaged:
        return replace(settings, warnings=(*settings.warnings, str(damaged)))
    file, warnings = settings, list(settings.warnings)
    accepted: dict[Key, Any] = {}
    for name, change in saved.items():
        section, setting = key = ON_SCREEN[name]
        value = change["value"]
        try:
            option = OPTION_OF[key]
            if (value, option.written) != (None, None):
                value = option.kind.read(value)
            # Start from the file's settings each time, so that the order of the changes does not
            # matter.
            settings = with_changes(file, accepted | {key: value})
            accepted[key] = value
        except (InvalidValue, BadInput) as error:
            warnings.append(
                f"Warning: [{section}] {setting} = {write(change['value'])} from the service "
                f"screen is not used. {error}".strip()
            )
    return replace(settings, warnings=tuple(warnings))


def save(settings: Settings, key: Key) -> None:
    """Save one of the changes in `settings`. Raises `OSError`."""
    source, name = settings.source, ".".join(key)
    saved: Saved = {}
    with suppress(BadInput):  # a damaged file is replaced
        saved = _current(source)
    in_file = _file_values(source)[name]
    if in_file is UNREADABLE:
        in_file = {"last good": _written(key, (settings.from_file or settings).value(key))}
    _store(source, saved | {name: {"value": _written(key, settings.value(key)), "file": in_file}})


def forget_all(source: Path | None) -> None:
    """Delete all the saved changes. Raises `OSError`."""
    _store(source, {})


def forget_outdated(source: Path | None) -> None:
    """Delete the changes that a later edit of the file has replaced.

    Otherwise an old change would return if the file were set back to its earlier value.
    """
    with suppress(BadInput, OSError):
        if (current := _current(source)) != _read().get(_owner(source), {}):
            _store(source, current)


def origins(settings: Settings) -> Iterator[str]:
    """A sentence for each value that comes from the service screen."""
    if not settings.screen_changes:
        return
    file = _file_values(settings.source)
    for key in settings.screen_changes:
        value, in_file = _written(key, settings.value(key)), file[".".join(key)]
        shown = "left out" if value is None else write(value)
        says = "does not set it" if in_file in (None, UNREADABLE) else f"says {write(in_file)}"
        yield f"[{key[0]}] {key[1]} is {shown}, set on the service screen. The file {says}."
    if settings.from_file and settings.game.name != settings.from_file.game.name:
        yield "[game] start and ending in the file are not used, as they are for another game."
    yield (
        "Every other value comes from the file, or is the default. To end a change from the "
        "screen, give that setting a new value in the file, or undo it on the screen."
    )


def _written(key: Key, value: Any) -> Any:
    return OPTION_OF[key].kind.write(value)


def _file_values(source: Path | None) -> dict[str, Any]:
    """What the file says now about each setting of the screen; `None` if it leaves it out."""
    try:
        text = "#" if source is None else read_text(source)
    except BadInput:
        text = ""
    reading = read_settings(text)
    # A file that is empty or has a fault may only seem to leave a setting out.
    missing = UNREADABLE if reading.faults or not text else None
    return {
        name: _written(key, reading.values[key]) if key in reading.values else missing
        for name, key in ON_SCREEN.items()
    }


def _current(source: Path | None) -> Saved:
    saved = _read().get(_owner(source), {})
    file = _file_values(source) if saved else {}
    return {
        name: change
        for name, change in saved.items()
        if name in file and _is_unedited(ON_SCREEN[name], change["file"], file[name])
    }


def _is_unedited(key: Key, then: Any, now: Any) -> bool:
    in_force = OPTION_OF[key].written if now is None else now
    return now is UNREADABLE or then in (now, {"last good": in_force})


def _owner(source: Path | None) -> str:
    """Changes belong to one settings file, so that a check of another file does not use them."""
    return "" if source is None else os.path.realpath(source)


def _read() -> dict[str, Saved]:
    if not os.path.lexists(path()):
        return {}
    try:
        return {
            owner: {name: {"value": c["value"], "file": c["file"]} for name, c in saved.items()}
            for owner, saved in json.loads(read_text(path())).items()
        }
    except (BadInput, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadInput(
            f"{path()}: Warning: This file cannot be read, so the changes that were made on the "
            "service screen are not used. Make them again."
        ) from None


def _store(source: Path | None, saved: Saved) -> None:
    everything: dict[str, Saved] = {}
    with suppress(BadInput):
        everything = _read()
    path().parent.mkdir(parents=True, exist_ok=True)
    safe_write.write(path(), json.dumps(everything | {_owner(source): saved}, indent=2))
