"""The hardware with no Pi, for `replay` and the tests.

- `cabinet.py` presses the buttons and reads the lamps back. Start there.
- `hands.py` presses them in real time, and makes them stick, bounce or come loose.
- `pins.py` is the pins and the SPI bus, `chip.py` the base of the lamp chips, `voice.py` speech.
- `rpi_gpio.py` puts fake-rpi in front of those pins.

Each lamp driver imports `chip.py` for its own mock chip, so this file must not import `cabinet.py`.
"""

from hardware.mock.rpi_gpio import fake_rpi_factory

__all__ = ["fake_rpi_factory"]
