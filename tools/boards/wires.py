"""The lamps on the header's pins. They know only what the kernel wrote to the chip's registers.

QEMU logs each access. The mock lamp chips then read the pins and the SPI bytes, as in `make test`.
"""

import re
from pathlib import Path

from hardware.lamps import LampWiring, driver_of
from hardware.mock.chip import MockChip
from hardware.mock.pins import MockPins
from hardware.panel import Frame

WRITE = re.compile(rb"_write .* addr 0x(\w+) value 0x(\w+) size 4 name 'bcm283.[-_](gpio|spi)'")
LEVELS_READ = re.compile(rb"_read .* addr 0x\w+200034 ")  # the register GPLEV0
# The registers, by the names in Broadcom's data sheet.
GPFSEL0, GPFSEL1, GPFSEL2, GPSET0, GPCLR0 = 0x00, 0x04, 0x08, 0x1C, 0x28
SPI_FIFO, SPI_CLK = 0x04, 0x08
OUTPUT = 0b001  # in GPFSEL, which has three bits for each pin
HEADER = range(2, 28)
CE0 = 8


class Wires:
    def __init__(self, trace: Path, core_hertz: int) -> None:
        self._trace, self._bytes_read, self._core_hertz = trace, 0, core_hertz
        self._pins = MockPins()
        self._functions = self._levels = 0
        self._sent = bytearray()
        self._chip = MockChip(LampWiring(), self._pins)
        self._frames = [Frame()]
        self._readings = 0

    def connect(self, wiring: LampWiring) -> None:
        self._follow()
        self._chip = driver_of(wiring).mock_chip(wiring, self._pins)
        self._frames = [Frame()]

    def frames(self) -> list[Frame]:
        """Each frame since `connect` that differs from the one before."""
        self._follow()
        return self._frames

    def are_dark(self) -> bool:
        """A fading pixel is not dark yet, though its frame has it out."""
        self._follow()
        return not self._chip.colours

    def driven(self, pin: int) -> bool | None:
        """The level of an output, or `None` if the pin is not one."""
        self._follow()
        return self._level(pin)

    def readings(self) -> int:
        """How often the kernel has read a pin."""
        self._follow()
        return self._readings

    def _level(self, pin: int) -> bool | None:
        is_output = self._functions >> 3 * pin & 0b111 == OUTPUT
        return bool(self._levels >> pin & 1) if is_output else None

    def _follow(self) -> None:
        with self._trace.open("rb") as trace:
            trace.seek(self._bytes_read)
            lines, newline, _unfinished = trace.read().rpartition(b"\n")
        self._bytes_read += len(lines + newline)
        self._readings += len(LEVELS_READ.findall(lines))
        for address, value, device in WRITE.findall(lines):
            write = self._write_gpio if device == b"gpio" else self._write_spi
            write(int(address, 16) & 0xFF, int(value, 16))

    def _write_spi(self, register: int, value: int) -> None:
        if register == SPI_CLK:
            self._pins.spi_hertz = self._core_hertz // (value or 0x10000)
        elif register == SPI_FIFO and self._level(CE0) is False:
            self._sent.append(value)

    def _write_gpio(self, register: int, value: int) -> None:
        if register == GPSET0:
            self._levels |= value
        elif register == GPCLR0:
            self._levels &= ~value
        elif register in (GPFSEL0, GPFSEL1, GPFSEL2):
            shift, ten_pins = 30 * register // 4, (1 << 30) - 1
            self._functions = self._functions & ~(ten_pins << shift) | (value & ten_pins) << shift
        for number in HEADER:
            if (level := self._level(number)) is None:
                self._pins.find(number).function = "input"
            else:
                self._pins.find(number).output_with_state(level)
        if self._sent and self._level(CE0):
            self._chip.receive(bytes(self._sent))
            self._sent.clear()
        if (frame := self._chip.frame) is not None and frame != self._frames[-1]:
            self._frames.append(frame)
