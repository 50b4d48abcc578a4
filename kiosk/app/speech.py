"""Connects a voice to the exhibit."""

import logging

from hardware.audio.voice import missing_packages
from kiosk.app.exhibit import Exhibit
from kiosk.views.speech import Narrator, Voice

log = logging.getLogger(__name__)


def add_speech(exhibit: Exhibit, voice: Voice) -> None:
    narrator = Narrator(voice, exhibit.languages)
    exhibit.on_new_settings.append(lambda: setattr(narrator, "languages", exhibit.languages))
    exhibit.devices.on_picture.append(narrator.follow)
    exhibit.devices.speech_ends_at = voice.ends_at


def warn_of_missing_programs(exhibit: Exhibit) -> None:
    if exhibit.settings.sound.speech_in_use == "off":
        return
    if packages := missing_packages(tuple(exhibit.languages.names)):
        log.warning("A program for speech is missing. Run: sudo apt install %s", " ".join(packages))
