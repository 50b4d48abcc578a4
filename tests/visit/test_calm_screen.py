"""Few words, only what this cabinet has, and an answer to every press."""

import pytest

from kiosk.games.registry import GAMES
from kiosk.i18n.language import Languages
from kiosk.model.board import Ring, Tone
from kiosk.model.events import Asked
from kiosk.views.screen.layout import lay_out
from kiosk.views.screen.look import Look
from tests.examples import example
from tests.gallery import gallery

FIVE = ("en", "da", "de", "es", "fr")
HOW_TO_PICK = {game.picker.how_to_pick for game in GAMES.values()}


@pytest.mark.parametrize("language", FIVE)
def test_no_screen_of_play_has_more_than_30_words(language):
    look, counts = Look("Nimatron", Languages(FIVE, None)), {}
    for name, picture in gallery().items():
        asked_for_binary = picture.status and (picture.status.columns or picture.status.note)
        if picture.phase in ("visitor", "machine") and not asked_for_binary:
            # The rule and how to mark are read once, and the relays' labels never change.
            status = picture.status and picture.status._replace(relays=None)
            shown = picture._replace(language=language, shows_rule=False, status=status)
            words = lay_out(shown, (1600, 900), look).words
            words.remove(look.name)  # on the nameplate, which nobody needs to read
            if picture.shows_rule and picture.prompt in HOW_TO_PICK:
                words.remove(look.languages[language].read(picture.prompt))
            counts[name] = " ".join(words).replace("\xa0", "").split()
    assert {name: " ".join(words) for name, words in counts.items() if len(words) > 30} == {}
    assert len(counts) > 100


def test_the_machines_last_move_stays_marked_until_the_visitor_has_moved(cabinet):
    cabinet.start()
    cabinet.take(1, 3)
    ring = Ring(frozenset([(2, 5), (2, 6)]), Tone.TAKEN)
    assert (cabinet.news, cabinet.picture.body.rings) == ("I took 2 from row 3.", (ring,))
    cabinet.press("row2")
    cabinet.wait(10)
    assert cabinet.picture.body.rings == (ring,)
    cabinet.press("go")
    assert Tone.TAKEN not in [ring.tone for ring in cabinet.picture.body.rings]


@pytest.mark.parametrize(
    ("settings", "offered"),
    [
        ({}, True),
        ({"name": "wythoff"}, True),
        ({"name": "grundy"}, False),
        ({"name": "guess"}, False),
        ({"name": "simple", "start": 10}, False),
        ({"level": "novice"}, False),
        ({"show_hints": True}, False),
        ({"show_columns": True}, False),
    ],
)
def test_the_token_is_advertised_just_where_it_can_be_won(build, settings, offered):
    cabinet = build(**settings)
    assert any("token" in words for words in cabinet.words()) == offered
    cabinet.start()
    cabinet.play_well()
    assert (cabinet.games[0].champion is not None) == offered


def test_help_warns_that_it_costs_the_token_while_there_is_one_to_lose(cabinet):
    cabinet.start()
    cabinet.hold_go()
    assert "earns no token" in cabinet.news
    cabinet.choose("row1")
    assert "no token" in cabinet.news
    cabinet.press("less")
    cabinet.hold_go()
    assert cabinet.news is None


def test_go_just_after_a_win_is_answered(build):
    cabinet = build(start="2")
    cabinet.press("go", "row1", "row1", "go")
    before = cabinet.prompt
    cabinet.press("go")
    assert cabinet.phase == "over"
    assert before != cabinet.prompt == "You win! One moment, then press again."


def test_a_touch_only_cabinet_speaks_of_no_button_or_key(build):
    cabinet = build("[buttons]\nenabled = false\n[exhibit]\npresenter = true")
    seen = cabinet.words()
    for step in (cabinet.start, lambda: cabinet.choose("go"), lambda: cabinet.ask("presenter")):
        step()
        seen += cabinet.words()
    assert not [words for words in seen if {"button.", "Keys", "Keys:", "Hold"} & {*words.split()}]


def test_more_games_shows_three_cards_to_a_page_and_button_1_reaches_each(cabinet):
    cabinet.start()
    cabinet.ask("more_games")
    read = cabinet.languages["en"].read
    for game in GAMES.values():
        words = cabinet.words()
        at = words.index(read(game.title))
        assert words[at + 1 : at + 3] == [read(game.summary), read(game.difficulty.value)]
        assert sum(read(each.title) in words for each in GAMES.values()) == 3
        assert cabinet.prompt.startswith("Press 1 to change the game")
        assert "Easy" not in words
        cabinet.choose("row1")


def test_a_short_page_of_a_menu_has_no_gap_in_its_numbers(build):
    cabinet = build(name="wythoff")
    cabinet.start()
    cabinet.ask("choices")
    cabinet.choose("row4")
    assert [line.button for line in cabinet.picture.body.lines] == ["row1", "row2", "row3"]
    assert "More choices" in cabinet.words()


@pytest.mark.parametrize("first", ["visitor", "machine"])
@pytest.mark.parametrize("name", [name for name in GAMES if name not in ("nimbi", "squayles")])
def test_the_rule_and_how_to_mark_are_shown_before_the_first_move(build, name, first):
    cabinet = build(name=name, first=first)
    cabinet.start()
    read, game = cabinet.languages["en"].read, cabinet.game
    assert read(game.rule(cabinet.ending)) in cabinet.words()
    assert cabinet.prompt == read(game.picker.how_to_pick)
    cabinet.press("row1")
    if not game.picker.picks_rows:
        assert not any(control.bright for control in cabinet.picture.row_controls)


def test_an_attract_card_names_westinghouse_condon_and_the_fair(cabinet):
    while "1940" not in cabinet.words():
        cabinet.wait(3)
        assert cabinet.clock.now() < 60
    assert all(name in " ".join(cabinet.words()) for name in ("Westinghouse", "Condon", "Fair"))


def test_two_people_are_never_called_you_and_see_no_score(build):
    cabinet = build("[exhibit]\npresenter = true", start="3,5,7")
    cabinet.start()
    cabinet.ask("presenter")
    cabinet.choose("row4", "row4", "go")
    seen = cabinet.words()
    seen.remove(cabinet.prompt)  # how to mark a move, which is said to whoever is to move
    cabinet.play_badly()
    for _ in range(4):
        seen += cabinet.words()
        cabinet.choose("row1")
    assert "That move gave the win away." in seen
    assert not [words for words in seen if {"You", "you", "your", "machine"} & {*words.split()}]


def test_the_presenters_explanation_can_be_left_on_any_page(build):
    cabinet = build("[exhibit]\npresenter = true", start="3,5,7")
    cabinet.start()
    cabinet.send(Asked("reasoning"))
    assert (cabinet.phase, cabinet.picture.pages.step) == ("why", 1)
    cabinet.choose("row2")
    assert (cabinet.phase, cabinet.position) == ("visitor", "3,5,7")


@pytest.mark.parametrize(
    ("play", "lamps"),
    [("play_well", "x xxx xxxxx"), ("play_badly", "x ..x ....x")],
)
def test_a_cabinet_with_no_signs_blinks_the_result_on_its_lamps(build, play, lamps):
    cabinet = build(example("breadboard"), level="expert", show_hints=True)
    cabinet.start()
    getattr(cabinet, play)()
    seen = []
    for seconds in (0, 0.5, 20.5, 0.5):
        cabinet.wait(seconds)
        seen.append(" ".join(row.rstrip(".") for row in cabinet.lamps).strip())
    assert seen == [lamps, "", lamps, ""]


@pytest.mark.parametrize("name", ["nim", "simple"])
def test_help_warns_of_a_look_inside_only_where_it_offers_one(build, name):
    cabinet = build(name=name)
    cabinet.start()
    cabinet.hold_go()
    assert "no token" in cabinet.news
    assert ("inside my mind" in cabinet.news) == (name == "nim")
