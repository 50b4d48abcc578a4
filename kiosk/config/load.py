"""Finds the settings file, and makes `Settings` from it, or from its last good copy."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from hardware.lamps import LampWiring, lamps_per_row, pin_jobs
from kiosk import safe_write
from kiosk.config import checks, screen_changes
from kiosk.config.option import SettingsProblem
from kiosk.config.reading import Note, Reading, read_settings
from kiosk.config.settings import KEYS, OPTIONS, PATHS, Settings
from kiosk.errors import BadInput
from kiosk.games.registry import GAMES
from kiosk.model.staff_code import without_code
from kiosk.textio import code_page, decode, read_bytes, read_text, with_txt_added

FILE_NAME = "config.toml"
TRANSLATIONS = ("exhibit", "translations")
LOOKS = ("brightness", "colour", "marked_colour")  # a wrong one of these can harm nothing
WIRING = [(section, name) for section, name in KEYS if section == "lamps" and name not in LOOKS]
OUTPUTS_OFF = (
    "Every lamp and output is off, because the wiring in the settings file is new or cannot be "
    "read. Fix the file, and restart the exhibit."
)


def find(path: Path | None) -> Path | None:
    """The file named. By default, the one in this folder or in the user's config folder."""
    if path is not None:
        return path
    places = (Path(FILE_NAME), user_config_path("nimatron", appauthor=False) / FILE_NAME)
    # A broken link or a config.toml.txt counts, so that it is reported.
    found = (p for p in places if os.path.lexists(p) or os.path.lexists(with_txt_added(p)))
    return next(found, None)


def read_file(source: Path) -> str:
    """The file's text. If it is not Unicode, the language that it names gives its charset."""
    data = read_bytes(source)
    named = {} if data.isascii() else read_settings(data.decode("cp1252", "replace")).values
    return decode(data, str(source), charset=code_page(named.get(("exhibit", "language"), "en")))


def load(path: Path | None, *, simulated: bool = False) -> Settings:
    """The file's settings, with the changes that were made on the service screen.

    Raises `BadInput`, with a line for each fault in the file.
    """
    if (source := find(path)) is None:
        return screen_changes.apply(Settings(simulated=simulated))
    return screen_changes.apply(parse(read_file(source), source, simulated=simulated))


def last_good_copy() -> Path | None:
    """Only an installed exhibit has one: systemd names its folder."""
    return Path(state, "last-good.toml") if (state := os.environ.get("STATE_DIRECTORY")) else None


def load_in_use(path: Path | None) -> tuple[Settings, str | None]:
    """An installed exhibit must start even with a broken file, since nobody is there to fix it."""
    return load_or_last_good(path, copy) if (copy := last_good_copy()) else (load(path), None)


def load_or_last_good(path: Path | None, copy: Path) -> tuple[Settings, str | None]:
    """Usable settings, even if the file is broken, and a message for staff if it is."""
    source = find(path)
    if source is None:
        return load(None), None
    text = ""
    try:
        text = read_file(source)
        if not text and _read_copy(copy):
            raise BadInput(
                f"{source}: The file is empty, as after a save that was cut short. "
                "Write the settings again or, for the defaults, a single #."
            )
        settings = parse(text, source)
    except BadInput as broken:
        try:
            settings, using = parse(read_text(copy), source), "the last good settings"
        except BadInput:
            settings, using = parse("", source), "the default settings, as there is no good copy"
        trouble = f"The exhibit runs on {using}. Fix this and restart it:\n{broken}"
        reading = read_settings(text)
        # A typo elsewhere must not remove the staff code, or let an encoder's keys be Ctrl+Alt+S.
        guards = {k: v for k, v in reading.values.items() if k[0] in ("service", "keys")}
        settings = _without_guesses(settings.changed(guards), reading)
        return screen_changes.apply(settings), trouble
    return screen_changes.apply(settings), None


def _without_guesses(fallback: Settings, reading: Reading) -> Settings:
    """The fallback, with no outputs unless the broken file still gives the same wiring."""
    file = Settings().changed(reading.values)
    outputs = pin_jobs(fallback.lamps)
    if _tells_the_wiring(reading):
        has_new_button = any(u.pin in outputs for u in file.input_pins if u.key in reading.values)
        if not has_new_button and all(file.value(key) == fallback.value(key) for key in WIRING):
            return fallback
    elif not outputs:
        return fallback
    if any(use.pin in pin_jobs(file.lamps) for use in fallback.input_pins):
        # A button's pull-up could switch on whatever is now wired to its pin.
        no_inputs = replace(fallback.buttons, enabled=False, key_switch=None)
        fallback = replace(fallback, buttons=no_inputs)
    dark = LampWiring("none", row_lengths=lamps_per_row(fallback.lamps) if outputs else ())
    return replace(fallback, lamps=dark, warnings=(*fallback.warnings, OUTPUTS_OFF))


def _tells_the_wiring(reading: Reading) -> bool:
    has_settings = bool(reading.values or reading.unread or reading.unclear - {None})
    return has_settings and reading.unread.isdisjoint(WIRING) and "lamps" not in reading.unclear


def _read_copy(copy: Path) -> str | None:
    try:
        return read_text(copy)
    except BadInput:
        return None


def keep_as_last_good(settings: Settings, copy: Path) -> None:
    """Call it only when these settings have run: valid ones may still name a pin that is held."""
    if settings.text and settings.text != _read_copy(copy):
        with suppress(OSError):  # the exhibit works without a copy
            copy.parent.mkdir(parents=True, exist_ok=True)
            safe_write.write(copy, settings.text.encode())


def parse(text: str, source: Path, *, simulated: bool = False) -> Settings:
    """The settings in `text`. Messages name `source`, and paths are relative to its folder."""
    reading = read_settings(text)
    settings = Settings(source=source, text=text, simulated=simulated).changed(reading.values)
    if faults := reading.faults + _with_lines(checks.faults(settings), reading):
        raise BadInput("\n".join(_messages(faults, source)))
    warnings = _messages(_with_lines(checks.warnings(settings), reading), source, "Warning: ")
    return replace(_completed(settings, source), warnings=warnings)


def _with_lines(problems: Iterable[SettingsProblem], reading: Reading) -> list[Note]:
    return [
        Note(next((reading.lines[key] for key in keys if key in reading.lines), 1), text)
        for keys, text in problems
        if reading.unread.isdisjoint(keys)
    ]


def _messages(notes: list[Note], source: Path, label: str = "") -> tuple[str, ...]:
    in_order = sorted(dict.fromkeys(notes), key=lambda note: note.line)
    return tuple(without_code(f"{source}:{line}: {label}{text}") for line, text in in_order)


def _completed(settings: Settings, source: Path) -> Settings:
    """The settings with full paths, and with the values that depend on other settings."""
    folder, exhibit, game = source.absolute().parent, settings.exhibit, settings.game
    values: dict[Any, Any] = {TRANSLATIONS: _usual_translations(source)}
    values |= {key: folder / path for key in PATHS if (path := settings.value(key))}
    if exhibit.language not in exhibit.languages:
        values["exhibit", "languages"] = (exhibit.language, *exhibit.languages)
    if game.start is not None:
        rules = GAMES[game.name].rules
        values["game", "start"] = rules.write(rules.read(game.start))
    return settings.changed(values)


def _usual_translations(source: Path) -> Path:
    return source.absolute().parent / "translations"


def understood(settings: Settings) -> dict[str, dict[str, Any]]:
    """The settings under the file's own names, with `None` for those left out."""
    if settings.source and settings.exhibit.translations == _usual_translations(settings.source):
        settings = settings.changed({TRANSLATIONS: None})
    sections: dict[str, dict[str, Any]] = {section: {} for section in OPTIONS}
    for section, name in KEYS:
        sections[section][name] = OPTIONS[section][name].kind.write(settings.value((section, name)))
    return sections
