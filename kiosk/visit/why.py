"""The explanation: a few pages that lead from the turning point to the move that wins."""

from typing import NamedTuple

from hardware.panel import Button
from kiosk.model.board import Page
from kiosk.model.cabinet import Cabinet
from kiosk.model.picture import Control, Picture
from kiosk.model.text import Text, say
from kiosk.visit.match import Finding, Match, Position, TurningPoint
from kiosk.visit.scene import Marking, Scene, frame, wired
from kiosk.visit.session import Next, Session


class Exit(NamedTuple):
    label: Text
    target: Next


class Slide(NamedTuple):
    page: Page
    move: Position | None  # blinks on the cabinet's lamps


def slides_of(
    match: Match, position: Position, best: Position | None, cabinet: Cabinet
) -> list[Slide]:
    return [Slide(page, best) for page in match.game.explain(position, best, match.ending, cabinet)]


def rewind_slide(match: Match, lesson: TurningPoint, cabinet: Cabinet) -> Slide:
    game, number = match.game, lesson.number
    if lesson.played is not None:
        move = game.describe(lesson.position, lesson.played)
        heading = say("Back to your move {number}. Here you could still win.", number=number)
        caption = say("You played: {move}. That let the win slip away.", move=move)
        if lesson.finding is Finding.KEY:
            heading = say("From your move {number} on, you made no mistake.", number=number)
            caption = say("You played: {move}. That was the key.", move=move)
    else:
        heading = say("Back to the start.")
        caption = say("You never had a winning move in this game. It was not your fault.")
        if lesson.finding is Finding.LUCK:
            caption = say("Luck was on your side. Here is how to be sure.")
    board = game.preview(lesson.position, lesson.played, cabinet)
    return Slide(Page(heading, board, caption), lesson.played)


class Explanation(Scene):
    """`go` turns the pages and then leads `onward`. So does the button that opened them."""

    def __init__(
        self,
        session: Session,
        now: float,
        position: Position,
        slides: list[Slide],
        onward: Exit,
        out: Exit | None = None,
    ) -> None:
        super().__init__(session, now)
        self._position, self._onward, self._out = position, onward, out
        # With no screen there is nothing to read, and only the winning move is worth showing.
        self._slides = slides if self.cabinet.has_screen else slides[-1:]
        self._turn_to(0, now)

    def _turn_to(self, index: int, now: float) -> Next:
        self._index = index
        move = self._slides[index].move
        self._marking = Marking(self.session.match.game, self._position, move, self.cabinet, now)
        return Next.PAGE

    def press(self, button: Button, now: float) -> Next | None:
        more_to_read = self._index + 1 < len(self._slides)
        if button in (Button.GO, Button.ROW1, Button.MORE) and more_to_read:
            return self._turn_to(self._index + 1, now)
        if button is Button.LESS and self._index:
            return self._turn_to(self._index - 1, now)
        if button in (Button.GO, Button.ROW1):
            return self._onward.target
        return self._out.target if self._out and button is Button.ROW2 else None

    def deadline(self, now: float) -> float:
        return self._marking.deadline(now)

    def picture(self, now: float) -> Picture:
        page, pages = self._slides[self._index].page, len(self._slides)
        onward = say("Next") if self._index + 1 < pages else self._onward.label
        back = [Control(Button.LESS, say("Back"))] if self._index else []
        return Picture(
            "why",
            frame(self._marking.lit(now)),
            page.figure,
            page.caption,
            heading=page.heading,
            title=say("See why"),
            footer=say("Step {number} of {total}", number=self._index + 1, total=pages),
            controls=wired(
                self.cabinet,
                *back,
                Control(Button.GO, onward, bright=True),
                *([Control(Button.ROW2, self._out.label)] if self._out else []),
            ),
            position=self.session.match.game.write(self._position),
        )
