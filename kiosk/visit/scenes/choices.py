"""The visitor's menus: help with this game, easier use, and a different game."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from hardware.panel import Button, Pressed
from kiosk.games.game import AnyGame
from kiosk.games.rules import BadPosition, Ending, Level
from kiosk.model.cabinet import Cabinet
from kiosk.model.events import Input, Shortcut
from kiosk.model.picture import Control, Menu, Picture, Tile
from kiosk.model.text import Text, say, verbatim
from kiosk.visit.match import Match, Position
from kiosk.visit.options import Opponent
from kiosk.visit.scenes.game_picture import lesson_label
from kiosk.visit.scenes.menu import Item, MenuScene, choice
from kiosk.visit.scenes.scene import Choice, Request, Result
from kiosk.visit.session import Session

LEVELS: dict[Level | Opponent, Text] = {
    Level.NOVICE: say("Novice"),
    Level.INTERMEDIATE: say("Intermediate"),
    Level.EXPERT: say("Expert"),
    Opponent.PERSON: say("Two friends"),
}
ENDINGS = {Ending.NORMAL: say("The last move wins"), Ending.MISERE: say("The last move loses")}
OPENERS = {"auto": say("Best for you"), "visitor": say("You"), "machine": say("The machine")}


class Help(MenuScene):
    def items(self) -> list[Item]:
        session, match = self.session, self.match
        items = []
        if session.options.presenter:
            items.append(self.link(say("Presenter"), Shortcut.PRESENTER))
            items.append(self.link(say("For a class"), Choice.FOR_A_CLASS))
        if session.unfinished:
            items.append(self.link(say("Give me a hint"), Shortcut.HINT))
        if match.lesson_goes_on:
            items.append(self.link(say("Stop the lesson"), Shortcut.LEAVE_LESSON))
        else:
            items.append(self.link(lesson_label(session), Shortcut.LESSON))
        if len(session.options.languages) > 1:
            names = {code: verbatim(name) for code, name in session.options.languages.items()}
            now = session.choices.language
            items.append(
                choice(say("Language"), names, now, lambda to: session.choose(language=to))
            )
        items.append(self.link(say("More games"), Shortcut.MORE_GAMES))
        if self._has_columns():
            items.append(self.switch(say("See inside my mind"), "columns"))
        return [*items, self.link(say("Easier to use"), Choice.ACCESS)]

    def _has_columns(self) -> bool:
        match = self.match
        has_nim_sum = self.game.explainer.nim_sum(match.position, match.ending)
        return bool(self.session.unfinished and has_nim_sum and not match.coached)

    def picture(self, now: float) -> Picture:
        match, warning = self.match, None
        if self.session.unfinished and match.token_at_stake:
            warning = say("With a hint, this game earns no token.")
            if self._has_columns():
                warning = say("With a hint, or a look inside my mind, this game earns no token.")
        elif self.session.unfinished and match.badge_at_stake:
            warning = say("With a hint, this game earns no badge.")
        picture = self.menu_picture(say("Help"))
        return picture._replace(heading=self.game.rule(match.ending), news=warning)


class Access(MenuScene):
    def items(self) -> list[Item]:
        options, contrast = self.session.options, self.switch(say("High contrast"), "high_contrast")
        if options.usual.high_contrast:  # the staff's choice, which a visitor cannot undo
            contrast = Item(contrast.label, lambda _: None, (say("Yes"),))
        return [
            *([contrast] if self.cabinet.has_screen else []),
            self.switch(say("More time"), "more_time"),
            *([self.switch(say("Speech"), "speech")] if options.offers_speech else []),
        ]

    def picture(self, now: float) -> Picture:
        return self.menu_picture(say("Easier to use"))


@lru_cache(maxsize=32)
def _tile(game: AnyGame, cabinet: Cabinet) -> Tile:
    start = next(iter(game.rules.deals(cabinet, Random(1))), game.rules.start)
    board = game.picker.board(start, cabinet)._replace(sockets=game.picker.sockets(start, cabinet))
    return Tile(board, game.summary, game.difficulty.value)


class MoreGames(MenuScene):
    def __init__(self, session: Session, match: Match) -> None:
        super().__init__(session, match)
        self._before = session.choices
        self._has_steppers = self.cabinet.has_less and self.cabinet.has_more

    def _starts(self, game: AnyGame) -> Iterator[tuple[Position, Text]]:
        for size in game.rules.sizes:
            try:
                game.picker.check_fit(start := game.rules.read(str(size)), self.cabinet)
            except BadPosition:
                return
            yield start, verbatim(size)

    def _size(self) -> Item | None:
        session, rules = self.session, self.session.choices.game.rules
        if not (starts := dict(self._starts(session.choices.game))):
            return None
        now = rules.start if session.choices.start is None else session.choices.start
        starts = starts if now in starts else {now: verbatim(rules.write(now)), **starts}
        return choice(say("Heap"), starts, now, lambda start: session.choose(start=start))

    def _choose_level(self, level: Level | Opponent) -> None:
        if level is Opponent.PERSON:
            self.session.choose(opponent=level)
        elif self.session.choices.opponent is Opponent.PERSON:
            self.session.choose(level=level, opponent=Opponent.MACHINE)
        else:
            self.session.choose(level=level)

    def items(self) -> list[Item]:
        session, chosen, games = self.session, self.session.choices, self.session.options.games
        titles = {game: game.title for game in games}
        tiles = tuple(_tile(game, self.cabinet) for game in games)
        items = [
            choice(say("Game"), titles, chosen.game, session.choose_game)._replace(tiles=tiles)
        ]
        friends = chosen.opponent is Opponent.PERSON
        if not chosen.game.rules.solo:
            level = Opponent.PERSON if friends else chosen.level
            items += [
                choice(say("Level"), LEVELS, level, self._choose_level),
                choice(say("Ending"), ENDINGS, chosen.ending, lambda to: session.choose(ending=to)),
            ]
        if not (chosen.game.rules.solo or friends):  # friends take turns to start
            first = chosen.first
            items.append(
                choice(say("Who starts"), OPENERS, first, lambda to: session.choose(first=to))
            )
        if not self._has_steppers and (size := self._size()):
            items.append(size)
        return items

    def take(self, event: Input, now: float) -> Result | None:
        match event:
            case Pressed(Button.LESS | Button.MORE as button) if size := self._size():
                return size.step(1 if button is Button.MORE else -1)
        return super().take(event, now)

    def back(self, now: float) -> Choice:
        self.session.choices = self._before
        return Choice.BACK

    def leave(self) -> Request:
        goes_on = self.session.unfinished or self.match.lesson_goes_on
        return Choice.BACK if goes_on and self.session.choices == self._before else Choice.NEW_GAME

    def picture(self, now: float) -> Picture:
        size = self._size() if self._has_steppers else None
        steppers = [Control(Button.LESS), Control(Button.MORE)] if size else []
        friends = Control(None, LEVELS[Opponent.PERSON], action=Shortcut.TWO_PLAYERS)
        for_two = [] if self.session.choices.game.rules.solo else [friends]
        picture = self.menu_picture(say("More games"), say("Play"), *steppers, *for_two)
        if size:
            words = say("The heap starts with {size}.", size=size.values[size.chosen])
            picture = picture._replace(news=words)
        assert isinstance(picture.body, Menu)
        games = picture.body.lines[0]
        if self.cabinet.row_buttons == 1 or not games.tiles or len(games.tiles) == 1:
            return picture
        if self.cabinet.touch_only:
            return picture._replace(prompt=say("Touch a game, then Play."))
        return picture._replace(prompt=say("Press 1 to change the game, then GO."))
