"""Asks the Linux kernel which header pins are in use, without claiming any. See linux/gpio.h."""

import re
import struct
from contextlib import suppress
from pathlib import Path

from hardware.gpio.header import GPIOS
from hardware.gpio.pins import HEADER_LABELS

CHIP_INFO = struct.Struct("32s32sI")  # name, label, number of lines
LINE_INFO = struct.Struct("32s32sIIQ176x")  # name, user, line, attributes, flags
GET_CHIP_INFO, GET_LINE_INFO = 0x8044B401, 0xC100B405
IN_USE = 1


def pin_holders(chips: list[Path]) -> dict[int, str]:
    """Each pin in use, with the label that its holder gave. A kernel driver may give none."""
    from fcntl import ioctl  # Windows has none

    holders = {}
    for chip in chips:
        with suppress(OSError), chip.open("rb", buffering=0) as device:
            _, label, _ = CHIP_INFO.unpack(ioctl(device, GET_CHIP_INFO, bytes(CHIP_INFO.size)))
            for pin in GPIOS if _text(label) in HEADER_LABELS else ():
                answer = ioctl(device, GET_LINE_INFO, LINE_INFO.pack(b"", b"", pin, 0, 0))
                _, user, _, _, flags = LINE_INFO.unpack(answer)
                if flags & IN_USE:
                    holders[pin] = _text(user)
    return holders


def pins_of_process(process: Path) -> set[int]:
    """The pins that the process with this folder in /proc has claimed. Raises `OSError`."""
    pins: set[int] = set()
    for file in (process / "fdinfo").iterdir():
        with suppress(FileNotFoundError):  # it was closed meanwhile
            pins.update(map(int, re.findall(r"^gpio-line:\s*(\d+)", file.read_text(), re.M)))
    return pins


def _text(field: bytes) -> str:
    return field.partition(b"\0")[0].decode(errors="replace")
