"""One visitor's time at the exhibit: their choices, the score, and the record of each game."""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from kiosk.games.game import AnyGame
from kiosk.games.ladder import Task
from kiosk.model.events import Effect, Think
from kiosk.model.picture import Cue
from kiosk.model.record import Kind, LessonProgress, Played, Result, Score, VisitEnded, VisitStarted
from kiosk.visit.lesson import Lesson
from kiosk.visit.match import Match, Position, likeness
from kiosk.visit.options import Opponent, Options

MOST_SEEN = 500


class Session:
    def __init__(
        self,
        options: Options,
        score: Score,
        seed: int,
        now: float,
        send: Callable[[Effect], None],
        draw_token_number: Callable[[], int],
        is_open: bool,
    ) -> None:
        self.options, self.cabinet, self.choices = options, options.cabinet, options.usual
        self.score, self.seed, self.random = score, seed, Random(seed)
        self.now = now
        self.send = send
        self.is_open = is_open  # within the opening hours
        self.saw_why = False
        self.lessons: dict[tuple[str, str], Lesson] = {}  # by game and ending
        self.seen: list[object] = []  # the `likeness` of each position that was on the board
        self.friends_wins = [0, 0]  # of player 1 and player 2
        self.positions_shown = 0  # of the presenter's list
        self.speech_ends_at = -math.inf
        self.match: Match | None = None  # the current game, or the last one
        self.unfinished = False  # that game has not ended
        self._draw_token_number = draw_token_number
        self._visit_began: float | None = None
        self._match_began = now
        self._after_why = False
        self._games_recorded = 0
        self._starts_with_token: set[tuple[str, str, Position]] = set()

    def think(self, work: Callable[[Random], Any]) -> Think:
        """Slow work, with a random generator of its own because it runs on another thread.

        Each call uses one random number, so adding or removing a call changes the games of a seed.
        """
        random = Random(self.random.getrandbits(64))
        return Think(lambda: work(random))

    def choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)

    def choose_game(self, game: AnyGame) -> None:
        """The start and the ending in the settings apply only to the default game."""
        usual = self.options.usual
        own = usual if game is usual.game else replace(usual, start=None, ending=game.ending)
        self.choose(game=game, start=own.start, ending=own.ending)

    def two_people(self, match: Match) -> bool:
        """A game keeps the opponent that it was dealt with, unless a presenter changes it."""
        if match.kind is Kind.PRESENTER and not (match.rules.solo or match.coached):
            return self.choices.opponent is Opponent.PERSON
        return match.kind is Kind.TWO_PLAYERS

    def hides_answer(self, match: Match) -> bool:
        return self.choices.answer_hidden and match.task is not Task.SPLIT

    def start_visit(self) -> None:
        self._visit_began = self.now
        self.send(VisitStarted())

    def end_visit(self, last_active: float, walked_away: bool) -> None:
        self._abandon(last_active, walked_away)
        if self._visit_began is not None:
            self.send(VisitEnded(max(0.0, last_active - self._visit_began)))
            self._visit_began = None

    def note_seen(self, match: Match) -> None:
        key = likeness(match.game, match.position)
        self.seen = [*(each for each in self.seen[-MOST_SEEN:] if each != key), key]

    def note_lesson(self, lesson: Lesson) -> None:
        """The visit goes on from here if the lesson is left and opened again."""
        key = lesson.game.name, lesson.ending
        before, self.lessons[key] = self.lessons.get(key), lesson
        # A teacher's lesson says nothing about visitors.
        if not self.options.presenter and (before is None or before.badges != lesson.badges):
            place = len(lesson.parts), lesson.part_number, lesson.badges
            self.send(LessonProgress(*key, self.choices.language, *place))

    @property
    def badges(self) -> int:
        return max((lesson.badges for lesson in self.lessons.values()), default=0)

    def begin(self, match: Match) -> Match:
        self._abandon(self.now, walked_away=False)
        self.note_seen(match)
        # One start earns one token in a visit, or the same moves could earn any number.
        match.token_taken = match.for_token and _start_of(match) in self._starts_with_token
        self.match, self.unfinished = match, True
        self._match_began, self._after_why = self.now, self.saw_why
        return match

    def can_undo(self, match: Match) -> bool:
        return any(turn.by_visitor or self.two_people(match) for turn in match.turns)

    def undo(self, match: Match) -> None:
        """Undo the last move that a person made, and all that followed it."""
        match.take_back()
        while not (match.visitor_to_move or self.two_people(match)):
            match.take_back()
        self.unfinished = True

    def finish(self, match: Match) -> bool:
        """Score and record a game that has ended. False if that was done already."""
        if not self.unfinished:
            return False
        if match.task is not Task.GAME:
            self.unfinished = False
            return True
        won = match.visitor_won or self.two_people(match)
        if won and match.token_at_stake:
            match.champion = self._draw_token_number()
            self._starts_with_token.add(_start_of(match))
        if match.kind is Kind.TWO_PLAYERS:
            self.friends_wins[0 if match.visitor_won else 1] += 1
        if match.counts_in_score:
            self.score = self.score.after(won, match.helped, match.champion is not None)
        self._record(match, Result.VISITOR if won else Result.MACHINE, self.now)
        tune = Cue.WIN if won else Cue.LOSE
        self.send(tune if match.champion is None else Cue.CHAMPION)
        return True

    def _abandon(self, now: float, walked_away: bool) -> None:
        """Record an unfinished game, unless it was swapped for another before the visitor moved."""
        match = self.match
        if match and self.unfinished and (walked_away or match.visitor_has_moved):
            self._record(match, Result.ABANDONED, now)
        self.unfinished = False

    def _record(self, match: Match, result: Result, now: float) -> None:
        self.unfinished = False
        # A game that is recorded already has ended before, and then a move was taken back.
        if match.recorded or match.task is not Task.GAME:
            return
        match.recorded = True
        self._games_recorded += 1
        played = Played(
            game=match.game.name,
            kind=match.kind,
            level=match.level.value,
            ending=match.ending.value,
            visitor_opened=match.visitor_opens,
            start=match.rules.write(match.start),
            moves=tuple(match.rules.write(turn.result) for turn in match.turns),
            language=self.choices.language,
            used_hint=match.used_hint,
            used_columns=match.used_columns,
            seconds=max(0.0, now - self._match_began),
            result=result,
            round=self._games_recorded,
            after_why=self._after_why,
            champion=match.champion,
            for_token=match.for_token,
        )
        self.send(played)


def _start_of(match: Match) -> tuple[str, str, Position]:
    return match.game.name, match.ending, match.start
