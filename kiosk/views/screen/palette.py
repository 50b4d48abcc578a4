"""The screen's colours: blue enamel and brass, high contrast, or shades derived from a theme."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from kiosk.theme.colours import (
    BLACK,
    DEFAULT_COLOURS,
    READABLE,
    WHITE,
    HouseColours,
    contrast,
    is_dark,
    lightened,
    luminance,
    mix,
    readable,
)
from kiosk.theme.colours import Colour as Colour

LAMP_CONTRAST = 5  # with its window, so that an ember can be between the two


@dataclass(frozen=True, eq=False)  # compared by identity for speed: every lamp has one
class Palette:
    """No two default colours are the same, since the artwork names a role by its default colour."""

    enamel: Colour = DEFAULT_COLOURS.background
    sheen: Colour = (43, 84, 163)  # the enamel where light falls on it
    corners: Colour = (11, 23, 51)  # and where it is in shade
    night: Colour = (4, 8, 18)  # gaps and shadows
    panel: Colour = (9, 18, 39)  # inside a window
    metal: Colour = (201, 154, 72)
    metal_light: Colour = (255, 240, 189)
    metal_dark: Colour = (107, 71, 22)
    trim: Colour = (10, 20, 46)  # behind the name
    name: Colour = (243, 210, 138)  # the name
    stripe: Colour = (202, 155, 73)  # the rods beside the name
    plate: Colour = (226, 191, 120)  # polished metal, behind engraved words
    ivory: Colour = (244, 234, 208)  # a push button, and a counter's wheel
    button: Colour = (28, 38, 66)  # a dark push button
    lit_button: Colour = (255, 190, 79)
    lit_ink: Colour = (10, 17, 37)  # text on `lit_button`
    ink: Colour = (10, 18, 38)  # text on `bright`, `brass`, `machine`, `plate` and `ivory`
    rule: Colour = (118, 101, 70)  # lines that only decorate
    wash: Colour = (64, 33, 43)  # behind `alert`

    brass: Colour = (240, 205, 130)  # headings
    text: Colour = DEFAULT_COLOURS.text
    quiet: Colour = (198, 211, 233)  # less important text
    unlit: Colour = (132, 147, 176)  # in a window, the text of something that is off
    bright: Colour = (255, 192, 84)  # what to look at now
    alert: Colour = (255, 170, 140)
    good: Colour = (122, 226, 176)  # twins, and right moves
    machine: Colour = (160, 190, 255)  # the machine's sign, and its last move

    lamp: Colour = (255, 180, 60)
    lamp_core: Colour = (255, 246, 210)
    lamp_edge: Colour = (232, 112, 26)
    glow: Colour = (255, 146, 48)
    ember: Colour = (216, 64, 26)
    ember_dark: Colour = (74, 14, 10)
    glass: Colour = (39, 52, 79)  # a lamp that is out
    wood: Colour = (244, 208, 138)
    match_head: Colour = (240, 84, 52)

    is_plain: bool = False  # the artwork has no glow, gloss or shadow
    in_windows: "Palette | None" = None  # for a house style, whose enamel may be light

    @property
    def inside(self) -> "Palette":
        """The colours for windows and buttons, which are the same on any enamel."""
        return self.in_windows or self


ENAMEL = Palette()
YELLOW, GREY = (255, 230, 0), (170, 170, 170)
HIGH_CONTRAST = Palette(
    enamel=BLACK,
    sheen=BLACK,
    corners=BLACK,
    night=BLACK,
    panel=BLACK,
    metal=(225, 225, 225),
    metal_light=WHITE,
    metal_dark=(130, 130, 130),
    trim=BLACK,
    name=WHITE,
    stripe=WHITE,
    plate=WHITE,
    ivory=WHITE,
    button=BLACK,
    lit_button=YELLOW,
    lit_ink=BLACK,
    ink=BLACK,
    rule=GREY,
    wash=(70, 20, 0),
    brass=WHITE,
    text=WHITE,
    quiet=WHITE,
    unlit=GREY,
    bright=YELLOW,
    alert=(255, 200, 120),
    good=(110, 255, 160),
    machine=(130, 200, 255),
    lamp=YELLOW,
    lamp_edge=(255, 200, 0),
    is_plain=True,
)
CHROME: dict[str, Any] = {
    "metal": (176, 183, 193),
    "metal_light": WHITE,
    "metal_dark": (84, 91, 104),
    "plate": (214, 219, 226),
    "ivory": (246, 246, 244),
    "rule": (92, 98, 110),
    "brass": WHITE,
}
# Stronger than the default colours, which turn grey when darkened for a light background.
ALERT_ON_LIGHT, GOOD_ON_LIGHT, MACHINE_ON_LIGHT = (196, 52, 16), (0, 128, 74), (36, 88, 200)


@lru_cache(maxsize=4)
def palette_for(house: HouseColours) -> Palette:
    if house._replace(lamp=DEFAULT_COLOURS.lamp) == DEFAULT_COLOURS:
        return _with_lamp(ENAMEL, house.lamp)
    return _on_enamel(house, _with_lamp(_in_windows(house), house.lamp))


def _in_windows(house: HouseColours) -> Palette:
    """Windows are dark in every house style, because a lamp glows only against the dark."""
    dark = min(house.background, house.text, key=luminance)
    button = readable(mix(dark, WHITE, 0.08), [WHITE], 13)
    panel = mix(button, BLACK, 0.6)
    palette = replace(ENAMEL, panel=panel, button=button, ink=panel, night=mix(panel, BLACK, 0.6))
    palette = replace(
        palette,
        trim=panel,
        glass=mix(panel, WHITE, 0.15),
        wash=mix(panel, ENAMEL.alert, 0.14),
        text=readable(house.text, [button]) if dark is house.background else WHITE,
        quiet=mix(WHITE, button, 0.2),
        unlit=mix(WHITE, button, 0.42),
    )
    accent = house.accent
    if accent == readable(DEFAULT_COLOURS.accent, [house.background]):
        return palette  # no accent was chosen, so the metal is brass
    palette = replace(palette, stripe=accent, lit_button=accent)
    if is_dark(accent):  # as metal it would look dull, so it is paint, with chrome beside it
        return replace(palette, trim=accent, name=WHITE, lit_ink=WHITE, **CHROME)
    return replace(
        palette,
        metal=accent,
        metal_light=mix(accent, WHITE, 0.7),
        metal_dark=mix(accent, BLACK, 0.5),
        plate=mix(accent, WHITE, 0.4),
        lit_ink=BLACK,
        rule=mix(panel, accent, 0.5),
        name=lightened(accent, panel, 7),
        brass=lightened(accent, button, 7),
        bright=lightened(accent, button, 7),
    )


def _with_lamp(palette: Palette, lamp: Colour) -> Palette:
    if lamp == DEFAULT_COLOURS.lamp:
        return palette
    lamp = lightened(lamp, palette.panel, LAMP_CONTRAST)
    return replace(
        palette,
        lamp=lamp,
        lamp_core=mix(lamp, WHITE, 0.8),
        lamp_edge=mix(lamp, BLACK, 0.15),
        glow=lamp,
        wood=mix(lamp, WHITE, 0.6),
        match_head=lamp,
    )


def _on_enamel(house: HouseColours, inside: Palette) -> Palette:
    """If the text and the accent can be read on the background, all words can be read."""
    background, dark = house.background, is_dark(house.background)
    alert, good, machine = (
        (ENAMEL.alert, ENAMEL.good, ENAMEL.machine)
        if dark
        else (ALERT_ON_LIGHT, GOOD_ON_LIGHT, MACHINE_ON_LIGHT)
    )
    sheen, corners = mix(background, WHITE, 0.1), mix(background, BLACK, 0.4 if dark else 0.17)
    surfaces = [background, sheen, corners]
    if any(contrast(shade, WHITE if dark else BLACK) < READABLE for shade in surfaces):
        surfaces = [background] * 3  # on a middle grey, any shading would hide the words

    def given(colour: Colour) -> Colour:
        """A colour that staff chose changes only if a derived surface would hide it."""
        is_readable = contrast(colour, background) >= READABLE
        return readable(colour, surfaces) if is_readable else colour

    return replace(
        inside,
        enamel=background,
        sheen=surfaces[1],
        corners=surfaces[2],
        brass=given(house.accent),
        text=given(house.text),
        quiet=readable(mix(house.text, background, 0.22), surfaces),
        bright=given(house.accent),
        alert=readable(alert, surfaces),
        good=readable(good, surfaces),
        machine=readable(machine, surfaces),
        in_windows=inside,
    )
