"""What the drawn cabinet shows at one moment. All of it is read back from the mock hardware."""

from collections.abc import Mapping
from typing import NamedTuple

from hardware.gpio.header import SPI_JOBS
from hardware.lamps import driver_of
from hardware.lamps.wiring import Colour, Lamp
from hardware.mock.hands import Hands, Trouble
from hardware.panel import Button
from kiosk.config.settings import Settings


class Reading(NamedTuple):
    lit: Mapping[Lamp, Colour | None]  # a colour only for a pixel
    milliamps: int
    levels: dict[int, bool]  # of each GPIO that has a job, except on the SPI bus
    edges: dict[int, int]  # how often its switch has opened or closed
    held: frozenset[Button]
    tokens: int
    troubles: frozenset[tuple[Button, Trouble]]
    spi_fails: bool


def read(hands: Hands, settings: Settings) -> Reading:
    cabinet = hands.cabinet
    bus = SPI_JOBS if driver_of(settings.lamps).uses_spi else {}
    pins = {gpio: cabinet.factory.find(gpio) for gpio in settings.pin_jobs if gpio not in bus}
    return Reading(
        lit={**cabinet.chip.colours, **dict.fromkeys(cabinet.button_lamps)},
        milliamps=round(cabinet.milliamps),
        levels={gpio: bool(pin.state) for gpio, pin in pins.items()},
        edges={gpio: pin.switchings for gpio, pin in pins.items()},
        held=frozenset(hands.held),
        tokens=cabinet.tokens,
        troubles=frozenset(hands.troubles),
        spi_fails=cabinet.spi_fails,
    )
