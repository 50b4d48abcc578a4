from functools import reduce
from operator import xor
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.games.registry import GAMES
from kiosk.games.rules import BadPosition
from tests.commands import nimatron
from tests.visitor import TWO_PLAYER


def solved(*arguments, **input):
    outcome = nimatron("solve", *arguments, "--json", **input)
    assert (outcome.status, outcome.err) == (0, "")
    return outcome.objects


@pytest.mark.parametrize(
    "words",
    [
        ["3,5,7"],
        ["3 5 7"],
        ["3-5-7"],
        ["3, 5, 7"],
        ["3", "5", "7"],
        ["3,", "5,", "7"],
        ["[3, 5, 7]"],
        ["3–5–7"],
        [],
    ],
)
def test_every_spelling_is_one_position(words):
    assert solved("nim", *words) == [
        {
            "game": "nim",
            "position": "3,5,7",
            "ending": "normal",
            "mover_wins": True,
            "winning_moves": ["2,5,7", "3,4,7", "3,5,6"],
        }
    ]


@pytest.mark.parametrize("name", [["Fort Boyard"], ["FORT_BOYARD"], ["Fort", "Boyard"]])
def test_names_are_understood_however_they_are_typed(name):
    (answer,) = solved(*name, "15", "--ending", "Misère")
    assert (answer["ending"], answer["winning_moves"]) == ("misere", ["13"])


def test_the_words_give_the_binary_columns_and_each_move():
    out = nimatron("solve", "nim", "3,4,5").out
    assert "row 1    3  0 1 1" in out
    assert "nim-sum  2  0 1 0" in out
    assert "take 2 from row 1, leaving 1,4,5" in out


@pytest.mark.parametrize("name", TWO_PLAYER)
@pytest.mark.parametrize("ending", ["normal", "misere"])
def test_the_words_and_the_json_agree_on_each_games_start(name, ending):
    (answer,) = solved(name, "--ending", ending)
    out = nimatron("solve", name, "--ending", ending).out
    assert (
        ("The player to move wins" in out) == answer["mover_wins"] == bool(answer["winning_moves"])
    )
    assert [
        line.split("leaving ")[1] for line in out.splitlines() if ", leaving" in line
    ] == answer["winning_moves"]


def test_a_player_with_no_move_has_lost_or_under_misere_won():
    assert [solved("nim", "0,0", "--ending", e)[0]["mover_wins"] for e in ("normal", "misere")] == [
        False,
        True,
    ]


def test_grundys_results_are_sorted_and_given_once():
    (answer,) = solved("grundy", "2,3,3,3")
    assert (answer["position"], answer["winning_moves"]) == ("2,3,3,3", ["3,3,2,2,1"])


def test_the_largest_positions_are_solved():
    random = Random(1)
    heaps = [10**18, *(random.randrange(10**17) for _ in range(9_999))]
    (answer,) = solved("nim", "-", stdin=" ".join(map(str, heaps)))
    (left,) = answer["winning_moves"]
    assert reduce(xor, map(int, left.split(","))) == 0
    for game, position, ending in (
        ("wythoff", f"{10**18},{10**18 - 1}", "normal"),
        ("wythoff", "15,15,14,13", "misere"),
        ("grundy", "1000,999", "normal"),
        ("grundy", "40", "misere"),
    ):
        (answer,) = solved(game, position, "--ending", ending)
        assert answer["mover_wins"] == bool(answer["winning_moves"])
        for move in answer["winning_moves"][:3]:
            assert not solved(game, move, "--ending", ending)[0]["mover_wins"]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["chess"], "nim, marienbad, fort-boyard"),
        (["guess"], "one player"),
        (["nim", "-3,5"], '"-3" is negative'),
        (["nim", "3, -5"], '"-5" is negative'),
        (["nim", "3,x"], '"x" is not a whole number'),
        (["nim", "3.5"], '"3.5" is not a whole number'),
        (["nim", "3,,5"], "missing"),
        (["nim", "1,000"], "1000"),
        (["nim", "9" * 5000], "10^18"),
        (["nim", "1," * 10_001], "10,000"),
        (["nim", "3", "--ending", "sad"], "normal, misere"),
        (["nim", "--jsno"], "--jsno"),
        (["wythoff", "16,1,1"], "limit is 15"),
        (["wythoff", "1,1,1,1,1"], "limit is 4"),
        (["grundy", "1001"], "1,000"),
        (["grundy", "46", "--ending", "misere"], "limit is 45"),
        (["nimbi", "xx/x"], "differ in length"),
        (["nimbi", "xxxxxxxxx"], "4 by 8"),
        (["squayles", "xxxxxx"], "4 by 5"),
        (["nimbi", "xo"], '"o"'),
    ],
)
def test_bad_input_is_named(arguments, named):
    outcome = nimatron("solve", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert named in outcome.err


def test_a_bad_line_among_many_is_named_and_the_rest_are_solved():
    outcome = nimatron("solve", "nim", "-", "--json", stdin="1,2\n\n# note\n1,-2\n2,2\n")
    assert outcome.status == 2
    assert [answer["position"] for answer in outcome.objects] == ["1,2", "2,2"]
    assert outcome.err.startswith("line 4: ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_reads_the_same_however_it_was_saved(encoding):
    saved = '"3,5,7"\r\n1;2;3;;\r\n“4,\xa04”\r\n1\t2\r\n'.encode(encoding)
    assert [answer["position"] for answer in solved("nim", "-", stdin=saved)] == [
        "3,5,7",
        "1,2,3",
        "4,4",
        "1,2",
    ]


@given(st.sampled_from(TWO_PLAYER), st.text("0123456789,- x./[];²٣\t", max_size=12) | st.text())
def test_any_text_is_a_position_or_a_clean_message(name, text):
    game = GAMES[name]
    try:
        position = game.rules.read(text)
    except BadPosition as fault:
        assert str(fault).endswith(".") and str(fault).isprintable()
    else:
        assert game.rules.read(game.rules.write(position)) == position


def test_a_grid_may_have_one_row():
    (answer,) = nimatron("solve", "nimbi", "xx.x", "--json").objects
    assert answer["position"] == "xx.x"
    assert sorted(answer["winning_moves"]) == [".x.x", "x..x"]


@pytest.mark.parametrize(
    "line", ['"3","5","7"', '"3";"5";"7"', '"3"\t"5"\t"7"', '"3","5",7,"",""', '"3,5,7",,']
)
def test_a_spreadsheets_quoted_cells_are_one_position(line):
    outcome = nimatron("solve", "nim", "-", "--json", stdin=f'{line}\r\n"","",""\r\n')
    assert (outcome.status, [each["position"] for each in outcome.objects]) == (0, ["3,5,7"])


@pytest.mark.parametrize("line", ['"1,234","5"', '"5","1,234"', '"3""5"', '"3","","7"'])
def test_quoted_cells_are_never_read_as_other_heaps(line):
    assert nimatron("solve", "nim", "-", stdin=line)[:2] == (2, "")
