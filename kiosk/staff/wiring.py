"""The 40-pin header, with each pin's job under the settings in force."""

from hardware.header import HEADER, SPI_JOBS
from hardware.lamps import driver_of
from kiosk.config.settings import Settings


def needs_spi(settings: Settings) -> bool:
    return driver_of(settings.lamps).uses_spi


def takes_spi_pins(settings: Settings) -> bool:
    """Whether something else is wired to SPI's pins, so that SPI must be off."""
    return not needs_spi(settings) and any(pin in SPI_JOBS for pin in settings.pin_jobs)


def header(settings: Settings) -> str:
    """The pins in their two columns, as they stand on the board."""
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
    return "\n".join((*rows, "", *notes))
