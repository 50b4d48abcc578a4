"""Five chained 74HC595 or TPIC6B595 chips: one for each row, then one for the signs."""

from random import Random

from hardware.lamps.driver import SpiDriver, frame_bytes
from hardware.lamps.mock_chip import OUTPUT_BYTES, MockChip, frame_of_outputs
from hardware.panel import Frame


class MockShiftRegisters(MockChip):
    _chips = bytes(OUTPUT_BYTES)  # nearest the Pi first

    @property
    def frame(self) -> Frame:
        return frame_of_outputs(self._chips)

    def receive(self, data: bytes) -> None:
        self._chips = (data[::-1] + self._chips)[:OUTPUT_BYTES]

    def scramble(self, random: Random) -> None:
        self._chips = random.randbytes(OUTPUT_BYTES)


class ShiftRegister(SpiDriver):
    mock_chip = MockShiftRegisters

    def write(self, frame: Frame, shown: Frame | None) -> None:
        self.spi.write(frame_bytes(frame)[::-1])  # the first byte ends in the last chip
