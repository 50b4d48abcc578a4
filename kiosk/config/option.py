"""The definition of one setting, and of a problem with some settings.

The reader, `check --json`, `config.toml`, the docs and the service screen are all made from it.
"""

from collections.abc import Callable, Iterable
from dataclasses import field, fields
from typing import Any, NamedTuple

from kiosk.config.value_types import ValueType

Key = tuple[str, str]  # a section, and a setting in it
Steps = Iterable[object] | Callable[[Any], Iterable[object]]  # the function is given the settings


class Option(NamedTuple):
    default: Any
    kind: ValueType
    help: str
    example: object = None  # needed if the setting is left out by default
    label: str = ""  # puts the setting on the service screen
    steps: Steps = ()  # what that screen offers, if not the kind's choices

    @property
    def written(self) -> object:
        """The default as it is written in the file. `None` for a setting that is left out."""
        return self.kind.write(self.default)

    @property
    def shown(self) -> object:
        return self.written if self.example is None else self.example


class SettingsProblem(NamedTuple):
    """Reported at the line of the first of `keys` in the file, if all of them could be read."""

    keys: tuple[Key, ...]
    text: str


def option(
    default: Any, kind: ValueType, help: str, example: object = None, **on_screen: Any
) -> Any:
    """A field of a section. `on_screen` is the `label` and the `steps` of an `Option`."""
    about = Option(default, kind, help, example, **on_screen)
    return field(default_factory=lambda: default, metadata={"option": about})


def options_of(section: Any) -> dict[str, Option]:
    return {each.name: each.metadata["option"] for each in fields(section)}
