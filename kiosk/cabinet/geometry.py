"""Where everything is on the front panel, in millimetres from its top left corner."""

from typing import NamedTuple

from hardware.lamps import driver_of
from hardware.lamps.wiring import Lamp
from hardware.panel import PANEL_BUTTONS, ROW_BUTTONS, Button, Sign
from kiosk.config.settings import Settings
from kiosk.games.registry import GAMES
from kiosk.model.text import Text, say
from kiosk.views.screen.shapes import Area

MARGIN = 20
NAME_HEIGHT = 36
ROUND_A_BUTTON = 20  # for its collar, its nut and its label
SIGN_WIDTH, SIGN_HEIGHT = 96, 28
LINE_HEIGHT = 14
TEXT_HEIGHT = 9
NARROWEST = 280  # for the name and the instructions
HOLE_SHARE = 0.75  # of a strip's pitch, at most, which leaves a wall between two lamps
HIGHEST_REACH = 1220  # above the floor, from a wheelchair
SIGN_WORDS = {
    Sign.YOUR_MOVE: say("Your move"),
    Sign.MACHINE_MOVE: say("My move"),
    Sign.YOU_WIN: say("You win!"),
    Sign.MACHINE_WINS: say("I win!"),
}


class Panel(NamedTuple):
    outline: Area
    name: Area
    lamps: dict[Lamp, Area]  # the rows' round holes
    signs: dict[Sign, Area]
    buttons: dict[Button, Area]
    key: Area | None
    instructions: list[tuple[Text, Area]]

    @property
    def is_empty(self) -> bool:
        return not (self.lamps or self.buttons or self.key)


def plan_panel(settings: Settings) -> Panel:
    """From the left: the rows with their buttons, the signs, and the other buttons."""
    sizes, wired = settings.panel, driver_of(settings.lamps).lamps(settings.lamps)
    # Lamps with no button on a pin are played through a USB encoder.
    fitted = list(settings.buttons.pins or (PANEL_BUTTONS if wired else ()))
    top, cell = MARGIN + NAME_HEIGHT, sizes.button_mm + ROUND_A_BUTTON
    lamps, buttons, rows = _rows(settings, wired, fitted, top)
    x, bottom = rows.x + rows.w + MARGIN / 2, rows.y + rows.h

    signs: dict[Sign, Area] = {}
    if wired_signs := [sign for sign in Sign if sign in wired]:
        # On a strip, the signs' piece runs downwards.
        step = _strip_pitch(settings) or max(rows.h / len(Sign), SIGN_HEIGHT / HOLE_SHARE)
        column = Area(x, top + max(0, rows.h - step * len(wired_signs)) / 2, SIGN_WIDTH, step)
        for at, sign in enumerate(wired_signs):
            place = column.moved(0, at * step)
            signs[sign] = place.middle(SIGN_WIDTH, min(SIGN_HEIGHT, step * HOLE_SHARE))
        x, bottom = x + SIGN_WIDTH + MARGIN / 2, max(bottom, place.y + step)

    steppers = [button for button in (Button.LESS, Button.MORE) if button in fitted]
    has_key = settings.buttons.key_switch is not None
    go_cell, key_cell = sizes.go_mm + 1.5 * ROUND_A_BUTTON, sizes.key_mm + ROUND_A_BUTTON
    width = max(go_cell, key_cell, cell * len(steppers))
    height = key_cell * has_key + cell * bool(steppers) + go_cell
    rest = Area(x, max(top, rows.y + rows.h - height), width, height)
    key_place, rest = rest.cut_top(key_cell * has_key)
    line, rest = rest.cut_top(cell * bool(steppers))
    for button, place in zip(steppers, line.across(len(steppers) or 1), strict=False):
        buttons[button] = place.middle(sizes.button_mm, sizes.button_mm)
    if Button.GO in fitted:
        buttons[Button.GO] = rest.middle(sizes.go_mm, sizes.go_mm)

    right, bottom = max(NARROWEST, x + width), max(bottom, rest.y + rest.h)
    line, words = Area(MARGIN, bottom + 4, right - MARGIN, LINE_HEIGHT), _instructions(settings)
    return Panel(
        outline=Area(0, 0, round(right + MARGIN), round(bottom + len(words) * line.h + MARGIN)),
        name=Area(MARGIN, MARGIN / 2, right - MARGIN, NAME_HEIGHT),
        lamps=lamps,
        signs=signs,
        buttons=buttons,
        key=key_place.middle(sizes.key_mm, sizes.key_mm) if has_key else None,
        instructions=[(text, line.moved(0, at * line.h)) for at, text in enumerate(words)],
    )


def _rows(
    settings: Settings, wired: list[Lamp], fitted: list[Button], top: float
) -> tuple[dict[Lamp, Area], dict[Button, Area], Area]:
    """The lamps, the button that is level with each row, and the area round them all."""
    sizes, strip_pitch = settings.panel, _strip_pitch(settings)
    pitch = strip_pitch or sizes.lamp_mm + sizes.lamp_gap_mm
    hole = min(sizes.lamp_mm, pitch * HOLE_SHARE) if strip_pitch else sizes.lamp_mm
    cell = sizes.button_mm + ROUND_A_BUTTON
    lead = cell + MARGIN / 2  # so that a lit button is not counted as a lamp
    across = max(cell, hole + sizes.lamp_gap_mm)
    cells = [lamp for lamp in wired if isinstance(lamp, tuple)]
    button_rows = [row for row, button in enumerate(ROW_BUTTONS) if button in fitted]
    count = 1 + max([*button_rows, *(row for row, _ in cells)], default=-1)
    length = lead + pitch * max((column + 1 for _, column in cells), default=0)

    def placed(area: Area) -> Area:
        if settings.screen.heaps == "columns":
            area = area.turned_left().moved(0, length)
        return area.moved(MARGIN, top)

    def round_hole(row: int, along: float, size: float) -> Area:
        return placed(Area(along, row * across, 0, across).middle(size, size))

    return (
        {(row, at): round_hole(row, lead + (at + 0.5) * pitch, hole) for row, at in cells},
        {ROW_BUTTONS[row]: round_hole(row, cell / 2, sizes.button_mm) for row in button_rows},
        placed(Area(0, 0, length, count * across)),
    )


def _strip_pitch(settings: Settings) -> float | None:
    wiring = settings.lamps
    if "pixels_per_lamp" not in driver_of(wiring).reads:
        return None
    pixels = wiring.pixels_per_lamp + wiring.pixels_between_lamps
    return pixels * 1000 / settings.panel.pixels_per_metre


def _instructions(settings: Settings) -> list[Text]:
    """With no screen, nothing else tells a visitor how to play."""
    if settings.screen.enabled:
        return []
    game = GAMES[settings.game.name]
    result = say("All lamps lit: you win. Only the last of each row: I win.")
    return [
        game.rule(settings.game.ending or game.ending),
        say("To start, or if nothing happens, press GO."),
        game.picker.how_to_pick,
        say("Press GO. Then the machine moves."),
        *([] if settings.cabinet.has_signs else [result]),
    ]
