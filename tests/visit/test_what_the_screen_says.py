"""The gauge, the preview and every explanation, against a search, on all small positions."""

import re
from itertools import combinations_with_replacement, product
from random import Random

import pytest

from hardware.panel import Button, Pressed
from kiosk.games.guess import GuessState
from kiosk.games.registry import GAMES
from kiosk.games.rules import Ending, Level
from kiosk.model.board import Bundles, Tone
from kiosk.model.picture import Aid
from kiosk.model.record import Kind
from kiosk.visit.coach import coach_for_turn
from kiosk.visit.match import Match
from kiosk.visit.scenes.lesson_pages import Feedback
from kiosk.visit.scenes.visitor_turn import VisitorTurn
from kiosk.visit.scenes.why import SeeWhy
from kiosk.visit.turning_point import Verdict, find_turning_point
from tests import brute, pupil
from tests.visitor import ENDINGS, Exhibit


def is_short(words):
    """One sentence, of at most eight words."""
    return len(words.split()) <= 8 and not re.search(r"[.!?] ", words)


def written(*groups):
    return [",".join(map(str, heaps)) for group in groups for heaps in group]


def grids(rows, columns):
    return ["/".join(map("".join, g)) for g in product(product("x.", repeat=columns), repeat=rows)]


SMALL = {
    "nim": written(combinations_with_replacement(range(8), 4), product(range(5), repeat=3)),
    "marienbad": written(product(range(2), range(4), range(3), range(5))),
    "simple": written(product(range(1, 31))),
    "fort-boyard": written(product(range(1, 16))),
    "wythoff": written(product(range(9), repeat=2), combinations_with_replacement(range(1, 5), 3)),
    "grundy": written(combinations_with_replacement((0, 3, 4, 5, 6, 7), 4)),
    "nimbi": grids(2, 4),
    "squayles": grids(3, 3),
}
every_game = pytest.mark.parametrize(("name", "ending"), list(product(SMALL, ENDINGS)))


class Stage:
    """One scene at a time, with no clock, since there are many thousands to look at."""

    def __init__(self, name, ending):
        with Exhibit() as exhibit:
            self.session, self.read = exhibit.loop.visit._session, exhibit.languages["en"].read
        self.name, self.game, self.ending = name, GAMES[name], ending

    def positions(self):
        for text in SMALL[self.name]:
            if brute.moves(self.name, text):
                yield text, self.game.rules.read(text)

    def wins(self, move):
        return not brute.mover_wins(self.name, self.game.rules.write(move), self.ending)

    def match(self, position, coached=False, opens=True):
        how = (Kind.MATCH, False, coached, Aid.FULL if coached else Aid.NONE)
        return Match(
            self.game, self.ending, self.session.cabinet, Level.EXPERT, position, opens, *how
        )

    def turn(self, match):
        """The picture with nothing marked, and then with each move marked."""
        coach = match.coached and coach_for_turn(match)
        scene = VisitorTurn(self.session, match, coach or None)
        for move in (None, *match.rules.moves(match.position)):
            scene._mark(move, 0)
            yield move, scene.picture(0)


@every_game
def test_the_gauge_and_the_open_columns_say_who_wins(name, ending):
    stage = Stage(name, ending)
    for columns in (False, True):
        stage.session.choose(columns=columns)
        for text, position in stage.positions():
            ahead = brute.mover_wins(name, text, ending)
            for move, picture in stage.turn(stage.match(position)):
                gauge, relays = picture.status.gauge, picture.counted_relays
                working = picture.status.columns
                is_open = bool(relays or working)
                assert picture.preview == (stage.wins(move) if is_open and move else None)
                if picture.preview is not None:
                    assert stage.read(picture.status.note).endswith("wins") == picture.preview
                    assert ("GO" in stage.read(picture.prompt)) == picture.preview
                elif name in ("nimbi", "squayles"):
                    assert gauge is None
                else:
                    assert gauge.visitor_ahead == ahead
                    assert stage.read(gauge.words) == ("You are ahead" if ahead else "I am ahead")
                if is_open and move and not (relays.twins_win if relays else working.zero_wins):
                    assert ending == "misere"
                elif is_open and move:
                    assert bool(any(relays.odd) if relays else working.nim_sum) != stage.wins(move)


def check_picture(picture, wins):
    """A ring that calls something wrong stands only on a move that loses."""
    if isinstance(picture.body, Bundles):
        assert list(picture.body.lone) == pupil.without_twin(picture.body.heaps)
        assert all(picture.body.heaps[row] & size for size, row in picture.body.lone.items())
        assert bool(picture.body.lone) != wins
    elif tones := {ring.tone for ring in picture.body.rings} - {Tone.PLAIN, Tone.TAKEN}:
        assert (tones == {Tone.GOOD}) == wins


def check_correction(stage, text, move, sentence):
    good = brute.winning_moves(stage.name, text, stage.ending)
    if stage.name == "grundy":  # its notation sorts the heaps, so rows are judged on the lamps
        assert pupil.fault_is_there(sentence, move) or re.match("Try another|A winning", sentence)
        return
    if sentence.startswith(("Leave", "Take all", "Press both")):
        assert move not in pupil.moves_that_obey(stage.name, text, sentence)
        return
    row = pupil.first_row(text, move)
    here = [better for better in good if pupil.first_row(text, better) == row]
    if sentence.startswith("A winning move starts in"):
        assert not here
        assert int(sentence[-2]) in {pupil.first_row(text, better) for better in good}
    elif sentence in ("No winning move starts in this row.", "This row is too short for the gaps."):
        assert not here
    elif sentence == "Try another move in this row.":
        assert here
    else:
        marked, keep = (pupil.heaps(each)[row - 1] for each in (move, *here))
        if keep > marked:
            assert sentence in ("That is too many.", "Too few are left to fill the gaps.")
        elif sentence.startswith("No gaps"):
            assert keep == 0
        else:
            assert re.fullmatch(r"Take more from this row.|Take \w+ until the rest fit.*", sentence)


@every_game
def test_a_pupil_who_does_just_what_the_coach_says_makes_a_winning_move(name, ending):
    stage, advised = Stage(name, ending), 0
    for text, position in stage.positions():
        if not (good := brute.winning_moves(name, text, ending)):
            continue
        (_, first), *marked = stage.turn(stage.match(position, coached=True))
        advice = stage.read(first.prompt)
        if (obeying := pupil.moves_that_obey(name, text, advice)) is None:
            row = int(advice[-2]) - 1
            assert any(stage.wins(m) and min(p.lamps.marked)[0] == row for m, p in marked)
        else:
            assert obeying and obeying <= good, (text, advice)
        for move, picture in marked:
            sentence, wins = stage.read(picture.prompt), stage.wins(move)
            assert picture.preview == sentence.endswith("press GO.") == wins
            assert is_short(advice) and is_short(sentence)
            after, body = stage.game.rules.write(move), picture.body
            if isinstance(body, Bundles) and body.covered:
                others = [heap for row, heap in enumerate(position) if row != body.plain.row]
                assert list(body.gaps) == pupil.without_twin(others)
            match = stage.match(position, coached=True)
            check_picture(Feedback(stage.session, match, move, picture.prompt).picture(0), wins)
            if wins and stage.read(stage.game.explainer.praise(move, ending)) == "All twins!":
                assert not pupil.without_twin(pupil.heaps(after))
            if not wins:
                check_correction(stage, text, after, sentence)
                fault = stage.read(stage.game.explainer.fault(move, ending))
                assert pupil.fault_is_there(fault, after) and is_short(fault), (after, fault)
        advised += 1
    assert advised > 10


def pages(scene):
    yield scene.picture(0)
    while scene.take(Pressed(Button.GO), 0) is None:
        yield scene.picture(0)


@every_game
def test_see_why_says_what_really_happened_in_at_most_four_pages(name, ending):
    stage, random, verdicts = Stage(name, ending), Random(1), set()
    rules = stage.game.rules
    for (_, start), opens in product(stage.positions(), (True, False)):
        match = stage.match(start, opens=opens)
        while not match.is_over:
            moves = list(rules.moves(match.position))
            good = list(filter(stage.wins, moves))
            match.play(random.choice(good if good and random.random() < 0.6 else moves))
        own = [
            (turn, [stage.wins(move) for move in rules.moves(turn.position)])
            for turn in match.turns
            if turn.by_visitor
        ]
        point = find_turning_point(match, True)
        first, *_, last = shown = list(pages(SeeWhy(stage.session, match, point)))
        said, heading = stage.read(first.prompt), stage.read(first.heading).lower()
        assert all(is_short(stage.read(page.prompt)) for page in shown)
        assert len(shown) <= 4
        verdicts.add(point.verdict)
        if "kept the win" in said:
            (turn, options), *_ = rest = own[point.number - 1 :]
            assert match.visitor_won and not all(options)
            assert all(stage.wins(later.move) for later, _ in rest)
            assert (
                stage.read(stage.game.picker.describe(turn.position, turn.move)).lower() in heading
            )
        elif "let me win" in said:
            errors = [turn for turn, options in own if any(options) and not stage.wins(turn.move)]
            assert not match.visitor_won and errors[0] == own[point.number - 1][0]
            assert first.position == rules.write(errors[0].position)
        elif "never had a winning move" in said:
            assert not any(any(options) for _, options in own)
        elif "could have lost" in said:
            assert match.visitor_won and all(all(options) for _, options in own)
        else:
            assert "Luck" in said and match.visitor_won
            assert not all(stage.wins(turn.move) for turn, _ in own)
        if brute.mover_wins(name, last.position, ending):
            move = stage.read(stage.game.picker.describe(point.position, point.best))
            assert stage.wins(point.best) and last.preview
            assert stage.read(last.heading).endswith(move)
            check_picture(last, wins=True)
        else:
            assert "loses against perfect play" in stage.read(last.prompt)
    assert verdicts >= {Verdict.KEY, Verdict.MISTAKE, Verdict.NO_CHANCE}


def test_in_guess_the_key_is_never_an_impossible_guess():
    stage, random, keys = Stage("guess", Ending.NORMAL), Random(1), 0
    for _ in range(150):
        match = stage.match(GuessState(secret=random.randint(0, 100)))
        while not match.is_over:
            hunt = match.position
            near = hunt.secret + random.choice((0, 0, 3, -3, 20, -20, 40))
            match.play(_dialled(hunt, near))
        point = find_turning_point(match, True)
        if point.verdict is Verdict.KEY:
            keys += 1
            assert point.position.low <= point.played.dial <= point.position.high
    assert keys


def _dialled(hunt, number):
    return GAMES["guess"].picker.type_move(hunt, str(min(100, max(0, number))))


@pytest.mark.parametrize("guesses", range(1, 8))
def test_in_guess_a_guess_is_called_sure_just_when_the_rest_can_be_found(guesses):
    def can_find(numbers, left):
        return numbers == 0 or (left > 0 and can_find(numbers // 2, left - 1))

    stage = Stage("guess", Ending.NORMAL)
    for low, high in ((0, 100), (40, 40), (3, 17), (50, 81)):
        match = stage.match(GuessState(low, low, high, guesses), coached=True)
        for move, picture in list(stage.turn(match))[1:]:
            possible = range(low, high + 1)
            worst = max(sum(n < move.dial for n in possible), sum(n > move.dial for n in possible))
            is_coached = can_find(len(possible), guesses)
            assert picture.preview == (can_find(worst, guesses - 1) if is_coached else None)


@pytest.mark.parametrize(("ending", "pairs"), [("normal", "0–0, 1–2"), ("misere", "0–1, 2–2")])
def test_wythoffs_advice_lists_every_winning_pair(build, ending, pairs):
    cabinet = build(name="wythoff", start="5,7", ending=ending)
    cabinet.start()
    cabinet.play_badly()
    cabinet.choose("row1", "row1")
    assert f"{pairs}, 3–5, 4–7." in cabinet.prompt
