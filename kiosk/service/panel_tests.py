"""The lamp test and the button test, for the terminal and the service screen alike. No I/O."""

from collections import deque
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from hardware.gpio.header import pin_name
from hardware.lamps import all_lamps, driver_of
from hardware.lamps.wiring import Lamp, LampWiring, button_name, group_name, lamp_name
from hardware.panel import PANEL_BUTTONS, Button, Frame, Pressed, Released, Sign
from kiosk.config.sections.controls import ButtonSettings

PRESS_SECONDS = 10
RELEASE_SECONDS = 5


class Seen(Enum):
    YES = auto()
    NO = auto()
    ANOTHER = auto()


class Question(NamedTuple):
    words: str
    problems: dict[Seen, str]  # the answers that name a fault
    frame: Frame = Frame()
    if_not: tuple["Question", ...] = ()  # narrower questions, asked only after a no
    answers: tuple[Seen, ...] = (Seen.YES, Seen.NO)


class LampCheck:
    """Show `question.frame`, ask the question, and call `answer`. Repeat until none is left."""

    def __init__(self, wiring: LampWiring) -> None:
        self.problems: list[str] = []
        self._any_stuck = False
        groups = _lamp_groups(wiring)
        each_group = (
            Question(f"Is every lamp of {name} off?", {}, if_not=tuple(map(_ask_if_off, lamps)))
            for name, lamps in groups.items()
        )
        self.lamps = [lamp for lamps in groups.values() for lamp in lamps]
        self._questions = deque(map(_ask_if_lit, self.lamps))
        if driver_of(wiring).shows_marked:
            first = frozenset({(0, 0)})
            self._questions.append(_ask_colour("amber", "colour", Frame(lit=first)))
            self._questions.append(_ask_colour("blue", "marked_colour", Frame(first, marked=first)))
        if self.lamps:
            self._questions.appendleft(Question("Is every lamp off?", {}, if_not=tuple(each_group)))

    @property
    def question(self) -> Question | None:
        return self._questions[0] if self._questions else None

    def answer(self, seen: Seen) -> None:
        question = self._questions.popleft()
        if seen in question.problems:
            self.problems.append(question.problems[seen])
        if seen is Seen.NO:
            self._any_stuck |= bool(question.if_not)
            self._questions.extendleft(reversed(question.if_not))
        if self._any_stuck and not self._questions and not self.problems:
            self.problems.append("Stuck: a lamp was lit when all should be off. Test again.")


class ButtonCheck:
    """Asks for each button in turn. It continues after a time-out, as one may be broken."""

    def __init__(self, settings: ButtonSettings, stuck: Iterable[Button], now: float) -> None:
        self.problems: list[str] = []
        self._pins = settings.pins
        self._waiting = deque(self._pins or PANEL_BUTTONS)  # with no pins, a USB encoder's buttons
        self._stuck: set[Button] = set()
        self._pressed: list[Button] = []  # since the question was asked
        self._held: set[Button] = set()
        self._note_stuck(stuck)
        self._ask(now)

    @property
    def question(self) -> str | None:
        return f"Press {button_name(self._waiting[0])}, and let go." if self._waiting else None

    def step(self, event: Pressed | Released | None, now: float) -> None:
        if not self._waiting:
            return
        match event:
            case Pressed(button) if button not in self._stuck:
                if not self._pressed:
                    self.deadline: float = now + RELEASE_SECONDS
                self._pressed.append(button)
                self._held.add(button)
            case Released(button):
                self._held.discard(button)
        if now >= self.deadline or (self._pressed and not self._held):
            self._judge(self._waiting.popleft())
            self._ask(now)

    def _judge(self, asked: Button) -> None:
        others = " and ".join(self._name(b) for b in Button if b in self._pressed and b != asked)
        if not self._pressed:
            self.problems.append(f"Dead: {self._name(asked)}. Check both of its wires.")
        elif others and asked in self._pressed:
            self.problems.append(
                f"Joined: {self._name(asked)} also acts as {others}. Separate their wires."
            )
        elif others:
            self.problems.append(
                f"Swapped: {self._name(asked)} works as {others}. "
                "Swap the wires, or the numbers in config.toml."
            )
        self._note_stuck(self._held)

    def _note_stuck(self, buttons: Iterable[Button]) -> None:
        for button in sorted(buttons, key=list(Button).index):
            self._stuck.add(button)
            self.problems.append(f"Stuck: {self._name(button)}. Loosen it, or replace it.")

    def _ask(self, now: float) -> None:
        self._waiting = deque(button for button in self._waiting if button not in self._stuck)
        self._pressed, self._held = [], set()
        self.deadline = now + PRESS_SECONDS

    def _name(self, button: Button) -> str:
        pin = f" ({pin_name(self._pins[button])})" if button in self._pins else ""
        return button_name(button) + pin


def _lamp_groups(wiring: LampWiring) -> dict[str, list[Lamp]]:
    groups: dict[str, list[Lamp]] = {}
    for lamp in all_lamps(wiring):
        groups.setdefault(group_name(lamp), []).append(lamp)
    return groups


def _ask_if_off(lamp: Lamp) -> Question:
    name = lamp_name(lamp)
    problem = f"Stuck: {name} stays lit. Look for a short circuit, or change its driver."
    return Question(f"Is {name} off?", {Seen.NO: problem})


def _ask_if_lit(lamp: Lamp) -> Question:
    name = lamp_name(lamp)
    if isinstance(lamp, tuple):
        frame = Frame(lit=frozenset({lamp}))
    elif isinstance(lamp, Sign):
        frame = Frame(signs=frozenset({lamp}))
    else:
        frame = Frame(buttons=frozenset({lamp}))
    problems = {
        Seen.NO: f"Dead: {name}. Check the lamp, its wires, and its + and - sides.",
        Seen.ANOTHER: f"Swapped: another lamp lights for {name}. Check its wire and its settings.",
    }
    return Question(f"Is {name} lit?", problems, frame, answers=tuple(Seen))


def _ask_colour(colour: str, setting: str, frame: Frame) -> Question:
    words = f"Is {lamp_name((0, 0))} {colour}, or your own {setting}?"
    problem = f'Wrong colour: it should be {colour}. Try another pixel_order, like "RGB".'
    return Question(words, {Seen.NO: problem}, frame)
