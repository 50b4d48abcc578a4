"""A fault or a warning about some settings."""

from typing import NamedTuple

from kiosk.config.option import Key


class SettingsProblem(NamedTuple):
    """It is shown at the first of its keys that the file has, and only if all could be read."""

    keys: tuple[Key, ...]
    text: str
