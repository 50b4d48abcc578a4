import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.games.registry import GAMES
from kiosk.model.text import Refusal
from tests.commands import nimatron


def play(lines, toml="", **game):
    settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in game.items())
    Path("config.toml").write_text(f"{toml}\n[game]\n{settings}")
    outcome = nimatron("--terminal", "--seed", 1, stdin=lines)
    assert (outcome.status, outcome.err) == (0, "")
    return outcome.out


def test_with_no_display_it_says_so_and_plays_in_the_terminal(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no such driver")
    outcome = nimatron(stdin="")
    assert outcome.status == 0
    assert "no display" in outcome.err
    assert "nim-sum" in outcome.out


def test_a_game_is_won_explained_and_recorded_apart_from_the_exhibits():
    out = play("2 1\n1 1\n2 1\n", start="1,2", think_seconds=0)
    assert "  1  O\n  2  O O\n" in out
    assert "Nim Champ, No. 1" in out
    out = play("1 1\n1\n\n\n\n\n\n\n2 1\nq\n2 1\n", start="1,2")
    assert "That move let me win" in out
    assert "The way to win: take 1 from row 2" in out
    (simulator,) = nimatron("report", "--simulator", "--json").objects
    assert (simulator["visitor_wins"], simulator["machine_wins"]) == (1, 1)
    assert "simulator" in nimatron("report").err  # the exhibit's own records have no game


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ({"start": "3,0,7"}, ["1", "1 x", "2 1", "1 4", "9 1", "1 0", "1 1 1"]),
        ({"name": "simple", "start": 2}, ["4", "3", "0", "x", ""]),
        ({"name": "guess"}, ["101", "fifty", "5 5", ""]),
        ({"name": "grundy", "start": "6"}, ["6 3", "5 1", "6 6"]),
        ({"name": "wythoff", "start": "2,5"}, ["1 1 1", "1 2 3"]),
        ({"name": "nimbi", "start": "x.xx/xxxx", "first": "visitor"}, ["1b", "1a 2b", "7"]),
        ({"name": "squayles", "start": "xxx/xxx", "first": "visitor"}, ["1a 1c", "7"]),
    ],
)
def test_each_wrong_move_gets_its_own_message_and_costs_no_turn(game, lines):
    opening = play("", **game)
    messages = play("\n".join(lines) + "\n", **game).removeprefix(opening).splitlines()
    assert len(messages) == len(set(messages)) == len(lines)


@pytest.mark.parametrize(
    ("name", "start", "line", "shown"),
    [
        ("fort-boyard", 7, "2", "1  | | | | | . .\n"),
        ("wythoff", "3,4", "1 2 2", "1  O . .\n  2  O O . ."),
        ("grundy", "7", "7 3", "1  O O O O . O O O"),
        ("nimbi", "xxxx/xxxx", "2B 2d", "2  O . . . ."),
        ("squayles", "xxx/xxx", "a1 a2", "1  .   +---+"),
    ],
)
def test_each_game_takes_its_own_kind_of_move(name, start, line, shown):
    assert shown in play(line, name=name, start=start, first="visitor")


def test_a_count_too_large_for_two_rows_is_held_to_the_shorter():
    assert "only 3 left" in play("1 2 9\n", name="wythoff", start="7,3")


def test_a_hint_in_a_guessing_game_that_is_no_longer_sure_blames_no_opponent():
    assert "Too few guesses" in play("0\n0\n?\n1\n", name="guess")


def test_the_language_and_the_menus_work_here_too():
    assert "Reihe" in play("", '[exhibit]\nlanguage = "de"')
    assert "Hint: take 1 from row 2." in play("?\n1\n", start="1,2")


def test_windows_pipes_and_endless_lines_are_read():
    clean = play("2 1\n", start="3,5,7")
    assert play("2 1\r\n".encode("utf-16"), start="3,5,7") == clean
    assert play("2 1\r\n".encode("utf-8-sig"), start="3,5,7") == clean
    assert play("x" * 10**6 + "\n").count("is not a number") == 1


def test_the_game_flag_leaves_the_staffs_start_to_their_own_game():
    Path("config.toml").write_text('[game]\nstart = "3,5,7"')
    assert "Take 1, 2 or 3 matches" in nimatron("--terminal", "--game", "Fort Boyard").out
    assert nimatron("simulate", "--game", "chess").status == 2


@given(st.sampled_from(list(GAMES)), st.text("1234578 abch,+-", max_size=6) | st.text())
def test_any_typed_line_is_a_legal_move_or_a_refusal(name, line):
    game = GAMES[name]
    try:
        move = game.picker.type_move(game.rules.start, line)
    except Refusal as refusal:
        assert refusal.reason.message
    else:
        assert move in game.rules.moves(game.rules.start)
