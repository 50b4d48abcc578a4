"""Five chained 74HC595 or TPIC6B595 chips: one for each row, then one for the signs."""

from contextlib import ExitStack
from random import Random

from gpiozero import Factory

from hardware.gpio.pins import Outputs
from hardware.lamps.driver import SpiDriver, frame_bytes
from hardware.lamps.wiring import ChosenPin, LampWiring
from hardware.mock.chip import OUTPUT_BYTES, MockChip, frame_of_outputs
from hardware.panel import Frame


class MockShiftRegisters(MockChip):
    _chips = bytes(OUTPUT_BYTES)  # nearest the Pi first

    @property
    def frame(self) -> Frame:
        enable = self.wiring.output_enable
        if enable is not None and not self.factory.switched_on({0: enable}, active_low=True):
            return Frame()
        return frame_of_outputs(
            bytes(~b & 0xFF if self.wiring.active_low else b for b in self._chips)
        )

    def receive(self, data: bytes) -> None:
        self._chips = (data[::-1] + self._chips)[:OUTPUT_BYTES]

    def scramble(self, random: Random) -> None:
        self._chips = random.randbytes(OUTPUT_BYTES)


class ShiftRegister(SpiDriver):
    reads = (*SpiDriver.reads, "active_low", "relays", "output_enable")
    mock_chip = MockShiftRegisters

    @classmethod
    def chosen_pins(cls, wiring: LampWiring) -> list[ChosenPin]:
        pin = wiring.output_enable
        return [] if pin is None else [ChosenPin(pin, "the chips' output enable", "output_enable")]

    def open(self, factory: Factory, devices: ExitStack) -> None:
        super().open(factory, devices)
        pins = {use.setting: use.pin for use in self.chosen_pins(self.wiring)}
        self._enable = Outputs(pins, factory, devices, active_low=True)

    def write(self, frame: Frame, shown: Frame | None) -> None:
        invert = 0xFF * self.wiring.active_low
        # The byte that is sent first is shifted through to the last chip.
        self.spi.write([byte ^ invert for byte in reversed(frame_bytes(frame))])
        if shown is None:  # enable the outputs only now: they are random after power-on
            self._enable.switch({"output_enable"})
