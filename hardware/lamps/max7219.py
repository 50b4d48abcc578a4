"""One MAX7219, with the rows in digits 1 to 4 and the signs in digit 5."""

from random import Random

from hardware.lamps.driver import SpiDriver, frame_bytes
from hardware.mock.chip import OUTPUT_BYTES, MockChip, frame_of_outputs
from hardware.panel import Frame

DECODE, INTENSITY, SCAN_LIMIT, AWAKE, TEST = 0x09, 0x0A, 0x0B, 0x0C, 0x0F


class MockMax7219(MockChip):
    # The segments of 0 to 9, "-", E, H, L, P and a blank, for a digit in decode mode.
    CODE_B = bytes.fromhex("7e 30 6d 79 33 5b 5f 70 7f 7b 01 4f 37 0e 67 00")
    registers = bytes(16)

    @property
    def milliamps(self) -> float:
        """The rows take turns, and each is on for a part of its turn."""
        share = (2 * (self.registers[INTENSITY] & 15) + 1) / 32
        return super().milliamps * share / ((self.registers[SCAN_LIMIT] & 7) + 1)

    @property
    def frame(self) -> Frame:
        return frame_of_outputs(bytes(map(self._segments, range(OUTPUT_BYTES))))

    def receive(self, data: bytes) -> None:
        register = data[-2] & 0x0F
        self.registers = self.registers[:register] + data[-1:] + self.registers[register + 1 :]

    def scramble(self, random: Random) -> None:
        self.registers = random.randbytes(len(self.registers))

    def _segments(self, digit: int) -> int:
        registers = self.registers
        if registers[TEST] & 1:
            return 0xFF
        if not registers[AWAKE] & 1 or digit > registers[SCAN_LIMIT] & 7:
            return 0
        value = registers[digit + 1]
        if registers[DECODE] >> digit & 1:
            return value & 0x80 | self.CODE_B[value & 0x0F]
        return value


class Max7219(SpiDriver):
    reads = (*SpiDriver.reads, "brightness")
    mock_chip = MockMax7219

    def write(self, frame: Frame, shown: Frame | None) -> None:
        before = self._registers(shown) if shown is not None else {}
        for register, value in self._registers(frame).items():
            if before.get(register) != value:
                self.spi.write([register, value])

    def _registers(self, frame: Frame) -> dict[int, int]:
        digits = frame_bytes(frame)
        return {
            TEST: 0,
            DECODE: 0,
            SCAN_LIMIT: len(digits) - 1,
            INTENSITY: self.wiring.brightness,
            **dict(enumerate(digits, start=1)),
            AWAKE: 1,  # last, so that the random digits after power-on are never shown
        }
