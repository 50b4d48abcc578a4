"""ALSA's sound cards by name, since their numbers can change at every boot."""

import os
import re
import subprocess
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
            return sorted(matches, key=lambda name: _rank(name, cards[name]))
        raise HardwareFault(
            f'There is no sound card "{wanted}". Connect it, or set [sound] card to one of: '
            f"{', '.join(cards)}."
        )
    if CHOSEN_BY_ENVIRONMENT or any(path.expanduser().exists() for path in ALSA_SETTINGS):
        return []
    return sorted(cards, key=lambda name: _rank(name, cards[name]))


def _rank(name: str, about: str) -> tuple[bool, bool, bool, str]:
    """An add-on card, then HDMI, then the headphone socket. Last, those that make no sound."""
    can_play = any((CARD_LIST.parent / name).glob("pcm*p"))  # a microphone is a card too
    is_silent = not can_play or ("hdmi" in about and _lacks_speakers(name))
    return is_silent, "headphones" in about, "hdmi" in about, name


def _lacks_speakers(card: str) -> bool:
    """An HDMI card opens even so. But its ELD, the monitor's description, lists no audio format."""
    try:
        controls = subprocess.check_output(
            ["amixer", "-c", card, "contents"], text=True, stderr=subprocess.DEVNULL, timeout=5
        )
    except (OSError, subprocess.SubprocessError):
        return False
    elds = re.findall(r"name='ELD'.*\n.*\n *: values=(.*)", controls)
    # The number of formats is the first hex digit of the sixth byte.
    return bool(elds) and not any(re.match(r"(0x..,){5}0x[1-9a-f]", eld) for eld in elds)
