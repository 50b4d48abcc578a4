"""Whole games on cabinets with NeoPixels, short rows, relays, button lamps and a token pin."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from hardware import token_pin
from hardware.lamps import LampWiring
from hardware.mock.cabinet import MockCabinet
from hardware.panel import PANEL_BUTTONS
from kiosk.model.record import Score
from tests.commands import nimatron
from tests.visitor import Exhibit

TOKEN = "[lamps]\ntoken = 12\n"
SAME_AS_SHIFT_REGISTERS = [
    'driver = "ws2812"',
    'driver = "ws2812"\npixel_order = "GRBW"\nback_and_forth = true\nbrightness = 0',
    "active_low = true\nrelays = false\noutput_enable = 5",
]


def replayed(folder, lamps, script):
    (folder / "lamps.toml").write_text(f"[lamps]\n{lamps}")
    options = ("--json", "--seed", 3, "--config", folder / "lamps.toml")
    outcome = nimatron("replay", "-", *options, stdin=script)
    assert (outcome.status, outcome.err) == (0, "")
    return outcome.objects


@pytest.mark.parametrize("lamps", SAME_AS_SHIFT_REGISTERS)
def test_show_reads_the_same_lamps_even_during_a_fade(tmp_path, lamps):
    random = Random(1)
    buttons = [random.choice(["row1", "row2", "row3", "less", "go", "go"]) for _ in range(20)]
    script = "".join(
        f"down {b}\nwait 0.01\nshow\nup {b}\nwait {random.choice([0.07, 0.6, 1])}\nshow\n"
        for b in buttons
    )
    assert replayed(tmp_path, lamps, script) == replayed(tmp_path, "", script)


def test_the_loop_finishes_a_fade_and_then_leaves_the_strip_alone():
    with Exhibit('[lamps]\ndriver = "ws2812"', start="1,2") as exhibit:
        exhibit.start()
        exhibit.wait(0.5)
        lit = [pixel for pixel in exhibit.cabinet.chip.pixels if any(pixel)]
        assert len(lit) == 4  # three lamps and a sign
        assert len(set(lit)) == 1
        exhibit.cabinet.transfers.clear()
        exhibit.wait(3)
        assert len(exhibit.cabinet.transfers) == 1  # the periodic refresh


@pytest.mark.parametrize("lengths", [(7, 7, 7, 7), (1, 3, 5, 7), (2, 8)])
def test_every_game_is_dealt_only_the_lamps_that_the_cabinet_has(lengths):
    lamps = f"[lamps]\nrow_lengths = {list(lengths)}\n"
    there = {(row, column) for row, length in enumerate(lengths) for column in range(length)}
    with Exhibit(lamps) as exhibit:
        offered = exhibit.settings.offered_games
    assert len(offered) > 3
    for seed, name in enumerate(offered):
        with Exhibit(lamps, seed=seed, name=name, think_seconds=0) as exhibit:
            asked_for = set()  # from the visit, since the driver drops lamps that are not there
            exhibit.loop.on_picture.append(lambda p, seen=asked_for: seen.update(p.lamps.lit))
            exhibit.wait(10)
            exhibit.start()
            if not exhibit.game.rules.solo:
                exhibit.play_at_random(Random(seed))
                assert exhibit.phase == "over"
            exhibit.wait(5)
            # In `guess` the lamps are no position: they count the guesses, as far as the row goes.
            assert asked_for <= there or name == "guess", name


def test_a_marked_neopixel_stays_blue_while_it_blinks():
    with Exhibit('[lamps]\ndriver = "ws2812"', start="1,2") as exhibit:
        exhibit.start()
        exhibit.press("row2")
        seen = set()
        for _ in range(10):
            seen.add(exhibit.cabinet.chip.pixels[9])  # lamp 2 of row 2
            exhibit.wait(0.2)
        assert len(seen) == 2
        assert all(blue > green > red == 0 for green, red, blue in seen)


@pytest.mark.parametrize("more", ["", "has_signs = false\n[screen]\nenabled = false"])
def test_relays_play_slowly_in_attract_and_never_blink(more):
    def changes_in(seconds):
        frames = [exhibit.cabinet.frame]
        for _ in range(int(seconds * 5)):
            exhibit.wait(0.2)
            frames.append(exhibit.cabinet.frame)
        return sum(before != after for before, after in pairwise(frames))

    with Exhibit(f"[lamps]\nactive_low = true\n{more}", start="1,2") as exhibit:
        assert 2 <= changes_in(30) <= 8  # attract: at most one change in about 4 s
        exhibit.start()
        exhibit.press("row2")
        assert changes_in(5) == 0  # a marked lamp
        exhibit.press("go")
        exhibit.let_the_machine_move()
        exhibit.play_well()
        assert exhibit.games[0].champion
        idle = exhibit.settings.exhibit
        assert changes_in(idle.idle_seconds + idle.warning_seconds - 3) == 0  # the win, the warning


def test_a_button_is_lit_exactly_when_pressing_it_does_something():
    def looks():
        picture = exhibit.picture
        return picture.phase, picture.body, picture.heading, picture.language

    pins = dict(zip(PANEL_BUTTONS, (4, 5, 6, 12, 13, 16, 19), strict=True))
    lamps = "[lamps.buttons]\n" + "".join(f"{button} = {pin}\n" for button, pin in pins.items())
    random, lit_when_pressed = Random(5), Counter()
    with Exhibit(lamps, start="1,0,3", games=["nim", "grundy"]) as exhibit:
        for _ in range(150):
            button = random.choice(PANEL_BUTTONS)
            is_lit, phase = button in exhibit.state()["button_lamps"], exhibit.phase
            before = looks()
            exhibit.press(button)
            if phase != "machine":  # then things change with no press
                assert is_lit == (looks() != before), (phase, button)
            lit_when_pressed[is_lit] += 1
            exhibit.wait(random.choice([0.5, 2]))
    assert min(lit_when_pressed[True], lit_when_pressed[False]) > 20


def win(exhibit):
    exhibit.start()
    exhibit.play_well()


@pytest.mark.parametrize("active_low", [False, True])
def test_each_champion_gets_one_pulse_of_the_stated_length(active_low):
    lamps = TOKEN + f"token_seconds = 1\ntoken_active_low = {str(active_low).lower()}"
    with Exhibit(lamps, start="1") as exhibit:
        pin = exhibit.cabinet.factory.pin(12)
        for champions in (1, 2):
            exhibit.wait(100)
            assert (pin.state, exhibit.state()["tokens"]) == (active_low, champions - 1)
            exhibit.start()
            exhibit.press("row1", "go")
            exhibit.wait(0.8)
            assert pin.state != active_low
            exhibit.wait(0.2)
            assert (pin.state, exhibit.state()["tokens"]) == (active_low, champions)


@pytest.mark.parametrize(
    ("game", "play"),
    [
        ({}, Exhibit.play_badly),
        ({"level": "novice"}, Exhibit.play_well),
        ({"show_hints": True}, Exhibit.play_well),
    ],
)
def test_a_loss_an_easy_win_and_a_helped_win_get_no_token(game, play):
    with Exhibit(TOKEN, start="2,3", **game) as exhibit:
        exhibit.start()
        play(exhibit)
        assert (exhibit.phase, exhibit.state()["tokens"]) == ("over", 0)


def test_a_stop_ends_a_pulse_and_a_start_after_earlier_champions_gives_none():
    with Exhibit(TOKEN + "token_seconds = 2", start="1") as exhibit:
        win(exhibit)
        pin = exhibit.cabinet.factory.pin(12)
        assert pin.state
    assert not pin.state
    with Exhibit(TOKEN) as exhibit:
        exhibit.notebook.score = Score(champions=5)
        exhibit.wait(10)
        assert exhibit.state()["tokens"] == 0


def test_a_pulse_ends_even_if_the_loop_hangs(monkeypatch):
    monkeypatch.setattr(token_pin, "LATEST_SECONDS", 0)
    wiring = LampWiring("none", token=12, token_seconds=0.01)
    cabinet = MockCabinet({}, None, wiring)
    token = token_pin.TokenPin(wiring, cabinet.factory)
    token.pulse(now=0)
    token._timer.join()
    assert (cabinet.tokens, cabinet.factory.pin(12).state) == (1, False)
