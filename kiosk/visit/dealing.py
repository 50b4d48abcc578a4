"""Each way to start a game: a deal (a chosen start), a retry, a set position."""

from collections.abc import Iterable
from random import Random

from kiosk.games.game import AnyGame
from kiosk.games.rules import Ending, Level
from kiosk.model.cabinet import Cabinet
from kiosk.model.picture import Aid
from kiosk.model.record import Kind
from kiosk.visit.match import Match, Position
from kiosk.visit.options import Choices, Opponent, Options
from kiosk.visit.session import Session
from kiosk.visit.turning_point import TurningPoint


def deal(
    game: AnyGame,
    fixed: Position | None,
    ending: Ending,
    first: str,
    cabinet: Cabinet,
    random: Random,
) -> tuple[Position, bool]:
    """A start, and whether the visitor opens.

    If there is a choice, it is one that the visitor can win and, next, one that earns a token.
    """
    rules, machine_opens = game.rules, first == "machine"
    passed_over: list[tuple[bool, Position]] = []
    for start in _starts(game, fixed, cabinet, random):
        if rules.solo:
            return start, True
        winnable = rules.is_safe(start, ending) == machine_opens
        if winnable and rules.earns_token(start, ending):
            break
        passed_over.append((winnable, start))
    else:
        _, start = max(passed_over, key=lambda entry: entry[0])
    return start, not rules.is_safe(start, ending) if first == "auto" else not machine_opens


def _starts(
    game: AnyGame, fixed: Position | None, cabinet: Cabinet, random: Random
) -> Iterable[Position]:
    return game.rules.deals(cabinet, random) if fixed is None else [fixed]


def can_earn_token(choices: Choices, options: Options) -> bool:
    """Whether a visitor who makes these choices can win a token. It may be slow."""
    game, ending = choices.game, choices.ending
    starts = _starts(game, choices.start, options.cabinet, Random(0))
    columns = choices.columns and game.explainer.nim_sum(game.rules.start, ending)
    return (
        choices.level is Level.EXPERT
        and not (options.presenter or options.show_hints or columns)
        and any(_is_for_token(choices, start) for start in starts)
    )


def _is_for_token(choices: Choices, start: Position) -> bool:
    """Whether the start is worth a token, and the visitor gets the side that can win."""
    rules, ending, first = choices.game.rules, choices.ending, choices.first
    return rules.earns_token(start, ending) and (
        first == "auto" or rules.is_safe(start, ending) == (first == "machine")
    )


def deal_game(choices: Choices, options: Options, friends_games: int, random: Random) -> Match:
    game, ending, level, cabinet = choices.game, choices.ending, choices.level, options.cabinet
    if choices.opponent is Opponent.PERSON and not (game.rules.solo or options.presenter):
        # Whoever opens can win, so two friends take turns to open.
        start, _ = deal(game, choices.start, ending, "visitor", cabinet, random)
        return Match(game, ending, cabinet, level, start, friends_games % 2 == 0, Kind.TWO_PLAYERS)
    start, visitor_opens = deal(game, choices.start, ending, choices.first, cabinet, random)
    kind = kind_of(Kind.GUESS if game.rules.solo else Kind.MATCH, options)
    for_token = kind is Kind.MATCH and level is Level.EXPERT and _is_for_token(choices, start)
    return Match(game, ending, cabinet, level, start, visitor_opens, kind, for_token)


def retry_from(session: Session, match: Match, point: TurningPoint) -> Match:
    """The visitor takes the side that can win, and is coached to the end."""
    return Match(
        match.game,
        match.ending,
        match.cabinet,
        match.level,
        start=match.rules.rewind(point.position, session.random),
        visitor_opens=point.best is not None or match.rules.solo,
        kind=kind_of(Kind.RETRY, session.options),
        coached=True,
        aid=Aid.FULL,
        tried=point.best,
    )


def set_up_game(session: Session, game: AnyGame, ending: Ending, position: Position) -> Match:
    start, level = game.rules.rewind(position, session.random), session.choices.level
    visitor_opens = game.rules.solo or session.choices.first != "machine"
    return Match(game, ending, session.cabinet, level, start, visitor_opens, Kind.PRESENTER)


def next_listed_game(session: Session) -> Match:
    """After the last of the presenter's positions comes the first again."""
    game, positions = session.options.usual.game, session.options.positions
    if session.choices.game is not game:
        session.choose_game(game)
    position = positions[session.positions_shown % len(positions)]
    session.positions_shown += 1
    return set_up_game(session, game, session.choices.ending, position)


def kind_of(usual: Kind, options: Options) -> Kind:
    return Kind.PRESENTER if options.presenter else usual
