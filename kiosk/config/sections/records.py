"""The section [records]."""

from dataclasses import dataclass
from pathlib import Path

from kiosk.config import value_types
from kiosk.config.option import option


@dataclass(frozen=True)
class RecordSettings:
    """The record of the games played. It holds nothing about who played them."""

    enabled: bool = option(True, value_types.SWITCH, "Switch this off to store nothing.")
    path: Path | None = option(
        None,
        value_types.PATH,
        "The file of records, relative to this file's folder. Left out: your data folder.",
        example="nimatron.db",
    )
