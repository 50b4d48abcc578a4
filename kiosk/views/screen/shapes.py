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
from kiosk.views.faces import Face
from kiosk.views.screen.palette import Colour, Palette, PieceColours
from kiosk.views.screen.text import Type, Writing, capitals, fit

Pixels = tuple[int, int, int, int]
Drawing = TypeVar("Drawing", bound=Callable[..., None])

OUT, EMBER, LIT = 0, 3, 8  # a filament's heat
SMALLEST_TYPE = 18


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
    """A lamp, a match or a stick. One with a `key` warms and cools; the others just switch."""

    rect: Pixels
    piece: Piece
    heat: int
    crossed: bool
    key: Hashable
    colours: PieceColours
    lying: bool = False  # a match in an upright heap


class Medal(NamedTuple):
    rect: Pixels


class Photo(NamedTuple):
    rect: Pixels
    surface: Surface


Shape = Box | Words | Light | Medal | Photo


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
        palette: Palette,
        language: Language,
        house_font: Path | None = None,
    ) -> None:
        self.scale, self.origin = scale, origin
        self.palette, self.language = palette, language
        self.writing = Writing(language.code, language.right_to_left, house_font)
        self.is_turned = False
        self.shapes: list[Shape] = []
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
    ) -> float:
        """Draw the words as large as fits, up to `size`. Returns their width."""
        words = text if isinstance(text, str) else self.language.read(text)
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
        return max((width for _, width in lines), default=0) / self.scale

    def light(
        self, area: Area, piece: Piece, heat: int, crossed: bool = False, key: Hashable = None
    ) -> None:
        lying, colours = self.is_turned and piece is Piece.MATCH, self.palette.pieces
        self.shapes.append(Light(self.pixels(area), piece, heat, crossed, key, colours, lying))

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
        draw(canvas, area, *what, **more)
        x, _, w, _ = canvas.pixels(area)
        canvas.mirror(x, w, *earlier)  # the mirroring of the whole screen undoes this

    return cast(Drawing, add)
