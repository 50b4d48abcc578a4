"""A seed gives the deal and the replies that it gave in version 1.0, which wrote `games.txt`."""

from pathlib import Path

import pytest

GAMES = Path(__file__).with_name("games.txt").read_text().splitlines()


def positions(cabinet):
    """Those of a game in which the visitor presses each row once, and then GO."""
    cabinet.start()
    seen = [cabinet.position]
    while cabinet.phase != "over":
        for row in ("row4", "row3", "row2", "row1"):
            cabinet.press(row)
        cabinet.press("go")
        cabinet.let_the_machine_move()
        seen.append(cabinet.position)
    return " ".join(seen)


@pytest.mark.parametrize("line", GAMES, ids=lambda line: "-".join(line.split()[:3]))
def test_a_seeded_game_goes_as_it_did(build, line):
    name, level, seed, then = line.split(" ", 3)
    assert positions(build(seed=int(seed), name=name, level=level)) == then


def test_a_small_cabinet_gets_the_deals_that_it_did(build):
    toml = '[lamps]\ndriver = "direct"\npins = [[4], [5, 6, 12], [13, 16, 19, 20, 21]]'
    cabinets = [build(toml, seed) for seed in range(6)]
    for cabinet in cabinets:
        cabinet.start()
    assert " ".join(each.position for each in cabinets) == "1,3,5 1,3,5 1,2,4 1,3,5 1,3,4 1,3,5"
