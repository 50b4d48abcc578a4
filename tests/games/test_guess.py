import pytest

from kiosk.games.guess import GUESS, GuessState
from kiosk.games.rules import Ending
from kiosk.model.events import Asked
from tests.visitor import presses_for


def guess(cabinet, number):
    position = cabinet.match.position
    paths = presses_for(cabinet.game, position, cabinet.settings.cabinet)
    cabinet.press(*next(path for move, path in paths.items() if move.dial == number))
    marked = cabinet.picture
    cabinet.press("go")
    return marked


def test_halving_finds_every_number_within_seven_guesses():
    game = GUESS
    for secret in range(101):
        hunt = GuessState(secret)
        while not game.rules.is_over(hunt):
            hunt, _ = game.rules.answer(next(game.rules.winning_moves(hunt, Ending.NORMAL)))
        assert hunt.found


def test_two_secrets_look_the_same_until_an_answer_tells_them_apart(build, caplog):
    seen, endings = set(), set()
    for seed in range(12):
        cabinet = build(name="guess", seed=seed)
        cabinet.start()
        if cabinet.match.position.secret < 7:
            continue
        shown = []
        for number in range(6):
            cabinet.send(Asked("hint"))
            shown.append(cabinet.picture)
            cabinet.press(*["row4"] * 6, *["row2"] * number)
            shown.append(cabinet.picture)
            cabinet.press("go")
            shown += [cabinet.picture, str(cabinet.state())]
        seen.add(tuple(shown))
        guess(cabinet, 6)
        assert (cabinet.phase, cabinet.signs) == ("over", ["machine_wins"])
        endings.add(cabinet.news)
    assert len(seen) == 1
    assert len(endings) > 5
    assert not caplog.text


@pytest.mark.parametrize("seed", range(3))
def test_a_visitor_who_halves_wins_and_a_lamp_goes_out_for_each_guess(build, seed):
    cabinet = build(name="guess", seed=seed)
    cabinet.start()
    low, high, left = 0, 100, 7
    while cabinet.phase == "visitor":
        assert cabinet.heaps == [left, 0, 0, 0]
        guess(cabinet, middle := (low + high) // 2)
        low, high = (middle + 1, high) if "low" in cabinet.news else (low, middle - 1)
        left -= 1
    assert (cabinet.news, cabinet.signs) == (f"{middle} is correct!", ["you_win"])
    assert [(game.kind, game.champion) for game in cabinet.games] == [("guess", None)]


def test_the_rewind_goes_to_the_guess_that_left_too_many_and_hides_a_new_number(build):
    secrets = set()
    for seed in range(4):
        cabinet = build(name="guess", seed=seed)
        cabinet.start()
        old = cabinet.match.position.secret
        for number in range(7):
            guess(cabinet, 100 - number if old < 50 else number)
        cabinet.choose("row1")
        assert cabinet.position == "0-100"
        cabinet.choose("row1", "row1", "row1")
        secrets.add(cabinet.match.position.secret - old)
    assert secrets != {0}


@pytest.mark.parametrize("rows", [[1, 3, 5, 7], [6, 6], [2, 2, 2]])
def test_on_short_rows_the_lamps_still_count_the_guesses(build, rows):
    cabinet = build(f"[lamps]\nrow_lengths = {rows}", name="guess", seed=1)
    cabinet.start()
    for left in (7, 6, 5):
        assert (sum(cabinet.heaps), len(cabinet.picture.body.lit)) == (min(left, sum(rows)), left)
        guess(cabinet, 7 - left)
