"""The 40-pin header, with each pin's job under the current settings."""

from collections.abc import Iterator

from hardware.gpio.header import HEADER, SPI_JOBS
from hardware.lamps import LampWiring, driver_of
from kiosk.config.settings import Settings


def takes_spi_pins(settings: Settings) -> bool:
    """Whether something else is wired to SPI's pins, so that SPI must be off."""
    return not driver_of(settings.lamps).uses_spi and bool(SPI_JOBS.keys() & settings.pin_jobs)


def header(settings: Settings) -> str:
    """The pins in two columns, as they are on the board."""
    names = [f"GPIO {pin}" if isinstance(pin, int) else pin for pin in HEADER]
    jobs = [settings.pin_jobs.get(pin, "") if isinstance(pin, int) else "" for pin in HEADER]
    width = max(map(len, jobs[::2]))
    rows = [
        f"{jobs[i]:>{width}}  {names[i]:>7} {i + 1:>2} o o {i + 2:<2} "
        f"{names[i + 1]:<7}  {jobs[i + 1]}".rstrip()
        for i in range(0, len(HEADER), 2)
    ]
    notes = (
        "Pin 1 is at the end far from the USB sockets; even pins run along the board's edge.",
        "config.toml uses the GPIO numbers. Each button joins its pin to ground.",
    )
    return "\n".join((*rows, "", *notes, *_output_notes(settings.lamps)))


def _output_notes(wiring: LampWiring) -> Iterator[str]:
    if wiring.active_low:
        yield "A lamp of the rows or the signs lights when its output is low."
    if wiring.buttons:
        yield "The lamp in a button lights when its pin is high."
    if wiring.token is not None:
        level = "low" if wiring.token_active_low else "high"
        yield f"The token pin goes {level} for {wiring.token_seconds:g} s."
    yield from driver_of(wiring).describe(wiring)
