"""`kiosk.games.words` is now `kiosk.model.text`."""

from kiosk.model.text import Refusal, Text, join, say, say_count, verbatim

__all__ = ["Refusal", "Text", "join", "say", "say_count", "verbatim"]
