"""A picture as lines of text, and typed lines as events."""

from collections.abc import Iterator

from hardware.panel import ROW_BUTTONS, Button, Pressed, Released
from kiosk.games.nim_sum import GROUP_NAMES, group_sizes, nim_sum, pairing
from kiosk.i18n.language import Language
from kiosk.model.board import Board, Columns, Gauge, Piece
from kiosk.model.events import Asked, Input, Typed
from kiosk.model.picture import Menu, Picture, Token
from kiosk.model.text import Text, say
from kiosk.visit.session import Next

LIT = {Piece.LAMP: "O", Piece.MATCH: "|", Piece.STICK: "+"}
KEYS = {
    **{str(row + 1): button for row, button in enumerate(ROW_BUTTONS)},
    "-": Button.LESS,
    "+": Button.MORE,
    "": Button.GO,
}
HELP_WORDS = ("?", "help", "menu")
QUIT_WORDS = ("q", "quit", "exit")
OTHER_KEYS = say("(? for help, q to quit)")


def events_for(line: str, picture: Picture) -> list[Input]:
    if line.lower() in HELP_WORDS:
        return [Asked(Next.CHOICES)]
    if picture.how_to_type is None and line in KEYS:
        return [Pressed(KEYS[line]), Released(KEYS[line])]
    return [Typed(line)]


def describe(picture: Picture, before: Picture | None, language: Language) -> Iterator[str]:
    """What is new since the picture `before`."""
    read = language.read
    if picture.alert:
        yield read(picture.prompt)
        return
    yield ""
    if picture.heading and (before is None or before.heading != picture.heading):
        yield read(picture.heading)
    if picture.news:
        yield read(picture.news)
    match picture.body:
        case Board() as board:
            yield from _board(board)
        case Columns() as columns:
            yield from _columns(columns, language)
        case Menu(lines):
            for line in lines:
                values = [
                    f"[{read(value)}]" if index == line.chosen else read(value)
                    for index, value in enumerate(line.values)
                ]
                number = ROW_BUTTONS.index(line.button) + 1
                yield f"  {number}  {read(line.label)}   {' / '.join(values)}".rstrip()
        case Token(number):
            yield f"  *** {read(say('Nim Champ'))}, {read(say('No. {number}', number=number))} ***"
    match picture.status and picture.status.gauge:
        case Gauge(label, value):
            yield f"{read(label)} = {value}"
        case Columns() as columns:
            yield from _columns(columns, language)
    yield from _what_next(picture, language)


def _what_next(picture: Picture, language: Language) -> Iterator[str]:
    read = language.read
    if picture.how_to_type and picture.status:
        whose = picture.status.signs[0 if "your_move" in picture.lamps.signs else 1]
        yield f"{read(whose)}. {read(picture.how_to_type)} {read(OTHER_KEYS)}"
        return
    yield read(picture.prompt)
    if picture.phase == "machine":
        return
    keys: dict[Button | None, Text | str] = {button: key for key, button in KEYS.items()}
    keys[Button.GO] = read(say("Enter"))
    yield "   ".join(
        f"[{keys[control.button]}] {read(control.label)}"
        for control in picture.controls
        if control.button and control.label
    )


def _board(board: Board) -> Iterator[str]:
    def mark(row: int, column: int) -> str:
        cell = (row, column)
        return "x" if cell in board.marked else LIT[board.piece] if cell in board.lit else "."

    def joined(*ends: tuple[int, int]) -> bool:
        return board.piece is Piece.STICK and board.lit.issuperset(ends)

    gap = "   " if board.piece is Piece.STICK else " "
    if board.lettered:
        yield "     " + gap.join("abcdefgh"[: max(board.sockets)])
    for row, sockets in enumerate(board.sockets):
        marks = "".join(
            mark(row, at) + ("---" if joined((row, at), (row, at + 1)) else gap)
            for at in range(sockets)
        )
        yield f"  {row + 1 if board.numbered else ' '}  {marks}".rstrip()
        if board.piece is Piece.STICK and row + 1 < len(board.sockets):
            uprights = ("|" if joined((row, at), (row + 1, at)) else " " for at in range(sockets))
            yield f"     {gap.join(uprights)}".rstrip()


def _columns(columns: Columns, language: Language) -> Iterator[str]:
    read, sizes = language.read, group_sizes(columns)
    numbers = columns.leaving or columns.numbers

    def binary(number: int) -> str:
        return " ".join("1" if number & size else "0" for size in sizes) if columns.binary else ""

    table = [["", *(read(GROUP_NAMES[size]) for size in sizes), ""]]
    for label, number in zip(columns.labels, numbers, strict=True):
        groups = (LIT[columns.piece] * (number & size) for size in sizes)
        table.append([read(label), *groups, binary(number)])
    total = nim_sum(numbers)
    verdicts = (read(pairing(sum(bool(number & size) for number in numbers))) for size in sizes)
    named = (
        f"{binary(total)}  {read(say('nim-sum {total}', total=total))}" if columns.binary else ""
    )
    table.append(["", *verdicts, named])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        yield "  " + "   ".join(map(str.ljust, line, widths)).rstrip()
