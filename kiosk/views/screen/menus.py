"""A menu: a button for each line, and its values to touch. The games are shown as tiles."""

from hardware.panel import Button
from kiosk.model.board import Board, Piece
from kiosk.model.events import Picked, Touched
from kiosk.model.picture import Control, Keypad, Line, Menu
from kiosk.model.text import say
from kiosk.views.fonts import Face
from kiosk.views.screen.controls import TOUCH, oblong_key, pill, round_button
from kiosk.views.screen.palette import Colour
from kiosk.views.screen.shapes import LIT, Area, Canvas, left_to_right

MOST_VALUES_SHOWN = 15
CARDS = 3  # games on a page; more could not be read from two metres
LINE_HEIGHT = 150


def draw_keypad(canvas: Canvas, area: Area, keypad: Keypad) -> None:
    area = area.middle(min(area.w, 720), min(area.h, LINE_HEIGHT * len(keypad.rows)))
    for row, strip in zip(keypad.rows, area.down(len(keypad.rows)), strict=True):
        for control, place in zip(row, strip.across(len(row)), strict=True):
            pill(canvas, place, control, False)


def draw_menu(canvas: Canvas, area: Area, menu: Menu, held: frozenset[Button]) -> None:
    area = area.inset(10, 4)
    if menu.lines and menu.lines[0].tiles:
        _menu_with_tiles(canvas, area, menu, held)
        return
    per_row, least = (5, TOUCH) if area.w > 1000 else (3, 0.7 * TOUCH)

    def rows_for(values: range) -> int:
        return -(-len(values) // per_row)

    shown = [_shown(line, per_row) for line in menu.lines]
    if sum(rows_for(values) or 1 for values in shown) * least > area.h:
        # Too many values to touch one by one, so the longest list shows only a few.
        longest = max(range(len(shown)), key=lambda at: len(shown[at]))
        shown[longest] = _window(menu.lines[longest], per_row)
    # On a narrow screen a line's values are under its card, if there is room for that.
    beside = area.w > 1000 or (sum(map(rows_for, shown)) + len(shown)) * TOUCH > area.h
    heights = [rows_for(values) or 1 if beside else rows_for(values) + 1 for values in shown]
    row_height = min(LINE_HEIGHT, area.h / max(1, sum(heights)))
    rest = area.middle(area.w, row_height * sum(heights))
    for line, indexes, rows in zip(menu.lines, shown, heights, strict=True):
        strip, rest = rest.cut_top(rows * row_height)
        if beside:
            words = _line_button(canvas, strip, line, held)
            label, values = words.cut_left(min(380, words.w / 3) if line.values else words.w)
        else:
            top, values = strip.cut_top(row_height)
            label, values = _line_button(canvas, top, line, held), values.cut_left(TOUCH)[1]
        card = label.middle(label.w - 12, min(98, label.h - 14))
        canvas.art(card, "card")
        size, ink = 40 if line.values and beside else 48, canvas.palette.ink
        canvas.text(card.inset(38, 8), line.label, size, ink, Face.BOLD, "left")
        canvas.target(label, Touched(line.button))
        across = max(1, min(per_row, len(indexes)))
        value_rows = values.down(rows if beside else max(1, rows - 1))
        places = [place for row in value_rows for place in row.across(across)]
        for index, place in zip(indexes, places, strict=False):
            _value(canvas, place, line, index)


def _line_button(canvas: Canvas, area: Area, line: Line, held: frozenset[Button]) -> Area:
    button, rest = area.cut_left(TOUCH)
    round_button(canvas, button, Control(line.button), line.button in held)
    return rest


def _shown(line: Line, per_row: int) -> range:
    count = len(line.values)
    return range(count) if count <= MOST_VALUES_SHOWN else _window(line, per_row)


def _window(line: Line, room: int) -> range:
    """The chosen value and its neighbours. A touch on the first or the last shows more values."""
    first = max(0, min(line.chosen - room // 2, len(line.values) - room))
    return range(first, min(len(line.values), first + room))


def _value(canvas: Canvas, area: Area, line: Line, index: int) -> None:
    """As on a radio, the key of the chosen value is lit and stays down."""
    chosen = index == line.chosen
    top, colour = oblong_key(canvas, area.middle(area.w - 10, min(100, area.h - 6)), chosen, chosen)
    canvas.text(top, line.values[index], 33, colour, Face.BOLD)
    canvas.target(area, Picked(line.button, index))


def _menu_with_tiles(canvas: Canvas, area: Area, menu: Menu, held: frozenset[Button]) -> None:
    """The cards need the room, so each other line shows only its chosen value."""
    palette, (games, *others), wide = canvas.palette, menu.lines, area.w > 1000
    lines_height = (TOUCH if wide else 3 * 0.72 * TOUCH) if others else 0
    cards, rest = area.cut_top(area.h - lines_height)
    pager, cards = cards.cut_left(TOUCH + 14)
    _pager(canvas, pager, games, held)
    first = games.chosen - games.chosen % CARDS
    places = cards.across(CARDS) if wide else cards.down(CARDS)
    for index, place in zip(range(first, len(games.tiles)), places, strict=False):
        _card(canvas, place, games, index)
    for line, place in zip(others, rest.across(3) if wide else rest.down(3), strict=False):
        button, words = place.moved(7, 0).cut_left(TOUCH)
        round_button(canvas, button, Control(line.button), line.button in held, largest=80)
        canvas.target(words, Touched(line.button))
        words = words._replace(w=words.w - 30).middle(words.w - 30, min(words.h - 6, 84))
        if line.values:
            label, words = words.cut_top(words.h * 0.42)
            canvas.text(label, line.label, 28, palette.quiet, align="left")
        value = line.values[line.chosen] if line.values else line.label
        canvas.text(words, value, 36, palette.text, Face.BOLD, "left")


def _pager(canvas: Canvas, area: Area, games: Line, held: frozenset[Button]) -> None:
    """The button that steps to the next game, and a key to touch for the next page of cards."""
    page, pages = games.chosen // CARDS, -(-len(games.tiles) // CARDS)
    button, rest = area.middle(area.w, min(area.h, 350)).cut_top(TOUCH)
    words, key = rest.cut_top(rest.h - TOUCH)
    round_button(canvas, button, Control(games.button), games.button in held)
    label = words._replace(h=80).inset(4, 0)
    canvas.text(label, say("Next game"), 32, canvas.palette.text, Face.BOLD)
    if pages > 1:
        top, colour = oblong_key(canvas, key.inset(4, 12), False, False)
        canvas.text(top, f"{page + 1}/{pages} ›", 34, colour, Face.BOLD)
        canvas.target(key, Picked(games.button, (page + 1) % pages * CARDS))


def _card(canvas: Canvas, area: Area, line: Line, index: int) -> None:
    """The chosen game's name is a lit sign, and its pieces are lit too."""
    palette, tile, chosen = canvas.palette, line.tiles[index], index == line.chosen
    canvas.target(area, Picked(line.button, index))
    area = area.inset(8, 6)
    canvas.box(area, palette.night, 14, palette.bright if chosen else palette.rule, 3 + 3 * chosen)
    inside, is_low = area.inset(14, 12), area.w > 2 * area.h
    picture, inside = inside.cut_left(inside.w * 0.28 if is_low else 0)
    name, rest = inside.cut_top(64)
    summary, difficulty = rest.cut_top(rest.h - 32)
    if not is_low:
        picture, summary = summary.cut_top(summary.h - 104)
    if chosen:
        canvas.art(name.inset(-6), "sign", tint=palette.lamp)
    ink = palette.ink if chosen else palette.text
    canvas.text(name.inset(18, 7), line.values[index], 40, ink, Face.HEADING)
    with canvas.turned(picture.inset(8), canvas.language.in_columns) as rows:
        _thumbnail(canvas, rows, tile.board, palette.lamp if chosen else palette.quiet)
    canvas.text(summary.inset(4, 2), tile.summary, 36, palette.text)
    canvas.text(difficulty, tile.difficulty, 26, palette.brass, Face.BOLD)


@left_to_right
def _thumbnail(canvas: Canvas, area: Area, board: Board, colour: Colour) -> None:
    if board.scale:
        canvas.text(area, "?", 100, colour, Face.BOLD, read=False)
        return
    columns, rows = max(board.sockets), len(board.sockets)
    pitch = min(area.w / columns, area.h / rows, 48)
    area = area.middle(pitch * columns, pitch * rows)
    for row, column in sorted(board.lit):
        place = area.down(rows)[row].across(columns)[column]
        if board.piece is Piece.STICK:
            if (row, column + 1) in board.lit:
                canvas.box(place.moved(pitch / 2, 0).middle(pitch * 0.7, 5), colour)
            if (row + 1, column) in board.lit:
                canvas.box(place.moved(0, pitch / 2).middle(5, pitch * 0.7), colour)
        elif board.piece is Piece.MATCH:
            canvas.light(place.middle(pitch * 1.12, pitch * 1.12), Piece.MATCH, LIT, glows=False)
        else:
            canvas.art(place.middle(pitch * 1.3, pitch * 1.3), "jewel", tint=colour)
    for ring in board.rings:
        strip = area.down(rows)[min(ring.cells)[0]]
        canvas.box(strip._replace(w=pitch * len(ring.cells)), None, pitch, colour, 1)
