"""The section [gamepad]."""

from dataclasses import dataclass

from hardware.panel import PANEL_BUTTONS, Button
from kiosk.config import value_types
from kiosk.config.option import option

Controls = int | str | tuple[int | str, ...] | None


@dataclass(frozen=True)
class GamepadSettings:
    """A USB arcade encoder or game pad. Its button numbers differ from make to make."""

    enabled: bool = option(
        True, value_types.SWITCH, "Use an encoder or game pad whenever one is plugged in."
    )
    row1: Controls = option(0, value_types.CONTROLS, "What presses the button of row 1.")
    row2: Controls = option(1, value_types.CONTROLS, "What presses the button of row 2.")
    row3: Controls = option(2, value_types.CONTROLS, "What presses the button of row 3.")
    row4: Controls = option(3, value_types.CONTROLS, "What presses the button of row 4.")
    less: Controls = option("left", value_types.CONTROLS, 'What presses "less".')
    more: Controls = option("right", value_types.CONTROLS, 'What presses "more".')
    go: Controls = option(4, value_types.CONTROLS, 'What presses "go".')

    def controls(self, button: Button) -> tuple[int | str, ...]:
        given: Controls = getattr(self, button)
        if given is None or not self.enabled:
            return ()
        return given if isinstance(given, tuple) else (given,)

    @property
    def map(self) -> dict[int | str, Button]:
        return {control: button for button in PANEL_BUTTONS for control in self.controls(button)}
