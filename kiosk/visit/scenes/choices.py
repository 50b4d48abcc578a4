"""The visitor's menus: help with this game, easier use, and a different game."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from hardware.panel import ROW_BUTTONS, Button, Pressed
from kiosk.games.game import AnyGame
from kiosk.games.rules import BadPosition, Ending, Level
from kiosk.model.cabinet import Cabinet
from kiosk.model.events import Input, Picked, Shortcut
from kiosk.model.menu import MenuItem, as_menu, menu_page
from kiosk.model.picture import Control, Menu, Phase, Picture, Tile
from kiosk.model.text import Text, say, verbatim
from kiosk.visit.match import Match, Position
from kiosk.visit.options import Opponent
from kiosk.visit.scenes.game_picture import STEPPERS
from kiosk.visit.scenes.scene import Choice, MatchScene, Outcome, Request, frame
from kiosk.visit.session import Session

LEVELS: dict[Level | Opponent, Text] = {
    Level.NOVICE: say("Novice"),
    Level.INTERMEDIATE: say("Intermediate"),
    Level.EXPERT: say("Expert"),
    Opponent.PERSON: say("Two friends"),
}
ENDINGS = {Ending.NORMAL: say("The last move wins"), Ending.MISERE: say("The last move loses")}
OPENERS = {"auto": say("Best for you"), "visitor": say("You"), "machine": say("The machine")}

T = TypeVar("T")
Item = MenuItem[Request | None]

BACK = say("Back to the game")
NO_OR_YES = {False: say("No"), True: say("Yes")}


def choice(label: Text, names: Mapping[T, Text], current: T, choose: Callable[[T], None]) -> Item:
    keys = list(names)
    chosen = keys.index(current) if current in keys else 0
    return Item(label, lambda index: choose(keys[index]), tuple(names.values()), chosen)


class MenuScene(MatchScene):
    @abstractmethod
    def items(self) -> Sequence[Item]: ...

    def leave(self) -> Request:
        return Choice.BACK

    def link(self, label: Text, request: Request) -> Item:
        return Item(
            label, lambda _: self.ask(request) if isinstance(request, Shortcut) else request
        )

    def setting(self, label: Text, name: str, values: Mapping[Any, Text] = NO_OR_YES) -> Item:
        """A line for the field of the visitor's `Choices` that has this name."""
        current = getattr(self.session.choices, name)
        return choice(label, values, current, lambda value: self.session.choose(**{name: value}))

    def _turn_page(self, _: int) -> None:
        self.page += 1

    def _lines(self) -> dict[Button, Item]:
        more: Item = Item(say("More choices"), self._turn_page)
        buttons = ROW_BUTTONS[: self.cabinet.row_buttons]
        return menu_page(self.items(), buttons, self.page, lambda page, pages: more)

    def take(self, event: Input, now: float) -> Outcome | None:
        lines = self._lines()
        match event:
            case Pressed(button) if button in lines:
                return lines[button].step()
            case Pressed(Button.GO):
                return self.leave()
            case Picked(button, index) if button in lines and index < len(lines[button].values):
                return lines[button].pick(index)
        return super().take(event, now)

    def menu_picture(self, title: Text, go_label: Text = BACK, *controls: Control) -> Picture:
        """With no screen, the number of lit lamps in a row shows which of its values is chosen."""
        menu = as_menu(lines := self._lines())
        lit = frozenset(
            (ROW_BUTTONS.index(line.button) if line.button in ROW_BUTTONS else 0, column)
            for line in menu.lines
            for column in range(line.chosen + 1)
        )
        go = [] if Button.GO in lines else [Control(Button.GO, go_label, bright=True)]
        return Picture(
            Phase.CHOICES,
            frame(lit),
            menu,
            say("Press a number to choose."),
            title=title,
            controls=self.wired(*controls, *go),
            lesson=self.lesson_place(),
            position=self.match.rules.write(self.match.position),
        )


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
            items.append(self.link(self.lesson_label(), Shortcut.LESSON))
        if len(session.options.languages) > 1:
            names = {code: verbatim(name) for code, name in session.options.languages.items()}
            items.append(self.setting(say("Language"), "language", names))
        items.append(self.link(say("More games"), Shortcut.MORE_GAMES))
        if self._has_columns():
            items.append(self.setting(say("See inside my mind"), "columns"))
        return [*items, self.link(say("Easier to use"), Choice.ACCESS)]

    def _has_columns(self) -> bool:
        return self.session.unfinished and self.has_nim_sum and not self.match.coached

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
        options, contrast = (
            self.session.options,
            self.setting(say("High contrast"), "high_contrast"),
        )
        if options.usual.high_contrast:  # the staff's choice, which a visitor cannot undo
            contrast = Item(contrast.label, lambda _: None, (say("Yes"),))
        return [
            *([contrast] if self.cabinet.has_screen else []),
            self.setting(say("More time"), "more_time"),
            *([self.setting(say("Speech"), "speech")] if options.offers_speech else []),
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
        game_line = choice(say("Game"), titles, chosen.game, session.choose_game)
        items, friends = [game_line._replace(tiles=tiles)], chosen.opponent is Opponent.PERSON
        if not chosen.game.rules.solo:
            level = Opponent.PERSON if friends else chosen.level
            items.append(choice(say("Level"), LEVELS, level, self._choose_level))
            items.append(self.setting(say("Ending"), "ending", ENDINGS))
        if not (chosen.game.rules.solo or friends):  # friends take turns to start
            items.append(self.setting(say("Who starts"), "first", OPENERS))
        if not self._has_steppers and (size := self._size()):
            items.append(size)
        return items

    def take(self, event: Input, now: float) -> Outcome | None:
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
        steppers = STEPPERS if size else ()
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
