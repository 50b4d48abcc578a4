"""The definition of one setting.

The reader, `check --json`, `config.toml`, the docs and the service screen are all made from it.
"""

from collections.abc import Callable, Iterable
from dataclasses import field, fields
from typing import Any, NamedTuple

from kiosk.config.value_types import ValueType

Key = tuple[str, str]  # a section, and a setting in it
Steps = Iterable[object] | Callable[[Any], Iterable[object]]  # the function is given the settings


class Option(NamedTuple):
    kind: ValueType
    help: str
    default: object  # as it is written in the file; `None` for one that is left out
    example: object
    label: str
    steps: Steps


def option(
    default: Any,
    kind: ValueType,
    help: str,
    example: object = None,
    *,
    label: str = "",
    steps: Steps = (),
) -> Any:
    """A field of a section. A setting whose default is `None` needs an `example`.

    A `label` puts the setting on the service screen. The screen offers `steps` if they are given,
    and otherwise the kind's choices.
    """
    written = kind.write(default)
    example = written if example is None else example
    about = Option(kind, help, written, example, label, steps or kind.choices)
    return field(default_factory=lambda: default, metadata={"option": about})


def options_of(section: Any) -> dict[str, Option]:
    return {each.name: each.metadata["option"] for each in fields(section)}
