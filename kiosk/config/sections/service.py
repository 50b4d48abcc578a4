"""The section [service]."""

import re
from dataclasses import dataclass

from kiosk.config.option import option
from kiosk.config.value_types import Kind, Unfit
from kiosk.spelling import fold

CODE_LENGTHS = range(6, 13)


def _read_code(value: object) -> str:
    code = fold(str(value))
    if not re.fullmatch(r"[0-9]+", code) or len(code) not in CODE_LENGTHS:
        raise Unfit
    return code


@dataclass(frozen=True)
class ServiceSettings:
    """The staff's service screen."""

    code: str | None = option(
        None,
        Kind(f"{CODE_LENGTHS[0]} to {CODE_LENGTHS[-1]} digits, in quotes", _read_code),
        "A code of your own that opens the service screen by touch, after a long hold on the "
        "screen. Left out: touch cannot open it.",
        example="407193",
    )
