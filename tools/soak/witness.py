"""Checks every frame that the lamps show, and counts what happens from the pictures."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import Any

from hardware.panel import LAMPS_PER_ROW, Frame, Sign
from kiosk.app.mock_exhibit import MockExhibit
from kiosk.games.game import AnyGame
from kiosk.games.ladder import Task
from kiosk.model.board import Cells, WorkedExample
from kiosk.model.picture import Medals, Picture, Token
from kiosk.visit.match import Match

PLAYING = ("visitor", "machine")


def as_bits(cells: Cells) -> int:
    return sum(1 << row * LAMPS_PER_ROW + column for row, column in cells)


class Witness:
    """Wraps the loop's lamps, so that it sees every frame as well as every picture."""

    def __init__(
        self, cabinet: MockExhibit, on_end: Callable[[str, int], None] = lambda *_: None
    ) -> None:
        self.results: Counter[str] = Counter()
        self.frames = self.visits = self.lessons = self.lessons_finished = 0
        self.tokens = self.numbered_tokens = self._last_token = 0
        self.complaint: str | None = None  # kept, since the loop would catch an exception
        self._cabinet, self._on_end, self._layout = cabinet, on_end, cabinet.settings.cabinet
        assert cabinet.devices.lamps
        self._driver, cabinet.devices.lamps = cabinet.devices.lamps, self
        self.refresh, self.step = self._driver.refresh, self._driver.step
        cabinet.loop.on_picture.append(self._check)
        self._shown: set[Frame] = set()  # since the last picture
        self._before = cabinet.loop.picture
        self._lamps: Frame | None = None
        self._game: Match | None = None  # the current game
        self._lessons: dict[tuple[str, str], bool] = {}  # of this visit, and whether each is done
        self._lit = lru_cache(512)(self._lit)  # small, since it counts as the exhibit's memory

    def __getattr__(self, name: str) -> Any:
        return getattr(self._driver, name)

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def match(self) -> Match:
        """A picture does not say which game is on, and Grundy's written position loses its rows."""
        return self._cabinet.loop.visit._session.match

    def show(self, frame: Frame) -> None:
        self._driver.show(frame)
        if frame is not self._before.lamps:  # the loop sends the last picture's lamps again
            self._shown.add(frame)

    def _check(self, picture: Picture) -> None:
        before, frame, lamps = self._before, picture.lamps, self._cabinet.cabinet.frame
        if any((each.lit, each.signs) != (frame.lit, frame.signs) for each in self._shown):
            self.complaint = f"{picture.phase} at {picture.position} first showed {self._shown}"
        self._shown.clear()
        self._count(before, picture)
        moved_on = (picture.phase, picture.position) != (before.phase, before.position)
        if moved_on or lamps != self._lamps:
            self.frames += 1
            if not (lamps and lamps.signs == frame.signs and self._is_legal(picture, lamps.lit)):
                self.complaint = f"{picture.phase} at {picture.position} shows {lamps}"
        self._before, self._lamps = picture, lamps

    def _count(self, before: Picture, picture: Picture) -> None:
        self.visits += before.phase == "attract" != picture.phase
        if picture.phase == "attract":
            self._lessons.clear()
        # A lesson may show its summary before a game, and offer a rest in place of the result.
        has_begun = picture.phase in PLAYING or isinstance(picture.body, WorkedExample)
        if has_begun and self.match is not self._game:
            # A game that is swapped before the visitor has moved is not counted.
            if self._game and any(turn.by_visitor for turn in self._game.turns):
                self._end("abandoned")
            self._game = self.match
            lesson = (self.match.game.name, self.match.ending)
            if picture.lesson and lesson not in self._lessons:
                self.lessons, self._lessons[lesson] = self.lessons + 1, False
        elif self._game and picture.phase == "attract":
            self._end("abandoned")
        elif self._game and picture.phase == "over" and not has_begun:
            is_rest = isinstance(picture.body, Medals)
            won = self._game.visitor_won if is_rest else _a_person_won(picture)
            if self._game.lesson and self._game.lesson.is_last_check and self._game.won_unaided:
                lesson = (self._game.game.name, self._game.ending)
                self.lessons_finished += not self._lessons[lesson]
                self._lessons[lesson] = True
            number = self._count_token(picture.body) if isinstance(picture.body, Token) else 0
            self._end("visitor" if won else "machine", number)

    def _count_token(self, token: Token) -> int:
        self.tokens += 1
        if token.number:
            if token.number != self._last_token + 1 and self._last_token:
                self.complaint = f"token {token.number} came after token {self._last_token}"
            self.numbered_tokens, self._last_token = self.numbered_tokens + 1, token.number
        return token.number

    def _end(self, result: str, token: int = 0) -> None:
        if self._game and self._game.task is Task.GAME:  # a lesson's smaller tasks are not kept
            self.results[result] += 1
            self._on_end(result, token)
        self._game = None

    def _is_legal(self, picture: Picture, lit: Cells) -> bool:
        has_won = picture.phase == "over" and _a_person_won(picture)
        if picture.phase == "choices" or has_won:
            return True  # the lamps show a menu's values, or a winner's wave
        if picture.position is None:
            return not lit  # a lesson's offer of a rest shows no board
        if picture.phase == "attract":
            game = self._cabinet.loop.visit._session.options.usual.game
            positions = iter([game.rules.read(picture.position)])
        else:
            game, positions = self.match.game, self._positions(picture.phase)
        return any(
            self._shows(game, position, as_bits(lit), picture.phase)
            for position in positions
            if game.rules.write(position) == picture.position
        )

    def _positions(self, phase: str) -> Iterator[Hashable]:
        match = self.match
        yield match.position
        if phase == "why":
            yield from (turn.position for turn in match.turns)
        if self._cabinet.loop.picture.is_feedback:
            yield from match.rules.moves(match.position)  # the coach speaks of what a move leaves
        if phase == "machine" and match.coached and match.tried is not None:
            yield match.tried  # a mistake is played out, and then put back
            yield from match.rules.moves(match.tried)

    def _shows(self, game: AnyGame, position: Hashable, lit: int, phase: str) -> bool:
        """The position, or a move from it, or the machine's move half made."""
        if lit == (whole := self._lit(game, position)):
            return True
        after = (self._lit(game, move) for move in game.rules.moves(position))
        if phase == "machine":
            return any(not (left & ~lit or lit & ~(whole | left)) for left in after)
        return lit in after

    def _lit(self, game: AnyGame, position: Hashable) -> int:
        return as_bits(game.picker.board(position, self._layout).lit)


def _a_person_won(picture: Picture) -> bool:
    """Between two people, the second one's win lights the machine's sign."""
    return Sign.YOU_WIN in picture.lamps.signs or picture.players == 2
