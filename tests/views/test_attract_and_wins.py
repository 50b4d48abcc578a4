"""What a passer-by sees, and what a winner sees."""

from datetime import datetime
from itertools import pairwise

import pygame
import pytest

from kiosk.games.registry import GAMES
from kiosk.model.history import HISTORY
from kiosk.model.picture import Card
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from kiosk.views.screen.movement import Movements
from kiosk.views.screen.screen import Screen
from kiosk.views.screen.shapes import LIT, OUT, Art, Light, Words

SIZE = (800, 480)


def laid_out(cabinet, picture=None):
    return lay_out(picture or cabinet.picture, SIZE, Look("Our Nim", cabinet.languages))


def drawings(canvas):
    return {shape.name for shape in canvas.shapes if isinstance(shape, Art)}


def lines_of_lamps(canvas):
    """How many lamps glow in each line, from left to right: on the cube, and on the front."""
    lamps = [shape for shape in canvas.shapes if isinstance(shape, Light)]
    largest = max(lamp.rect[2] for lamp in lamps)

    def counted(lamps):
        places = sorted({lamp.rect[0] for lamp in lamps})
        return [sum(lamp.rect[0] == x and lamp.heat != OUT for lamp in lamps) for x in places]

    cube = [lamp for lamp in lamps if lamp.rect[2] < largest]
    return counted(cube), counted([lamp for lamp in lamps if lamp not in cube])


def test_the_machine_of_1940_plays_by_the_rules_and_is_mostly_lit(build):
    cabinet, games, lit = build(), [[]], []
    for _ in range(100):
        if isinstance(cabinet.picture.body, Card):
            games.append([])
        else:
            cube, front = lines_of_lamps(laid_out(cabinet))
            assert ",".join(map(str, front)) == cabinet.position
            assert cube == [lamps for lamps in front if lamps] * 2
            games[-1].append(front)
            lit.append(sum(front))
        cabinet.wait(1.3)
    finished = list(filter(None, games[:-1]))
    assert len(finished) > 1
    for game in finished:
        assert (max(game[0]), game[-1]) == (7, [0, 0, 0, 0])
        for before, after in pairwise(game):
            taken = [old - new for old, new in zip(before, after, strict=True) if old != new]
            assert len(taken) <= 1
            assert all(lamps > 0 for lamps in taken)
    assert sum(lit) / len(lit) > 12


@pytest.mark.parametrize("game", [{"name": "marienbad"}, {"ending": "misere"}, {"start": "8,3"}])
def test_the_machine_of_1940_is_not_shown_playing_what_it_could_not(build, game):
    cabinet = build(**game)
    canvas = laid_out(cabinet)
    assert "machine" not in drawings(canvas)
    lit = [shape for shape in canvas.shapes if isinstance(shape, Light) and shape.heat == LIT]
    assert len(lit) == sum(cabinet.heaps)


def test_each_history_card_has_a_picture_of_its_own(cabinet):
    pictures = [cabinet.picture._replace(body=card) for card in HISTORY]
    shown = [drawings(laid_out(cabinet, picture)) for picture in pictures]
    own = [names - set.intersection(*shown) for names in shown]
    assert own == [{"nimatron"}, {"bouton"}, {"grundy"}, {"nimrod"}, {"marienbad"}]


@pytest.mark.parametrize(
    ("shown", "label", "language"),
    [("true", "Spil", "da"), ("false", "Spil", "da"), ("false", "English", "en")],
)
def test_a_button_starts_a_game_in_the_language_on_it(build, shown, label, language):
    toml = f"[exhibit]\nattract_languages = 2\nstart_in_shown_language = {shown}"
    cabinet = build(toml, start="1,2")
    cabinet.wait(26)
    assert cabinet.language == "da"
    screen = Screen(pygame.Surface(SIZE, depth=32), Look("Nimatron", cabinet.languages))
    screen.show(cabinet.picture, 0)
    shapes = screen._shown[1].shapes
    (button,) = (shape for shape in shapes if isinstance(shape, Words) and shape.text == label)
    cabinet.send(screen.touch(pygame.Rect(button.rect).center))
    assert (cabinet.phase, cabinet.language) == ("visitor", language)


def lamps_seen(cabinet):
    seen = set()
    for _ in range(20):
        cabinet.wait(0.2)
        seen |= cabinet.cabinet.frame.lit
    return len(seen)


@pytest.mark.parametrize("name", [name for name in GAMES if name not in ("nimbi", "squayles")])
def test_a_win_with_help_takes_the_whole_screen_and_every_lamp(build, name):
    cabinet = build(name=name, show_hints=True)
    cabinet.start()
    cabinet.play_well()
    canvas = laid_out(cabinet)
    assert (canvas.backdrop, drawings(canvas) & {"star", "token"}) == ("rays", {"star"})
    assert lamps_seen(cabinet) == 32


def test_a_loss_has_no_medal_and_no_lamps(cabinet):
    cabinet.start()
    cabinet.play_badly()
    assert not drawings(laid_out(cabinet)) & {"star", "token"}
    assert lamps_seen(cabinet) == 0


def test_the_token_drops_with_its_number_while_the_lamps_chase(cabinet):
    movements = Movements()
    movements.aim_at(laid_out(cabinet), 0)
    cabinet.start()
    cabinet.play_well()
    movements.aim_at(laid_out(cabinet), 0)
    tops, lamps = [], set()
    for tenth in range(20):
        shapes = movements.shapes(tenth / 10)
        (token,) = (s.rect for s in shapes if isinstance(s, Art) and s.name == "token")
        (number,) = (s.rect for s in shapes if isinstance(s, Words) and "No." in s.text)
        assert pygame.Rect(token).contains(number)
        tops.append(token[1])
        lamps.add(tuple(s.heat for s in shapes if isinstance(s, Light)))
    assert tops[0] + token[3] < 0 < tops[10] == tops[-1]
    assert len(lamps) >= 6


@pytest.mark.parametrize("day", [None, "2027-03-02"])
def test_a_champions_photograph_has_the_name_and_the_date_if_it_is_known(cabinet, day):
    if day:
        cabinet.set_clock(datetime.fromisoformat(f"{day} 14:00"))
    cabinet.start()
    cabinet.play_well()
    words = laid_out(cabinet).words
    assert {"Our Nim", "Nim Champ", "No. 1"} <= set(words)
    assert [each for each in words if "-" in each] == ([day] if day else [])
