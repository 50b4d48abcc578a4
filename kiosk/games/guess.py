"""Guess a number from 0 to 100. Seven guesses always suffice, since each can halve the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from kiosk.games.explainer import Explainer
from kiosk.games.game import Difficulty, Game
from kiosk.games.notation import typed_numbers
from kiosk.games.picker import Picker
from kiosk.games.rules import BadPosition, Ending, Rules
from kiosk.model.board import Board, Cell, Cells, Scale
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Refusal, Text, join, say, say_count

TOP = 100
GUESSES = 7
ROW_STEPS = (10, 1, -1, -10)


@dataclass(frozen=True)
class GuessState:
    """The state of a game. A move only sets `dial`, so showing a move cannot reveal `secret`."""

    secret: int = field(repr=False)
    low: int = 0
    high: int = TOP
    guesses_left: int = GUESSES
    dial: int = 0
    found: bool = False


def turned(state: GuessState, step: int) -> GuessState:
    return replace(state, dial=min(TOP, max(0, state.dial + step)))


def most_left(move: GuessState) -> int:
    """How many numbers the guess on the dial may leave possible, at worst."""
    below = min(move.dial, move.high + 1) - move.low
    above = move.high - max(move.dial, move.low - 1)
    return max(below, above)


class GuessRules(Rules[GuessState]):
    solo = True
    start = GuessState(secret=0)

    def read(self, text: str) -> GuessState:
        raise BadPosition('The game "guess" has no positions: it always deals a secret number.')

    def write(self, position: GuessState) -> str:
        return f"{position.low}-{position.high}"

    def moves(self, position: GuessState) -> Iterator[GuessState]:
        """The middle of what is still possible comes first."""
        if position.guesses_left and not position.found:
            middle = (position.low + position.high) // 2
            for number in sorted(range(TOP + 1), key=lambda number: abs(number - middle)):
                yield replace(position, dial=number)

    def material(self, position: GuessState) -> int:
        return position.guesses_left

    def last_mover_won(self, position: GuessState, ending: Ending) -> bool:
        return position.found

    def answer(self, move: GuessState) -> tuple[GuessState, Text]:
        guess, left = move.dial, move.guesses_left - 1
        state = replace(move, guesses_left=left)
        if guess == state.secret:
            found = replace(state, low=guess, high=guess, found=True)
            return found, say("{number} is correct!", number=guess)
        if guess < state.secret:
            state = replace(state, low=max(state.low, guess + 1))
            verdict = say("{number} is too low.", number=guess)
        else:
            state = replace(state, high=min(state.high, guess - 1))
            verdict = say("{number} is too high.", number=guess)
        if left:
            return state, join(verdict, say_count("{n} guess left.", "{n} guesses left.", left))
        return state, join(verdict, say("My number was {number}.", number=state.secret))

    def rewind(self, position: GuessState, random: Random) -> GuessState:
        return replace(position, secret=random.randint(position.low, position.high))

    def is_safe(self, position: GuessState, ending: Ending) -> bool:
        """Whether the guess on the dial leaves few enough numbers, whatever the answer."""
        return most_left(position) < 1 << position.guesses_left - 1

    def hardest_moves(self, position: GuessState, ending: Ending) -> list[GuessState]:
        return [next(self.moves(position))]

    def random_move(self, position: GuessState, random: Random) -> GuessState:
        return replace(position, dial=random.randint(position.low, position.high))

    def deals(self, cabinet: Cabinet, random: Random) -> Iterator[GuessState]:
        yield GuessState(secret=random.randint(0, TOP))

    def earns_token(self, start: GuessState, ending: Ending) -> bool:
        return False


def places_for_guesses(cabinet: Cabinet) -> list[Cell]:
    """A lamp for each guess. If row 1 is too short, the lamps continue in the next rows."""
    lamps = [(row, at) for row, count in enumerate(cabinet.lamps) for at in range(count)]
    row, last = lamps[-1] if lamps else (0, -1)
    screen_only = [(row, last + 1 + more) for more in range(GUESSES - len(lamps))]
    return [*lamps, *screen_only][:GUESSES]


class GuessPicker(Picker[GuessState]):
    how_to_pick = say("Add up your guess, then press GO.")
    reminder = say("Set your next guess.")
    picks_rows = False
    how_to_type = say("Type a number from 0 to 100.")
    row_labels = ("+10", "+1", "−1", "−10")

    def check_fit(self, position: GuessState, cabinet: Cabinet) -> None:
        if not cabinet.has_screen:
            raise BadPosition("It needs a screen, to show the guess and the answer.")
        if cabinet.row_buttons < 3 and not (cabinet.has_less and cabinet.has_more):
            raise BadPosition("It needs three row buttons, or less and more, to set the guess.")

    def board(self, position: GuessState, cabinet: Cabinet) -> Board:
        places = places_for_guesses(cabinet)
        rows = [row for row, _ in places]
        return Board(
            tuple(map(rows.count, range(rows[-1] + 1))),
            frozenset(places[: position.guesses_left]),
            numbered=False,
            scale=Scale(TOP, position.low, position.high, position.dial),
        )

    def describe(self, position: GuessState, move: GuessState) -> Text:
        return say("guess {number}", number=move.dial)

    def press_row(
        self, position: GuessState, marked: GuessState | None, row: int, cabinet: Cabinet
    ) -> GuessState:
        return turned(marked or position, ROW_STEPS[row])

    def press_step(self, position: GuessState, marked: GuessState | None, step: int) -> GuessState:
        return turned(marked or position, step)

    def tap(
        self, position: GuessState, marked: GuessState | None, cells: Cells, cabinet: Cabinet
    ) -> GuessState:
        raise Refusal(self.how_to_pick)

    def type_move(self, position: GuessState, line: str) -> GuessState:
        (number,) = typed_numbers(line, range(1, 2), self.how_to_type)
        if not 0 <= number <= TOP:
            raise Refusal(
                say("My number is from 0 to 100, so it cannot be {number}.", number=number)
            )
        return replace(position, dial=number)

    def switch(self, position: GuessState, cell: Cell, on: bool, cabinet: Cabinet) -> GuessState:
        before = sum(place < cell for place in places_for_guesses(cabinet))
        return replace(position, guesses_left=min(GUESSES, before + on))


class GuessExplainer(Explainer[GuessState]):
    def method(self, ending: Ending) -> tuple[Text, ...]:
        return (say("Guessing the middle rules out half."),)

    def idea(self, position: GuessState, best: GuessState, ending: Ending) -> Text:
        if position.low == position.high:
            return say("Only {number} is left, so guess it.", number=position.low)
        return say("Guess the middle of {low} and {high}.", low=position.low, high=position.high)

    def praise(self, move: GuessState, ending: Ending) -> Text:
        return say("You can still be sure to win.")

    def fault(self, move: GuessState, ending: Ending) -> Text:
        return say("That may leave too many numbers.")

    def reason(self, position: GuessState, ending: Ending) -> Iterator[str]:
        yield "Guess the middle each time: seven such guesses cover 127 numbers."


_GOAL = say("Find it in seven guesses")
GUESS = Game(
    name="guess",
    title=say("Guess my number"),
    summary=say("I am thinking of a number from 0 to 100."),
    goals=(_GOAL, _GOAL),
    difficulty=Difficulty.EASY,
    rules=GuessRules(),
    picker=GuessPicker(),
    explainer=GuessExplainer(),
)
