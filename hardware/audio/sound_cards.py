"""ALSA's sound cards by name, since their numbers can change at every boot."""

import os
import re
from pathlib import Path

from hardware.panel import HardwareFault

CARD_LIST = Path("/proc/asound/cards")
ALSA_SETTINGS = (Path("/etc/asound.conf"), Path("~/.asoundrc"))
CHOSEN_BY_ENVIRONMENT = "ALSA_CARD" in os.environ  # read once, since the speaker sets it later


def sound_cards() -> dict[str, str]:
    """Each card's name and description. Empty on a system without ALSA."""
    try:
        text = CARD_LIST.read_text(errors="replace")
    except OSError:
        return {}
    return dict(re.findall(r"^ *\d+ \[(\S+) *\]: (.*)$", text, re.MULTILINE))


def cards_to_try(wanted: str | None) -> list[str]:
    """The names of the cards, best first. An empty list leaves the choice to the system."""
    cards = {name: f"{name} {about}".casefold() for name, about in sound_cards().items()}
    if wanted and cards:
        if matches := [name for name in cards if wanted.strip().casefold() in cards[name]]:
            return sorted(matches)
        raise HardwareFault(
            f'There is no sound card "{wanted}". Connect it, or set [sound] card to one of: '
            f"{', '.join(cards)}."
        )
    if CHOSEN_BY_ENVIRONMENT or any(path.expanduser().exists() for path in ALSA_SETTINGS):
        return []
    # An add-on card comes before the Pi's own. An HDMI port with no monitor fails to open.
    return sorted(
        cards, key=lambda name: ("headphones" in cards[name], "hdmi" in cards[name], name)
    )
