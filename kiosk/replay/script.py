"""Replay scripts: one step on each line. They are read here, and written here for the crash log."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from hardware.panel import SCREEN_LAMPS_PER_ROW, SCREEN_ROWS, Button, Pressed, Released
from kiosk.errors import BadInput
from kiosk.model.events import Asked, Input, Picked, Shortcut, Tapped, Touched
from kiosk.spelling import choose, excerpt, plain

LONGEST_SECONDS = 24 * 3600
MAX_FAULTS_SHOWN = 20
VERBS = (
    *("press", "down", "up", "wait", "show", "screenshot", "cabinet", "seed"),
    *("keydown", "keyup", "touch", "tap", "pick", "ask", "clock"),
)
DIRECT: dict[str, type[Pressed | Released]] = {
    "keydown": Pressed,
    "keyup": Released,
    "touch": Touched,
}


class ContactChange(NamedTuple):
    button: Button
    closed: bool


class Wait(NamedTuple):
    seconds: float


class Screenshot(NamedTuple):
    path: Path
    of_cabinet: bool = False


class Seed(NamedTuple):
    number: int


class SetClock(NamedTuple):
    local: datetime


class Show:
    pass


Step = ContactChange | Wait | Screenshot | Seed | SetClock | Show | Input
PRESS_SECONDS = 0.05
EXAMPLES = {
    "wait": "2.5",
    "screenshot": "game.png",
    "cabinet": "cabinet.png",
    "seed": "7",
    "tap": "2 3",
    "pick": "row1 2",
    "ask": "hint",
    "clock": "2026-03-02T08:00",
}


def read_script(text: str, name: str) -> list[Step]:
    """Raises `BadInput` with every bad line, before any step is played."""
    steps: list[Step] = []
    faults: list[str] = []
    seconds = 0.0
    for number, line in enumerate(text.split("\n"), 1):
        if not plain(line := line.partition("#")[0]).strip():
            continue
        try:
            new = _read_line(line)
            if steps and isinstance(new[0], Seed):
                raise BadInput("The seed must be the first step. Move this line to the top.")
            added = sum(step.seconds for step in new if isinstance(step, Wait))
            if seconds + added > LONGEST_SECONDS:
                raise BadInput("Here the script exceeds its limit of 24 hours. Use shorter waits.")
        except BadInput as fault:
            faults.append(f"{name}:{number}: {fault}")
            if len(faults) == MAX_FAULTS_SHOWN:
                faults.append(f"{name}: The rest is not read. Is this a replay script?")
                break
        else:
            steps += new
            seconds += added
    if faults:
        raise BadInput("\n".join(faults))
    return steps


def _read_line(line: str) -> list[Step]:
    word, *words = plain(line).split()
    verb, rest = choose(word, VERBS, "step"), " ".join(words).strip("\"'")
    if verb == "show":
        if rest:
            raise BadInput('"show" takes no value. Write: show')
        return [Show()]
    if not rest:
        example = EXAMPLES.get(verb, "row2")
        raise BadInput(f'"{verb}" needs more. Write, for example: {verb} {example}')
    match verb:
        case "press":
            button, pause = _button(rest), Wait(PRESS_SECONDS)
            return [ContactChange(button, True), pause, ContactChange(button, False), pause]
        case "down" | "up":
            return [ContactChange(_button(rest), verb == "down")]
        case "wait":
            return [Wait(_seconds(rest))]
        case "screenshot" | "cabinet":
            return [Screenshot(_picture_path(line), verb == "cabinet")]
        case "seed":
            if not re.fullmatch(r"-?[0-9]{1,40}", rest):
                raise BadInput(f'"{excerpt(rest)}" is not a whole number. For example: seed 7')
            return [Seed(int(rest))]
        case "clock":
            return [SetClock(_local_time(rest))]
        case "tap":
            return [_tap(words)]
        case "pick":
            return [Picked(_button(" ".join(words[:-1])), _place(words[-1], 99))]
        case "ask":
            return [Asked(choose(rest, Shortcut, "short cut"))]
    return [DIRECT[verb](_button(rest))]


def _button(word: str) -> Button:
    return Button(choose(word, Button, "button"))


def _seconds(text: str) -> float:
    number = re.sub(r" ?(s|secs?|seconds?)$", "", text.lower())
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", number):
        whole, part = number.split(",")
        raise BadInput(f'"{number}" can be read two ways. Write {whole}{part} or {whole}.{part}')
    if not re.fullmatch(r"\+?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]+)?", number[:60]):
        raise BadInput(f'"{excerpt(text)}" is not a time. Write seconds, 0 or more: wait 2.5')
    try:
        return float(number.replace(",", "."))
    except ValueError:
        raise BadInput(f'"{excerpt(text)}" is not a time. Write seconds: wait 2.5') from None


def _local_time(text: str) -> datetime:
    if found := re.fullmatch(r"(2\d{3})-(\d\d?)-(\d\d?)[Tt ](\d\d?):(\d\d)(?::(\d\d))?", text):
        year, month, day, hour, minute, second = map(int, found.groups("0"))
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second)
    raise BadInput(
        f'"{excerpt(text)}" is not a local date and time from the year 2000 on. '
        f"For example: clock {EXAMPLES['clock']}"
    )


def _picture_path(line: str) -> Path:
    """The path from the line exactly as it was typed, since a file's name may hold any letter."""
    name = line.split(maxsplit=1)[-1].strip().strip("\"'“”„‘’\u200b")
    if not name.lower().endswith(".png") or not name.isprintable():
        raise BadInput(f'"{excerpt(name)}" is not the name of a PNG file. For example: game.png')
    return Path(name)


def _place(word: str, most: int) -> int:
    if not (re.fullmatch(r"[0-9]{1,2}", word) and 1 <= int(word) <= most):
        raise BadInput(f'"{excerpt(word)}" is not a number from 1 to {most}.')
    return int(word) - 1


def _tap(words: list[str]) -> Tapped:
    if len(words) not in (2, 4):
        raise BadInput("Write a lamp's row and place (tap 2 3), or a stick's ends (tap 2 3 2 4).")
    pairs = zip(words[::2], words[1::2], strict=True)
    cells = ((_place(row, SCREEN_ROWS), _place(at, SCREEN_LAMPS_PER_ROW)) for row, at in pairs)
    return Tapped(frozenset(cells))


def write_step(event: object) -> str | None:
    """The line that sends this event straight to the visit, with no pin and no debounce."""
    match event:
        case Pressed(button) | Released(button):
            return next(f"{verb} {button}" for verb, kind in DIRECT.items() if type(event) is kind)
        case Tapped(cells):
            return "tap " + " ".join(f"{row + 1} {at + 1}" for row, at in sorted(cells))
        case Picked(button, index):
            return f"pick {button} {index + 1}"
        case Asked(action):
            return f"ask {action}"
    return None
