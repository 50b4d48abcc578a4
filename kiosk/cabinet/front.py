"""Draws the cabinet as a visitor sees it: the front panel, and the frame of the monitor."""

from hardware.panel import Button, Sign
from kiosk.cabinet.bench import Bench
from kiosk.cabinet.geometry import SIGN_WORDS, TEXT_HEIGHT, Panel
from kiosk.model.events import Asked
from kiosk.model.picture import Control
from kiosk.theme.colours import mix
from kiosk.views.fonts import Face
from kiosk.views.screen.controls import round_button
from kiosk.views.screen.fittings import counter, sign
from kiosk.views.screen.shapes import GLASS_SHARE, LIT, OUT, Area, Canvas

TURN_KEY = Asked("key")
MONITOR_SIZE = (16, 9)
PANEL_SHARE = 0.42  # of the cabinet, if it has a monitor too
FRAME = 14
UNITS_PER_MM = 3.5
COLLAR_SHARE = 1.25  # a lamp or a button is this much wider than its hole


def draw_front(canvas: Canvas, area: Area, panel: Panel, bench: Bench) -> Area | None:
    """Returns the place of the monitor's picture."""
    monitor, screen = None, bench.settings.screen
    if bench.settings.lamps.token is not None:
        area, tray = area.cut_top(area.h - 60)
        coin, count = tray.middle(170, 56).cut_left(56)
        canvas.art(coin, "token" if bench.cabinet.tokens else "badge-empty")
        counter(canvas, count, bench.cabinet.tokens, 3, "tokens")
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
        _draw_panel(canvas, _fitted(area.inset(6), *panel.outline[2:]), panel, bench)
    return monitor


def _fitted(area: Area, width: float, height: float) -> Area:
    scale = min(area.w / width, area.h / height)
    return area.middle(width * scale, height * scale)


def _draw_panel(canvas: Canvas, area: Area, panel: Panel, bench: Bench) -> None:
    """On a canvas of its own, so that the letters and the frames shrink with the panel."""
    x, y, width, height = canvas.pixels(area)
    scale, font = width / panel.outline.w / UNITS_PER_MM, canvas.writing.house_font
    with canvas.window(area):
        own = Canvas(scale, (x, y), (width, height), canvas.palette, canvas.language, font)
    _draw_lamps(own, panel, bench)
    name, palette = bench.settings.exhibit.name, own.palette
    own.text(_placed(panel.name), name, 22 * UNITS_PER_MM, palette.brass, Face.HEADING)
    for text, place in panel.instructions:
        own.text(_placed(place), text, TEXT_HEIGHT * UNITS_PER_MM, palette.text)
    for button, hole in panel.buttons.items():
        place = _placed(hole, COLLAR_SHARE * (1.2 if button is Button.GO else 1))
        control = Control(button, None, bright=button in bench.lit)
        round_button(own, place.inset(-6), control, button in bench.hands.held, place.w)
    if panel.key:
        place = _placed(panel.key, COLLAR_SHARE)
        own.art(place, "key-switch", "on" if bench.cabinet.key_is_on else "off")
        own.target(place, TURN_KEY)
    canvas.shapes += own.shapes
    canvas.targets += own.targets


def _placed(part: Area, grown: float = 1) -> Area:
    return Area(*(mm * UNITS_PER_MM for mm in part.middle(part.w * grown, part.h * grown)))


def _draw_lamps(canvas: Canvas, panel: Panel, bench: Bench) -> None:
    palette, lit = canvas.palette, bench.lit
    for lamp, hole in panel.lamps.items():
        place = _placed(hole, COLLAR_SHARE)
        canvas.lamp(place, place.w, LIT if lamp in lit and not lit[lamp] else OUT)
        if colour := lit.get(lamp):
            canvas.art(_placed(hole, COLLAR_SHARE / GLASS_SHARE), "pixel", tint=colour)
    for which, window in panel.signs.items():
        place, words = _placed(window), SIGN_WORDS[which]
        usual = palette.bright if which in (Sign.YOUR_MOVE, Sign.YOU_WIN) else palette.machine
        if which in lit:
            sign(canvas, place, words, lit[which] or usual)
        else:
            canvas.art(place, "slot")
            dim = mix(palette.unlit, palette.panel, 0.3)
            canvas.text(place.inset(18, 7), words, place.h * 0.48, dim, Face.HEADING)
