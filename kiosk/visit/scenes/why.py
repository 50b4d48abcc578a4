"""The explanations: at most four pages that lead from a position to the move that wins."""

from typing import NamedTuple

from hardware.panel import Button
from kiosk.games.nim.explainer import FILL, NO_GAPS
from kiosk.model.board import Board, Bundles, Columns
from kiosk.model.events import Input
from kiosk.model.picture import Control, Phase, Picture, Progress
from kiosk.model.text import Text, say
from kiosk.visit.match import Match, Position
from kiosk.visit.scenes.scene import Choice, Marking, MatchScene, Outcome
from kiosk.visit.session import Session
from kiosk.visit.turning_point import TurningPoint, Verdict, row_of

Exit = tuple[Text, Outcome]


class WhyPage(NamedTuple):
    heading: Text
    figure: Board | Bundles | Columns
    caption: Text
    move: Position | None  # blinks on the cabinet's lamps
    wins: bool | None = None  # what the page says of that move


class Explanation(MatchScene):
    """`go` and row 1 turn the pages, and then lead `onward`. Row 2 leads `out` at any time."""

    def __init__(
        self,
        session: Session,
        match: Match,
        position: Position,
        pages: list[WhyPage],
        onward: Exit,
        out: Exit,
    ) -> None:
        super().__init__(session, match)
        self._position, self._onward, self._out = position, onward, out
        # With nothing to read or hear, only the winning move is worth showing.
        self._pages = pages if self.cabinet.has_screen or session.choices.speech else pages[-1:]
        self._turn_to(0, self.began)

    def _turn_to(self, page: int, now: float) -> None:
        self.page = page
        move = self._pages[page].move
        self._marking = Marking(self.game, self._position, move, self.cabinet, now)

    def _page_after(self, button: Button) -> int | None:
        step = {Button.GO: 1, Button.ROW1: 1, Button.MORE: 1, Button.LESS: -1}.get(button)
        return self.page + step if step and 0 <= self.page + step < len(self._pages) else None

    def take(self, event: Input, now: float) -> Outcome | None:
        button = getattr(event, "button", None)
        if button and (page := self._page_after(button)) is not None:
            self._turn_to(page, now)
            return None
        return super().take(event, now)

    def press(self, button: Button, now: float) -> Outcome | None:
        if button in (Button.GO, Button.ROW1):
            return self._onward[1]
        return self._out[1] if button is Button.ROW2 else None

    def working_buttons(self, picture: Picture, now: float) -> frozenset[Button]:
        wired = filter(self.cabinet.has, Button)
        return frozenset(b for b in wired if self._page_after(b) is not None or self.press(b, now))

    def deadline(self, now: float) -> float:
        return self._marking.deadline(now)

    def picture(self, now: float) -> Picture:
        page, pages = self._pages[self.page], len(self._pages)
        onward = say("Next") if self.page + 1 < pages else self._onward[0]
        go = Control(Button.GO, onward, bright=True)
        back = [Control(Button.LESS, say("Back"))] if self.page else []
        return Picture(
            Phase.WHY,
            self._marking.frame(now),
            page.figure,
            page.caption,
            heading=page.heading,
            controls=self.wired(*back, go, Control(Button.ROW2, self._out[0])),
            preview=page.wins,
            lesson=self.lesson_place(),
            pages=Progress(self.page + 1, pages),
            position=self.match.rules.write(self._position),
        )


class SeeWhy(Explanation):
    def __init__(self, session: Session, match: Match, point: TurningPoint) -> None:
        rewind = _rewind_page(match, point, session.two_people(match))
        pages = [rewind, *_method_pages(session, match, point.position, point.best)]
        swaps = point.verdict is Verdict.NO_CHANCE and not match.rules.solo
        retry = say("Swap sides and try") if swaps else say("Try again from here")
        new_game = (say("New game"), Choice.NEW_GAME)
        super().__init__(session, match, point.position, pages, (retry, Choice.TRY_AGAIN), new_game)


class Reasoning(Explanation):
    """For a presenter: the current position, in bundles and then in binary."""

    def __init__(
        self, session: Session, match: Match, best: Position | None, before_a_move: bool = False
    ) -> None:
        position = match.position
        pages = _method_pages(session, match, position, best)
        if (columns := match.game.explainer.nim_sum(position, match.ending)) and columns.zero_wins:
            heading = say("Binary: 1 for a bundle, 0 for none")
            caption = say("Each 1 in the nim-sum means no twin.")
            pages.insert(len(pages) - 1 or 1, WhyPage(heading, columns, caption, None))
        onward = (say("Make the move") if before_a_move else say("Back to the game"), Choice.BACK)
        super().__init__(session, match, position, pages, onward, (say("Close"), Choice.BACK))


def _rewind_page(match: Match, point: TurningPoint, two_people: bool) -> WhyPage:
    board = match.board(point.position, point.played)
    player = 1 if point.by_visitor else 2
    if point.played is None:
        caption = say("You never had a winning move.")
        if two_people:
            caption = say("Player {player} never had a winning move.", player=player)
        elif point.verdict is Verdict.LUCK:
            caption = say("Luck helped you this time.")
        elif point.verdict is Verdict.NO_CHOICE:
            caption = say("No move of yours could have lost.")
        return WhyPage(say("Back to the start"), board, caption, None)
    move = match.game.picker.describe(point.position, point.played)
    heading = say("Your move {number}: {move}", number=point.number, move=move)
    if two_people:
        heading = say("Player {player}: {move}", player=player, move=move)
        caption = say("That move gave the win away.")
    elif point.verdict is Verdict.KEY:
        caption = say("From here, every move kept the win.")
    elif match.rules.solo:
        caption = say("After that you needed luck.")
    else:
        caption = say("That move let me win.")
    return WhyPage(heading, board, caption, point.played, wins=point.verdict is Verdict.KEY)


def _method_pages(
    session: Session, match: Match, position: Position, best: Position | None
) -> list[WhyPage]:
    explainer, ending = match.game.explainer, match.ending
    principle, goal = explainer.principle(position, ending), match.game.goal(ending)

    def page(heading: Text, caption: Text, move: Position | None = None) -> WhyPage:
        board = match.board(position, move)
        figure = explainer.diagram(board, position, move, ending, best)
        return WhyPage(heading, figure, caption, move, wins=None if move is None else True)

    if best is None and match.rules.solo:
        return [page(principle, say("Too few guesses to be sure."))]
    if best is None:
        return [page(principle, say("Whoever moves here loses against perfect play."))]
    way = say("The way to win: {move}", move=match.game.picker.describe(position, best))
    # The reason speaks to one visitor, so two people are only told that the move is right.
    reason = explainer.praise if session.two_people(match) else explainer.why_it_wins
    done = page(way, reason(best, ending), best)
    if (idea := explainer.idea(position, best, ending)) is None:
        return [page(goal, principle), done]
    first = page(goal if idea == principle else principle, idea)
    figure, row = first.figure, row_of(match, position, best)
    if row is None or not isinstance(figure, Bundles) or not figure.needs_cover:
        return [first, done]
    covered = figure.covering(row)
    caption = FILL[figure.piece] if covered.gaps else NO_GAPS
    return [first, WhyPage(say("Cover its row"), covered, caption, None), done]
