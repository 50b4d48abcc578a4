"""Nobody is playing: the machine plays itself between cards or, after closing time, sleeps."""

import math
from random import Random
from typing import cast

from hardware.panel import Button, Frame
from kiosk.games.nim.engine import NIM
from kiosk.games.rules import Ending
from kiosk.model.events import Asked, Input, Shortcut, Think
from kiosk.model.picture import Card, Control, Notes, Phase, Picture, Status
from kiosk.model.text import say, verbatim
from kiosk.visit.dealing import can_earn_token
from kiosk.visit.holds import HOW_TO_SWITCH
from kiosk.visit.match import Position
from kiosk.visit.options import Choices
from kiosk.visit.scenes.scene import Choice, Marking, Outcome, Scene, row_controls
from kiosk.visit.session import Session

LOOK_SECONDS = 1.4
RELAY_LOOK_SECONDS = 6.0  # relays click and wear, so they play slowly
MARK_SECONDS = 1.5
CARD_SECONDS = 9.0
LETTER_SECONDS = 0.06  # a long card stays for longer
MOVES_PER_DRIFT = 12  # so that even in a long game the screen shifts within a minute
LINES_IN_1940, LAMPS_IN_1940 = 4, 7

TOKEN_OFFER = say("Win with no help, and earn a Nim Champ token!")


class IdleScene(Scene):
    """Any press starts a visit."""

    waits_for_visitor = False
    can_cancel_press = True

    def take(self, event: Input, now: float) -> Outcome:
        options = self.session.options
        wants_shown = options.start_in_shown_language or event == Asked(Shortcut.SHOWN_LANGUAGE)
        if wants_shown and self.language in options.languages:
            self.session.choose(language=self.language)
        if event == Asked(Shortcut.NEXT_POSITION) and options.presenter and options.positions:
            return Shortcut.NEXT_POSITION
        if event == Asked(Shortcut.HIDE_ANSWER):
            self.session.choose(answer_hidden=True)
        openings = (Shortcut.LESSON, Shortcut.TWO_PLAYERS)
        return next((each for each in openings if event == Asked(each)), Choice.NEW_GAME)


class Asleep(IdleScene):
    def tick(self, now: float) -> Outcome | None:
        return Choice.BACK if self.session.is_open else None

    def picture(self, now: float) -> Picture:
        return Picture(Phase.ASLEEP, Frame(), Notes(()), verbatim(""), any_touch=Button.GO)


def _fits_the_1940_machine(choices: Choices) -> bool:
    """Attract must teach this exhibit's rule, and that machine played only plain Nim."""
    if choices.game is not NIM or choices.ending is not Ending.NORMAL:
        return False
    heaps = cast(tuple[int, ...], choices.start or ())
    return len(heaps) <= LINES_IN_1940 and all(heap <= LAMPS_IN_1940 for heap in heaps)


class Attract(IdleScene):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # A separate generator, so that a visitor's start does not depend on how long the machine
        # was idle.
        self._random = Random(f"attract {session.seed}")
        self._game = session.choices.game
        self._rounds = self._moves = 0
        self._card: Card | None = None
        self._offers_token = False
        self._is_1940 = _fits_the_1940_machine(session.choices)
        self._deal(self.began)
        choices, options = session.choices, session.options
        in_order = dict.fromkeys((choices.language, *options.languages))
        shown = options.attract_languages if self.cabinet.has_screen else 1
        self._languages = list(in_order)[:shown]
        self.question = Think(lambda: can_earn_token(choices, options))

    def take_answer(self, answer: bool) -> None:
        self._offers_token = answer

    def _deal(self, now: float) -> None:
        start = self.session.choices.start
        if start is None and self._is_1940:
            tall = self._random.sample(range(4, LAMPS_IN_1940 + 1), LINES_IN_1940)
            start = tuple(map(min, tall, self.cabinet.rows))
        elif start is None:
            start = next(iter(self._game.rules.deals(self.cabinet, self._random)))
        self._sockets = self._game.picker.sockets(start, self.cabinet)
        self._show(start, None, now)

    def _show(self, position: Position, move: Position | None, now: float) -> None:
        self._position = position
        self._marking = Marking(self._game, position, move, self.cabinet, now)
        look = LOOK_SECONDS if self.cabinet.can_blink else RELAY_LOOK_SECONDS
        self._until = now + (look if move is None else MARK_SECONDS)

    def tick(self, now: float) -> Outcome | None:
        if not self.session.is_open:
            return Choice.BACK
        if now < self._until:
            return None
        rules, position, move = self._game.rules, self._position, self._marking.move
        if self._card:
            self._card, self.language = None, self._languages[self._rounds % len(self._languages)]
            self._until = now + LOOK_SECONDS
        elif move is not None:
            self._moves += 1
            self._show(rules.answer(move)[0], None, now)
        elif not rules.is_over(position):
            self._show(position, self._choose_move(), now)
        else:
            self._deal(now)
            if self.cabinet.has_screen:
                self._show_card(now)
            self._rounds += 1
        return None

    def _choose_move(self) -> Position:
        """Random moves teach the rule as well as perfect ones, and cost less work."""
        rules, position = self._game.rules, self._position
        # Small moves first and large moves last, so that most lamps are lit most of the time.
        moves = [
            rules.random_move(position, self._random) for _ in range(3 if self._is_1940 else 1)
        ]
        is_early = rules.material(position) > sum(self._sockets) * 0.6
        choose = max if is_early else min
        move: Position = choose(moves, key=rules.material)
        return move

    def _show_card(self, now: float) -> None:
        cards = self.session.options.cards
        turns = len(self._languages)
        # Skip a card now and then, if each card would otherwise always appear in the same
        # languages.
        cycle = math.lcm(len(cards), turns)
        skipped = self._rounds // cycle if cycle < len(cards) * turns else 0
        self._card = card = cards[(self._rounds + skipped) % len(cards)]
        self.language = card.language or self.language
        letters = sum(len(str(value)) for _, value in card.story.values)
        self._until = now + max(CARD_SECONDS, LETTER_SECONDS * letters)

    def deadline(self, now: float) -> float:
        return min(self._until, self._marking.deadline(now))

    def working_buttons(self, picture: Picture, now: float) -> frozenset[Button]:
        return frozenset(filter(self.cabinet.has, Button))

    def _controls(self) -> tuple[Control, ...]:
        """A button starts a game in the language that it is written in."""
        options, first = self.session.options, self.session.choices.language
        is_offered = self.language in options.languages
        if self.language in (None, first) or (is_offered and options.start_in_shown_language):
            return (Control(Button.GO, say("Play"), bright=True),)
        go = Control(Button.GO, verbatim(options.languages[first]), bright=True)
        shown = Control(None, say("Play"), action=Shortcut.SHOWN_LANGUAGE)
        return (go, shown) if is_offered else (go,)

    def picture(self, now: float) -> Picture:
        game, score = self._game, self.session.score
        board = self._marking.board._replace(sockets=self._sockets)
        prompt = say("Can you beat the machine? Press any button.")
        if self.cabinet.touch_only:
            prompt = say("Can you beat the machine? Touch the screen.")
        picture = Picture(
            Phase.ATTRACT,
            self._marking.frame(now),
            self._card or board,
            prompt,
            controls=self._controls(),
            position=game.rules.write(self._position),
            any_touch=Button.GO,
            drift=self._rounds + self._moves // MOVES_PER_DRIFT,
        )
        if self._card:
            return picture
        has_score = not game.rules.solo and score.machine_wins + score.visitor_wins
        status = Status(
            note=TOKEN_OFFER if self._offers_token else None,
            score=score if has_score else None,
            token=self._offers_token,
        )
        rule = game.rule(self.session.choices.ending)
        if self._is_1940:  # its heaps stand upright, and the visitor's may be rows
            rule = say("Take any number of lamps from one line. The last lamp wins.")
        return picture._replace(
            heading=rule,
            news=say("Watch: the machine is playing itself."),
            on_1940_machine=self._is_1940,
            row_controls=row_controls(game, board, self.cabinet),
            status=status if any(status) else None,
            footer=HOW_TO_SWITCH if self.session.options.offers_speech else None,
        )
