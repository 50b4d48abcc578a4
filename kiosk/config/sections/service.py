"""The section [service]."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kiosk.config.option import option
from kiosk.config.problem import SettingsProblem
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
