"""Checks every frame that the lamps show, and counts the games from the pictures alone."""

from collections import Counter
from collections.abc import Callable, Hashable

from hardware.panel import Frame, Sign
from kiosk.app.mock_exhibit import MockExhibit
from kiosk.games.registry import GAMES
from kiosk.games.rules import AnyGame
from kiosk.model.board import Cells
from kiosk.model.picture import Picture, Token
from kiosk.visit.match import Match

PLAYING = ("visitor", "machine")


class Witness:
    """Stands between the loop and its lamps, so that no picture passes unseen."""

    def __init__(
        self, cabinet: MockExhibit, on_end: Callable[[str], None] = lambda _: None
    ) -> None:
        self.results: Counter[str] = Counter()
        self.frames = 0
        self.illegal: str | None = None  # kept, since the loop would swallow an exception
        self._cabinet, self._on_end = cabinet, on_end
        assert cabinet.devices.lamps
        self._driver, cabinet.devices.lamps = cabinet.devices.lamps, self
        self._before = cabinet.loop.picture
        self._lamps: Frame | None = None
        self._game_is_on = self._visitor_has_moved = False

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def match(self) -> Match:
        """A picture does not say which game is on, and Grundy's written position loses its rows."""
        return self._cabinet.loop.visit._session.match

    def refresh(self) -> None:
        self._driver.refresh()

    def close(self) -> None:
        self._driver.close()

    def show(self, frame: Frame) -> None:
        self._driver.show(frame)
        picture, before = self._cabinet.loop.picture, self._before
        lamps = self._cabinet.cabinet.frame
        moved_on = (picture.phase, picture.position) != (before.phase, before.position)
        if moved_on:
            self._count(before, picture)
        if moved_on or lamps != self._lamps:
            self.frames += 1
            if not (lamps and lamps.signs == frame.signs and self._is_legal(picture, lamps.lit)):
                self.illegal = f"{picture.phase} at {picture.position} shows {lamps}"
        self._before, self._lamps = picture, lamps

    def _count(self, before: Picture, picture: Picture) -> None:
        if before.phase == "visitor" and picture.phase in PLAYING:
            self._visitor_has_moved = True
        elif picture.phase == "over":
            self._end("visitor" if Sign.YOU_WIN in picture.lamps.signs else "machine")
        elif picture.phase == "attract":
            self._end("abandoned")
        # A game that is resumed still tells its last move. One swapped unplayed is no game.
        elif picture.phase in PLAYING and before.phase == "choices" and not picture.news:
            self._game_is_on = self._visitor_has_moved
            self._end("abandoned")
        self._game_is_on |= picture.phase in PLAYING

    def _end(self, result: str) -> None:
        if self._game_is_on:
            self.results[result] += 1
            self._on_end(result)
        self._game_is_on = self._visitor_has_moved = False

    def _is_legal(self, picture: Picture, lit: Cells) -> bool:
        if picture.phase == "choices" or isinstance(picture.body, Token):
            return True  # the lamps count out a menu, or wave to a champion
        if picture.phase == "attract":
            game = GAMES[self._cabinet.settings.game.name]
            return self._shows(game, game.read(picture.position or ""), lit, picture.phase)
        match = self.match
        earlier = [turn.position for turn in match.turns] if picture.phase == "why" else []
        return any(
            self._shows(match.game, position, lit, picture.phase)
            for position in [match.position, *earlier]
            if match.game.write(position) == picture.position
        )

    def _shows(self, game: AnyGame, position: Hashable, lit: Cells, phase: str) -> bool:
        """The position, or a move from it, or the machine's move half made."""
        layout = self._cabinet.settings.cabinet
        if lit == (whole := game.board(position, layout).lit):
            return True
        after = (game.board(move, layout).lit for move in game.moves(position))
        if phase == "machine":
            return any(left <= lit <= whole | left for left in after)
        return lit in after
