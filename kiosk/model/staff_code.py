"""Keeps the staff code out of messages about the settings, which repeat what was typed."""

import re

HIDDEN = "******"
_NOTE = " The stars stand for digits that may be the staff code."

_MESSAGE = re.compile(r"(?m)((?<!\.po):\d+: )(.*)")  # after the name of a file
_ABOUT_ANOTHER_SETTING = re.compile(
    r"^Warning: |^\[(?!service\])\w+\] (?!has no setting)|^(?!code )\w+ does not belong"
    r'|(Write: |Did you mean ")(?!code\b)\w'
)
_NAMED = re.compile(r"(?i)code\W*\d")
_DIGITS = re.compile(r"(?<!\d)(?<!line )(?<!than )\d(?:(?:[\s_\u2010-\u2015\u2212-]*|\S)\d){3,}")


def without_code(text: str) -> str:
    """A broken file has no known code, so any four digits or more that could be one are hidden."""
    return _MESSAGE.sub(lambda found: found[1] + _hide(found[2]), text)


def _hide(message: str) -> str:
    start = 0
    if _ABOUT_ANOTHER_SETTING.search(message):  # its numbers show, unless the code shares its line
        start = named.start() if (named := _NAMED.search(message)) else len(message)
    message = message[:start] + _DIGITS.sub(HIDDEN, message[start:])
    return message.removesuffix(_NOTE) + _NOTE if HIDDEN in message else message
