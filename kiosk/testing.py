"""A whole exhibit for your own tests, with no Pi and no waiting. See docs/mock-tests.md."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any, ClassVar
from unittest.mock import patch

from gpiozero import Factory

from hardware.lamps import DRIVERS
from hardware.lamps.driver import Driver
from hardware.panel import Button
from kiosk.app.mock_exhibit import MockExhibit
from kiosk.config.load import FILE_NAME, parse, read_file
from kiosk.games.game import AnyGame
from kiosk.games.registry import GAMES
from kiosk.model.events import Asked, Shortcut
from kiosk.model.picture import Phase


class Exhibit(MockExhibit):
    """The real loop and drivers on mock pins and a virtual clock, worked in a visitor's verbs.

    `settings` is the text of a config.toml, or its path. `factory` is a `fake_rpi_factory()`.
    Your own `game` or `driver` takes the place of the one that the settings name.
    """

    last_used: ClassVar["Exhibit | None"] = None  # a failed test shows its lamps
    fails_on_errors = True  # a real exhibit logs an error in a game, and starts a new visit

    def __init__(
        self,
        settings: str | Path = "",
        seed: int = 1,
        *,
        factory: Factory | None = None,
        game: AnyGame | None = None,
        driver: type[Driver] | None = None,
        folder: Path = Path(),  # where the files are that a text names
    ) -> None:
        if factory and not hasattr(factory, "board"):
            raise TypeError("`factory` takes a fake_rpi_factory(). For mock pins, leave it out.")
        if isinstance(settings, Path):
            read = parse(read_file(settings), settings)
        else:
            read = parse(settings, folder / FILE_NAME)
        self._text_at_close = ""
        lists = ExitStack()  # the lists of games and drivers are put back at the end
        if game:
            lists.enter_context(patch.dict(GAMES, {game.name: game}))
            read = read.changed({("game", "name"): game.name})
        if driver:
            lists.enter_context(patch.dict(DRIVERS, {driver.__name__: driver}))
            read = read.changed({("lamps", "driver"): driver.__name__})
        super().__init__(read, seed, factory=factory)
        self.enter_context(lists)
        self.callback(lambda: setattr(self, "_text_at_close", str(self)))

    def __str__(self) -> str:
        """The lamps as text: x is lit."""
        if self._text_at_close:  # closing has put the lamps out
            return self._text_at_close
        state = self.state()
        rows = (f"row {n}  {' '.join(row)}" for n, row in enumerate(state["lamps"], start=1))
        signs = ", ".join(state["signs"]) or "none"
        return "\n".join([*rows, f"signs: {signs}; phase: {state['phase']}; {state['prompt']}"])

    def state(self) -> dict[str, Any]:
        Exhibit.last_used = self
        return super().state()

    def wait(self, seconds: float) -> None:
        Exhibit.last_used, before = self, self.loop.crashes
        super().wait(seconds)
        if self.fails_on_errors and self.loop.crashes > before:
            raise AssertionError("The exhibit caught an error. The log has its traceback.")

    @property
    def heaps(self) -> list[int]:
        """How many lamps are lit in each row, as the mock hardware shows them."""
        return [row.count("x") for row in self.state()["lamps"]]

    def choose(self, *buttons: str) -> None:
        """Presses with time to read between them."""
        for button in buttons:
            self.wait(1)
            self.press(button)

    def ask(self, shortcut: str) -> None:
        self.wait(1)
        self.send(Asked(Shortcut(shortcut)))

    def hold_go(self) -> None:
        self.contact(Button.GO, True)
        self.wait(1.1)
        self.contact(Button.GO, False)
        self.wait(0.05)

    def let_the_machine_move(self) -> None:
        while self.loop.picture.phase is Phase.MACHINE:
            self.wait(0.5)

    def start(self) -> None:
        self.choose("go")
        self.let_the_machine_move()

    def take(self, row: int, count: int) -> None:
        self.press(*[f"row{row}"] * count, "go")
        self.let_the_machine_move()
