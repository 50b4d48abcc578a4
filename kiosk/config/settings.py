"""The table of settings. The reading, `check --json`, `config.toml` and the docs all follow it."""

# ruff: noqa: RUF009  (`option` returns a `field`)

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from hardware import lamps
from hardware.lamps import DRIVERS, LampWiring
from hardware.panel import ROW_BUTTONS, ROWS, Button, Sign
from kiosk.config import value_types
from kiosk.config.value_types import Kind, number, one_of, or_else, set_of
from kiosk.games.registry import GAMES, misfit
from kiosk.games.rules import Ending, Level
from kiosk.model.cabinet import Cabinet

Key = tuple[str, str]  # a section, and a setting in it
Controls = int | str | tuple[int | str, ...] | None


def option(default: Any, kind: Kind, help: str, example: object = None) -> Any:
    """A setting. One that has no default to write down needs an `example`."""
    about = {"kind": kind, "help": help, "example": example}
    return field(default_factory=lambda: default, metadata=about)


def _seconds(low: int, high: int) -> Kind:
    return number(low, high, units=("s", "sec", "secs", "second", "seconds"))


@dataclass(frozen=True)
class ExhibitSettings:
    """What the exhibit is called, what it speaks and how long it waits."""

    name: str = option("Nimatron", value_types.TEXT, "The name on the screen and in the report.")
    language: str = option("en", value_types.LANGUAGE, "The language that greets each new visitor.")
    languages: tuple[str, ...] = option(
        tuple(value_types.LANGUAGE_NAMES),
        set_of(value_types.LANGUAGE, "a list of language codes"),
        "The languages that a visitor may choose. The one above is always among them.",
    )
    translations: Path | None = option(
        None,
        value_types.PATH,
        "The folder of your own translations, such as it.po for Italian. "
        'Left out: the folder "translations" beside this file.',
        example="translations",
    )
    idle_seconds: float = option(
        45,
        _seconds(1, 86400),
        "How long a visitor may do nothing before being warned. Raise it to give more time.",
    )
    warning_seconds: float = option(
        20, _seconds(1, 3600), "How long the warning lasts before the exhibit starts afresh."
    )
    presenter: bool = option(
        False,
        value_types.SWITCH,
        "For a teacher: no time-out, undo, any position, and two people playing each other.",
    )


@dataclass(frozen=True)
class GameSettings:
    """The game that a new visitor meets, and the others on offer."""

    name: str = option("nim", one_of(GAMES), "The game that the first press starts.")
    level: Level = option(Level.EXPERT, one_of(Level), "How well the machine plays.")
    start: str | None = option(
        None,
        or_else("deal", value_types.POSITION),
        "Where the game named above starts. A deal is that game's fixed start if it has one, "
        "and otherwise a new one each time, which the visitor can win.",
    )
    first: Literal["auto", "visitor", "machine"] = option(
        "auto",
        one_of(("auto", "visitor", "machine")),
        'Who moves first. With "auto" the visitor does, unless whoever opens must lose.',
    )
    ending: Ending | None = option(
        None,
        one_of(Ending),
        'In the game named above, the last move wins ("normal") or loses ("misere"). '
        "Left out: each game has its own ending.",
        example="normal",
    )
    think_seconds: float = option(1.2, _seconds(0, 30), "The machine's pause before it moves.")
    show_nim_sum: bool = option(
        True, value_types.SWITCH, "Show the number that tells who is winning."
    )
    show_columns: bool = option(
        False, value_types.SWITCH, "Start with the nim-sum opened into its binary columns."
    )
    show_hints: bool = option(False, value_types.SWITCH, "Show hints without being asked.")
    games: tuple[str, ...] | None = option(
        None,
        or_else("all", set_of(one_of(GAMES), 'a list of games, like ["nim", "grundy"]')),
        'The games that a visitor may choose. "all" is every game that fits the cabinet. '
        "The one named above is always among them.",
    )


@dataclass(frozen=True)
class ButtonSettings:
    """The cabinet's buttons. Each joins its pin to ground when it is pressed."""

    enabled: bool = option(
        True, value_types.SWITCH, "Switch this off to play by keys, touch or a USB encoder only."
    )
    rows: tuple[int, ...] = option(
        (17, 27, 22, 23),
        value_types.ROW_PINS,
        "The pins of the row buttons, top row first. A small cabinet may list fewer.",
    )
    less: int | None = option(
        24, value_types.OPTIONAL_PIN, 'The pin of "less"; false if not wired.'
    )
    more: int | None = option(
        25, value_types.OPTIONAL_PIN, 'The pin of "more"; false if not wired.'
    )
    go: int = option(26, value_types.PIN, 'The pin of "go".')
    settle_ms: float = option(
        5,
        number(0, 40, units=("ms",)),
        "How many milliseconds a contact must stay closed to count. "
        "Raise it if buttons seem to press themselves.",
    )
    key_switch: int | None = option(
        None,
        value_types.OPTIONAL_PIN,
        "The pin of the key switch that opens the service screen; false if not wired. "
        "It works even with the buttons switched off.",
    )

    @property
    def pins(self) -> dict[Button, int]:
        """The pin of each button that is wired."""
        pins: dict[Button, int | None] = dict(zip(ROW_BUTTONS, self.rows, strict=False))
        pins |= {Button.LESS: self.less, Button.MORE: self.more, Button.GO: self.go}
        return {button: pin for button, pin in pins.items() if self.enabled and pin is not None}


@dataclass(frozen=True)
class GamepadSettings:
    """A USB arcade encoder or game pad. Its button numbers differ from make to make."""

    enabled: bool = option(True, value_types.SWITCH, "Listen to one whenever it is plugged in.")
    row1: Controls = option(0, value_types.CONTROLS, "What works the button of row 1.")
    row2: Controls = option(1, value_types.CONTROLS, "What works the button of row 2.")
    row3: Controls = option(2, value_types.CONTROLS, "What works the button of row 3.")
    row4: Controls = option(3, value_types.CONTROLS, "What works the button of row 4.")
    less: Controls = option("left", value_types.CONTROLS, 'What works "less".')
    more: Controls = option("right", value_types.CONTROLS, 'What works "more".')
    go: Controls = option(4, value_types.CONTROLS, 'What works "go".')

    def controls(self, button: Button) -> tuple[int | str, ...]:
        given: Controls = getattr(self, button)
        if given is None or not self.enabled:
            return ()
        return given if isinstance(given, tuple) else (given,)

    @property
    def map(self) -> dict[int | str, Button]:
        return {control: button for button in Button for control in self.controls(button)}


@dataclass(frozen=True)
class _LampSettings:  # describes the fields of `LampWiring`, which is what `Settings` holds
    """The cabinet's lamps: up to four rows of eight, and four signs."""

    driver: str = option(LampWiring().driver, one_of(DRIVERS), "What the lamps are wired to.")
    pins: tuple[tuple[int, ...], ...] = option(
        LampWiring().pins,
        value_types.LAMP_PINS,
        'For "direct" only: the pin of each lamp, row by row. Rows may differ in length.',
        example=[[4], [5, 6, 12], [13, 16, 19, 20, 21]],
    )
    signs: Mapping[Sign, int] = option(
        LampWiring().signs,
        value_types.SIGN_PINS,
        'For "direct" only: the pin of each sign that is wired.',
        example={"your_move": 18},
    )
    brightness: int = option(
        LampWiring().brightness,
        number(0, 15, whole=True),
        'For "max7219" only: how bright the lamps are.',
    )


@dataclass(frozen=True)
class ScreenSettings:
    """The monitor or touch screen."""

    enabled: bool = option(
        True, value_types.SWITCH, "Switch this off for a cabinet with lamps alone."
    )
    size: tuple[int, int] | None = option(
        None,
        value_types.SIZE,
        "The picture's size in pixels. Left out: the whole display, or a window that fits it.",
        example="1920x1080",
    )
    reduced_motion: bool = option(False, value_types.SWITCH, "Keep movement to the least.")
    high_contrast: bool = option(False, value_types.SWITCH, "Use plainer, stronger colours.")


@dataclass(frozen=True)
class SoundSettings:
    """The clatter of the relays, and the other sounds."""

    enabled: bool = option(True, value_types.SWITCH, "Switch this off for a silent exhibit.")
    volume: int = option(
        50, number(0, 100, whole=True, units=("%",)), "How loud it may be, in percent."
    )


@dataclass(frozen=True)
class RecordSettings:
    """The record of the games played. It holds nothing about who played them."""

    enabled: bool = option(True, value_types.SWITCH, "Switch this off to store nothing.")
    path: Path | None = option(
        None,
        value_types.PATH,
        "The file of records, counted from this file's folder. Left out: your data folder.",
        example="nimatron.db",
    )


class PinUse(NamedTuple):
    pin: int
    job: str
    key: Key  # the setting that gives the pin this job


@dataclass(frozen=True)
class Settings:
    exhibit: ExhibitSettings = field(default_factory=ExhibitSettings)
    game: GameSettings = field(default_factory=GameSettings)
    buttons: ButtonSettings = field(default_factory=ButtonSettings)
    gamepad: GamepadSettings = field(default_factory=GamepadSettings)
    lamps: LampWiring = field(default_factory=LampWiring)
    screen: ScreenSettings = field(default_factory=ScreenSettings)
    sound: SoundSettings = field(default_factory=SoundSettings)
    records: RecordSettings = field(default_factory=RecordSettings)
    source: Path | None = None
    warnings: tuple[str, ...] = ()

    @property
    def cabinet(self) -> Cabinet:
        wired = self.buttons.enabled  # otherwise keys and touch stand in for all seven
        return Cabinet(
            lamps=lamps.lamps_per_row(self.lamps),
            row_buttons=len(self.buttons.rows) if wired else ROWS,
            has_more=not wired or self.buttons.more is not None,
            has_less=not wired or self.buttons.less is not None,
            has_screen=self.screen.enabled,
        )

    @property
    def offered(self) -> tuple[str, ...]:
        """The names of the games that a visitor may choose."""
        listed = GAMES if self.game.games is None else self.game.games
        cabinet, lead = self.cabinet, self.game.name
        names = tuple(name for name in listed if name == lead or not misfit(GAMES[name], cabinet))
        return names if lead in names else (lead, *names)

    @property
    def input_pins(self) -> list[PinUse]:
        uses = [
            PinUse(
                pin, f"button {button}", ("buttons", "rows" if button in ROW_BUTTONS else button)
            )
            for button, pin in self.buttons.pins.items()
        ]
        if self.buttons.key_switch is not None:
            uses.append(PinUse(self.buttons.key_switch, "key switch", ("buttons", "key_switch")))
        return uses

    @property
    def pin_jobs(self) -> dict[int, str]:
        """Every GPIO pin in use, and its job in words."""
        return lamps.pin_jobs(self.lamps) | {use.pin: use.job for use in self.input_pins}

    def changed(self, values: Mapping[Key, Any]) -> "Settings":
        """A copy with these values, which are not checked."""
        sections: dict[str, Any] = {}
        for (section, name), value in values.items():
            sections[section] = replace(
                sections.get(section, getattr(self, section)), **{name: value}
            )
        return replace(self, **sections)

    def value(self, key: Key) -> Any:
        section, name = key
        return getattr(getattr(self, section), name)


class Option(NamedTuple):
    kind: Kind
    help: str
    default: object  # as it is written in the file; `None` for one that is left out
    example: object


SECTIONS: dict[str, Any] = {
    "exhibit": ExhibitSettings,
    "game": GameSettings,
    "buttons": ButtonSettings,
    "gamepad": GamepadSettings,
    "lamps": _LampSettings,
    "screen": ScreenSettings,
    "sound": SoundSettings,
    "records": RecordSettings,
}


def _describe(default: object, kind: Kind, help: str, example: object) -> Option:
    written = kind.write(default)
    return Option(kind, help, written, written if example is None else example)


OPTIONS: dict[str, dict[str, Option]] = {
    section: {f.name: _describe(getattr(table(), f.name), **f.metadata) for f in fields(table)}
    for section, table in SECTIONS.items()
}
KEYS = [(section, name) for section in OPTIONS for name in OPTIONS[section]]
PATHS = [
    (section, name) for section, name in KEYS if OPTIONS[section][name].kind is value_types.PATH
]
