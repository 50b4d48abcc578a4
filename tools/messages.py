"""Finds every say() in the source, and writes a note for translators on where it appears.

The note names the screen, from the file, and the kind of line, from the code around the call.
"""

import ast
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from kiosk.i18n import GAP
from kiosk.i18n.language import for_columns
from kiosk.i18n.po_file import Entry

SOURCE = Path(__file__).parents[1] / "kiosk"
STAFF_ONLY = ("service", "system")  # their words stay in English
CALLS = {"say": 1, "say_count": 2}  # how many of the arguments are messages
COMMENT = "# Translators:"
ALWAYS_IN_ROWS = ("notation", "label", "terminal", "worksheet")
COLUMNS_NOTE = '#. Note: Shown only with [screen] heaps = "columns".'

# By the name of the file, or else of its folder. A game's file gives its own title.
PLACES = {
    "games": "In several games",
    "visit": "During a visit",
    "screen": "On the screen",
    "attract": "While nobody is playing",
    "celebration": "On the screen of a win",
    "cabinet": "On the cabinet's front panel",
    "choices": "In the visitor's menus",
    "coach": "From the coach, in a lesson or a second try",
    "controls": "On the buttons",
    "explainer": "In the explanation of a game",
    "game_picture": "Around the board, during a game",
    "history": "On the history cards, while nobody is playing",
    "language": "In the menu of languages",
    "ladder": "In the lesson",
    "lesson_pages": "In the lesson",
    "machine_turn": "While the machine moves",
    "match": "During a game",
    "nim": "In Nim and its lesson",
    "nim_sum": "In the explanation of Nim",
    "notation": "In the terminal version",
    "over": "At the end of a game",
    "paper": "On printed paper",
    "relays": "In the window of relays, where the machine shows its working",
    "presenter": "In the teacher's tools",
    "speech": "Spoken aloud",
    "status": "Beside the board",
    "terminal": "In the terminal version",
    "visitor_turn": "While the visitor chooses a move",
    "why": "On the pages that explain a win or a loss",
    "worksheet": "On the printed worksheet",
}
# By the nearest call, argument, variable or function around the message that is named here.
KINDS = {
    "Card": "a card's title or story",
    "Control": "on a button, so keep it short",
    "Refusal": "why a press or a move is not allowed",
    "SIGNS": "a lit sign, so keep it short",
    "Step": "the idea of a step of the lesson",
    "announce": "what the machine just did",
    "caption": "under a picture",
    "choice": "a line of a menu",
    "closing": "what a step of the lesson has shown",
    "correction": "how to correct a wrong move",
    "describe": "a move, which goes into other lines as {move}, so it starts in lower case",
    "fault": "why a move was wrong",
    "goals": "how the game is won",
    "heading": "above the board",
    "how_to_pick": "how to choose a move",
    "how_to_type": "how to type a move in the terminal",
    "idea": "the trick that wins",
    "items": "a line of a menu",
    "method": "how to find the winning move",
    "news": "what just happened",
    "praise": "why a move was right",
    "prompt": "what to do next, under the board",
    "summary": "what the game is, in the menu of games",
    "title": "a title",
}


def gather(leave_out: Collection[Path] = ()) -> list[Entry]:
    found: dict[str, Entry] = {}
    for path in sorted(SOURCE.rglob("*.py")):
        if path.relative_to(SOURCE).parts[0] not in STAFF_ONLY and path not in leave_out:
            for new in _messages_in(path):
                entry = found.setdefault(new.english, new)
                if entry.plural != new.plural:
                    raise ValueError(f'{path}: "{new.english}" has two different plurals.')
                entry.comments = list(dict.fromkeys(entry.comments + new.comments))
    for entry in found.values():
        if GAP.search(entry.english + (entry.plural or "")):
            entry.comments.append("#, python-brace-format")  # so that editors check the gaps
    return list(found.values())


def _messages_in(path: Path) -> Iterator[Entry]:
    source = path.read_text(encoding="utf-8")
    lines = source.split("\n")
    calls = list(_calls(ast.parse(source), [])) if re.search(r"\bsay(_count)?\(", source) else []
    place = _place(path, calls)
    for call, around in calls:
        english, *plural = (ast.literal_eval(each) for each in call.args[: CALLS[_name(call)]])
        kind = next((KINDS[name] for name in map(_name, around) if name in KINDS), None)
        notes = [f"#. Where: {place}: {kind}." if kind else f"#. Where: {place}."]
        statement = next(node for node in around if isinstance(node, ast.stmt))
        if note := _comment_above(lines, call.lineno) or _comment_above(lines, statement.lineno):
            notes.append(f"#. Note: {note[0].upper()}{note[1:]}")
        forms = {0: "", 1: ""} if plural else {0: ""}
        yield Entry(english, plural[0] if plural else None, forms, comments=notes)
        # The terminal and the take-home cards always show rows.
        only_in_rows = path.stem in ALWAYS_IN_ROWS or kind == KINDS["how_to_type"]
        if for_columns(english) != english and not only_in_rows:
            many = for_columns(plural[0]) if plural else None
            yield Entry(for_columns(english), many, dict(forms), comments=[*notes, COLUMNS_NOTE])


def _calls(node: ast.AST, around: list[ast.AST]) -> Iterator[tuple[ast.Call, list[ast.AST]]]:
    """Each call, with the nodes that it is inside, the nearest first."""
    if isinstance(node, ast.Call) and _name(node) in CALLS:
        yield node, around
    for child in ast.iter_child_nodes(node):
        yield from _calls(child, [node, *around])


def _name(node: ast.AST) -> str:
    match node:
        case ast.Call(func=inner) | ast.Assign(targets=[inner]) | ast.AnnAssign(target=inner):
            return _name(inner)
        case ast.Name(id=name) | ast.keyword(arg=str(name)) | ast.FunctionDef(name=name):
            return name.lstrip("_")
    return ""


def _place(path: Path, calls: list[tuple[ast.Call, list[ast.AST]]]) -> str:
    titles = [call.args[0].value for call, around in calls if _name(around[0]) == "title"]
    if path.parent.name == "games" and path.stem not in PLACES and titles:
        return "In " + " and ".join(f"“{title}”" for title in titles)
    names = (path.stem, *reversed(path.relative_to(SOURCE).parent.parts))
    return next((PLACES[name] for name in names if name in PLACES), "On the screen")


def _comment_above(lines: list[str], number: int) -> str:
    block = ""
    for line in map(str.strip, reversed(lines[: number - 1])):
        if not line.startswith("#"):
            break
        if line.startswith(COMMENT):
            return (line.removeprefix(COMMENT) + block).strip()
        block = line[1:] + block
    return ""
