import re
import signal
import sys
from collections import deque

import pytest
from click.testing import CliRunner

from hardware.mock.cabinet import MockCabinet
from hardware.panel import PANEL_BUTTONS, Button, Frame, HardwareFault, Sign
from kiosk.cli import nimatron, staff
from kiosk.errors import Fault
from kiosk.service import selftest
from kiosk.service.selftest import Terminal, self_test
from tests.examples import example

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the service is for Linux")


def lamps_named(words):
    """The lamps that a person would take a question to be about."""
    if one := re.search(r"lamp (\d) of row (\d)", words):
        return {(int(one[2]) - 1, int(one[1]) - 1)}
    if button := re.search(r"the lamp in the (.*) button", words):
        return {Button(button[1].replace(" ", ""))}
    if "the buttons" in words:
        return set(PANEL_BUTTONS)
    if sign := re.search(r'"(.*)" sign', words):
        return {Sign(sign[1].replace(" ", "_"))}
    if row := re.search(r"row (\d)", words):
        return {(int(row[1]) - 1, column) for column in range(8)}
    everything = {(row, column) for row in range(4) for column in range(8)}
    return set(Sign) if "signs" in words else everything | set(Sign) | set(PANEL_BUTTONS)


class Technician(Terminal):
    """Reads the words, looks at the mock cabinet and presses its buttons, on virtual time."""

    def __init__(self, settings):
        super().__init__()
        self.settings = settings
        self.cabinet = MockCabinet(settings.buttons.pins, None, settings.lamps)
        self.now = 0.0
        self.clock = lambda: self.now
        self.moves = deque()
        self.lamp_wires = {}  # the lamp that really lights for each output
        self.always_lit = set()
        self.button_wires = {}  # the inputs that each button really closes
        self.jams = set()
        self.wants_token = "y"
        self.seen_alone = set()

    def ask(self, words):
        frame = self.cabinet.frame
        if "token" in words:
            assert self.cabinet.factory.switched_on({"token": 12}) == []
            return (
                self.wants_token
                if "Send" in words
                else "yn"[self.cabinet.tokens != 1 or "bell" in self.jams]
            )
        if colour := re.search("amber|blue", words):
            red, _, blue = (self.cabinet.chip.pixels[0]["GRB".index(c)] for c in "RGB")
            looks = "blue" if blue > 150 else "amber" if red > 150 else "green"
            return "yn"[looks != colour[0]]
        on = {*frame.lit, *frame.signs, *self.cabinet.button_lamps}
        lit = {self.lamp_wires.get(lamp, lamp) for lamp in on} - {None}
        named = lamps_named(words)
        if " off?" in words:
            return "no\n" if named & (lit | self.always_lit) else "\n"
        if named == lit:
            self.seen_alone |= lit
        return "y\n" if named <= lit | self.always_lit else "Another\n" if lit else "n\n"

    def say(self, words):
        if asked := re.match(r"Press the (.*) button", words):
            button = Button(asked[1].replace(" ", ""))
            wires = self.button_wires.get(button, [button])
            self.moves += [(self.now + 1, self.cabinet.down, wire) for wire in wires]
            if button not in self.jams:
                self.moves += [(self.now + 1.2, self.cabinet.up, wire) for wire in wires]

    def wait(self, until):
        if self.moves and self.moves[0][0] <= until:
            self.now, move, button = self.moves.popleft()
            move(button)
        elif self.edges.empty():
            self.now = until
        return None if self.edges.empty() else self.edges.get()


@pytest.fixture
def hire(settings_of, monkeypatch):
    def technician_for(text=""):
        technician = Technician(settings_of(text))
        monkeypatch.setattr(selftest, "open_pins", lambda: technician.cabinet.factory)
        return technician

    return technician_for


def run(technician, pi):
    """Each problem, up to its remedy."""
    return [line.split(". ")[0] for line in self_test(technician.settings, pi, technician)]


@pytest.mark.parametrize(
    ("text", "lamps"),
    [
        ("", 36),
        ('[lamps]\ndriver = "max7219"', 36),
        (example("breadboard"), 9),
        (example("neopixel-box"), 25),
        (example("relay-cabinet"), 32),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_sound_cabinet_passes_with_each_lamp_seen_alone(hire, pi, text, lamps):
    technician = hire(text)
    assert run(technician, pi) == []
    assert len(technician.seen_alone) == lamps
    assert technician.cabinet.frame == Frame()


def test_a_wrong_colour_order_and_a_dead_button_lamp_are_named(hire, pi):
    technician = hire(example("neopixel-box").replace('= "GRB"', '= "RGB"'))
    technician.lamp_wires = {Button.GO: None}
    assert run(technician, pi) == [
        "Dead: the lamp in the go button",
        "Wrong colour: it should be amber",
    ]


@pytest.mark.parametrize(("reply", "tokens"), [("y", 1), ("", 0), ("n", 0), (None, 0)])
def test_a_token_is_given_only_after_a_yes_and_a_silent_bell_is_named(hire, pi, reply, tokens):
    technician = hire(example("relay-cabinet"))
    technician.wants_token, technician.jams = reply, {"bell"}
    assert ["GPIO 12" in problem for problem in run(technician, pi)] == [True] * tokens
    assert technician.cabinet.tokens == tokens


def test_dead_stuck_and_swapped_lamps_are_named(hire, pi):
    technician = hire()
    technician.lamp_wires = {(0, 2): None, (3, 7): Sign.YOU_WIN, Sign.YOU_WIN: (3, 7)}
    technician.always_lit = {(1, 4)}
    assert run(technician, pi) == [
        "Stuck: lamp 5 of row 2 stays lit",
        "Dead: lamp 3 of row 1",
        "Swapped: another lamp lights for lamp 8 of row 4",
        'Swapped: another lamp lights for the "you win" sign',
    ]


def test_dead_stuck_swapped_and_joined_buttons_are_named_with_their_pins(hire, pi):
    technician = hire()
    technician.cabinet.down(Button.MORE)
    technician.jams = {Button.ROW4}
    technician.button_wires = {
        Button.ROW1: [Button.ROW2],
        Button.ROW2: [Button.ROW1],
        Button.ROW3: [],
        Button.LESS: [Button.LESS, Button.GO],
    }
    row1 = "the row 1 button (GPIO 17, header pin 11)"
    row2 = "the row 2 button (GPIO 27, header pin 13)"
    assert run(technician, pi) == [
        "Stuck: the more button (GPIO 25, header pin 22)",
        f"Swapped: {row1} works as {row2}",
        f"Swapped: {row2} works as {row1}",
        "Dead: the row 3 button (GPIO 22, header pin 15)",
        "Stuck: the row 4 button (GPIO 23, header pin 16)",
        "Joined: the less button (GPIO 24, header pin 18) also acts as "
        "the go button (GPIO 26, header pin 37)",
    ]


def test_a_lamp_that_was_lit_once_does_not_pass_as_well(hire, pi):
    technician = hire()
    replies = iter(["no\n"])
    technician.ask = lambda words: next(replies, "y\n")
    assert run(technician, pi) == ["Stuck: a lamp was lit when all should be off"]


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP", "SPI fails", "pipe breaks"])
def test_the_exhibit_is_resumed_however_the_test_ends(hire, pi, ending):
    def ask(words):
        assert pi.commands[-1] == "systemctl stop nimatron.service"
        if ending == "pipe breaks":
            raise BrokenPipeError
        if ending == "SPI fails":
            technician.cabinet.spi_fails = True
        else:
            signal.raise_signal(signal.Signals[ending])
        return "y\n"

    technician = hire()
    technician.ask = ask
    before = signal.getsignal(signal.SIGTERM)
    with pytest.raises((KeyboardInterrupt, BrokenPipeError, HardwareFault)):
        run(technician, pi)
    assert pi.commands[-1] == "systemctl start --no-block nimatron.service"
    assert signal.getsignal(signal.SIGTERM) == before


def test_an_exhibit_that_was_stopped_stays_stopped(hire, pi):
    pi.state = "inactive"
    run(hire(), pi)
    assert [command.split()[1] for command in pi.commands] == ["show"]


def test_with_nothing_on_the_pins_it_says_so_and_pauses_nothing(hire, pi):
    with pytest.raises(Fault, match="no lamp or button"):
        run(hire('[buttons]\nenabled = false\n[lamps]\ndriver = "none"'), pi)
    assert pi.commands == []


@pytest.mark.parametrize(
    ("typed", "status", "words"),
    [
        (b"y\n" * 40, 0, "Everything works."),
        (b"\n\n\xff what?\nn\n" + b"\n" * 40, 1, "Dead: lamp 2 of row 1"),
        (b"y\ny\n", 1, 'Not tested: the input ended at "Is lamp 2 of row 1 lit?"'),
    ],
)
def test_the_command_works_over_a_pipe(fresh_pi, tmp_path, monkeypatch, typed, status, words):
    monkeypatch.setattr(staff, "Machine", lambda: fresh_pi)
    config = tmp_path / "config.toml"
    config.write_text("[buttons]\nenabled = false\n")
    runner = CliRunner(env={"GPIOZERO_PIN_FACTORY": "mock"})
    result = runner.invoke(nimatron, ["selftest", "--config", str(config)], input=typed)
    assert result.exit_code == status
    assert words in result.stdout
