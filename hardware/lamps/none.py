"""No lamps, for an exhibit that has only a screen."""

from contextlib import ExitStack

from hardware.lamps.driver import Driver
from hardware.lamps.wiring import Lamp, LampWiring
from hardware.panel import Frame


class NoLamps(Driver):
    reads = ("row_lengths",)

    @classmethod
    def lamps(cls, wiring: LampWiring) -> list[Lamp]:
        return []

    def open(self, factory: object, devices: ExitStack) -> None:
        pass

    def write(self, frame: Frame, shown: Frame | None) -> None:
        pass
