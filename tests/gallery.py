"""Every screen that a visitor can reach, found by playing."""

from functools import cache
from random import Random

from kiosk.games.registry import GAMES
from kiosk.model.events import Asked
from kiosk.model.picture import Card, Medals
from kiosk.model.record import Score
from tests import lesson_pupils
from tests.visitor import CLASSROOM, Exhibit

SIZES = [(800, 480), (1280, 720), (1920, 1080), (1080, 1920)]
SMALLER_STARTS = {"nimbi": "xxxxxx.x/xx.x...x/xx..xx.x/x.xxx.x."}


def explanation(name, cabinet):
    cabinet.choose("row1")
    page = 0
    while cabinet.phase == "why":
        page += 1
        yield f"{name}-why-{page}", cabinet.picture
        cabinet.choose("row1")


def mistakes(name, cabinet):
    """Three in a row, where the coach is on."""
    rules, position = cabinet.game.rules, cabinet.match.position
    wrong = [move for move in rules.moves(position) if not rules.is_safe(move, cabinet.ending)]
    for number in (1, 2, 3) if wrong and cabinet.phase == "visitor" else ():
        cabinet.mark(wrong[-number % len(wrong)])
        yield f"{name}-wrong-{number}", cabinet.picture
        cabinet.press("go")
        yield f"{name}-answer-{number}", cabinet.picture
        cabinet.wait(2.8)
        yield f"{name}-pause-{number}", cabinet.picture
        cabinet.let_the_machine_move()
        yield f"{name}-back-{number}", cabinet.picture


def each_game():
    for name, game in GAMES.items():
        for ending in ("normal",) if game.rules.solo else ("normal", "misere"):
            start = SMALLER_STARTS.get(name, "deal")
            with Exhibit(name=name, ending=ending, start=start, seed=3) as cabinet:
                label = f"{name}-{ending}"
                cabinet.start()
                yield f"{label}-turn", cabinet.picture
                cabinet.press("row1", "more")
                yield f"{label}-marked", cabinet.picture
                cabinet.send(Asked("hint"))
                yield f"{label}-hint", cabinet.picture
                cabinet.choose("go")
                cabinet.let_the_machine_move()
                yield f"{label}-reply", cabinet.picture
                cabinet.wait(70)
                cabinet.start()
                cabinet.play_badly()
                yield f"{label}-over", cabinet.picture
                yield from explanation(label, cabinet)
                yield f"{label}-retry", cabinet.picture
                if ending == game.ending:
                    yield from mistakes(f"{label}-retry", cabinet)


def lessons():
    """The first move of each step; and for Nim, the slips that lead to the offer of a rest."""
    for name, ending in [
        ("nim", "normal"),
        ("marienbad", "misere"),
        ("fort-boyard", "misere"),
        ("wythoff", "normal"),
    ]:
        with Exhibit(name=name, ending=ending) as cabinet:
            cabinet.send(Asked("lesson"))
            found = {}
            while place := cabinet.picture.lesson:
                label = f"lesson-{name}-{place.step}-{cabinet.phase}"
                found.setdefault(label, cabinet.picture)
                if cabinet.phase == "visitor" and place.is_split:
                    lesson_pupils.knows_the_method(cabinet, Random(1))
                elif cabinet.phase == "visitor":
                    position = cabinet.match.position
                    cabinet.mark(next(cabinet.game.rules.winning_moves(position, cabinet.ending)))
                if cabinet.phase == "visitor":
                    found.setdefault(f"{label}-marked", cabinet.picture)
                cabinet.choose("go")
                if cabinet.picture.is_feedback:
                    found.setdefault(f"{label}-answer", cabinet.picture)
                cabinet.let_the_machine_move()
            yield from found.items()
    with Exhibit() as cabinet:
        cabinet.send(Asked("lesson"))
        for _ in lesson_pupils.turns(cabinet, lambda c: isinstance(c.picture.body, Medals)):
            lesson_pupils.longest_row(cabinet, Random(1))
        yield "lesson-rest", cabinet.picture


def nim_in_full():
    with Exhibit(start="3,5,7,4") as cabinet:
        cabinet.notebook.score = Score(90_000, 10_000, 1234, 8765)
        cabinet.wait(4.5)
        yield "attract", cabinet.picture
        cards = {}
        while len(cards) < 5:
            cabinet.wait(4)
            if isinstance(cabinet.picture.body, Card):
                cards[cabinet.picture.body.year[:4]] = cabinet.picture
        yield from ((f"card-{year}", picture) for year, picture in cards.items())
        cabinet.start()
        cabinet.choose("go")
        yield "nothing-marked", cabinet.picture
        cabinet.hold_go()
        yield "help", cabinet.picture
        cabinet.choose("row4")
        yield "help-2", cabinet.picture
        cabinet.choose("row3")
        yield "access", cabinet.picture
        cabinet.choose("go")
        cabinet.ask("more_games")
        yield "more-games", cabinet.picture
        cabinet.choose("row1", "row1", "row1")
        yield "more-games-heap", cabinet.picture
        cabinet.choose(*["row1"] * (len(GAMES) - 3), "go")
        cabinet.ask("columns")
        yield "mind-opened", cabinet.picture
        cabinet.choose("row2", "row2")
        yield "mind", cabinet.picture
        cabinet.press("go")
        yield "thinking", cabinet.picture
        cabinet.wait(1.4)
        yield "machine-moves", cabinet.picture
        cabinet.wait(50)
        yield "warning", cabinet.picture
        cabinet.wait(30)
        cabinet.start()
        cabinet.play_well()
        cabinet.press("go")
        yield "champion-too-soon", cabinet.picture
        cabinet.wait(4)
        yield "champion", cabinet.picture
        yield from explanation("champion", cabinet)
        yield "retry", cabinet.picture
        cabinet.play_well()
        yield "retry-won", cabinet.picture
    for name, start in (("eights", "8,5,7,4"), ("regroup", "1,2,4"), ("hopeless", "1,2,3")):
        with Exhibit(start=start, first="visitor", show_columns=True) as cabinet:
            cabinet.start()
            yield f"{name}-mind", cabinet.picture
            cabinet.play_at_random(Random(1))
            yield from explanation(name, cabinet)
    with Exhibit(start="3,5,7", show_hints=True) as cabinet:
        cabinet.start()
        cabinet.take(1, 1)
        yield "news-and-hint", cabinet.picture
        cabinet.play_well()
        yield "helped-win", cabinet.picture


def presenter():
    with Exhibit("[exhibit]\npresenter = true", start="3,5,7") as cabinet:
        cabinet.start()
        cabinet.ask("reasoning")
        cabinet.choose("go")
        yield "presenter-binary", cabinet.picture
        cabinet.choose("row2")
        cabinet.hold_go()
        yield "presenter-help", cabinet.picture
        cabinet.choose("row1", "row4", "row4")
        yield "presenter", cabinet.picture
        cabinet.choose("row2", "row2", "row2")
        yield "set-up", cabinet.picture
        cabinet.choose("go")
        yield "two-people", cabinet.picture
        cabinet.play_at_random(Random(1))
        yield "two-people-over", cabinet.picture
        yield from explanation("two-people", cabinet)


def classroom():
    for name, start in (("eights-five-rows", "1,3,5,7,9"), ("eights-full", "15,14,13,11,15,15")):
        with Exhibit(CLASSROOM, start=start) as cabinet:
            cabinet.start()
            yield name, cabinet.picture
            cabinet.ask("columns")
            cabinet.press("row5", "more")
            yield f"{name}-mind", cabinet.picture
            cabinet.ask("large_binary")
            yield f"{name}-large", cabinet.picture
            cabinet.ask("hide_answer")
            yield f"{name}-large-hidden", cabinet.picture
            cabinet.ask("large_binary")
            cabinet.ask("set_up")
            yield f"{name}-set-up", cabinet.picture
            cabinet.choose("go")
            cabinet.ask("choices")
            cabinet.choose("row2", "row2")
            yield f"{name}-for-a-class", cabinet.picture
            cabinet.choose("go")
            cabinet.play_badly()
            yield from explanation(name, cabinet)
            cabinet.press("row5")
            yield f"{name}-retry", cabinet.picture


@cache
def gallery():
    return dict([*nim_in_full(), *each_game(), *lessons(), *presenter(), *classroom()])
