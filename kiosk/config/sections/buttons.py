"""The section [buttons]."""

from dataclasses import dataclass

from hardware.panel import ROW_BUTTONS, Button
from kiosk.config import value_types
from kiosk.config.option import option
from kiosk.config.value_types import number


@dataclass(frozen=True)
class ButtonSettings:
    """The cabinet's buttons. Each joins its pin to ground when it is pressed."""

    enabled: bool = option(
        True, value_types.SWITCH, "Switch this off to play by keys, touch or a USB encoder only."
    )
    rows: tuple[int, ...] = option(
        (17, 27, 22, 23),
        value_types.ROW_PINS,
        "The pins of the row buttons, top row first. A small cabinet may list fewer.",
    )
    less: int | None = option(
        24, value_types.OPTIONAL_PIN, 'The pin of "less"; false if not wired.'
    )
    more: int | None = option(
        25, value_types.OPTIONAL_PIN, 'The pin of "more"; false if not wired.'
    )
    go: int = option(26, value_types.PIN, 'The pin of "go".')
    settle_ms: float = option(
        5,
        number(0, 40, units=("ms",)),
        "How many milliseconds a contact must stay closed to count. "
        "Raise it if buttons seem to press themselves.",
    )
    key_switch: int | None = option(
        None,
        value_types.OPTIONAL_PIN,
        "The pin of the key switch that opens the service screen; false if not wired. "
        "It works even with the buttons switched off.",
    )

    @property
    def pins(self) -> dict[Button, int]:
        """The pin of each button that is wired."""
        pins: dict[Button, int | None] = dict(zip(ROW_BUTTONS, self.rows, strict=False))
        pins |= {Button.LESS: self.less, Button.MORE: self.more, Button.GO: self.go}
        return {button: pin for button, pin in pins.items() if self.enabled and pin is not None}
