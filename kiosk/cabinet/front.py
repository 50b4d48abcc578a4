"""Draws the cabinet as a visitor sees it: the front panel, and the frame of the monitor."""

from hardware.panel import Button, Sign
from kiosk.cabinet.geometry import SIGN_WORDS, Panel
from kiosk.cabinet.reading import Reading
from kiosk.config.settings import Settings
from kiosk.model.events import Asked
from kiosk.model.picture import Control
from kiosk.theme.colours import mix
from kiosk.views.faces import Face
from kiosk.views.screen.controls import round_button
from kiosk.views.screen.fittings import counter, sign
from kiosk.views.screen.shapes import GLASS_SHARE, LIT, OUT, Area, Canvas

TURN_KEY = Asked("key")
MONITOR_SIZE = (16, 9)
PANEL_SHARE = 0.42  # of the cabinet, if it has a monitor too
FRAME = 14
COLLAR_SHARE = 1.25  # a lamp or a button is this much wider than its hole


def draw_front(
    canvas: Canvas, area: Area, panel: Panel, settings: Settings, reading: Reading
) -> Area | None:
    """Returns the place of the monitor's picture."""
    monitor, screen = None, settings.screen
    if settings.lamps.token is not None:
        area, tray = area.cut_top(area.h - 60)
        coin, count = tray.middle(170, 56).cut_left(56)
        is_pulse = reading.levels[settings.lamps.token] != bool(settings.lamps.token_active_low)
        canvas.art(coin, "token" if is_pulse or reading.tokens else "badge-empty")
        counter(canvas, count, reading.tokens, 3, "tokens")
    if screen.enabled:
        width, height = (screen.size or MONITOR_SIZE)[:: -1 if screen.rotate % 180 else 1]
        if panel.is_empty:
            monitor = area
        elif height > width:
            area, monitor = area.cut_left(area.w / 2)
        else:
            monitor, area = area.cut_top(area.h * (1 - PANEL_SHARE))
        monitor = _fitted(monitor.inset(FRAME + 6), width, height)
        canvas.art(monitor.inset(-FRAME).moved(0, 1), "slot")
    if not panel.is_empty:
        _draw_panel(canvas, _fitted(area.inset(6), *panel.outline[2:]), panel, settings, reading)
    return monitor


def _fitted(area: Area, width: float, height: float) -> Area:
    scale = min(area.w / width, area.h / height)
    return area.middle(width * scale, height * scale)


def _draw_panel(
    canvas: Canvas, area: Area, panel: Panel, settings: Settings, reading: Reading
) -> None:
    scale, lit = area.w / panel.outline.w, reading.lit

    def placed(part: Area, grown: float = 1) -> Area:
        part = part.middle(part.w * grown, part.h * grown)
        return Area(*(mm * scale for mm in part)).moved(area.x, area.y)

    with canvas.window(area):
        palette = canvas.palette
        name = settings.exhibit.name
        canvas.text(placed(panel.name), name, 22 * scale, palette.brass, Face.HEADING)
        for text, place in panel.instructions:
            canvas.text(placed(place), text, 7 * scale, palette.text)
        for lamp, hole in panel.lamps.items():
            place = placed(hole, COLLAR_SHARE)
            canvas.lamp(place, place.w, LIT if lamp in lit and not lit[lamp] else OUT)
            if colour := lit.get(lamp):
                canvas.art(placed(hole, COLLAR_SHARE / GLASS_SHARE), "pixel", tint=colour)
        for which, window in panel.signs.items():
            is_visitors = which in (Sign.YOUR_MOVE, Sign.YOU_WIN)
            colour = lit.get(which) or (palette.bright if is_visitors else palette.machine)
            if which in lit:
                sign(canvas, placed(window), SIGN_WORDS[which], colour)
            else:
                canvas.art(placed(window), "slot")
                dim, inside = mix(palette.unlit, palette.panel, 0.3), placed(window).inset(18, 7)
                canvas.text(inside, SIGN_WORDS[which], window.h * scale * 0.48, dim, Face.HEADING)
        for button, hole in panel.buttons.items():
            place = placed(hole, COLLAR_SHARE * (1.2 if button is Button.GO else 1))
            control = Control(button, None, bright=button in lit)
            round_button(canvas, place.inset(-6), control, button in reading.held, place.w)
        if panel.key and (pin := settings.buttons.key_switch) is not None:
            place = placed(panel.key, COLLAR_SHARE)
            canvas.art(place, "key-switch", "off" if reading.levels[pin] else "on")
            canvas.target(place, TURN_KEY)
