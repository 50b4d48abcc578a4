"""Each way to start a game: a deal (a chosen start), a retry, a set position, a lesson's step."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from random import Random

from kiosk.games.game import AnyGame
from kiosk.games.ladder import Starts, Step, Task
from kiosk.games.nim.engine import NIM
from kiosk.games.registry import misfit
from kiosk.games.rules import BadPosition, Ending, Level
from kiosk.model.cabinet import Cabinet
from kiosk.model.picture import Aid
from kiosk.model.record import Kind
from kiosk.visit.lesson import Lesson
from kiosk.visit.match import Match, Position, likeness
from kiosk.visit.options import Choices, Opponent, Options
from kiosk.visit.session import Session
from kiosk.visit.turning_point import TurningPoint

SIZE_SPREAD = 2  # the small deals come first, so that a part takes about two minutes
KEPT_FOR_CHECKS = 3  # a small cabinet has few deals, so the other steps leave this many unseen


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
    for start in rules.deals(cabinet, random) if fixed is None else [fixed]:
        if rules.solo:
            return start, True
        winnable = rules.is_safe(start, ending) == machine_opens
        if winnable and rules.earns_token(start, ending):
            break
        passed_over.append((winnable, start))
    else:
        _, start = max(passed_over, key=lambda entry: entry[0])
    return start, not rules.is_safe(start, ending) if first == "auto" else not machine_opens


def can_earn_token(choices: Choices, options: Options) -> bool:
    """Whether a visitor who makes these choices can win a token. It may be slow."""
    game, ending, fixed = choices.game, choices.ending, choices.start
    starts = game.rules.deals(options.cabinet, Random(0)) if fixed is None else [fixed]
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
    kind = options.kind_of(Kind.GUESS if game.rules.solo else Kind.MATCH)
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
        kind=session.options.kind_of(Kind.RETRY),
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


def has_words(choices: Choices, cabinet: Cabinet) -> bool:
    """Lamps alone cannot ask for a split or end a game early, so they teach by whole games."""
    return cabinet.has_screen or choices.speech


def taught_game(choices: Choices) -> tuple[AnyGame, Ending]:
    """A game that has no lesson of its own is offered Nim's."""
    game, ending = choices.game, choices.ending
    return (game, ending) if game.explainer.ladder(ending) else (NIM, NIM.ending)


def plan_lesson(choices: Choices, cabinet: Cabinet) -> Lesson:
    """A part whose last check does not fit is left out."""
    game, ending = taught_game(choices)
    ladder = game.explainer.ladder(ending)
    fitting = [step for step in ladder if not step.starts or _starts(game, step, cabinet)]
    last_of = {step.part: step for step in ladder}
    steps = tuple(
        step
        for step in fitting
        if last_of[step.part] in fitting
        and (step.task is not Task.SPLIT or has_words(choices, cabinet))
    )
    return Lesson(game, ending, steps or (ladder[-1]._replace(starts=(), smaller=()),))


def deal_step(
    lesson: Lesson, seen: Sequence[object], choices: Choices, options: Options, random: Random
) -> Match:
    game, ending, cabinet = lesson.game, lesson.ending, options.cabinet
    fixed = _choose_start(lesson, seen, cabinet, random)
    if fixed is None and misfit(game, cabinet):
        fixed = choices.start
    start, visitor_opens = deal(game, fixed, ending, "auto", cabinet, random)
    kind, task = options.kind_of(Kind.LESSON), lesson.step.task
    if task is not Task.SPLIT and not has_words(choices, cabinet):
        task = Task.GAME
    elif task is Task.GAME and lesson.more_help and visitor_opens:
        task = Task.ONE_MOVE
    is_last = lesson.is_last_check and kind is Kind.LESSON
    return Match(
        game,
        ending,
        cabinet,
        Level.EXPERT,
        start,
        visitor_opens,
        kind,
        for_token=is_last and game.rules.earns_token(start, ending),
        coached=True,
        aid=lesson.aid,
        lesson=lesson,
        task=task,
        summary=game.explainer.summary() if lesson.shows_summary and cabinet.has_screen else None,
    )


def _choose_start(
    lesson: Lesson, seen: Sequence[object], cabinet: Cabinet, random: Random
) -> Position | None:
    """One that the visitor has not seen or else, of those that they have, the longest ago."""
    game, step = lesson.game, lesson.step
    if not (starts := _starts(game, step, cabinet)):
        return None
    drawn = [random.choice(_orders(game, start, cabinet)) for start in starts]
    age = {key: when for when, key in enumerate(seen)}
    fresh = [start for start in drawn if likeness(game, start) not in age]
    old = [start for start in drawn if start not in fresh]
    is_scarce = old and len(fresh) <= (0 if lesson.is_check else KEPT_FOR_CHECKS)
    examples = _orders(game, step.example, cabinet) if step.example and not lesson.tries else []
    if examples and not (is_scarce and step.task is Task.ONE_MOVE and step.smaller):
        return examples[0]
    if is_scarce:
        return min(old, key=lambda start: age[likeness(game, start)])
    smallest = min(map(game.rules.material, fresh))
    return random.choice([s for s in fresh if game.rules.material(s) <= smallest + SIZE_SPREAD])


def _starts(game: AnyGame, step: Step, cabinet: Cabinet) -> Starts:
    lists = (step.starts, *step.smaller)
    fitting = (tuple(each for each in starts if _orders(game, each, cabinet)) for starts in lists)
    return next(filter(None, fitting), ())


@lru_cache(maxsize=256)
def _orders(game: AnyGame, start: str, cabinet: Cabinet) -> list[Position]:
    """Each order of these heaps that fits the cabinet with the fewest empty rows."""
    heaps = start.split(",")
    for empty_rows in range(max(0, len(cabinet.rows) - len(heaps)) + 1):
        if orders := list(_fitting_orders(game, [*heaps, *"0" * empty_rows], cabinet)):
            return orders
    return []


def _fitting_orders(game: AnyGame, heaps: list[str], cabinet: Cabinet) -> Iterator[Position]:
    for order in dict.fromkeys(permutations(heaps)):
        try:
            position = game.rules.read(",".join(order))
            game.picker.check_fit(position, cabinet)
        except BadPosition:
            continue
        yield position
