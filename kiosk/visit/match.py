"""One game, from its start to its end."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kiosk.games.game import AnyGame
from kiosk.games.ladder import Task
from kiosk.games.rules import Ending, Level, Rules
from kiosk.model.board import Board, WorkedExample
from kiosk.model.cabinet import Cabinet
from kiosk.model.picture import Aid
from kiosk.model.record import Kind
from kiosk.model.text import Text, say
from kiosk.visit.lesson import Lesson

Position = Hashable

MISTAKES_BEFORE_A_PREVIEW = 2
NO_TOKEN = say("With help, no token this game.")
NO_BADGE = say("With help, no badge this game.")


def likeness(game: AnyGame, position: Position) -> object:
    """Equal for two positions that have the same heaps, in any order."""
    return game.name, tuple(sorted(filter("0".__ne__, game.rules.write(position).split(","))))


class Turn(NamedTuple):
    by_visitor: bool
    position: Position
    move: Position
    result: Position  # the same as `move`, except in a game where the machine only answers
    answer: Text | None
    by_machine: bool


@dataclass
class Match:
    """When two people play, the visitor is the first of them."""

    game: AnyGame
    ending: Ending
    cabinet: Cabinet
    level: Level
    start: Position
    visitor_opens: bool
    kind: Kind
    for_token: bool = False  # a win with no help earns a token
    coached: bool = False  # a losing move is answered and put back
    aid: Aid = Aid.NONE
    lesson: Lesson | None = None  # as it was when this game was dealt
    task: Task = Task.GAME
    summary: WorkedExample | None = None  # shown before the first move
    turns: list[Turn] = field(default_factory=list)
    used_hint: bool = False
    used_columns: bool = False
    champion: int | None = None  # the number on the token that it earned
    token_taken: bool = False  # the same start has earned a token in this visit
    is_lost: bool = False  # in a game for a token: the machine has found its win
    recorded: bool = False

    # These belong to the current move, and are cleared by the next.
    notice: Text | None = None
    hinted: Position | None = None  # the move that a hint marks
    tried: Position | None = None  # the last losing move that the coach undid
    mistakes: int = 0

    @property
    def rules(self) -> Rules[Any]:
        return self.game.rules

    @property
    def position(self) -> Position:
        return self.turns[-1].result if self.turns else self.start

    @property
    def visitor_to_move(self) -> bool:
        alone = self.rules.solo or self.task is Task.SPLIT
        return alone or self.visitor_opens == (len(self.turns) % 2 == 0)

    @property
    def visitor_has_moved(self) -> bool:
        return any(turn.by_visitor for turn in self.turns)

    @property
    def is_over(self) -> bool:
        has_moved = self.task is Task.ONE_MOVE and self.visitor_has_moved
        return has_moved or self.rules.is_over(self.position)

    @property
    def visitor_won(self) -> bool:
        if self.task is not Task.GAME:
            return True  # it ends only with a right move
        return self.turns[-1].by_visitor == self.rules.last_mover_won(self.position, self.ending)

    @property
    def previews(self) -> bool:
        """Whether the screen judges a marked move. In a lesson the visitor answers first."""
        if self.lesson is None:
            return self.coached
        return self.lesson.step.previews or self.mistakes >= MISTAKES_BEFORE_A_PREVIEW

    @property
    def badge_at_stake(self) -> bool:
        return bool(self.lesson and self.lesson.is_check and not self.helped)

    @property
    def won_unaided(self) -> bool:
        return self.is_over and self.visitor_won and not self.helped

    @property
    def lesson_goes_on(self) -> bool:
        return self.lesson is not None and not (self.lesson.is_last_check and self.won_unaided)

    @property
    def helped(self) -> bool:
        return self.used_hint or self.used_columns

    @property
    def token_at_stake(self) -> bool:
        return self.for_token and not (self.helped or self.token_taken or self.is_lost)

    @property
    def token_withheld(self) -> bool:
        return self.token_taken and self.won_unaided

    @property
    def counts_in_score(self) -> bool:
        return self.kind is Kind.MATCH or self.for_token

    @property
    def machines_turn(self) -> Turn | None:
        """The last turn, if it was the machine's."""
        return self.turns[-1] if self.turns and self.turns[-1].by_machine else None

    @property
    def last_move(self) -> Text | None:
        """What the machine last did or said."""
        if turn := self.machines_turn:
            return self.game.picker.announce(turn.position, turn.move)
        return self.turns[-1].answer if self.turns else None

    def board(self, position: Position, move: Position | None = None) -> Board:
        """With the move marked, and only the lamps that this game began with."""
        board = self.game.picker.preview(position, move, self.cabinet)
        return board._replace(sockets=self.game.picker.sockets(self.start, self.cabinet))

    def play(self, move: Position, by_machine: bool = False) -> None:
        result, answer = self.rules.answer(move)
        turn = Turn(self.visitor_to_move, self.position, move, result, answer, by_machine)
        self.turns.append(turn)
        self._clear_move()

    def take_back(self) -> None:
        self.turns.pop()
        self._clear_move()

    def _clear_move(self) -> None:
        self.notice, self.hinted, self.tried, self.mistakes = None, None, None, 0

    def note_mistake(self, move: Position) -> None:
        """In a lesson, a slip counts as a hint, because it brings back one level of help."""
        self.notice, self.hinted, self.tried, self.mistakes = None, None, move, self.mistakes + 1
        if self.lesson:
            self.aid, self.used_hint = self.lesson.above(self.aid), True

    @property
    def _cost_of_help(self) -> Text | None:
        if self.token_at_stake:
            return NO_TOKEN
        return NO_BADGE if self.badge_at_stake else None

    def note_columns(self) -> None:
        """Note that the nim-sum's columns are open. That counts as help in a game with columns."""
        if self.game.explainer.nim_sum(self.position, self.ending):
            self.notice = self._cost_of_help or self.notice
            self.used_columns = True

    def give_hint(self, best: Position | None, mark: bool) -> None:
        if best is None and self.rules.solo:
            self.notice = say("Too few guesses to be sure.")
        elif best is None:
            self.notice = say("No move is sure to win.")
        elif mark:
            self.hinted, self.notice = best, self._cost_of_help
        elif self.hinted is None:
            self.notice = say("Hint: {move}.", move=self.game.picker.describe(self.position, best))
        self.used_hint = True
