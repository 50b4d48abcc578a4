"""Nobody is playing: the machine plays itself, between cards of the history."""

from random import Random

from hardware.panel import Button, Released
from kiosk.model.events import Input
from kiosk.model.picture import Card, Control, Picture, Status
from kiosk.model.text import say
from kiosk.visit.match import Position
from kiosk.visit.scene import SIGNS, Marking, Scene, frame, row_controls
from kiosk.visit.session import Next, Session

LOOK_SECONDS = 1.4
MARK_SECONDS = 1.5
CARD_SECONDS = 9.0
MOVES_PER_DRIFT = 12  # so that even a long game does not stand still for a minute

HISTORY = (
    Card(
        "1901",
        say("A game is solved"),
        say("Charles Bouton of Harvard gives Nim its name, and finds the rule that always wins."),
    ),
    Card(
        "1935 · 1939",
        say("Nim is everywhere"),
        say("Sprague and Grundy each discover that a whole family of games is Nim in disguise."),
    ),
    Card(
        "1940",
        say("The Nimatron"),
        say(
            "One of the first machines to play a game stands at the New York World’s Fair. "
            "It weighs about a ton, and wins nine games in ten."
        ),
    ),
    Card(
        "1951",
        say("Nimrod"),
        say(
            "Ferranti’s Nim computer comes to the Festival of Britain, "
            "and slows down to show its sums."
        ),
    ),
    Card(
        "1961",
        say("Marienbad"),
        say("The film Last Year at Marienbad makes four rows famous: 1, 3, 5 and 7."),
    ),
)


class Attract(Scene):
    waits_for_visitor = False

    def __init__(self, session: Session, now: float) -> None:
        super().__init__(session, now)
        # Its own dice, so that a visitor's deal does not depend on how long the machine stood idle.
        self._random = Random(f"attract {session.seed}")
        self._game = session.choices.game
        self._rounds = self._moves = 0
        self._card: Card | None = None
        self._deal(now)

    def _deal(self, now: float) -> None:
        start = self.session.choices.start
        if start is None:
            start = next(iter(self._game.deals(self.cabinet, self._random)))
        self._show(start, None, now)

    def _show(self, position: Position, move: Position | None, now: float) -> None:
        self._position = position
        self._marking = Marking(self._game, position, move, self.cabinet, now)
        self._until = now + (LOOK_SECONDS if move is None else MARK_SECONDS)

    def take(self, event: Input, now: float) -> Next | None:
        return None if isinstance(event, Released) else Next.NEW_GAME

    def tick(self, now: float) -> None:
        if now < self._until:
            return
        game, position, move = self._game, self._position, self._marking.move
        if self._card:
            self._card = None
            self._until = now + LOOK_SECONDS
        elif move is not None:
            self._moves += 1
            self._show(game.answer(move)[0], None, now)
        elif not game.is_over(position):
            # Random moves teach the rule as well as perfect ones, and leave the processor cool.
            self._show(position, game.random_move(position, self._random), now)
        else:
            self._deal(now)
            if self.cabinet.has_screen:
                self._card = HISTORY[self._rounds % len(HISTORY)]
                self._until = now + CARD_SECONDS
            self._rounds += 1

    def deadline(self, now: float) -> float:
        return min(self._until, self._marking.deadline(now))

    def picture(self, now: float) -> Picture:
        game, board = self._game, self._marking.board
        picture = Picture(
            "attract",
            frame(self._marking.lit(now)),
            self._card or board,
            prompt=say("Can you beat the machine? Press any button."),
            position=game.write(self._position),
            any_touch=Button.GO,
            drift=self._rounds + self._moves // MOVES_PER_DRIFT,
        )
        if self._card:
            return picture
        return picture._replace(
            heading=game.rule(self.session.choices.ending),
            news=say("Watch: the machine is playing itself."),
            controls=(Control(Button.GO, say("Play"), bright=True),),
            row_controls=row_controls(game, board, self.cabinet),
            status=Status(SIGNS, self.session.score),
        )
