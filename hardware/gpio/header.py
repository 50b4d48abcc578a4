"""The Pi's 40-pin header. A GPIO number is always the BCM number."""

# In the order of the physical pins, from 1. A number is a GPIO.
HEADER: tuple[int | str, ...] = (
    "3.3 V", "5 V", 2, "5 V", 3, "ground", 4, 14, "ground", 15,
    17, 18, 27, "ground", 22, 23, "3.3 V", 24, 10, "ground",
    9, 25, 11, 8, "ground", 7, 0, 1, 5, "ground",
    6, 12, 13, "ground", 19, 16, 26, 20, "ground", 21,
)  # fmt: skip
GPIO_OF_HEADER_PIN = {pin: gpio for pin, gpio in enumerate(HEADER, 1) if isinstance(gpio, int)}
GPIOS = sorted(GPIO_OF_HEADER_PIN.values())
PULLED_UP_AT_BOOT = range(9)  # the others are pulled down
SPI_JOBS = {
    7: "SPI's second select line",
    8: "the lamps' SPI latch line",
    9: "SPI's input line",
    10: "the lamps' SPI data line",
    11: "the lamps' SPI clock line",
}


def pin_name(gpio: int) -> str:
    return f"GPIO {gpio}, header pin {HEADER.index(gpio) + 1}"
