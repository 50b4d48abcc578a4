"""A queue of visitors: Next player, two friends, today's score and the QR code."""

import json
import re
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

import pytest
import zxingcpp
from PIL import Image

from hardware.panel import Button
from kiosk.model.events import Touched
from kiosk.records.recorder import Recorder
from kiosk.theme.files import read_picture
from tests.afternoon import EXPECTED, figures, play_afternoon
from tests.commands import nimatron
from tests.visitor import BREADBOARD

LINK = "https://example.org/größe?a=1&b=<2>"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def decode(path):
    return [code.text for code in zxingcpp.read_barcodes(Image.open(path).convert("RGB"))]


def test_a_queue_of_forty_is_reported_as_forty_visits(tmp_path):
    recorder = Recorder(tmp_path / "day.db", "Hall")
    for event in play_afternoon(tmp_path).notebook:
        recorder.add(event)
    recorder.close()
    assert figures(json.loads(nimatron("report", "day.db", "--json").out)) == EXPECTED


@pytest.mark.parametrize("settings", ["", BREADBOARD, '[sound]\nspeech = "offered"'])
def test_at_a_result_a_short_go_acts_on_release_and_a_long_one_ends_the_visit(build, settings):
    cabinet = build(settings, start="1,2")
    cabinet.start()
    cabinet.play_badly()
    cabinet.wait(1)
    cabinet.contact(Button.GO, True)
    cabinet.wait(0.8)
    assert cabinet.phase == "over"
    cabinet.contact(Button.GO, False)
    cabinet.wait(0.1)
    assert cabinet.phase == "visitor"
    cabinet.play_badly()
    cabinet.wait(1)
    cabinet.hold_go()
    cabinet.wait(2)
    assert cabinet.phase == "attract"


def test_the_press_that_wins_can_be_held_and_the_token_stays(build):
    cabinet = build(start="3")
    cabinet.start()
    cabinet.press("row1", "row1", "row1")
    cabinet.contact(Button.GO, True)
    cabinet.wait(3)
    cabinet.contact(Button.GO, False)
    cabinet.wait(1)
    assert "No. 1" in cabinet.words()


def test_a_touch_on_go_acts_at_once(cabinet):
    cabinet.start()
    cabinet.play_badly()
    cabinet.wait(1)
    cabinet.send(Touched(Button.GO))
    assert cabinet.phase == "visitor"


def test_a_badge_offers_next_player_who_inherits_nothing(build):
    cabinet = build()
    cabinet.ask("lesson")
    while not cabinet.state()["badges"]:
        cabinet.wait(1)
        if cabinet.phase == "visitor":
            cabinet.mark(next(cabinet.game.rules.winning_moves(cabinet.match.position, "normal")))
        cabinet.press("go")
    assert "Next player" in cabinet.words()
    cabinet.wait(1)
    cabinet.hold_go()
    cabinet.start()
    assert (cabinet.state()["badges"], cabinet.lesson) == (0, None)


def test_a_token_that_is_withheld_says_so_and_the_next_player_can_win_it(cabinet):
    for _ in range(2):
        cabinet.start()
        cabinet.play_well()
    assert {"The token for this game is already won.", "Next player"} <= {*cabinet.words()}
    cabinet.ask("next_player")
    cabinet.start()
    cabinet.play_well()
    assert [game.champion for game in cabinet.games] == [1, None, 2]


def test_two_friends_take_turns_to_open_and_the_winner_is_challenged(cabinet):
    cabinet.start()
    cabinet.ask("more_games")
    cabinet.choose("row2", "go")
    assert cabinet.state()["players"] == 2
    for score in ("Player 1 leads 1 to 0.", "The score is 1 each."):
        for row, lamps in enumerate((3, 5, 7), 1):
            cabinet.take(row, lamps)
        assert cabinet.prompt.endswith(f"{score} Winner, can you beat me?")
        cabinet.wait(1)
        cabinet.choose("go" if "leads" in score else "row4")
    assert cabinet.state()["players"] == 1
    cabinet.play_well()
    assert [(game.kind, game.champion) for game in cabinet.games] == [
        ("two_players", None),
        ("two_players", None),
        ("match", 1),
    ]
    assert cabinet.loop.visit.score.visitor_wins == 1


def test_two_friends_see_where_the_game_turned(cabinet):
    cabinet.ask("two_players")
    for row, lamps in ((3, 7), (2, 2), (1, 3), (2, 3)):
        cabinet.take(row, lamps)
    cabinet.choose("row1")
    assert cabinet.prompt == "That move gave the win away."
    assert cabinet.position == "3,5,7"
    assert any(words.startswith("Player 1:") for words in cabinet.words())


def test_todays_champions_are_counted_only_where_the_date_is_known(cabinet):
    def win():
        cabinet.start()
        cabinet.play_well()
        words = cabinet.words()
        cabinet.ask("next_player")
        return " | ".join([*words, *cabinet.words()])

    assert "today" not in win().lower()
    cabinet.set_clock(datetime(2027, 3, 1, 14))
    cabinet.wait(61)
    win()
    assert re.search(r"Today.s champion no. 2 .* 3 Nim Champs, 2 today", win())


@pytest.mark.parametrize(
    ("size", "language", "link"),
    [("800x480", "en", LINK.ljust(118, "x")), ("480x800", "ar", LINK)],
)
def test_a_champion_sees_the_link_and_the_staffs_line(build, size, language, link):
    exhibit = (
        f'[exhibit]\nlink = "{link}"\nlanguage = "{language}"\ntoken_note = "Go to {{desk}} 2."'
    )
    cabinet = build(f'{exhibit}\n[screen]\nsize = "{size}"', start="1,2")
    cabinet.set_clock(datetime(2027, 3, 1, 14))
    cabinet.wait(61)
    cabinet.start()
    cabinet.play_well()
    cabinet.wait(2)
    cabinet.screenshot(Path("won.png"))
    assert decode("won.png") == [link]
    assert any("Go to {desk} 2." in words for words in cabinet.words())


def test_a_sheet_has_four_cards_with_the_logo_and_the_link_and_no_label():
    Image.new("RGB", (30, 10), "red").save("logo.png")
    settings = f'[exhibit]\nlink = "{LINK}"\n[theme]\nlogo = "logo.png"'
    Path("config.toml").write_text(settings, encoding="utf-8")
    assert nimatron("paper", "--cards").status == nimatron("paper", "--worksheet").status == 0
    page = Path("nimatron-cards.html").read_text(encoding="utf-8")
    assert (page.count('class="logo"'), page.count('class="label"')) == (4, 0)
    assert Path("nimatron-worksheet.html").read_text(encoding="utf-8").count('class="logo"') == 2
    codes = re.findall(r'class="qr" src="data:image/svg[^,]*,([^"]*)"', page)
    assert len(codes) == 4
    Path("qr.svg").write_text(unquote(codes[0].replace("&#39;", "'")), encoding="utf-8")
    Path("qr.png").write_bytes(read_picture(Path("qr.svg"), (400, 400)))
    assert decode("qr.png") == [LINK]


@pytest.mark.parametrize(
    ("link", "advice"),
    [("example.org/nim", "https://example.org/nim"), ("https://a.org/" + "x" * 200, "120")],
)
def test_a_link_that_a_phone_cannot_open_is_refused(link, advice):
    Path("config.toml").write_text(f'[exhibit]\nlink = "{link}"', encoding="utf-8")
    result = nimatron("paper", "--cards")
    assert result.status != 0
    assert advice in result.err
