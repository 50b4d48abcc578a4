"""A picture as spoken sentences: what is new since the picture before."""

from collections.abc import Iterable, Iterator

from hardware.panel import ROW_BUTTONS, Button, Voice
from kiosk.i18n.language import Languages
from kiosk.model.board import Board, Bundles, Columns, WorkedExample
from kiosk.model.picture import Badge, Line, Medals, Menu, Notes, Phase, Picture, Token
from kiosk.model.relays import Relays
from kiosk.model.text import Text, join, say, verbatim

# Translators: the button marked +, and the word before a number to add.
PLUS = say("plus")
# Translators: the button marked −, and the word before a number to subtract.
MINUS = say("minus")
BUTTON_NAMES: dict[Button, Text] = {
    **{button: verbatim(row) for row, button in enumerate(ROW_BUTTONS, 1)},
    Button.LESS: MINUS,
    Button.MORE: PLUS,
    Button.GO: say("GO"),
}
SIGN_WORDS = {"+": PLUS, "−": MINUS}  # many voices skip these signs, or read them in English
HOW_TO_REPEAT = say("To hear this again, press GO with nothing chosen.")


class Narrator:
    """Call `follow` with every picture."""

    def __init__(self, voice: Voice, languages: Languages) -> None:
        self.voice, self.languages = voice, languages
        self._before: Picture | None = None  # the last picture that was no alert
        self._presses = 0
        self._alert: str | None = None
        self._told_how_to_repeat = False

    def follow(self, picture: Picture) -> None:
        if not picture.speaks or picture.phase.is_idle:
            if self._before:
                self.voice.stop()
            self._before, self._told_how_to_repeat = None, False
            return
        pressed, self._presses = picture.presses != self._presses, picture.presses
        if pressed:
            self.voice.stop()
        language = self.languages[picture.language]
        texts = filter(None, self._what_is_new(picture, pressed))
        if sentences := list(dict.fromkeys(map(language.read, texts))):
            self.voice.say(sentences, picture.language)

    def _what_is_new(self, picture: Picture, pressed: bool) -> Iterator[Text | None]:
        before, last_alert = self._before, self._alert
        self._alert = picture.prompt.message if picture.alert else None
        if not picture.alert:
            self._before = picture
            yield from _changes(picture, before, pressed)
            if picture.phase == Phase.VISITOR and not self._told_how_to_repeat:
                self._told_how_to_repeat = True
                yield HOW_TO_REPEAT
        elif pressed:
            # The refused press may have interrupted useful speech, so repeat all of it.
            yield picture.prompt
            if before and picture.phase != Phase.MACHINE:
                yield from _scene(before, None)
                yield from _rules(before, None)
        elif self._alert != last_alert:  # a count-down is said once
            yield picture.prompt


def _changes(picture: Picture, before: Picture | None, pressed: bool) -> Iterator[Text | None]:
    if isinstance(picture.body, Menu):
        yield from _menu_changes(picture, picture.body, before, pressed)
        return
    yield from _rules(picture, before)
    if picture.phase != Phase.MACHINE or picture.is_feedback:
        yield from _scene(picture, before, pressed)
    elif relays := picture.counted_relays:
        if not (before and before.counted_relays and before.phase == Phase.MACHINE):
            yield from _relays(relays)
        if before is None or before.prompt != picture.prompt:
            yield from (picture.news, picture.prompt)
    elif picture.status and picture.status.relays and picture.status.relays.waiting:
        return  # their clicks can be heard, and words would delay the move
    elif before is None or before.phase != Phase.MACHINE:
        # The move is spoken with the next picture, which comes even if the machine has no pause.
        yield from (picture.news, picture.prompt)


def _rules(picture: Picture, before: Picture | None) -> Iterator[Text | None]:
    yield picture.new_part(before)
    if picture.rule and (before is None or before.rule != picture.rule):
        yield from (picture.rule, picture.heading)
        for control in picture.row_controls:
            if control.button and control.label and control.label != BUTTON_NAMES[control.button]:
                yield _press(_in_words(control.label), control.button)
    elif before is None or before.heading != picture.heading:
        yield picture.heading


def _scene(
    picture: Picture, before: Picture | None, pressed: bool = False
) -> Iterator[Text | None]:
    """What happened, the current state, and what to do next."""
    status, is_new = picture.status, before is None or _identity(before) != _identity(picture)
    yield picture.title
    # Once the last move is old, a notice replaces it.
    has_notice = picture.phase == Phase.VISITOR and picture.news not in (None, picture.last_move)
    has_moved = before is None or before.position != picture.position
    if has_moved or (before and before.last_move and before.last_move != picture.last_move):
        yield None if has_notice else picture.last_move
    if picture.news != picture.last_move and (is_new or (before and before.news != picture.news)):
        yield picture.news
    is_result = picture.phase == Phase.OVER and status and status.sign
    if is_new and picture.phase != Phase.MACHINE and not is_result:
        yield from _body(picture)
        yield status.gauge.words if status and status.gauge else None
    if not (is_new or pressed or (before and before.prompt != picture.prompt)):
        return
    prompt = picture.prompt
    if picture.marked_move:
        prompt = say("{move}. {reason}", move=picture.marked_move, reason=prompt)
    if not is_new and before:
        yield from _cover(picture.body, before.body)
    yield prompt
    if isinstance(picture.body, Badge):
        yield picture.body.name
    if isinstance(picture.body, Token):
        number = picture.body.number
        yield _pair(say("Nim Champ"), number) if number else say("Nim Champ")
    if status:
        yield from _nim_sum(status.columns)
        yield from _relays(picture.counted_relays)
        yield status.note
    if is_new and not picture.is_feedback:
        yield picture.footer
        yield from _controls(picture, Button.GO, *ROW_BUTTONS, Button.LESS, Button.MORE)


def _identity(picture: Picture) -> object:
    """A key for the scene. It does not change while a visitor marks a move."""
    return picture.phase, picture.position, picture.last_move, picture.pages, type(picture.body)


def _menu_changes(
    picture: Picture, menu: Menu, before: Picture | None, pressed: bool
) -> Iterator[Text | None]:
    """A new value comes first, since a visitor who steps through the values waits for it."""
    old = before.body.lines if before and isinstance(before.body, Menu) else ()
    old_lines = {line.label: line for line in old}
    changed = [line for line in menu.lines if old_lines.get(line.label, line) != line]
    for line in changed:
        yield _line(line)
        yield from (tile.summary for tile in line.tiles[line.chosen :][:1])
    same_page = before and before.language == picture.language
    if before and same_page and list(old_lines) == [line.label for line in menu.lines]:
        if before.news != picture.news:
            yield picture.news
        elif before.prompt != picture.prompt or (pressed and not changed):
            yield picture.prompt
        return
    yield from (picture.title, picture.news)
    yield from _body(picture)
    yield from _controls(picture, Button.GO)
    yield picture.heading


def _body(picture: Picture) -> Iterator[Text]:
    match picture.body:
        case Board() as board:
            yield from board.in_words or _board(board)
        case Bundles() as bundles:
            yield from _bundles(bundles)
        case Columns(numbers, sizes) as columns:
            for number in numbers:
                yield _pair(verbatim(number), _list(int(bool(number & size)) for size in sizes))
            yield from _nim_sum(columns)
        case Menu(lines):
            yield from (_press(_line(line), line.button) for line in lines)
        case Notes(lines):
            yield from lines
        case Medals(names, earned):
            yield from names[:earned]
        case WorkedExample(stages):
            yield from (words for words, _ in stages)


def _nim_sum(columns: Columns | None) -> Iterator[Text]:
    if columns and columns.nim_sum is not None:
        yield say("nim-sum {total}", total=columns.nim_sum)


def _relays(relays: Relays | None) -> Iterator[Text]:
    if relays and relays.twins_win:
        lone = relays.bundles.lone
        yield _pair(say("no twin"), _list(lone)) if lone else say("All twins!")


def _board(board: Board) -> Iterator[Text]:
    """The board as it is before the marked move."""
    if scale := board.scale:
        yield say("My number is from {low} to {high}.", low=scale.low, high=scale.high)
        return
    for row in range(len(board.sockets)):
        columns = sorted(column for at, column in board.lit if at == row)
        if board.lettered and columns:
            yield _pair(say("Row {row}", row=row + 1), _list("abcdefgh"[at] for at in columns))
        else:
            yield _row(row, len(columns))


def _bundles(bundles: Bundles) -> Iterator[Text]:
    if bundles.splitting and bundles.plain:
        yield say("{count} left to split.", count=bundles.plain.lamps)
        return
    for row in range(len(bundles.heaps)):
        lamps = bundles.lamps_in(row)
        yield _row(row, lamps)
        if len(sizes := [size for size in bundles.sizes if lamps & size]) > 1:
            yield say("Its bundles are {sizes}.", sizes=_list(sizes))
    if bundles.coloured and bundles.lone and not bundles.plain:
        yield _pair(say("no twin"), _list(bundles.lone))
    yield from _cover(bundles, None)


def _cover(body: object, before: object) -> Iterator[Text]:
    """A cover is said when it is put on a row, and not again at each press."""
    if not (isinstance(body, Bundles) and body.covered and body.plain):
        return
    if not (isinstance(before, Bundles) and before.covered and before.plain == body.plain):
        yield say("Row {row} is covered.", row=body.plain.row + 1)
        if body.gaps:
            yield say("The gaps are {sizes}.", sizes=_list(body.gaps))


def _row(row: int, lamps: int) -> Text:
    if not lamps:
        return say("Row {row} is empty.", row=row + 1)
    return say("Row {row} has {count}.", row=row + 1, count=lamps)


def _controls(picture: Picture, *buttons: Button) -> Iterator[Text]:
    labels = {control.button: control.label for control in picture.controls}
    return (_press(label, button) for button in buttons if (label := labels.get(button)))


def _press(action: Text, button: Button) -> Text:
    # Translators: as in "New game: press GO." or "See why: press 1."
    return say("{action}: press {button}.", action=action, button=BUTTON_NAMES[button])


def _line(line: Line) -> Text:
    return _pair(line.label, line.values[line.chosen]) if line.values else line.label


def _pair(name: Text, value: Text | str | int) -> Text:
    return Text("{name}: {value}", (("name", name), ("value", value)))


def _list(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _in_words(label: Text) -> Text:
    words = str(dict(label.values).get("words", ""))
    return join(SIGN_WORDS[words[0]], verbatim(words[1:])) if words[:1] in SIGN_WORDS else label
