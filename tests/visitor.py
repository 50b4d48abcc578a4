"""`kiosk.testing`, with what only our own tests need: a look inside the visit, and its records."""

import json
from collections import deque
from pathlib import Path

from hardware.panel import ROW_BUTTONS
from kiosk import testing
from kiosk.games.registry import GAMES
from kiosk.games.rules import Ending
from kiosk.model.record import Played, Score
from kiosk.model.text import Refusal
from tests.examples import example

BREADBOARD = example("breadboard").partition("[screen]")[0]  # it ends inside [lamps]
SCREEN_ONLY = '[lamps]\ndriver = "none"\n'
CLASSROOM = SCREEN_ONLY + "[exhibit]\npresenter = true"
SHOWN = ("gauge", "preview", "lesson")


class Notebook(list):
    """Stands in for the records."""

    score = Score()
    add = list.append

    def champions_on(self, day):
        return 0

    def draw_token_number(self):
        numbers = [event.champion or 0 for event in self if isinstance(event, Played)]
        return max([self.score.champions, *numbers]) + 1


class Exhibit(testing.Exhibit):
    fails_on_errors = False  # `build` compares their number with what the test expects

    def __init__(self, toml="", seed=1, folder=Path(), **game):
        lines = "".join(f"{key} = {json.dumps(value)}\n" for key, value in game.items())
        before, _, after = toml.partition("[game]\n")
        super().__init__(f"{before}\n[game]\n{lines}{after}", seed, folder=folder)
        self.devices.records = self.notebook = Notebook()
        self.cues = []
        self.devices.play = self.cues.append

    def __getattr__(self, name):
        if name in ("phase", "position", "lamps", "signs", "prompt", "news", "language", *SHOWN):
            return self.state()[name]
        raise AttributeError(name)

    @property
    def match(self):
        """Only for choosing a move, where a visitor would read the lamps."""
        return self.loop.visit._session.match

    @property
    def game(self):
        return self.match.game

    @property
    def ending(self):
        return self.match.ending

    @property
    def picture(self):
        return self.loop.picture

    @property
    def games(self):
        return [event for event in self.notebook if isinstance(event, Played)]

    def mark(self, move):
        """Find it on the buttons, whatever is marked now."""
        position, layout = self.match.position, self.settings.cabinet
        marked = self.loop.visit._scene._marking.move
        self.press(*presses_for(self.game, position, layout, move, marked)[move])

    def play(self, choose_move):
        """A whole game from here, with each move found on the buttons. Gives the moves made."""
        made = []
        while self.picture.phase == "visitor":
            position = self.match.position
            move = choose_move(position)
            self.mark(move)
            self.press("go")
            made.append((position, move))
            self.let_the_machine_move()
        return made

    def play_well(self):
        return self.play(
            lambda position: next(self.game.rules.winning_moves(position, self.ending))
        )

    def play_at_random(self, random):
        return self.play(lambda position: self.game.rules.random_move(position, random))

    def play_badly(self):
        def worst(position):
            moves = list(self.game.rules.moves(position))
            return next((m for m in moves if not self.game.rules.is_safe(m, self.ending)), moves[0])

        return self.play(worst)


def reachable(actions, goal=None, marked=None):
    """The shortest list of actions to each move that can be marked, by breadth-first search."""
    paths, queue = {marked: []}, deque([marked])
    while queue and (goal is None or goal not in paths):
        marked = queue.popleft()
        for name, act in actions.items():
            try:
                after = act(marked)
            except Refusal:
                continue
            if after not in paths:
                paths[after] = [*paths[marked], name]
                queue.append(after)
    paths.pop(None, None)
    return paths


def presses_for(game, position, layout, goal=None, marked=None):
    rows = layout.row_buttons if layout.limits_nim else None
    actions = {
        button: lambda marked, row=row: game.press_row(position, marked, row, layout)
        for row, button in enumerate(ROW_BUTTONS[:rows])
    }
    for button, step, wired in (("less", -1, layout.has_less), ("more", 1, layout.has_more)):
        if wired:
            actions[button] = lambda marked, step=step: game.press_step(position, marked, step)
    return reachable(actions, goal, marked)


TWO_PLAYER = [name for name, game in GAMES.items() if not game.rules.solo]
ENDINGS = list(Ending)
