"""The visitor's two menus: help with this game, and a different game."""

from collections.abc import Iterator
from dataclasses import replace

from hardware.panel import Button, Pressed
from kiosk.games.rules import AnyGame, BadPosition, Ending, Level
from kiosk.model.events import Input
from kiosk.model.picture import Control, Picture
from kiosk.model.text import Text, say, verbatim
from kiosk.visit.match import Position
from kiosk.visit.menu import Item, MenuScene, choice, link
from kiosk.visit.session import Next, Session

LEVELS = {
    Level.NOVICE: say("Novice"),
    Level.INTERMEDIATE: say("Intermediate"),
    Level.EXPERT: say("Expert"),
}
ENDINGS = {Ending.NORMAL: say("The last move wins"), Ending.MISERE: say("The last move loses")}
OPENERS = {"auto": say("Best for you"), "visitor": say("You"), "machine": say("The machine")}
SHOWN = {False: say("No"), True: say("Yes")}


class Help(MenuScene):
    def items(self) -> list[Item]:
        session, match = self.session, self.session.match
        items = []
        if session.unfinished:
            items.append(link(say("Give me a hint"), Next.HINT))
            if match.game.columns(match.position, match.ending):
                label, shown = say("See inside my mind"), session.choices.columns
                items.append(choice(label, SHOWN, shown, lambda on: session.choose(columns=on)))
        if len(session.options.languages) > 1:
            names = {code: verbatim(name) for code, name in session.options.languages.items()}
            language = session.choices.language
            items.append(
                choice(say("Language"), names, language, lambda to: session.choose(language=to))
            )
        items.append(link(say("More games"), Next.MORE_GAMES))
        if session.options.presenter:
            items.insert(0, link(say("Presenter"), Next.PRESENTER))
        return items

    def leave(self) -> Next:
        return Next.PLAY

    def picture(self, now: float) -> Picture:
        match = self.session.match
        back = Control(Button.GO, say("Back to the game"), bright=True)
        picture = self.menu_picture(say("Help"), say("Press a number to choose."), back)
        return picture._replace(news=match.game.rule(match.ending))


class MoreGames(MenuScene):
    def __init__(self, session: Session, now: float) -> None:
        super().__init__(session, now)
        self._before = session.choices
        self._has_steppers = self.cabinet.has_less and self.cabinet.has_more

    def _choose_game(self, game: AnyGame) -> None:
        """The staff's start and ending belong to their game alone."""
        usual = self.session.options.usual
        own = usual if game is usual.game else replace(usual, start=None, ending=game.ending)
        self.session.choose(game=game, start=own.start, ending=own.ending)

    def _starts(self, game: AnyGame) -> Iterator[tuple[Position, Text]]:
        for size in game.sizes:
            try:
                game.check_fit(start := game.read(str(size)), self.cabinet)
            except BadPosition:
                return
            yield start, verbatim(size)

    def _size(self) -> Item | None:
        session, game = self.session, self.session.choices.game
        if not (starts := dict(self._starts(game))):
            return None
        current = game.start if session.choices.start is None else session.choices.start
        starts = starts if current in starts else {current: verbatim(game.write(current)), **starts}
        return choice(say("Heap"), starts, current, lambda start: session.choose(start=start))

    def items(self) -> list[Item]:
        session, chosen = self.session, self.session.choices
        titles = {game: game.title for game in session.options.games}
        items = [choice(say("Game"), titles, chosen.game, self._choose_game)]
        if not chosen.game.solo:
            items += [
                choice(say("Level"), LEVELS, chosen.level, lambda to: session.choose(level=to)),
                choice(say("Ending"), ENDINGS, chosen.ending, lambda to: session.choose(ending=to)),
                choice(
                    say("Who starts"), OPENERS, chosen.first, lambda to: session.choose(first=to)
                ),
            ]
        if not self._has_steppers and (size := self._size()):
            items.append(size)
        return items

    def take(self, event: Input, now: float) -> Next | None:
        match event:
            case Pressed(Button.LESS | Button.MORE as button) if size := self._size():
                return size.step(1 if button is Button.MORE else -1)
        return super().take(event, now)

    def leave(self) -> Next:
        unchanged = self.session.choices == self._before
        return Next.PLAY if unchanged and self.session.unfinished else Next.NEW_GAME

    def picture(self, now: float) -> Picture:
        chosen = self.session.choices
        prompt, steppers = say("Press a number to choose, then GO."), []
        if self._has_steppers and (size := self._size()):
            prompt = say("The heap starts with {size}. Press GO.", size=size.values[size.chosen])
            steppers = [Control(Button.LESS, say("Fewer")), Control(Button.MORE, say("More"))]
        play = Control(Button.GO, say("Play"), bright=True)
        picture = self.menu_picture(say("More games"), prompt, *steppers, play)
        return picture._replace(news=chosen.game.rule(chosen.ending))
