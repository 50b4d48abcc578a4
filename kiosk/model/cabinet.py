"""What a cabinet has: its lamps, its buttons and its screen."""

from typing import NamedTuple

from hardware.panel import ROW_BUTTONS, Button


class Cabinet(NamedTuple):
    lamps: tuple[int, ...] = (8, 8, 8, 8)  # in each row
    row_buttons: int = 4
    has_more: bool = True
    has_less: bool = True
    has_screen: bool = True
    has_signs: bool = True  # the lamps "you win" and "machine wins"
    has_button_lamps: bool = False
    touch_only: bool = False  # a visitor has no button or key to press
    can_blink: bool = True  # false for relays, which blinking would wear out
    limits_nim: bool = True  # false where the board is on a screen only, and may be larger

    @property
    def rows(self) -> tuple[int, ...]:
        """The lamps in each row that has a button too."""
        return self.lamps[: self.row_buttons]

    def has(self, button: Button) -> bool:
        if button in ROW_BUTTONS:
            return ROW_BUTTONS.index(button) < self.row_buttons
        return {Button.LESS: self.has_less, Button.MORE: self.has_more}.get(button, True)
