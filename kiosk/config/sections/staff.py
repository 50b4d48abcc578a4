"""The sections [service] and [records], which only staff meet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kiosk.config import value_types
from kiosk.config.option import SettingsProblem, option
from kiosk.config.value_types import InvalidValue, ValueType
from kiosk.model.staff_code import HIDDEN
from kiosk.spelling import fold

CODE_LENGTHS = range(6, 13)
EXAMPLE_CODE = "407193"


def _read_code(value: object) -> str:
    code = fold(str(value))
    if not re.fullmatch(r"[0-9]+", code) or len(code) not in CODE_LENGTHS:
        raise InvalidValue
    return code


CODE = ValueType(
    f"{CODE_LENGTHS[0]} to {CODE_LENGTHS[-1]} digits, in quotes",
    _read_code,
    lambda code: code and HIDDEN,
)


@dataclass(frozen=True)
class ServiceSettings:
    """The staff's service screen."""

    code: str | None = option(
        None,
        CODE,
        "Your own code for the service screen. Left out: touch cannot open it, but a keyboard can.",
        example=EXAMPLE_CODE,
    )

    def warnings(self) -> Iterator[SettingsProblem]:
        code = self.code
        if code and (code == EXAMPLE_CODE or len(set(code)) == 1 or code in "01234567890"):
            yield SettingsProblem(
                (("service", "code"),),
                "[service] code is easy to guess. Choose your own.",
            )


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
