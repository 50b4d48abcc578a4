"""What the drawn cabinet shows. All that is lit is read back from the mock hardware."""

from collections.abc import Callable, Sequence

from hardware.gpio.header import SPI_JOBS
from hardware.lamps import driver_of
from hardware.lamps.wiring import Colour, Lamp
from hardware.mock.cabinet import MockCabinet
from hardware.mock.hands import Hands
from kiosk.config.settings import Settings


class Bench:
    def __init__(
        self, settings: Settings, cabinet: MockCabinet, faults: Callable[[], Sequence[str]] = list
    ) -> None:
        self.settings, self.cabinet, self.faults = settings, cabinet, faults
        self.hands = Hands(cabinet)
        self.mistake = ""  # in a settings file that was saved later
        self.bus = SPI_JOBS if driver_of(settings.lamps).uses_spi else {}
        self.pins = {n: cabinet.factory.pin(n) for n in settings.pin_jobs if n not in self.bus}

    @property
    def lit(self) -> dict[Lamp, Colour | None]:
        return {**self.cabinet.chip.colours, **dict.fromkeys(self.cabinet.button_lamps)}

    @property
    def state(self) -> object:
        """It changes whenever the drawing would."""
        pins = [(pin.state, *pin.changes.values(), pin.switchings) for pin in self.pins.values()]
        tried = set(self.hands.held), set(self.hands.troubles), self.cabinet.spi_fails
        return self.lit, pins, tried, self.mistake, self.faults()
