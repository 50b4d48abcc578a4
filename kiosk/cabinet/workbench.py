"""Draws what stands beside the cabinet: the Pi's header, the faults to try, and the messages."""

from typing import Literal

from hardware.gpio.header import HEADER
from hardware.mock.hands import Trouble
from kiosk.cabinet.bench import Bench
from kiosk.model.events import Asked
from kiosk.views.fonts import Face
from kiosk.views.screen.shapes import Area, Canvas

FAIL_SPI = Asked("SPI fails")
SIZE, LINE = 15, 27
MESSAGES_SHOWN = 2


def draw_workbench(canvas: Canvas, area: Area, bench: Bench) -> None:
    with canvas.window(area) as inside:
        palette = canvas.palette
        title, rest = inside.inset(14, 8).cut_top(LINE + 6)
        canvas.text(title, "The Pi’s pins", 20, palette.brass, Face.HEADING, "left")
        current = f"The lamps draw about {bench.cabinet.milliamps:.0f} mA"
        canvas.text(title, current, 18, palette.text, Face.BOLD, "right")
        header, rest = rest.cut_top(len(HEADER) / 2 * 24)
        places = (half for line in header.down(len(HEADER) // 2) for half in line.across(2))
        for number, (pin, place) in enumerate(zip(HEADER, places, strict=True), 1):
            _draw_pin(canvas, place, pin, number % 2 == 1, bench)
        rest = _draw_troubles(canvas, rest.cut_top(8)[1], bench)
        title, rest = rest.cut_top(LINE + 6)
        heading = "The settings have a mistake" if bench.mistake else "What staff are told"
        canvas.text(title, heading, 20, palette.brass, Face.HEADING, "left")
        messages = [bench.mistake] if bench.mistake else bench.faults()[-MESSAGES_SHOWN:]
        if not messages:
            canvas.text(rest._replace(h=LINE), "No faults.", 17, palette.quiet, align="left")
        for message, place in zip(messages, rest.down(len(messages) or 1), strict=False):
            canvas.text(place, message, 17, palette.alert, align="left")


def _draw_pin(canvas: Canvas, area: Area, pin: int | str, is_odd: bool, bench: Bench) -> None:
    """From the middle of the header outwards: the pin's level, its name and its job."""

    def part(start: float, width: float) -> Area:
        return area._replace(x=area.x + (area.w - start - width if is_odd else start), w=width)

    palette = canvas.palette
    job = bench.settings.pin_jobs.get(pin) if isinstance(pin, int) else None
    level = bench.pins[int(pin)].state if pin in bench.pins else None
    fill, ink = (palette.bright, palette.ink) if level else (palette.button, palette.text)
    post = part(1, 34).inset(0, 1.5)
    canvas.box(post if job else post.middle(9, 9), fill if job else palette.metal, 5)
    if job:
        words = {True: "high", False: "low", None: "SPI"}[level]
        canvas.text(post, words, 13, ink, Face.BOLD)
    name = f"GPIO {pin}" if isinstance(pin, int) else pin
    side: Literal["left", "right"] = "right" if is_odd else "left"
    colour = palette.brass if job else palette.unlit
    canvas.text(part(40, 60), name, SIZE - 1, colour, align=side)
    job = (job or "").replace("the ", "")
    canvas.text(part(104, area.w - 104), job, SIZE, palette.text, align=side)


def _draw_troubles(canvas: Canvas, area: Area, bench: Bench) -> Area:
    """Returns the area that is left."""
    palette, pins = canvas.palette, bench.settings.buttons.pins

    def switch(place: Area, words: str, is_on: bool, event: Asked) -> None:
        canvas.box(place.inset(2), palette.alert if is_on else palette.button, 5, palette.rule, 1)
        canvas.text(place, words, SIZE, palette.ink if is_on else palette.text)
        canvas.target(place, event)

    if not pins and not bench.bus:
        return area
    title, area = area.cut_top(LINE + 6)
    canvas.text(title, "Try a fault", 20, palette.brass, Face.HEADING, "left")
    if bench.bus:
        place = title.cut_left(title.w - 110)[1].inset(0, 3)
        switch(place, FAIL_SPI.action, bench.cabinet.spi_fails, FAIL_SPI)
    table, area = area.cut_top(LINE * (len(Trouble) + 2) if pins else 0)
    for (button, pin), column in zip(pins.items(), table.across(len(pins) or 1), strict=False):
        name, *places, edges = column.down(len(Trouble) + 2)
        canvas.text(name, button.value, SIZE, palette.brass, Face.BOLD)
        for trouble, place in zip(Trouble, places, strict=True):
            is_on = (button, trouble) in bench.hands.troubles
            switch(place, trouble.value, is_on, Asked(f"{button} {trouble}"))
        canvas.text(edges, f"{bench.pins[pin].switchings} edges", SIZE - 1, palette.quiet)
    return area
