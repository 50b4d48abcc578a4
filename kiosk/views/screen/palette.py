"""The screen's colours: dark blue and brass, high contrast, or shades derived from a theme."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from kiosk.theme.colours import (
    BLACK,
    DEFAULT_COLOURS,
    READABLE,
    WHITE,
    HouseColours,
    contrast,
    is_dark,
    mix,
    readable,
)
from kiosk.theme.colours import Colour as Colour

Gradient = Sequence[tuple[float, Colour]]  # from the centre, 0, to the edge, 1
VISIBLE = 3  # the contrast that WCAG 2 asks of a shape


class PieceShades(NamedTuple):
    """The colours of a lamp, a match and a stick in one state."""

    glass: Gradient
    filament: Colour
    ring: Colour
    wood: Colour
    match_head: Colour
    glow: int  # opacity, up to 255


@dataclass(frozen=True, eq=False)  # compared by identity for speed: every lamp has one
class PieceColours:
    out: PieceShades
    marked: PieceShades
    lit: PieceShades
    glow: Colour | None = (255, 146, 48)
    shadow: Colour = (2, 5, 12)
    gap: Colour = (36, 22, 10)  # between a lamp's ring and its glass


AMBER_PIECES = PieceColours(
    out=PieceShades(
        glass=((0, (46, 60, 84)), (0.7, (28, 38, 58)), (1, (13, 19, 32))),
        filament=(74, 88, 112),
        ring=(150, 124, 78),
        wood=(34, 46, 72),
        match_head=(42, 54, 82),
        glow=0,
    ),
    marked=PieceShades(
        glass=((0, (205, 66, 26)), (0.55, (140, 36, 18)), (1, (58, 16, 14))),
        filament=(255, 128, 56),
        ring=(164, 126, 76),
        wood=(150, 58, 32),
        match_head=(112, 36, 24),
        glow=40,
    ),
    lit=PieceShades(
        glass=(
            (0, (255, 255, 240)),
            (0.35, (255, 243, 196)),
            (0.75, (255, 192, 92)),
            (1, (240, 134, 36)),
        ),
        filament=(255, 222, 146),
        ring=(228, 186, 104),
        wood=(244, 208, 138),
        match_head=(240, 84, 52),
        glow=190,
    ),
)


class Palette(NamedTuple):
    enamel: Colour = DEFAULT_COLOURS.background
    corners: Colour = (7, 13, 29)  # the background fades to this
    night: Colour = (7, 13, 29)  # shadows
    panel: Colour = (9, 18, 39)
    brass: Colour = DEFAULT_COLOURS.accent  # headings and frames
    rule: Colour = (118, 101, 70)  # lines that only decorate
    text: Colour = DEFAULT_COLOURS.text
    quiet: Colour = (186, 201, 226)  # less important text
    unlit: Colour = (122, 137, 166)  # the text of a sign that is off
    button: Colour = (33, 62, 118)
    bright: Colour = (255, 192, 84)  # what to look at or press now
    ink: Colour = (10, 18, 38)  # text on `bright`, `brass` and `text`
    alert: Colour = (255, 150, 115)
    wash: Colour = (64, 33, 43)  # behind `alert`
    good: Colour = (122, 216, 170)  # twins, and right moves
    machine: Colour = (140, 170, 235)  # the machine's side of the gauge, and its last move
    pieces: PieceColours = AMBER_PIECES


ENAMEL = Palette()
HIGH_CONTRAST = Palette(
    enamel=BLACK,
    corners=BLACK,
    night=BLACK,
    panel=BLACK,
    brass=WHITE,
    rule=(170, 170, 170),
    text=WHITE,
    quiet=WHITE,
    unlit=(170, 170, 170),
    button=BLACK,
    bright=(255, 230, 0),
    ink=BLACK,
    alert=(255, 200, 120),
    wash=(70, 20, 0),
    good=(110, 255, 160),
    machine=(130, 200, 255),
    pieces=replace(AMBER_PIECES, glow=None),
)
# Stronger than the default colours, which turn grey when darkened for a light background.
ALERT_ON_LIGHT, GOOD_ON_LIGHT, MACHINE_ON_LIGHT = (196, 52, 16), (0, 128, 74), (36, 88, 200)


@lru_cache(maxsize=4)
def palette_for(house: HouseColours) -> Palette:
    if house == DEFAULT_COLOURS:
        return ENAMEL
    only_the_lamp = house._replace(lamp=DEFAULT_COLOURS.lamp) == DEFAULT_COLOURS
    palette = ENAMEL if only_the_lamp else _derived(house)
    return palette._replace(pieces=_pieces(house.lamp, palette))


def _derived(house: HouseColours) -> Palette:
    """If the text and the accent can be read on the background, all words can be read."""
    background, dark = house.background, is_dark(house.background)
    ink = mix(background, BLACK, 0.8) if dark else mix(background, WHITE, 0.9)
    alert, good, machine = (
        (ENAMEL.alert, ENAMEL.good, ENAMEL.machine)
        if dark
        else (ALERT_ON_LIGHT, GOOD_ON_LIGHT, MACHINE_ON_LIGHT)
    )
    # A panel is darker than a dark background and lighter than a light one, if that is possible.
    panel = mix(background, ink, 0.6)
    if contrast(panel, background) < 1.04:
        panel = mix(background, house.text, 0.07 if dark else 0.04)
    button, wash = mix(panel, house.accent, 0.16), mix(panel, alert, 0.14)
    surfaces = [background, panel, button, wash, ink]

    def given(colour: Colour) -> Colour:
        """A colour that staff chose changes only if a derived surface would hide it."""
        is_readable = contrast(colour, background) >= READABLE
        return readable(colour, surfaces) if is_readable else colour

    return Palette(
        enamel=background,
        corners=background,
        night=mix(background, BLACK, 0.6 if dark else 0.2),
        panel=panel,
        brass=given(house.accent),
        rule=mix(background, house.accent, 0.5),
        text=given(house.text),
        quiet=readable(mix(house.text, background, 0.22), surfaces),
        unlit=readable(mix(house.text, background, 0.6), surfaces),
        button=button,
        bright=given(house.accent),
        ink=ink,
        alert=readable(alert, surfaces),
        wash=wash,
        good=readable(good, surfaces),
        machine=readable(machine, surfaces),
    )


def _pieces(lamp: Colour, palette: Palette) -> PieceColours:
    """A lit piece contrasts with the panel. An unlit piece has nearly the panel's colour."""
    panel, dark = palette.panel, is_dark(palette.panel)
    lamp = readable(lamp, [panel], VISIBLE if dark else 1.5)
    wood = readable(lamp, [panel], VISIBLE)
    faded, socket = mix(lamp, panel, 0.5), mix(panel, palette.text, 0.1)
    return PieceColours(
        out=PieceShades(
            glass=((0, socket), (1, panel)) if dark else ((0, panel), (0.7, panel), (1, socket)),
            filament=mix(panel, palette.text, 0.25),
            ring=mix(palette.brass, panel, 0.45 if dark else 0.7),
            wood=socket,
            match_head=socket,
            glow=0,
        ),
        marked=PieceShades(
            glass=((0, faded), (1, mix(faded, panel, 0.5))),
            filament=lamp,
            ring=mix(palette.brass, panel, 0.3),
            wood=mix(wood, panel, 0.5),
            match_head=mix(wood, panel, 0.4),
            glow=30,
        ),
        lit=PieceShades(
            glass=(
                (0, mix(lamp, WHITE, 0.92 if dark else 0.7)),
                (0.35, mix(lamp, WHITE, 0.7 if dark else 0.4)),
                (0.75, lamp),
                (1, mix(lamp, BLACK, 0.15)),
            ),
            filament=mix(lamp, WHITE, 0.4 if dark else 0.8),
            ring=palette.brass,
            wood=wood,
            match_head=mix(wood, palette.text, 0.5),
            glow=170 if dark else 120,
        ),
        glow=lamp,
        shadow=palette.night,
        gap=mix(panel, BLACK, 0.5 if dark else 0.1),
    )
