"""Seeded visitors, who play well and badly, take lessons, hammer, hold, browse and walk away."""

from collections.abc import Callable
from random import Random

from hardware.panel import PANEL_BUTTONS, ROW_BUTTONS, ROWS, Button
from kiosk.app.mock_exhibit import MockExhibit
from kiosk.model.events import Asked, Input, Tapped, Touched
from kiosk.model.picture import Menu
from kiosk.visit.flow import hint
from tests.visitor import presses_for
from tools.soak.witness import Witness

BUTTONS = list(PANEL_BUTTONS)
SLOW_GAMES = ("Nimbi",)
SLOW_GAME_CHANCE = 0.15  # that a visitor who lands on one in the menu stays with it
WATCHED_CHANCE = 0.01  # that a pause is simulated step by step, and not skipped
LESSON_CHANCE = 0.1  # that a result is followed by a lesson
PUPIL_SLIP_CHANCE = 0.03
PUPIL_LEAVE_CHANCE = 0.003  # at each action, of which a whole lesson has over a hundred
TOUCH_SECONDS = 0.6  # between two touches, or the second counts as a double press
QUICK_SHARE = 0.25  # of the usual chances of a menu, a pause or hammering


class Crowd:
    """A `quick` crowd mostly touches the screen, which takes the loop far fewer steps a game."""

    def __init__(self, cabinet: MockExhibit, witness: Witness, seed: int) -> None:
        self._cabinet, self._witness, self._random = cabinet, witness, Random(seed)
        self._layout = cabinet.settings.cabinet
        self._plays_well = False
        self.quick = False
        self.after_each_action: Callable[[], None] = lambda: None

    @property
    def _phase(self) -> str:
        return self._cabinet.loop.picture.phase

    def visit(self) -> None:
        """From attract back to attract."""
        self._plays_well = self._sometimes(0.15)
        self._press(self._random.choice(BUTTONS))
        actions = {
            "visitor": self._take_turn,
            "machine": lambda: self._pause(1.3),
            "over": self._go_on,
            "choices": self._browse,
            "why": self._read,
        }
        while self._phase != "attract" and not self._leaves():
            if self._sometimes(0.01):
                self._hammer()
            elif self._sometimes(0.01):
                self._hold(self._random.choice(BUTTONS), self._random.expovariate(1 / 15))
            else:
                actions[self._phase]()
            self.after_each_action()
        while self._phase != "attract":
            self._pause(35)
        self._pause(self._random.uniform(0, 40))

    def _leaves(self) -> bool:
        if self._cabinet.loop.picture.lesson:
            return self._chance(PUPIL_LEAVE_CHANCE)
        return self._sometimes(0.2) if self._phase == "over" else self._chance(0.01)

    def _take_turn(self) -> None:
        match, random, picture = self._witness.match, self._random, self._cabinet.loop.picture
        if self._sometimes(0.02):
            self._hold(Button.GO, 1.1)
            return
        is_pupil = picture.lesson and not self._chance(PUPIL_SLIP_CHANCE)
        lit = sorted(picture.lamps.lit)
        knows = self._plays_well or is_pupil
        if knows and (best := hint(match)) is not None:
            if self.quick and lit and picture.preview is None:
                cells = match.game.picker.preview(match.position, best, self._layout).marked
                self._touch(Tapped(frozenset(sorted(cells)[:1] or lit[:1])))
            marked = self._cabinet.loop.visit._scene._marking.move
            if self.quick and marked == best:
                self._touch(Touched(Button.GO))
                return
            paths = presses_for(match.game, match.position, self._layout, best, marked)
            marks = paths.get(best, [])
        elif self.quick and lit and self._chance(0.97):
            row, _ = random.choice(lit)
            first = next(cell for cell in lit if cell[0] == row)
            self._touch(Tapped(frozenset([first if self._chance(0.8) else random.choice(lit)])))
            self._cabinet.send(Touched(Button.GO))
            return
        else:
            row = ROW_BUTTONS[random.choice(lit)[0] if lit else 0]
            marks = [row] * random.choice((1, 1, 2, 3)) + random.sample(BUTTONS, self._chance(0.1))
        if self._sometimes(0.2):
            self._pause(random.expovariate(1 / 10))
        self._press(*marks, Button.GO)

    def _go_on(self) -> None:
        in_lesson = self._cabinet.loop.picture.lesson
        if self.quick:
            self._cabinet.clock.jump(1.1)
        else:
            self._pause(self._random.uniform(1, 9))
        if self._sometimes(0.02 if in_lesson else 0.2):
            self._press(self._random.choice(ROW_BUTTONS[:ROWS]))
        elif not in_lesson and self._sometimes(LESSON_CHANCE / 2):  # button 4 starts as many
            self._cabinet.send(Asked("lesson"))
        elif self.quick:
            self._cabinet.send(Touched(Button.GO))
        else:
            self._press(Button.GO)

    def _touch(self, event: Input) -> None:
        self._cabinet.clock.jump(TOUCH_SECONDS)
        self._cabinet.send(event)

    def _browse(self) -> None:
        self._pause(1)
        menu = self._cabinet.loop.picture.body
        assert isinstance(menu, Menu)
        first = menu.lines[0]
        shown = first.values and self._cabinet.languages["en"].read(first.values[first.chosen])
        if shown in SLOW_GAMES and not self._chance(SLOW_GAME_CHANCE):
            self._press(first.button)
        elif first.values and self._chance(0.3):
            self._press(*[first.button] * self._random.randrange(len(first.values)))
        else:
            self._press(Button.GO if self._chance(0.4) else self._random.choice(BUTTONS))

    def _read(self) -> None:
        self._pause(self._random.uniform(0, 6))
        self._press(Button.ROW1 if self._chance(0.7) else self._random.choice(BUTTONS))

    def _hammer(self) -> None:
        """Several buttons at once, faster than they can settle, and some edges lost."""
        mock, random = self._cabinet.cabinet, self._random
        for _ in range(random.randint(5, 50)):
            switch = random.choice((mock.down, mock.up))
            switch(random.choice(BUTTONS), lose_edge=self._chance(0.05))
            self._cabinet.wait(random.expovariate(1 / 0.03))
        for button in BUTTONS:
            mock.up(button)
        self._cabinet.wait(0.05)

    def _hold(self, button: Button, seconds: float) -> None:
        self._cabinet.contact(button, True)
        self._cabinet.wait(0.05)
        self._pause(min(seconds, 55))  # a longer hold would be reported as a stuck button
        self._cabinet.contact(button, False)
        self._cabinet.wait(0.05)

    def _press(self, *buttons: Button) -> None:
        mock, wait = self._cabinet.cabinet, self._cabinet.wait
        for button in buttons:
            mock.down(button)
            wait(0.015)
            mock.up(button)
            wait(0.025)

    def _pause(self, seconds: float) -> None:
        if not self.quick and self._chance(WATCHED_CHANCE):
            self._cabinet.wait(seconds)
        else:
            self._cabinet.clock.jump(seconds)
            self._cabinet.wait(0)

    def _sometimes(self, share: float) -> bool:
        return self._chance(share * QUICK_SHARE if self.quick else share)

    def _chance(self, share: float) -> bool:
        return self._random.random() < share
