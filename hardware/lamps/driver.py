"""The base of the lamp drivers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from typing import ClassVar

from gpiozero import Factory

from hardware.gpio import core_clock
from hardware.gpio.header import SPI_JOBS
from hardware.gpio.pins import Outputs, is_mock, open_spi
from hardware.lamps.wiring import ChosenPin, Lamp, LampWiring
from hardware.mock.chip import MockChip
from hardware.panel import LAMPS_PER_ROW, ROWS, Frame, HardwareFault, Sign

SIGN_BITS = {sign: 1 << bit for bit, sign in enumerate(Sign)}


class Driver(ABC):
    """A subclass declares what it needs, and implements `open` and `write`.

    The settings, `install`, `doctor`, `wiring`, `selftest` and the mocks read the declarations.
    """

    uses_spi: ClassVar[bool] = False
    needs_fixed_clock: ClassVar[bool] = False  # whether SPI's rate must be exact
    # The `[lamps]` settings that this driver uses. A setting that no driver lists applies to all.
    reads: ClassVar[tuple[str, ...]] = ("row_lengths", "has_signs")
    # Lines for the Pi's config.txt, under the section that picks the board: "pi4", or "all".
    boot_settings: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    mock_chip: ClassVar[type[MockChip]] = MockChip
    shows_marked: ClassVar[bool] = False  # whether a marked lamp has a colour of its own
    deadline = math.inf  # when `step` is next due

    @classmethod
    def lamps_per_row(cls, wiring: LampWiring) -> tuple[int, ...]:
        return wiring.rows

    @classmethod
    def lamps(cls, wiring: LampWiring) -> list[Lamp]:
        """Every lamp of the rows and the signs that this wiring has."""
        rows = enumerate(cls.lamps_per_row(wiring))
        cells = [(row, column) for row, length in rows for column in range(length)]
        return [*cells, *(Sign if wiring.has_signs else ())]

    @classmethod
    def pin_jobs(cls, wiring: LampWiring) -> dict[int, str]:
        """The pins that it always takes, and their jobs."""
        return dict(SPI_JOBS) if cls.uses_spi else {}

    @classmethod
    def chosen_pins(cls, wiring: LampWiring) -> list[ChosenPin]:
        """The pins that the settings give it."""
        return []

    @classmethod
    def faults(cls, wiring: LampWiring) -> Iterator[tuple[str, str]]:
        """Why it cannot work with these settings: each setting at fault, and a message."""
        return iter(())

    @classmethod
    def describe(cls, wiring: LampWiring) -> Iterator[str]:
        """More lines for `nimatron wiring`."""
        return iter(())

    def __init__(self, wiring: LampWiring, factory: Factory | None) -> None:
        self.wiring = wiring
        self._wanted = Frame()
        self._shown: Frame | None = None
        self._lamps = frozenset(self.lamps(wiring))
        with ExitStack() as devices:
            self.open(factory, devices)
            self._button_lamps = Outputs(wiring.buttons, factory, devices)
            self.refresh()
            self._devices = devices.pop_all()

    @abstractmethod
    def open(self, factory: Factory, devices: ExitStack) -> None:
        """Claim the pins, and add them to `devices`, which frees them."""

    @abstractmethod
    def write(self, frame: Frame, shown: Frame | None) -> None:
        """Change the lamps from `shown` to `frame`. If `shown` is `None`, send the whole state."""

    def step(self, now: float) -> None:  # noqa: B027
        """For lamps that fade: take the next step, and set `deadline` again."""

    def show(self, frame: Frame) -> None:
        self._wanted = frame = Frame(
            frame.lit & self._lamps,
            frame.signs & self._lamps,
            frame.marked & self._lamps if self.shows_marked else frozenset(),
            frame.buttons.intersection(self.wiring.buttons),
        )
        if frame == self._shown:
            return
        shown, self._shown = self._shown, None  # unknown, if the write fails halfway
        try:
            self._button_lamps.switch(frame.buttons, shown.buttons if shown else None)
            self.write(frame, shown)
        except Exception as error:  # each back end has exceptions of its own
            raise HardwareFault(
                f"The lamps cannot be written to ({error}). If this continues, switch the exhibit "
                "off and on again."
            ) from error
        self._shown = frame

    def refresh(self) -> None:
        self._shown = None
        self.show(self._wanted)

    def close(self) -> None:
        self._wanted = Frame()
        with self._devices, suppress(HardwareFault):
            self.refresh()


class NoLamps(Driver):
    """For an exhibit that has only a screen."""

    reads = ("row_lengths",)

    @classmethod
    def lamps(cls, wiring: LampWiring) -> list[Lamp]:
        return []

    def open(self, factory: object, devices: ExitStack) -> None:
        pass

    def write(self, frame: Frame, shown: Frame | None) -> None:
        pass


class SpiDriver(Driver):
    """Chips on SPI0, latched by CE0 at the end of each `self.spi.write`."""

    uses_spi = True

    def open(self, factory: Factory, devices: ExitStack) -> None:
        if self.needs_fixed_clock and not is_mock(factory):
            core_clock.require_fixed()
        self.spi = devices.enter_context(open_spi(factory))


def frame_bytes(frame: Frame) -> list[int]:
    """A byte for each row, its first lamp in bit 0, and then a byte for the signs."""
    rows = [0] * ROWS
    for row, column in frame.lit:
        if 0 <= row < ROWS and 0 <= column < LAMPS_PER_ROW:
            rows[row] |= 1 << column
    return [*rows, sum(SIGN_BITS[sign] for sign in frame.signs)]
