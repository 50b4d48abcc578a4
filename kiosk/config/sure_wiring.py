"""While the settings file is broken, outputs are driven only if it still gives the same wiring."""

from dataclasses import replace

from hardware.lamps import LampWiring, lamps_per_row, pin_jobs
from kiosk.config.reading import Reading, read_settings
from kiosk.config.settings import KEYS, Settings

LOOKS = ("brightness", "colour", "marked_colour")  # a wrong one of these can harm nothing
WIRING = [(section, name) for section, name in KEYS if section == "lamps" and name not in LOOKS]
OUTPUTS_OFF = (
    "Every lamp and output is off, because the wiring in the settings file is new or cannot be "
    "read. Fix the file, and restart the exhibit."
)


def without_guesses(fallback: Settings, broken_text: str) -> Settings:
    """The fallback, with no outputs unless the broken file agrees with its wiring."""
    reading = read_settings(broken_text)
    file = Settings().changed(reading.values)
    outputs = pin_jobs(fallback.lamps)
    if _tells_the_wiring(reading):
        has_new_button = any(u.pin in outputs for u in file.input_pins if u.key in reading.values)
        if not has_new_button and all(file.value(key) == fallback.value(key) for key in WIRING):
            return fallback
    elif not outputs:
        return fallback
    if any(use.pin in pin_jobs(file.lamps) for use in fallback.input_pins):
        # A button's pull-up could switch on whatever is now wired to its pin.
        no_inputs = replace(fallback.buttons, enabled=False, key_switch=None)
        fallback = replace(fallback, buttons=no_inputs)
    dark = LampWiring("none", row_lengths=lamps_per_row(fallback.lamps) if outputs else ())
    return replace(fallback, lamps=dark, warnings=(*fallback.warnings, OUTPUTS_OFF))


def _tells_the_wiring(reading: Reading) -> bool:
    has_settings = bool(reading.values or reading.unread or reading.unclear - {None})
    return has_settings and reading.unread.isdisjoint(WIRING) and "lamps" not in reading.unclear
