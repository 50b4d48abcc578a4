"""A visitor who presses, holds and waits at random."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from hardware.panel import Button
from tests import brute
from tests.visitor import Exhibit

buttons = st.sampled_from(Button)


class RandomVisitor(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 99), pause=st.sampled_from([0, 0.3]), misere=st.booleans())
    def switch_on(self, seed, pause, misere):
        ending = "misere" if misere else "normal"
        self.cabinet = Exhibit(seed=seed, think_seconds=pause, ending=ending, games=["nim"])

    @rule(presses=st.lists(buttons, max_size=8))
    def hammer(self, presses):
        for button in presses:
            self.cabinet.press(button)
            self.the_lamps_show_a_legal_position()

    @rule(row=st.integers(1, 4), count=st.integers(1, 4))
    def move(self, row, count):
        self.cabinet.take(row, count)

    @rule(button=buttons, closed=st.booleans())
    def hold_or_let_go(self, button, closed):
        self.cabinet.contact(button, closed)

    @rule(seconds=st.sampled_from([0.002, 0.03, 0.4, 1.1, 3, 70]))
    def wait(self, seconds):
        self.cabinet.wait(seconds)

    @invariant()
    def the_lamps_show_a_legal_position(self):
        state = self.cabinet.state()
        heaps = [row.count("x") for row in state["lamps"]]
        if state["phase"] == "over":
            assert set(state["position"]) <= {"0", ","}
            assert state["signs"] in (["you_win"], ["machine_wins"])
            return
        assert state["lamps"] == [("x" * heap).ljust(8, ".") for heap in heaps]
        if state["phase"] != "choices":
            shown = ",".join(map(str, heaps[: state["position"].count(",") + 1]))
            assert shown in {state["position"], *brute.moves("nim", state["position"])}
        signs = {"visitor": ["your_move"], "machine": ["machine_move"]}.get(state["phase"], [])
        assert state["signs"] == signs

    def teardown(self):
        if cabinet := getattr(self, "cabinet", None):
            cabinet.loop.leave()
            cabinet.close()
            assert cabinet.loop.crashes == 0
            for game in cabinet.games:
                for before, after in zip((game.start, *game.moves), game.moves, strict=False):
                    assert after in brute.moves("nim", before)


TestRandomVisitor = RandomVisitor.TestCase
TestRandomVisitor.settings = settings(max_examples=30, stateful_step_count=40)
