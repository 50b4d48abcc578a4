"""A picture as lines of text, and typed lines as events."""

from collections.abc import Iterator

from hardware.panel import ROW_BUTTONS, Button, Pressed, Released
from kiosk.i18n.language import Language
from kiosk.model.board import Board, Bundles, Columns, Piece, Tone, WorkedExample
from kiosk.model.events import Asked, Input, Shortcut, Typed
from kiosk.model.picture import Badge, Medals, Menu, Notes, Phase, Picture, Status, Token
from kiosk.model.relays import Relays
from kiosk.model.text import Text, say

LIT = {Piece.LAMP: "O", Piece.MATCH: "|", Piece.STICK: "+"}
KEYS = {
    **{str(row + 1): button for row, button in enumerate(ROW_BUTTONS)},
    "-": Button.LESS,
    "+": Button.MORE,
    "": Button.GO,
}
SHORTCUTS = {
    **dict.fromkeys(("?", "help", "menu"), Shortcut.CHOICES),
    **dict.fromkeys(("t", "teach", "teach me", "lesson"), Shortcut.LESSON),
    "stop": Shortcut.LEAVE_LESSON,
    "n": Shortcut.NEXT_POSITION,
    "v": Shortcut.HIDE_ANSWER,
}
QUIT_WORDS = ("q", "quit", "exit")
OTHER_KEYS = say("(? for help, q to quit)")


def events_for(line: str, picture: Picture) -> list[Input]:
    if shortcut := SHORTCUTS.get(line.lower()):
        return [Asked(shortcut)]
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
    if part := picture.new_part(before):
        yield read(part)
    if picture.heading and (before is None or before.heading != picture.heading):
        yield read(picture.heading)
        yield from [read(picture.rule)] if picture.rule else []
    if picture.counted_relays and before and before.phase == picture.phase == Phase.MACHINE:
        yield from _relays(picture.counted_relays, language)
        yield from map(read, filter(None, (picture.news, picture.prompt)))
        return
    last_move = picture.last_move if picture.phase != Phase.MACHINE or picture.is_feedback else None
    yield from map(read, dict.fromkeys(filter(None, (last_move, picture.news))))
    match picture.body:
        case Board() as board:
            yield from _board(board, language)
        case Bundles() as bundles:
            yield from _bundles(bundles, language)
        case Columns() as columns:
            yield from _columns(columns, language)
        case Menu() as menu:
            yield from _menu(menu, language)
        case Notes(lines):
            yield from (f"  {read(line)}" for line in lines)
        case WorkedExample(stages):
            for number, (words, bundles) in enumerate(stages, 1):
                yield f"{number}. {read(words)}"
                yield from _bundles(bundles, language)
        case Medals(names, earned):
            yield from (f"  *** {read(name)} ***" for name in names[:earned])
        case Badge(name=name):
            yield f"  *** {read(name)} ***"
        case Token(number):
            serial = f", {read(say('No. {number}', number=number))}" if number else ""
            yield f"  *** {read(say('Nim Champ'))}{serial} ***"
    if picture.status:
        yield from _status(picture.status, language)
    yield from _what_next(picture, language)


def _status(status: Status, language: Language) -> Iterator[str]:
    read = language.read
    if status.columns:
        yield from _columns(status.columns, language)
    if status.relays and status.relays.is_counted:
        yield from _relays(status.relays, language)
    if gauge := status.gauge:
        total = gauge.nim_sum
        nim_sum = "" if total is None else f" ({read(say('nim-sum {total}', total=total))})"
        when = f"{read(say('Before this move:'))} " if gauge.is_before else ""
        yield when + read(gauge.words) + nim_sum
    if status.note:
        yield read(status.note)


def _what_next(picture: Picture, language: Language) -> Iterator[str]:
    read = language.read
    if picture.how_to_type:
        # Outside coaching the prompt is about buttons, and the sign says whose move it is.
        sign = picture.status and picture.status.sign
        yield f"{read(sign)}." if sign and picture.preview is None else read(picture.prompt)
        yield f"{read(picture.how_to_type)} {read(OTHER_KEYS)}"
        return
    yield read(picture.prompt)
    if picture.phase == Phase.MACHINE:
        return
    keys: dict[Button | None, Text | str] = {button: key for key, button in KEYS.items()}
    keys[Button.GO] = read(say("Enter"))
    yield "   ".join(
        f"[{keys[control.button]}] {read(control.label)}"
        for control in picture.controls
        if control.button and control.label
    )


def _menu(menu: Menu, language: Language) -> Iterator[str]:
    read = language.read
    for line in menu.lines:
        values = [
            f"[{read(value)}]" if index == line.chosen else read(value)
            for index, value in enumerate(line.values)
        ]
        key = next(key for key, button in KEYS.items() if button is line.button)
        yield f"  {key or read(say('Enter'))}  {read(line.label)}   {' / '.join(values)}".rstrip()
        for tile in line.tiles[line.chosen :][:1]:
            yield f"     {read(tile.summary)} ({read(tile.difficulty)})"


def _board(board: Board, language: Language) -> Iterator[str]:
    def mark(row: int, column: int) -> str:
        cell = (row, column)
        return "x" if cell in board.marked else LIT[board.piece] if cell in board.lit else "."

    def joined(*ends: tuple[int, int]) -> bool:
        return board.piece is Piece.STICK and board.lit.issuperset(ends)

    gap = "   " if board.piece is Piece.STICK else " "
    ends_of_groups = {max(ring.cells) for ring in board.rings if ring.tone is Tone.GOOD}
    if board.lettered:
        yield "     " + gap.join("abcdefgh"[: max(board.sockets)])
    for row, sockets in enumerate(board.sockets):
        marks = "".join(
            mark(row, at)
            + ("---" if joined((row, at), (row, at + 1)) else gap)
            + ("  " if (row, at) in ends_of_groups else "")
            for at in range(sockets)
        )
        marks += "".join(f"  {language.read(note)}" for note in board.notes[row : row + 1])
        yield f"  {row + 1 if board.numbered else ' '}  {marks}".rstrip()
        if board.piece is Piece.STICK and row + 1 < len(board.sockets):
            uprights = ("|" if joined((row, at), (row + 1, at)) else " " for at in range(sockets))
            yield f"     {gap.join(uprights)}".rstrip()


def _bundles(bundles: Bundles, language: Language) -> Iterator[str]:
    """Each row's plain lamps, then its bundles. A gap is a bundle of underscores."""
    table = [["", "", *map(str, bundles.sizes)]]
    for row, heap in enumerate(bundles.heaps):
        plain = bundles.lamps_in(row) - heap
        is_taken = bundles.marked and not (bundles.covered or bundles.splitting)
        gaps = bundles.gaps if plain and bundles.gaps else ()
        marks = dict.fromkeys(gaps, "_") | {
            size: LIT[bundles.piece] for size in bundles.sizes if heap & size
        }
        cells = (f"({marks[size] * size})" if size in marks else "" for size in bundles.sizes)
        table.append([str(row + 1), ("x" if is_taken else LIT[bundles.piece]) * plain, *cells])
    if bundles.coloured:
        labels = map(bundles.label, bundles.sizes)
        table.append(["", "", *(language.read(label) if label else "" for label in labels)])
    yield from _table(table)


def _relays(relays: Relays, language: Language) -> Iterator[str]:
    """A closed relay shows its size."""
    read, sizes, bundles = language.read, relays.sizes, relays.bundles
    table = [
        [f"{heap} =", *(f"[{size}]" if heap & size else " ." for size in sizes)]
        for heap in relays.heaps
    ]
    table.append(["XOR", *(read(say("odd") if odd else say("even")) for odd in relays.odd)])
    if bundles.heaps:
        table.append(
            ["", *(read(label) if (label := bundles.label(size)) else "" for size in sizes)]
        )
    yield read(say("My relays"))
    yield from _table(table)


def _table(table: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        yield "  " + "  ".join(map(str.ljust, line, widths)).rstrip()


def _columns(columns: Columns, language: Language) -> Iterator[str]:
    def binary(number: int) -> str:
        return " ".join("1" if number & size else "0" for size in columns.sizes)

    yield from (f"  {binary(number)}  = {number}" for number in columns.numbers)
    if columns.nim_sum is not None:
        total = say("nim-sum {total}", total=columns.nim_sum)
        yield f"  {binary(columns.nim_sum)}  {language.read(total)}"
