"""The few shapes that every screen is made of, and the canvas that gathers them."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, cast

from pygame import Surface

from kiosk.i18n.language import Language
from kiosk.model.board import Piece
from kiosk.model.events import Input
from kiosk.model.text import Text
from kiosk.views.fonts import Face
from kiosk.views.screen.palette import Colour, Palette
from kiosk.views.screen.text import Type, Writing, capitals, fit

Pixels = tuple[int, int, int, int]
Drawing = TypeVar("Drawing", bound=Callable[..., None])

OUT, EMBER, LIT = 0, 3, 8  # a filament's heat
SMALLEST_TYPE = 18
GLASS_SHARE = 0.62  # of a lamp's sprite; the rest is its glow
GLIDE_SECONDS = 0.45


class Box(NamedTuple):
    rect: Pixels
    fill: Colour | None
    radius: int
    edge: Colour | None
    edge_width: int


class Words(NamedTuple):
    rect: Pixels
    text: str
    type: Type
    colour: Colour


class Light(NamedTuple):
    """A lamp, a match or a stick. One with a `key` warms, cools and glides; others just switch."""

    rect: Pixels
    piece: Piece
    heat: int
    marked: bool
    key: Hashable
    palette: Palette
    lying: bool = False  # a match in an upright heap
    glows: bool = True  # not while it glides, since a glow is most of the work of drawing it


class Art(NamedTuple):
    """A file in artwork/."""

    rect: Pixels
    name: str
    palette: Palette
    state: str
    tint: Colour | None
    scale: float


class Photo(NamedTuple):
    rect: Pixels
    surface: Surface


Shape = Box | Words | Light | Art | Photo


def glide(share: float) -> float:
    """How far a shape has gone after this share of its time: quickly at first, then gently."""
    return 1 - (1 - share) ** 3


def bounce(share: float) -> float:
    """It falls, and then jumps once."""
    return (share / 0.6) ** 2 if share < 0.6 else 1 - 2.5 * (share - 0.6) * (1 - share)


class Motion(NamedTuple):
    """How one shape goes to its place. `key` says which shape it was in the picture before."""

    key: Hashable
    seconds: float = GLIDE_SECONDS
    delay: float = 0
    ease: Callable[[float], float] = glide
    enter: tuple[float, float] | None = None  # pixels from its place to where it first appears


class Beat(NamedTuple):
    period: float
    phase: float
    share: float


class Area(NamedTuple):
    """A rectangle in the layout's own units, of which a landscape screen is 900 high."""

    x: float
    y: float
    w: float
    h: float

    def inset(self, across: float, down: float | None = None) -> "Area":
        down = across if down is None else down
        return Area(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def middle(self, w: float, h: float) -> "Area":
        return Area(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)

    def moved(self, across: float, down: float) -> "Area":
        return Area(self.x + across, self.y + down, self.w, self.h)

    def turned_left(self) -> "Area":
        """A quarter turn about (0, 0): the first row becomes the left column, and starts below."""
        return Area(self.y, -self.x - self.w, self.h, self.w)

    def turned_right(self) -> "Area":
        return Area(-self.y - self.h, self.x, self.h, self.w)

    def cut_left(self, w: float) -> tuple["Area", "Area"]:
        return Area(self.x, self.y, w, self.h), Area(self.x + w, self.y, self.w - w, self.h)

    def cut_top(self, h: float) -> tuple["Area", "Area"]:
        return Area(self.x, self.y, self.w, h), Area(self.x, self.y + h, self.w, self.h - h)

    def across(self, count: int) -> list["Area"]:
        w = self.w / count
        return [Area(self.x + at * w, self.y, w, self.h) for at in range(count)]

    def down(self, count: int) -> list["Area"]:
        h = self.h / count
        return [Area(self.x, self.y + at * h, self.w, h) for at in range(count)]


class Canvas:
    def __init__(
        self,
        scale: float,
        origin: tuple[float, float],
        size: tuple[int, int],
        palette: Palette,
        language: Language,
        house_font: Path | None = None,
    ) -> None:
        self.scale, self.origin = scale, origin
        self.palette, self.language = palette, language
        self.writing = Writing(language.code, language.right_to_left, house_font)
        self.whole = Area(*(side / scale for side in (-origin[0], -origin[1], *size)))  # the screen
        self.backdrop = "enamel"  # a file in artwork/
        self.is_waiting = False  # for the machine, so the round buttons are dim
        self.touched: Input | None = None  # its key is drawn down
        self.keeps_order = False  # while a `left_to_right` part is drawn
        self.is_turned = False
        self.shapes: list[Shape] = []
        self.motions: dict[int, Motion] = {}  # by the shape's index
        self.beats: dict[int, Beat] = {}
        self.targets: list[tuple[Pixels, Input]] = []
        self.words: list[str] = []  # every text, in the order that it is drawn and read
        self.cut: list[str] = []  # the texts that had to be shortened

    @contextmanager
    def turned(self, area: Area, turn: bool) -> Iterator[Area]:
        """With `turn`, rows that are drawn in the returned area appear in `area` as columns.

        Only positions turn: words and lamps stay upright.
        """
        self.is_turned = turn
        yield area.turned_right() if turn else area
        self.is_turned = False

    @contextmanager
    def window(self, area: Area) -> Iterator[Area]:
        """A dark window in a brass frame. In the block, `palette` is that for its inside."""
        outside, self.palette = self.palette, self.palette.inside
        self.art(area.inset(-5), "window")
        yield area.inset(12)
        self.palette = outside

    @contextmanager
    def moving(
        self,
        key: Hashable,
        enter: tuple[float, float] | None = None,
        delay: float = 0,
        seconds: float = GLIDE_SECONDS,
        ease: Callable[[float], float] = glide,
    ) -> Iterator[None]:
        """The block's shapes glide from where the picture before had the block of this `key`.

        If it had none, they come from `enter`, an offset. Either starts after `delay` seconds.
        """
        first = len(self.shapes)
        yield
        offset = enter and (enter[0] * self.scale, enter[1] * self.scale)
        for index in range(first, len(self.shapes)):
            own = self.motions[index].key if index in self.motions else (key, index - first)
            self.motions[index] = Motion(own, seconds, delay, ease, offset)

    @contextmanager
    def beating(self, period: float, phase: float = 0, share: float = 0.5) -> Iterator[None]:
        """The block's shapes are on for `share` of each period, from `phase` (0 to 1) in it."""
        first = len(self.shapes)
        yield
        self.beats |= dict.fromkeys(range(first, len(self.shapes)), Beat(period, phase, share))

    def pixels(self, area: Area) -> Pixels:
        scale, area = self.scale, area.turned_left() if self.is_turned else area
        return (
            round(self.origin[0] + area.x * scale),
            round(self.origin[1] + area.y * scale),
            max(1, round(area.w * scale)),
            max(1, round(area.h * scale)),
        )

    def box(
        self,
        area: Area,
        fill: Colour | None,
        radius: float = 0,
        edge: Colour | None = None,
        edge_width: float = 3,
    ) -> None:
        rect = self.pixels(area)
        corner = min(round(radius * self.scale), rect[2] // 2, rect[3] // 2)
        width = max(1, round(edge_width * self.scale)) if edge else 0
        self.shapes.append(Box(rect, fill, corner, edge, width))

    def text(
        self,
        area: Area,
        text: Text | str,
        size: float,
        colour: Colour,
        face: Face = Face.TEXT,
        align: Literal["left", "centre", "right"] = "centre",
        read: bool = True,
    ) -> None:
        """Draw the words as large as fits, up to `size`."""
        words = text if isinstance(text, str) else self.language.read(text)
        if read:
            self.words.append(words)
        words = capitals(words, self.language.code) if face is Face.HEADING else words
        x, y, w, h = self.pixels(area)
        smallest = max(1, round(max(SMALLEST_TYPE, size * 0.45) * self.scale))
        type, lines, cut = fit(words, face, round(size * self.scale), smallest, w, h, self.writing)
        if cut:
            self.cut.append(words)
        step, height = type.pixels * type.leading, type.height
        top = y + (h - step * (len(lines) - 1) - height) / 2
        for number, (line, width) in enumerate(lines):
            left = x + {"left": 0, "centre": (w - width) // 2, "right": w - width}[align]
            rect = (left, round(top + number * step), width, height)
            self.shapes.append(Words(rect, line, type, colour))

    def text_width(self, text: Text | str, size: float, face: Face, most: float) -> float:
        """The width that the words would take on one line, up to `most`."""
        words = text if isinstance(text, str) else self.language.read(text)
        words = capitals(words, self.language.code) if face is Face.HEADING else words
        pixels = max(1, round(size * self.scale))
        lines = fit(words, face, pixels, pixels, 10**6, 10**6, self.writing).lines
        return min(most, sum(width for _, width in lines) / self.scale)

    def art(self, area: Area, name: str, state: str = "", tint: Colour | None = None) -> None:
        """Draw artwork/NAME.svg, with the layers of these states. `tint` replaces `bright`."""
        self.shapes.append(Art(self.pixels(area), name, self.palette, state, tint, self.scale))

    def light(
        self,
        area: Area,
        piece: Piece,
        heat: int,
        marked: bool = False,
        key: Hashable = None,
        glows: bool = True,
    ) -> None:
        """`area` includes the glow."""
        if key is not None:
            self.motions[len(self.shapes)] = Motion((Light, key))
        lying, palette = self.is_turned and piece is Piece.MATCH, self.palette.inside
        self.shapes.append(
            Light(self.pixels(area), piece, heat, marked, key, palette, lying, glows)
        )

    def lamp(self, place: Area, size: float, heat: int, key: Hashable = None) -> None:
        """A lamp that is `size` across, in the middle of `place`."""
        self.light(place.middle(size / GLASS_SHARE, size / GLASS_SHARE), Piece.LAMP, heat, key=key)

    def target(self, area: Area, event: Input) -> None:
        self.targets.append((self.pixels(area), event))

    def mirror(self, left: int, width: int, shapes: int = 0, targets: int = 0) -> None:
        """For a right-to-left language, swap left and right within this span of pixels.

        Shapes only move, so no letter or picture is turned round. `shapes` and `targets` say how
        many of the first are left alone.
        """
        if not self.writing.right_to_left:
            return

        def mirrored(rect: Pixels) -> Pixels:
            x, y, w, h = rect
            return 2 * left + width - x - w, y, w, h

        self.shapes[shapes:] = [s._replace(rect=mirrored(s.rect)) for s in self.shapes[shapes:]]
        self.targets[targets:] = [(mirrored(rect), event) for rect, event in self.targets[targets:]]


def left_to_right(draw: Drawing) -> Drawing:
    """For a part, such as binary digits, whose inside keeps its order on a mirrored screen."""

    @wraps(draw)
    def add(canvas: Canvas, area: Area, *what: Any, **more: Any) -> None:
        earlier = len(canvas.shapes), len(canvas.targets)
        is_inside_another, canvas.keeps_order = canvas.keeps_order, True
        draw(canvas, area, *what, **more)
        canvas.keeps_order = is_inside_another
        if not is_inside_another:
            x, _, w, _ = canvas.pixels(area)
            canvas.mirror(x, w, *earlier)  # the mirroring of the whole screen undoes this

    return cast(Drawing, add)
