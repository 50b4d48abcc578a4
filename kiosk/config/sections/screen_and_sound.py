"""The sections [screen] and [sound]."""

from dataclasses import dataclass
from typing import Literal

from kiosk.config import value_types
from kiosk.config.option import option
from kiosk.config.value_types import number, one_of, one_of_numbers


@dataclass(frozen=True)
class ScreenSettings:
    """The monitor or touch screen."""

    enabled: bool = option(
        True, value_types.SWITCH, "Switch this off for a cabinet with lamps alone."
    )
    size: tuple[int, int] | None = option(
        None,
        value_types.SIZE,
        "The picture's size in pixels, before any turning. "
        "Left out: the whole display, or a window that fits it.",
        example="1920x1080",
    )
    reduced_motion: bool = option(
        False, value_types.SWITCH, "Show as little movement as possible.", label="Less movement"
    )
    high_contrast: bool = option(
        False, value_types.SWITCH, "Use plainer, stronger colours.", label="High contrast"
    )
    rotate: int = option(
        0,
        one_of_numbers(0, 90, 180, 270),
        "How many degrees the picture and the touches are turned, clockwise.",
        label="Turn the picture",
    )
    heaps: Literal["rows", "columns"] = option(
        "rows",
        one_of(("rows", "columns")),
        'With "columns" the heaps stand upright, as on the machine of 1940.',
        label="Heaps",
    )


@dataclass(frozen=True)
class SoundSettings:
    """The clatter of the relays, and the other sounds."""

    enabled: bool = option(
        True, value_types.SWITCH, "Switch this off for a silent exhibit.", label="Sound"
    )
    volume: int = option(
        50,
        number(0, 100, whole=True, units=("%",)),
        "How loud it may be, in percent.",
        label="Volume",
        steps=range(0, 101, 10),
    )
    card: str | None = option(
        None,
        value_types.TEXT,
        'The sound card of a Pi, by a part of its name: "USB", "HDMI", "hdmi1" or "Headphones". '
        "Left out: a card that you added, else an HDMI monitor, else the headphone socket.",
        example="USB",
    )
    speech: Literal["off", "offered", "always"] = option(
        "off",
        one_of(("off", "offered", "always")),
        'Whether the exhibit speaks. With "offered", a visitor may switch speech on, from Help or '
        "by holding button 1. It needs sound, and the program espeak-ng.",
        label="Speech",
    )

    @property
    def speech_in_use(self) -> str:
        """A silent exhibit must not offer speech."""
        return self.speech if self.enabled and self.volume else "off"
