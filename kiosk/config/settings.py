"""All the settings together. A new section is a class in `sections/` and a field of `Settings`."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from hardware import lamps
from hardware.lamps import LampWiring
from hardware.panel import ROW_BUTTONS, ROWS, Sign
from kiosk.config import value_types
from kiosk.config.option import Key, options_of
from kiosk.config.sections.controls import ButtonSettings, GamepadSettings, KeySettings
from kiosk.config.sections.exhibit import ExhibitSettings
from kiosk.config.sections.game import GameSettings
from kiosk.config.sections.hours import HoursSettings
from kiosk.config.sections.lamps import LAMP_OPTIONS
from kiosk.config.sections.panel import PanelSettings
from kiosk.config.sections.screen_and_sound import ScreenSettings, SoundSettings
from kiosk.config.sections.staff import RecordSettings, ServiceSettings
from kiosk.config.sections.theme import ThemeSettings
from kiosk.games.registry import GAMES, misfit
from kiosk.model.cabinet import Cabinet
from kiosk.theme.theme import Theme, load_theme


class PinUse(NamedTuple):
    pin: int
    job: str
    key: Key  # the setting that gives the pin this job


@dataclass(frozen=True)
class Settings:
    # In the order of `config.toml`: first what staff change, and last the wiring.
    exhibit: ExhibitSettings = field(default_factory=ExhibitSettings)
    game: GameSettings = field(default_factory=GameSettings)
    sound: SoundSettings = field(default_factory=SoundSettings)
    hours: HoursSettings = field(default_factory=HoursSettings)
    theme: ThemeSettings = field(default_factory=ThemeSettings)
    service: ServiceSettings = field(default_factory=ServiceSettings)
    screen: ScreenSettings = field(default_factory=ScreenSettings)
    records: RecordSettings = field(default_factory=RecordSettings)
    buttons: ButtonSettings = field(default_factory=ButtonSettings)
    gamepad: GamepadSettings = field(default_factory=GamepadSettings)
    keys: KeySettings = field(default_factory=KeySettings)
    lamps: LampWiring = field(default_factory=LampWiring)
    panel: PanelSettings = field(default_factory=PanelSettings)
    source: Path | None = None
    text: str = field(default="", compare=False, repr=False)  # the file's text, as it was read
    warnings: tuple[str, ...] = ()
    screen_changes: tuple[Key, ...] = ()  # the settings whose values come from the service screen
    from_file: "Settings | None" = None  # the settings before those changes
    simulated: bool = False  # no lamp is lit, whatever the driver

    @property
    def cabinet(self) -> Cabinet:
        # With no wired buttons, the keyboard and the touch screen provide all seven buttons.
        wired = self.buttons.enabled
        return Cabinet(
            lamps=lamps.lamps_per_row(self.lamps),
            row_buttons=len(self.buttons.rows) if wired else ROWS,
            has_more=not wired or self.buttons.more is not None,
            has_less=not wired or self.buttons.less is not None,
            has_screen=self.screen.enabled,
            has_signs={Sign.YOU_WIN, Sign.MACHINE_WINS} <= set(lamps.all_lamps(self.lamps)),
            has_button_lamps=bool(self.lamps.buttons),
            can_blink=not self.lamps.has_relays,
            touch_only=self.screen.enabled and not wired,
            limits_nim=self._limits_nim,
        )

    @property
    def _limits_nim(self) -> bool:
        """Whether Nim must fit the cabinet. In the simulator, only if its rows are set."""
        wiring, buttons = self.lamps, self.buttons
        has_lamps = bool(lamps.driver_of(wiring).lamps(wiring)) and not self.simulated
        rows_are_given = bool(wiring.row_lengths) or lamps.lamps_per_row(wiring) != wiring.rows
        lacks_buttons = buttons.enabled and len(buttons.rows) < ROWS
        return has_lamps or rows_are_given or lacks_buttons or not self.screen.enabled

    @property
    def offered_games(self) -> tuple[str, ...]:
        """The names of the games that a visitor may choose."""
        listed = GAMES if self.game.games is None else self.game.games
        cabinet, first = self.cabinet, self.game.name
        names = tuple(name for name in listed if name == first or not misfit(GAMES[name], cabinet))
        return names if first in names else (first, *names)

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
    def chosen_pins(self) -> list[PinUse]:
        """Every pin that a setting names."""
        outputs = lamps.chosen_pins(self.lamps)
        return self.input_pins + [PinUse(pin, job, ("lamps", name)) for pin, job, name in outputs]

    @property
    def pin_jobs(self) -> dict[int, str]:
        """Every GPIO pin in use, and its job in words."""
        return lamps.pin_jobs(self.lamps) | {use.pin: use.job for use in self.input_pins}

    def load_theme(self) -> Theme:
        """Reads the theme's files."""
        theme, languages = self.theme, (self.exhibit.language, *self.exhibit.languages)
        return load_theme(
            theme.colours, theme.logo, theme.font, theme.cards, tuple(dict.fromkeys(languages))
        )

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


SECTIONS: dict[str, Any] = {
    s.name: s.default_factory for s in fields(Settings) if s.default_factory is not MISSING
}
OPTIONS = {
    name: LAMP_OPTIONS if section is LampWiring else options_of(section)
    for name, section in SECTIONS.items()
}
KEYS = [(section, name) for section in OPTIONS for name in OPTIONS[section]]
OPTION_OF = {(section, name): OPTIONS[section][name] for section, name in KEYS}
PATHS = [key for key in KEYS if OPTION_OF[key].kind is value_types.PATH]
