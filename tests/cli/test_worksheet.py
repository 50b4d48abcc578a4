"""`paper --worksheet`, read back from the page and checked by plain search."""

import re
from html import unescape
from pathlib import Path
from random import Random

import pytest

from kiosk.games.nim.engine import NIM
from kiosk.games.nim.puzzles import puzzle_sets
from kiosk.i18n.language import BUILT_IN, Languages
from kiosk.model.text import say
from tests import brute
from tests.commands import nimatron


def pages(*arguments):
    assert nimatron("paper", "--worksheet", *arguments).status == 0
    return Path("nimatron-worksheet.html").read_text("utf-8").split("<article")[1:]


def puzzles(page):
    return page.split('class="puzzle"')[1:]


def lamps(puzzle, tag="<i"):
    return [row.count(tag) for row in re.findall('class="row">(.*)', puzzle)]


def write(heaps):
    return ",".join(map(str, heaps))


@pytest.mark.parametrize("seed", range(5))
def test_the_second_page_lists_every_winning_move_and_the_first_none(seed):
    questions, answers = pages("--seed", seed)
    assert len(puzzles(questions)) == 18
    assert not re.search(r"taken|take \d", questions)
    for question, answer in zip(puzzles(questions), puzzles(answers), strict=True):
        heaps = lamps(question)
        listed = {
            write(heap - int(count) * (at == int(row)) for at, heap in enumerate(heaps, 1))
            for count, row in re.findall(r"take (\d+) from row (\d)", answer)
        }
        assert listed == brute.winning_moves("nim", write(heaps), "normal")
        assert (lamps(answer), write(lamps(answer, "<i>")) in listed) == (heaps, True)


def test_any_sheet_follows_the_ladder_and_spoils_both_wrong_rules():
    def moves(heaps):
        found = brute.winning_moves("nim", write(heaps), "normal")
        return [tuple(map(int, move.split(","))) for move in found]

    parts = dict.fromkeys(step.part.name for step in NIM.explainer.ladder(NIM.ending))
    for seed in range(100):
        sets = list(puzzle_sets(Random(seed)))
        titles = [each.title for each in sets]
        assert titles == [name for name in parts for _ in range(2)]
        positions = [heaps for each in sets for heaps in each.positions]
        assert len({tuple(sorted(heaps)) for heaps in positions if moves(heaps)}) == 18
        assert any(
            all(max(move) == max(heaps) for move in moves(heaps)) for heaps in sets[5].positions
        )
        for a, b, c in sets[4].positions:
            assert a ^ b ^ c not in [a + b + c - sum(move) for move in moves((a, b, c))]


def test_the_number_on_a_sheet_gives_the_same_sheet_again():
    first = pages()
    number = int(re.search(r"No\. (\d+)", first[0])[1])
    assert pages("--seed", number) == first
    assert puzzles(pages("--seed", number + 1)[0]) != puzzles(first[0])


@pytest.mark.parametrize("code", BUILT_IN)
def test_each_language_has_the_same_puzzles(code):
    english, other = (pages("--seed", 1, "--language", each) for each in ("en", code))
    assert list(map(lamps, puzzles(other[0]))) == list(map(lamps, puzzles(english[0])))
    assert Languages([code], None)[code].read(say("Answers")) in unescape(other[1])


def test_a_seed_with_no_worksheet_is_refused():
    outcome = nimatron("paper", "--seed", 1)
    assert (outcome.status, "--worksheet" in outcome.err, list(Path().iterdir())) == (2, True, [])
