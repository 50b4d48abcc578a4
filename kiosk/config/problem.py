"""A fault or a warning about some settings."""

from typing import NamedTuple

from kiosk.config.option import Key


class SettingsProblem(NamedTuple):
    """Reported at the line of the first of `keys` in the file, if all of them could be read."""

    keys: tuple[Key, ...]
    text: str
