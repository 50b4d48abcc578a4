"""One heap, from which a move takes 1, 2 or 3: the simple game, and Fort Boyard's."""

from collections.abc import Iterator
from random import Random

from kiosk.games.explainer import Explainer, take_the_rest
from kiosk.games.game import LAST_LAMP, LAST_MATCH, Difficulty, Game
from kiosk.games.ladder import Step, final_step, last_one_step
from kiosk.games.notation import read_heaps, typed_numbers
from kiosk.games.picker import GONE, Picker
from kiosk.games.rows import cells_in_rows, check_count
from kiosk.games.rules import BadPosition, Ending, Rules
from kiosk.model.board import Board, Cell, Cells, Piece, Ring, Tone
from kiosk.model.cabinet import Cabinet
from kiosk.model.text import Refusal, Text, say

MOST = 3
ROUND = MOST + 1  # the lamps that a move and the best reply take together
LARGEST_START = 30


def safe_remainder(ending: Ending) -> int:
    """The remainder of a safe heap when it is divided by 4."""
    return 1 if ending is Ending.MISERE else 0


def take_up_to_three(heap: int, count: int) -> int:
    if count > MOST:
        raise Refusal(say("You may take only 1, 2 or 3, from the end."))
    check_count(count, heap)
    return heap - count


class TakeThreeRules(Rules[int]):
    start = 15

    def read(self, text: str) -> int:
        return read_heaps(text, most_heaps=1)[0]

    def write(self, position: int) -> str:
        return str(position)

    def moves(self, position: int) -> Iterator[int]:
        return (position - count for count in range(1, min(MOST, position) + 1))

    def material(self, position: int) -> int:
        return position

    def is_safe(self, position: int, ending: Ending) -> bool:
        return position % ROUND == safe_remainder(ending)

    def random_move(self, position: int, random: Random) -> int:
        return max(0, position - random.randint(1, MOST))


class SimpleRules(TakeThreeRules):
    sizes = range(10, LARGEST_START + 1)


class TakeThreePicker(Picker[int]):
    how_to_pick = say("Press any row once, twice or three times.")
    reminder = say("Now take 1, 2 or 3.")
    picks_rows = False
    how_to_type = say("Type how many you take: 1, 2 or 3.")

    def __init__(self, piece: Piece) -> None:
        self.piece = piece

    def check_fit(self, position: int, cabinet: Cabinet) -> None:
        if position > (room := min(sum(cabinet.lamps), LARGEST_START)):
            raise BadPosition(f"It needs {position} lamps, and the cabinet can show {room}.")

    def board(self, position: int, cabinet: Cabinet) -> Board:
        lit = frozenset(cells_in_rows(cabinet.lamps)[:position])
        words = say("The heap has {count}.", count=position)
        return Board(cabinet.lamps, lit, self.piece, in_words=(words,))

    def describe(self, position: int, move: int) -> Text:
        return say("take {count}", count=position - move)

    def announce(self, position: int, move: int) -> Text:
        return say("I took {count}.", count=position - move)

    def press_row(self, position: int, marked: int | None, row: int, cabinet: Cabinet) -> int:
        count = 0 if marked is None else position - marked
        return position - (count % min(MOST, position) + 1)

    def press_step(self, position: int, marked: int | None, step: int) -> int | None:
        count = (0 if marked is None else position - marked) + step
        return take_up_to_three(position, count) if count else None

    def tap(self, position: int, marked: int | None, cells: Cells, cabinet: Cabinet) -> int:
        lit = cells_in_rows(cabinet.lamps)[:position]
        if min(cells) not in lit:
            raise Refusal(GONE)
        return take_up_to_three(position, position - lit.index(min(cells)))

    def type_move(self, position: int, line: str) -> int:
        # A row number may be typed first, as in Nim. With one heap it makes no difference.
        return take_up_to_three(position, typed_numbers(line, range(1, 3), self.how_to_type)[-1])

    def switch(self, position: int, cell: Cell, on: bool, cabinet: Cabinet) -> int:
        before = cells_in_rows(cabinet.lamps).index(cell)
        return max(position, before + 1) if on else min(position, before)


class TakeThreeExplainer(Explainer[int]):
    def method(self, ending: Ending) -> tuple[Text, ...]:
        leave = say("Leave only whole groups of 4.")
        if ending is Ending.MISERE:
            leave = say("Leave whole groups of 4, and 1 more.")
        return leave, say("Your move and mine make 4 together.")

    def ladder(self, ending: Ending) -> tuple[Step, ...]:
        four = ROUND + safe_remainder(ending)
        return (
            last_one_step(ending),
            Step(
                say("The winning number {count}", count=four),
                say("Leave me {count}.", count=four),
                tuple(str(four + extra) for extra in (1, 2, 3)),
                example=str(four + 2),
                closing=say("Whoever leaves {count} can always win.", count=four),
            ),
            Step(
                say("Groups of 4"),
                None,
                tuple(str(four + extra) for extra in (5, 6, 7)),
                closing=self.method(ending)[1],
            ),
            final_step("14", "15", "18", "19", "22", "23"),
        )

    def idea(self, position: int, best: int, ending: Ending) -> Text:
        return take_the_rest(ending) if best < ROUND else self.method(ending)[0]

    def fault(self, move: int, ending: Ending) -> Text:
        if move < ROUND:
            return super().fault(move, ending)
        if ending is Ending.MISERE:
            return say("You need groups of 4, and 1 more.")
        return say("That does not leave whole groups of 4.")

    def diagram(
        self, board: Board, position: int, marked: int | None, ending: Ending, best: int | None
    ) -> Board:
        left = sorted(board.lit - board.marked)
        groups = [frozenset(left[at : at + ROUND]) for at in range(0, len(left), ROUND)]
        right = (ROUND, safe_remainder(ending))
        rings = (Ring(group, Tone.GOOD if len(group) in right else Tone.LONE) for group in groups)
        # Under misere, leaving an exact multiple of 4 loses, so the rings must not get the tone
        # GOOD.
        if ending is Ending.MISERE and len(left) % ROUND == 0:
            rings = (Ring(group) for group in groups)
        return board._replace(rings=tuple(rings))

    def reason(self, position: int, ending: Ending) -> Iterator[str]:
        fours, over = divmod(position, ROUND)
        yield f"  {position} = {fours} x 4 + {over}"
        yield f"The winner leaves whole fours{' and one over' if safe_remainder(ending) else ''},"
        yield "and then answers every move by taking the rest of a four."


SIMPLE = Game(
    name="simple",
    title=say("One heap"),
    summary=say("Take 1, 2 or 3 lamps."),
    goals=LAST_LAMP,
    difficulty=Difficulty.EASY,
    rules=SimpleRules(),
    picker=TakeThreePicker(Piece.LAMP),
    explainer=TakeThreeExplainer(),
)
FORT_BOYARD = Game(
    name="fort-boyard",
    title=say("Fort Boyard"),
    summary=say("Take 1, 2 or 3 matches."),
    goals=LAST_MATCH,
    difficulty=Difficulty.EASY,
    rules=TakeThreeRules(),
    picker=TakeThreePicker(Piece.MATCH),
    explainer=TakeThreeExplainer(),
    ending=Ending.MISERE,
)
